// The canvas's size, full screen, and losing the GPU.

import { canvas, fail, keepGame } from "./front.js";

/** What was asked for, while the browser has not answered. */
let wantsFullScreen;

export function is_touch_screen() {
  return matchMedia("(pointer: coarse)").matches;
}

/** An iPhone has none. */
export function has_full_screen() {
  return document.fullscreenEnabled === true;
}

export function is_full_screen() {
  return wantsFullScreen ?? Boolean(document.fullscreenElement);
}

export function ask_for_full_screen(wanted) {
  if (!has_full_screen()) return;
  wantsFullScreen = wanted;
  const answer = wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  // A refusal shows as the setting going back.
  answer.catch(() => {}).then(() => (wantsFullScreen = undefined));
}

/** A canvas wider than the GPU's largest texture cannot be drawn. */
export function stayWithin(mostPixels) {
  const limit = () => {
    document.body.style.setProperty("--longest-side", `${Math.floor((mostPixels - 1) / devicePixelRatio)}px`);
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", limit, { once: true });
  };
  limit();
}

canvas.addEventListener("webglcontextlost", () => {
  fail("The browser has taken the picture away. Your game is kept.");
  keepGame();
});
