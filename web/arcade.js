// Loads the program, and gives it what only a page can do. `crates/shell/src/model/page.rs` is the other end.

import * as files from "./files.js";
import { fail, keepGame, showGame } from "./front.js";
import * as back from "./back.js";
import * as keys from "./keys.js";
import * as reader from "./reader.js";
import * as screen from "./screen.js";
import * as sound from "./sound.js";
import * as field from "./text.js";
import startUnpacker, { Unpacker } from "./unpack.js";

const progress = document.getElementById("progress");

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

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response;
}

/** The program is packed in advance, so the download is small on a host that compresses nothing. */
async function fetchProgram() {
  const unpacking = download("./unpack.bin").then((response) => response.arrayBuffer());
  const [response] = await Promise.all([download("./program.bin"), startUnpacker({ module_or_path: unpacking })]);
  const unpacker = Unpacker.start();
  const unpacked = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      onward.enqueue(unpacker.unpack(chunk));
    },
  });
  return new Response(response.body.pipeThrough(unpacked), { headers: { "Content-Type": "application/wasm" } });
}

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
    // Not before now, so that it takes nothing from the download. Without it the arcade needs a network.
    navigator.serviceWorker?.register("worker.js").catch(() => {});
  } catch (error) {
    fail(`The arcade could not be loaded: ${error.message}`);
  }
} else {
  fail("The arcade needs WebGL2, which this browser lacks or has turned off.");
}
