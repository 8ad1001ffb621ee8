// The site as an app: with no network, and across a new release.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { BLOCKS, dropAPiece, host, visit } from "./visitor.mjs";

const RELEASE = readdirSync(process.env.SITE).find((name) => name.endsWith(".bin")).split(".")[1];
const NEXT = "7000000007";

afterEach(() => Object.assign(host, { folder: process.env.SITE, isDown: false }));

/** A copy of the site under another release's number. */
function nextRelease(t) {
  const folder = mkdtempSync(join(tmpdir(), "site-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(process.env.SITE, folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    const file = join(folder, name);
    if (/\.(js|html)$/.test(name)) writeFileSync(file, readFileSync(file, "utf8").replaceAll(RELEASE, NEXT));
    renameSync(file, join(folder, name.replace(RELEASE, NEXT)));
  }
  return folder;
}

async function kept(t, query) {
  const visitor = await visit(t, query);
  await visitor.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  return visitor;
}

/** Looks for a new release, and returns what became of its worker. */
function update({ page }) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((changed) => (worker.onstatechange = changed));
    }
    return worker.state;
  });
}

/** The releases of all the parts that a page has loaded. */
async function releasesOf({ page }) {
  const names = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  return [...new Set(names.flatMap((name) => name.match(/\.(\d+)\.(js|bin)$/)?.[1] ?? []))];
}

test("after one visit, any link plays with no network", async (t) => {
  const first = await kept(t, "");
  host.isDown = true;
  const second = await first.secondTab(BLOCKS);
  await dropAPiece(second);
  assert.equal((await second.simulate(await second.replay())).landed, 1);
  await second.page.goto(second.page.url().replace("?", "index.html?"));
  await second.ready();
  assert.deepEqual(second.errors, []);
});

test("the browser finds nothing amiss with its manifest, and the icons are there", async (t) => {
  const { page } = await kept(t, "");
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  const { display, icons } = JSON.parse(data);
  assert.deepEqual([errors, display], [[], "standalone"]);
  const canBeShown = (src) => Object.assign(new Image(), { src }).decode().then(() => true);
  for (const icon of icons) assert.ok(await page.evaluate(canBeShown, icon.src));
});

test("a new release leaves a game alone, and the next visit has all of it", async (t) => {
  const playing = await kept(t, BLOCKS);
  await dropAPiece(playing);
  host.folder = nextRelease(t);
  assert.equal(await update(playing), "activated");
  await playing.keys("Space");
  assert.equal((await playing.simulate(await playing.replay())).landed, 2);
  assert.deepEqual(await releasesOf(playing), [RELEASE]);

  host.isDown = true;
  assert.deepEqual(await releasesOf(await playing.secondTab("")), [NEXT]);
});

for (const [fault, spoil] of Object.entries({
  "lacks a part": (folder) => rmSync(join(folder, `program.${NEXT}.bin`)),
  "has the old page": (folder) => cpSync(join(process.env.SITE, "index.html"), join(folder, "index.html")),
})) {
  test(`a release that ${fault} is not taken`, async (t) => {
    const visitor = await kept(t, "");
    host.folder = nextRelease(t);
    spoil(host.folder);
    assert.equal(await update(visitor), "redundant");
    assert.deepEqual(await releasesOf(await visitor.secondTab("")), [RELEASE]);
  });
}
