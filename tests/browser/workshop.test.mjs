// The workshop, its lessons and the level editor in real Chromium. `scripts/test-web` runs this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { visit } from "./visitor.mjs";

const WINDOW = { viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"] };
const WORKSHOP = "game=statemachine&mode=workshop";
const [ADD_STATE, FILE, DOWNLOAD, COPY_LINK] = [[495, 645], [1136, 25], [1130, 103], [1130, 138]];
const GHOST = readFileSync("crates/scenes/scenes/ghost.toml", "utf8");
const packed = (text) => deflateSync(text).toString("base64url");

async function download(visitor) {
  const file = visitor.page.waitForEvent("download");
  await visitor.stroke(FILE);
  await visitor.stroke(DOWNLOAD);
  return readFileSync(await (await file).path(), "utf8");
}

test("the twelve lessons can be done with the pointer alone", async (t) => {
  const visitor = await visit(t, "game=statemachine&mode=lessons", WINDOW);
  for (const [from, to] of JSON.parse(readFileSync(process.env.STROKES))) await visitor.stroke(from, to);
  for (let lesson = 1; lesson <= 12; lesson++) assert.ok(await visitor.stored(`workshop/passed-${lesson}.toml`), `${lesson}`);
  assert.deepEqual(visitor.errors, []);
});

test("a scene comes in a link, keeps its changes through a reload, and leaves in a link", async (t) => {
  const visitor = await visit(t, `${WORKSHOP}#scene_file=${packed(GHOST)}.`, WINDOW);
  await visitor.stroke(ADD_STATE);
  await visitor.stroke(ADD_STATE);
  await visitor.keys("Control+z");
  await visitor.page.reload();
  const text = await download(await visitor.ready());
  assert.ok(text.includes('"Ghost"') && text.includes("State 7") && !text.includes("State 8"), text);

  await visitor.stroke(COPY_LINK);
  const link = new URL(await visitor.page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(link.pathname + link.search, `/arcade/?${WORKSHOP}`);
  assert.equal(inflateSync(Buffer.from(link.hash.split("=")[1], "base64url")).toString(), text);
  assert.deepEqual(visitor.errors, []);
});

test("a second link in the same tab opens, and so does a file that is picked", async (t) => {
  const visitor = await visit(t, `${WORKSHOP}#scene_file=${packed(GHOST)}`, WINDOW);
  const loaded = visitor.page.waitForEvent("load");
  await visitor.page.evaluate((hash) => (location.hash = hash), `scene_file=${packed(GHOST.replace("Ghost", "Second"))}`);
  await loaded;
  assert.match(await download(await visitor.ready()), /name = "Second"/);
  await visitor.page.setInputFiles("#picker", "crates/scenes/scenes/march.toml");
  await visitor.frames(20);
  assert.match(await download(visitor), /name = "March"/);
});

test("a level is drawn, kept through a reload, and played from its link", async (t) => {
  const visitor = await visit(t, "game=atoms&mode=editor", WINDOW);
  // The ward tool, and a place for one.
  for (const place of [[345, 655], [150, 150]]) await visitor.stroke(place);
  await visitor.page.reload();
  await visitor.ready();
  // File, and then Copy link.
  for (const place of [[1225, 28], [1110, 102]]) await visitor.stroke(place);
  const link = new URL(await visitor.page.evaluate(() => navigator.clipboard.readText()));
  const player = await visit(t, link.search.slice(1) + link.hash);
  assert.match(await player.replay(), /mode = "puzzle".*kind = \\?"ward/s);
  assert.deepEqual([...visitor.errors, ...player.errors], []);
});

for (const [letters, cause] of [
  [packed(GHOST).slice(0, 200), /cut short/],
  [packed(" ".repeat((1 << 20) + 1)), /at most 1 MiB/],
  [packed(GHOST.replace("wander", "wonder")), /line \d+.*the nearest is wander/],
]) {
  test(`a bad link says ${cause}`, async (t) => {
    const visitor = await visit(t, `${WORKSHOP}#scene_file=${letters}`);
    assert.match(visitor.warnings.join("\n"), cause);
  });
}
