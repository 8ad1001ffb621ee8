// The browser's Back. Away from the launcher, one extra entry in the history catches it.

const isCatching = () => history.state?.glassArcade === true;
let wasPressed = false;
/** The entry is being taken away, which the browser reports as it does a press. */
let isRemoving = false;

addEventListener("popstate", () => {
  wasPressed = !isRemoving && !isCatching();
  isRemoving = false;
});

export function catch_back(wanted) {
  if (isRemoving || wanted === isCatching()) return;
  if (wanted) {
    history.pushState({ glassArcade: true }, "");
  } else {
    isRemoving = true;
    history.back();
  }
}

export function take_back() {
  const pressed = wasPressed;
  wasPressed = false;
  return pressed;
}
