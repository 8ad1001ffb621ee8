// The browser's Back. The history has one extra entry for each press that the arcade can answer.
// They are all added beforehand, since a browser skips an entry that is added in answer to Back.

const depthNow = () => history.state?.glassArcade ?? 0;
let depth = depthNow();
let presses = 0;
/** Entries are being taken away, which the browser reports as it does a press. */
let isRemoving = false;

addEventListener("popstate", () => {
  if (!isRemoving) presses += Math.max(depth - depthNow(), 0);
  isRemoving = false;
  depth = depthNow();
});

export function catch_back(wanted) {
  if (isRemoving || presses > 0) return;
  while (depth < wanted) history.pushState({ glassArcade: ++depth }, "");
  if (depth > wanted) {
    isRemoving = true;
    history.go(wanted - depth);
  }
}

export function take_back() {
  if (presses === 0) return false;
  presses -= 1;
  return true;
}
