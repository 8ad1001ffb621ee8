// The browser's own text field, laid over the program's. It brings the clipboard, input methods
// and a phone's keyboard.

import { canvas } from "./front.js";

/** These work the program's menus even while the field has the focus. */
const MENU_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"];
/** An iPhone zooms in on a field with smaller text. */
const SMALLEST_TEXT = 16;

const input = document.getElementById("text");
let wasUsed = false;
/** Whether the program's focus is on the field, and not on a button. */
let hasFocus = false;

export function fill(text, mostCharacters) {
  input.maxLength = mostCharacters;
  input.value = text;
  input.setSelectionRange(0, text.length);
}

export function show(label, focused, [left, top, width, height, margin, size]) {
  const sides = { left: left + canvas.offsetLeft, top: top + canvas.offsetTop, width, height };
  const pixels = { ...sides, paddingInline: margin, fontSize: Math.max(size, SMALLEST_TEXT) };
  for (const [name, value] of Object.entries(pixels)) input.style[name] = `${value}px`;
  input.ariaLabel = label;
  input.hidden = false;
  if (focused !== hasFocus) (focused ? input : canvas).focus({ preventScroll: true });
  hasFocus = focused;
  const used = wasUsed;
  wasUsed = false;
  return used;
}

export function hide() {
  canvas.focus();
  input.hidden = true;
  hasFocus = false;
}

export function text() {
  return input.value;
}

export function insert(letters) {
  const kept = input.value.length - (input.selectionEnd - input.selectionStart);
  if (kept + letters.length > input.maxLength) return;
  input.setRangeText(letters, input.selectionStart, input.selectionEnd, "end");
}

export function erase() {
  const { selectionStart: start, selectionEnd: end, value } = input;
  const letterBefore = [...value.slice(0, start)].pop() ?? "";
  input.setRangeText("", start === end ? start - letterBefore.length : start, end, "end");
}

export function copy_text(text) {
  navigator.clipboard?.writeText(text).catch(() => {});
  return Boolean(navigator.clipboard);
}

function passToProgram(type, { key, code, repeat }) {
  // A phone's keyboard gives its Enter no code.
  canvas.dispatchEvent(new KeyboardEvent(type, { key, code: code || key, repeat }));
}

input.addEventListener("keydown", (event) => {
  if (event.isComposing || !MENU_KEYS.includes(event.key)) return;
  event.preventDefault();
  passToProgram("keydown", event);
});
input.addEventListener("keyup", (event) => passToProgram("keyup", event));
for (const use of ["input", "pointerdown"]) input.addEventListener(use, () => (wasUsed = true));

// Whatever is typed while a button has the focus goes to the field as well.
addEventListener("keydown", (event) => {
  if (input.hidden || event.target !== canvas) return;
  const types = [...event.key].length === 1 || ["Backspace", "Delete", "Dead"].includes(event.key);
  const movesCaret = hasFocus && ["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key);
  if (types || movesCaret) {
    event.stopPropagation();
    input.focus({ preventScroll: true });
  }
}, true);

// Going to the field is not leaving the arcade.
addEventListener("blur", (event) => event.relatedTarget === input && event.stopPropagation(), true);
