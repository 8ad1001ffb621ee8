// The front page, which covers the canvas while the program loads and if it cannot go on.

export const canvas = document.getElementById("arcade");
const [front, progress, message, again] = ["front", "progress", "message", "again"]
  .map((id) => document.getElementById(id));

export function showGame() {
  if (progress.hidden) return;
  front.hidden = true;
  canvas.focus();
}

export function fail(cause) {
  // The first cause is the true one.
  if (progress.hidden) return;
  message.textContent = cause;
  progress.hidden = true;
  // Without the link's game, it opens on the launcher, where Continue is.
  again.href = location.pathname;
  again.hidden = false;
  front.hidden = false;
}

/**
 * Losing the focus pauses a game, which keeps it, but a hidden page may never get another frame.
 * The engine runs one at once when it is suspended.
 */
export function keepGame() {
  for (const turn of ["blur", "focus"]) canvas.dispatchEvent(new FocusEvent(turn));
  for (const turn of ["pagehide", "pageshow"]) dispatchEvent(new PageTransitionEvent(turn, { persisted: true }));
}
