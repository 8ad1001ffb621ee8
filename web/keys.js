// The game takes every key, so that none scrolls the page, except the browser's own shortcuts.

import { canvas } from "./front.js";

const MODIFIERS = ["Control", "Alt", "Meta"];
let claimed = [];

/** A player who has bound a modifier holds it along with other keys. */
export function claim_modifiers(...claims) {
  claimed = MODIFIERS.filter((_, index) => claims[index]);
}

addEventListener("keydown", (event) => {
  if (event.target !== canvas || MODIFIERS.includes(event.key)) return;
  const isChord = MODIFIERS.some((name) => event.getModifierState(name) && !claimed.includes(name));
  // The page itself has nothing to undo, and an editor has.
  if (["z", "y"].includes(event.key.toLowerCase()) && !event.altKey) return;
  if (isChord || ["F5", "F12"].includes(event.key)) event.stopPropagation();
}, true);
