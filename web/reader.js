// What is on the canvas, as hidden elements for a screen reader. The canvas keeps the keys, and
// names the element that has the program's focus.

import { canvas } from "./front.js";

const screen = document.getElementById("screen");
const news = document.getElementById("news");
const presses = [];
/** The reading that is being added to. */
let elements = [];

/** An element is kept from one reading to the next, so that the reader keeps its place. */
export function add(role, id, name, about, [left, top, width, height]) {
  const key = id === undefined ? `${role}-${elements.length}` : `widget-${id}`;
  const element = document.getElementById(key) ?? Object.assign(document.createElement("div"), { id: key });
  element.role = role;
  element.ariaLevel = role === "heading" ? 2 : null;
  element.ariaPressed = null;
  element.ariaDescription = about || null;
  if (role === "list") {
    element.ariaLabel = name;
    element.itemCount = 0;
  } else if (role === "slider") {
    element.ariaLabel = name;
  } else if (element.textContent !== name) {
    element.textContent = name;
  }
  element.onclick = id === undefined ? null : () => presses.push(id);
  const place = { left: left + canvas.offsetLeft, top: top + canvas.offsetTop, width, height };
  for (const [side, pixels] of Object.entries(place)) element.style[side] = `${pixels}px`;
  elements.push(element);
}

export function turn_on(isOn) {
  const element = elements.at(-1);
  element[element.role === "switch" ? "ariaChecked" : "ariaPressed"] = isOn;
}

export function measure(value, min, max) {
  Object.assign(elements.at(-1), { ariaValueNow: value, ariaValueMin: min, ariaValueMax: max });
}

export function add_item(text) {
  const list = elements.at(-1);
  const item = list.children[list.itemCount++] ?? list.appendChild(document.createElement("div"));
  item.role = "listitem";
  if (item.textContent !== text) item.textContent = text;
}

export function finish(focus, words) {
  for (const element of [...screen.children]) if (!elements.includes(element)) element.remove();
  elements.forEach((element, place) => {
    if (screen.children[place] !== element) screen.insertBefore(element, screen.children[place] ?? null);
    while (element.children.length > element.itemCount) element.lastChild.remove();
  });
  elements = [];
  canvas.setAttribute("aria-activedescendant", focus === undefined ? "" : `widget-${focus}`);
  if (news.textContent !== words) news.textContent = words;
}

export function take_press() {
  return presses.shift();
}
