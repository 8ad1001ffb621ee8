// The program opens its sound at start-up. A browser keeps that shut until a gesture, and would
// let it play on in a hidden tab.

let sound;

window.AudioContext &&= class extends AudioContext {
  constructor(...options) {
    super(...options);
    sound = this;
  }
};

for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
  addEventListener(gesture, () => sound?.resume(), true);
}
document.addEventListener("visibilitychange", () => (document.hidden ? sound?.suspend() : sound?.resume()));

export function lets_sound_out() {
  return sound?.state === "running";
}
