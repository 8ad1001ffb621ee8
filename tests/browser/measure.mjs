// How long the site takes to start, and Atoms' storm beside native:
// SITE=target/site NATIVE=target/release/glass-arcade CHROMIUM=/usr/bin/chromium node tests/browser/measure.mjs

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ADDRESS, browser, visit } from "./visitor.mjs";

const TEN_MEGABITS = { offline: false, latency: 20, downloadThroughput: 10e6 / 8, uploadThroughput: 1e6 / 8 };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Until the game's first banner is up. */
async function secondsToPlay(page) {
  const isUp = () => document.getElementById("news")?.textContent && performance.now();
  return (await (await page.waitForFunction(isUp, null, { polling: 20 })).jsonValue()) / 1000;
}

test("from a link to play", async () => {
  const [first, second] = [[], []];
  for (let round = 0; round < 3; round++) {
    const page = await (await browser.newContext({ viewport: { width: 960, height: 540 } })).newPage();
    const session = await page.context().newCDPSession(page);
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", TEN_MEGABITS);
    await page.goto(`${ADDRESS}?game=asteroids`, { waitUntil: "commit" });
    first.push(await secondsToPlay(page));
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    await page.waitForTimeout(2000);
    await page.reload({ waitUntil: "commit" });
    second.push(await secondsToPlay(page));
    await page.context().close();
  }
  console.log(`At 10 Mbit/s: ${median(first).toFixed(1)} s. A second visit: ${median(second).toFixed(1)} s.`);
});

test("a storm of 500,000 atoms on one thread, with its set-up", async (t) => {
  const storm = "format = 1\ngame = 'atoms'\nmode = 'sandbox'\nticks = 1200\noptions = { atoms = 500000, sparks = 250, threads = 1 }";
  const folder = mkdtempSync(join(tmpdir(), "storm-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "storm.toml"), storm);
  const visitor = await visit(t, "game=blocks&mode=versus");
  const time = async (work) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const ratios = [];
  for (let round = 0; round < 5; round++) {
    const native = await time(() => execFileSync(process.env.NATIVE, ["simulate", join(folder, "storm.toml")]));
    ratios.push((await time(() => visitor.simulate(storm))) / native);
  }
  console.log(`The browser takes ${median(ratios).toFixed(1)} times as long as native.`);
});
