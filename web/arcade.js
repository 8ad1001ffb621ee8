// Loads the program, and does for it what only a page can.

/** One byte more than a replay may have, so that the program can refuse it in its own words. */
const MOST_UPLOAD_BYTES = (32 << 20) + 1;

const [canvas, front, progress, message, picker] = ["arcade", "front", "progress", "message", "picker"]
  .map((id) => document.getElementById(id));
let upload;

function fail(cause) {
  message.textContent = cause;
  progress.hidden = true;
  front.hidden = false;
}

async function receive(file) {
  if (file) upload = new Uint8Array(await file.slice(0, MOST_UPLOAD_BYTES).arrayBuffer());
  picker.value = "";
  canvas.focus();
}

window.glassArcade = {
  fail,
  link: () => [...new URLSearchParams(location.search)].flat(),
  pickFile: () => picker.click(),
  takeUpload() {
    const bytes = upload;
    upload = undefined;
    return bytes;
  },
  download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

picker.addEventListener("change", () => receive(picker.files[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer.files[0]);
});

// The game takes every key, so that none scrolls the page. These stay the browser's.
addEventListener("keydown", (event) => {
  const chord = (event.ctrlKey || event.metaKey) && ["r", "l"].includes(event.key);
  if (chord || ["F5", "F12"].includes(event.key)) event.stopPropagation();
}, true);

// Losing the focus pauses a game, which keeps it, but a hidden page may never get another frame.
// The engine runs one at once when it is suspended. These listeners must come before its own.
function keepGame({ isTrusted }) {
  if (!isTrusted) return;
  for (const turn of ["blur", "focus"]) canvas.dispatchEvent(new FocusEvent(turn));
  for (const turn of ["pagehide", "pageshow"]) dispatchEvent(new PageTransitionEvent(turn, { persisted: true }));
}
addEventListener("pagehide", keepGame);
document.addEventListener("visibilitychange", (event) => document.hidden && keepGame(event));

// The program opens its sound at start-up, and a browser keeps that shut until a gesture.
window.AudioContext &&= class extends AudioContext {
  constructor(...options) {
    super(...options);
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(gesture, () => this.resume(), true);
    }
  }
};

/** The program is gzipped in advance, so the download is small on a host that compresses nothing. */
async function fetchProgram() {
  const response = await fetch("program.bin");
  if (!response.ok) throw new Error(`program.bin: status ${response.status}`);
  const counted = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  const body = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) fail("The arcade has stopped. Reload the page to start it again.");
});

if (document.createElement("canvas").getContext("webgl2")) {
  try {
    // Not before now: the program keeps the AudioContext that it finds as it is imported.
    const { default: start, simulate } = await import("./program.js");
    glassArcade.simulate = simulate;
    await start({ module_or_path: fetchProgram() });
    front.hidden = !progress.hidden;
    canvas.focus();
  } catch (error) {
    fail(`The arcade could not be loaded: ${error.message}`);
  }
} else {
  fail("The arcade needs WebGL2, which this browser lacks or has turned off.");
}
