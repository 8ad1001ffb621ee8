// Loads the program, and gives it what only a page can do. `crates/shell/src/model/page.rs` is the other end.

import * as files from "./files.js";
import { fail, keepGame, showGame } from "./front.js";
import * as back from "./back.js";
import * as keys from "./keys.js";
import { fetchProgram, keepForLater } from "./loading.js";
import * as reader from "./reader.js";
import * as screen from "./screen.js";
import * as sound from "./sound.js";
import * as field from "./text.js";

window.glassArcade = {
  ...files,
  ...back,
  ...keys,
  ...screen,
  ...sound,
  field,
  reader,
  fail,
  // A file travels after the #, which no server sees and none limits.
  link: () => [location.search, location.hash.slice(1)].flatMap((part) => [...new URLSearchParams(part)].flat()),
  site_address: () => location.origin + location.pathname,
};

// A link that differs only after the # would not be loaded by itself.
addEventListener("hashchange", () => location.reload());

// These listeners must come before the engine's own.
addEventListener("pagehide", ({ isTrusted }) => isTrusted && keepGame());
document.addEventListener("visibilitychange", () => document.hidden && keepGame());

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) fail("The arcade has stopped.");
});

const graphics = document.createElement("canvas").getContext("webgl2");
if (graphics) {
  screen.stayWithin(graphics.getParameter(graphics.MAX_TEXTURE_SIZE));
  try {
    const program = fetchProgram();
    // Not before now: the program keeps the AudioContext that it finds as it is imported.
    const { default: start, simulate } = await import("./program.js");
    glassArcade.simulate = simulate;
    await start({ module_or_path: program });
    showGame();
    keepForLater().catch(() => {});
  } catch (error) {
    fail(`The arcade could not be loaded: ${error.message}`);
  }
} else {
  fail("The arcade needs WebGL2, which this browser lacks or has turned off.");
}
