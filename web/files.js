// Replays, scenes and pictures that are uploaded, dropped or downloaded.

import { canvas } from "./front.js";

/** One byte more than a replay may have, so that the program can refuse it in its own words. */
const MOST_UPLOAD_BYTES = (32 << 20) + 1;

const picker = document.getElementById("picker");
let upload;

async function receive(file) {
  if (file) upload = new Uint8Array(await file.slice(0, MOST_UPLOAD_BYTES).arrayBuffer());
  picker.value = "";
  canvas.focus();
}

picker.addEventListener("change", () => receive(picker.files[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer.files[0]);
});

export function pick_file() {
  picker.click();
}

export function take_upload() {
  const bytes = upload;
  upload = undefined;
  return bytes;
}

export function download(name, bytes) {
  const type = { png: "image/png", gif: "image/gif" }[name.split(".").pop()] ?? "application/toml";
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
