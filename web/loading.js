// Gets the program: downloaded and unpacked on a first visit, and from the browser's store after that.

import startUnpacker, { Unpacker } from "./unpack.js";

const PROGRAM = "./program.bin";
const UNPACKED = `${PROGRAM}?unpacked`;
/** Several sites may share a host, and so its caches. */
const CACHE = `unpacked ${new URL(".", location)}`;

const progress = document.getElementById("progress");
/** A copy of what has just been unpacked. */
let unpacked;

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response;
}

/** The program is packed in advance, so the download is small on a host that compresses nothing. */
async function downloadProgram() {
  const unpackersCode = download("./unpack.bin").then((response) => response.arrayBuffer());
  const [response] = await Promise.all([download(PROGRAM), startUnpacker({ module_or_path: unpackersCode })]);
  const unpacker = Unpacker.start();
  const unpacking = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      onward.enqueue(unpacker.unpack(chunk));
    },
  });
  const program = new Response(response.body.pipeThrough(unpacking), { headers: { "Content-Type": "application/wasm" } });
  unpacked = program.clone();
  return program;
}

export async function fetchProgram() {
  const kept = await window.caches?.match(UNPACKED, { cacheName: CACHE }).catch(() => {});
  return kept ?? downloadProgram();
}

/** Call it once the program runs, and so is known to be whole. Where it fails, the next visit downloads again. */
export async function keepForLater() {
  await navigator.serviceWorker.register("worker.js");
  if (!unpacked) return;
  await caches.delete(CACHE);
  await (await caches.open(CACHE)).put(UNPACKED, unpacked);
}
