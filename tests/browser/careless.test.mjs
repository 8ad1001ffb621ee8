// The site, used carelessly: two tabs, sliding fingers, the browser's own keys, and a lost GPU.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { BLOCKS, dropAPiece, visit } from "./visitor.mjs";

const PHONE = { hasTouch: true, isMobile: true };
const hearSound = () => {
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      window.sound = super(...options);
    }
  };
};

test("what the first release stored opens whole, and its game goes on", async (t) => {
  const home = "tests/released/0.1.0/home";
  const names = ["settings.toml", "scores.toml", ...readdirSync(`${home}/replays`).map((it) => `replays/${it}`)];
  const visitor = await visit(t, "");
  for (const name of names) {
    await visitor.page.evaluate((it) => localStorage.setItem(...it), [`glass-arcade/${name}`, readFileSync(`${home}/${name}`, "utf8")]);
  }
  await visitor.page.reload();
  await (await visitor.ready()).goOn();
  await dropAPiece(visitor);
  await visitor.keys("Escape");
  const points = (await visitor.scores("score", "points")).map(Number);
  assert.deepEqual(points.slice(0, 5), [238, 220, 174, 121, 20]);
  assert.ok(points.length === 6 && points[5] > 170, points.join());
  assert.deepEqual(visitor.warnings.filter((line) => line.includes("glass_shell")), []);
});

test("two tabs that go on with one game list it once, and neither loses its Continue", async (t) => {
  const first = await visit(t, "game=blocks&seed=1");
  await dropAPiece(first);
  await first.keys("Escape");
  const second = await first.secondTab("");
  await second.goOn();
  await dropAPiece(second);
  await second.keys("Space Space Escape");
  const best = await second.scores("score", "points");
  await first.page.bringToFront();
  await first.keys("Escape");
  await first.frames(110);
  await first.keys("Escape");
  assert.deepEqual(await first.scores("score", "points"), best);
  assert.deepEqual((await first.scores("unfinished", "points")).slice(1), best);
  for (const replay of await first.scores("unfinished", "replay")) {
    assert.match(await first.stored(`replays/${replay}`), /^packed replay/);
  }
});

test("a game is kept as it is played, packed, and continues as it was left", async (t) => {
  const visitor = await visit(t, BLOCKS);
  await dropAPiece(visitor);
  await visitor.keys("x ".repeat(30).trim());
  await visitor.page.waitForFunction(() => localStorage.getItem("glass-arcade/scores.toml"));
  const left = await visitor.replay();
  const [name] = await visitor.scores("unfinished", "replay");
  assert.ok((await visitor.stored(`replays/${name}`)).length < left.length / 2);
  const other = await visitor.secondTab("");
  await other.goOn();
  assert.equal((await other.replay()).split("input")[1].split("[options]")[0], left.split("input")[1].split("[options]")[0]);
});

test("in Atoms only a finger that lifts in the field spends the click", async (t) => {
  const visitor = await visit(t, "game=atoms&seed=7", PHONE);
  await visitor.slide([[[300, 250], [340, 260]]], "touchCancel");
  await visitor.slide([[[850, 200], [852, 202]]]);
  await visitor.slide([[[300, 250], [850, 250]], [[6, 300], [7, 302]]]);
  await visitor.slide([[[6, 300], [7, 302]], [[300, 250], [372, 261]]]);
  const presses = (await visitor.replay()).match(/point = \[\d+, \d+\] },\n.*press = "split"/g);
  assert.ok(presses.length === 1 && presses[0].startsWith("point = [360, 240]"), presses.join());
});

test("a phone has its Menu button before the first touch", async (t) => {
  const visitor = await visit(t, BLOCKS, PHONE);
  await dropAPiece(visitor);
  await visitor.page.reload();
  await visitor.ready();
  await visitor.touch(0.95, 0.97);
  await visitor.page.goBack();
  await visitor.frames(10);
  // Back from the pause menu is the launcher, where nothing catches it any more.
  assert.equal(await visitor.page.evaluate(() => history.state), null);
});

async function openName(visitor) {
  await visitor.touch(0.74, 0.82);
  await visitor.touch(0.85, 0.155);
  await visitor.page.locator("#text").waitFor();
  await visitor.frames(6);
}

async function nameIs(visitor, name) {
  await visitor.page.locator("#text").waitFor({ state: "hidden" });
  await visitor.page.waitForFunction((line) => localStorage.getItem("glass-arcade/settings.toml")?.includes(line), `name = "${name}"`);
}

test("a name is typed in the browser's own field, pasted, composed or spelt with a sliding finger", async (t) => {
  const visitor = await visit(t, "", { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = visitor;
  await openName(visitor);
  assert.equal(await page.evaluate(() => document.activeElement.id), "text");
  await page.evaluate(() => navigator.clipboard.writeText(" Lee"));
  await visitor.keys("a n ArrowLeft ArrowRight ArrowDown n a Control+v");
  await page.keyboard.insertText("李");
  await visitor.keys("Enter");
  await nameIs(visitor, "anna Lee李");

  await visitor.touch(0.85, 0.155);
  for (const x of [180, 230, 230]) await visitor.slide([[[x, 230], [x + 2, 232]]]);
  await visitor.slide([[[480, 395], [482, 397]]]);
  await visitor.slide([[[700, 395], [702, 397]]]);
  await nameIs(visitor, "AB");
  assert.deepEqual(visitor.errors, []);
});

test("Back pauses, then goes to the launcher, and only then leaves the site", async (t) => {
  const visitor = await visit(t, BLOCKS);
  await dropAPiece(visitor);
  for (let press = 0; press < 2; press++) {
    await visitor.page.goBack();
    await visitor.frames(10);
    assert.match(visitor.page.url(), /arcade/);
    assert.deepEqual(await visitor.scores("unfinished", "game"), ["blocks"]);
  }
  await visitor.goOn();
  assert.equal((await visitor.simulate(await visitor.replay())).landed, 1);
  await visitor.keys(`${"ArrowDown ".repeat(6)}Enter`);
  await visitor.frames(20);
  await visitor.page.goBack();
  assert.equal(visitor.page.url(), "about:blank");
});

test("the browser's shortcuts stay its own, unless the player has bound the modifier", async (t) => {
  const visitor = await visit(t, "game=asteroids");
  const isTaken = async (chord) => {
    await visitor.page.evaluate(() => addEventListener("keydown", (event) => (window.last = event), true));
    await visitor.keys(chord);
    return visitor.page.evaluate(() => last.defaultPrevented);
  };
  for (const chord of ["Control+=", "Control+f", "Alt+d", "Control+Shift+R", "Meta+ArrowLeft"]) {
    assert.equal(await isTaken(chord), false, chord);
  }
  await visitor.page.evaluate(() => localStorage.setItem("glass-arcade/settings.toml", "format = 1\nbindings.asteroids.fire = 'ControlLeft'"));
  await visitor.page.reload();
  await visitor.ready();
  assert.equal(await isTaken("Control+d"), true);
});

test("a hidden tab is silent", async (t) => {
  const visitor = await visit(t, "game=asteroids", { before: hearSound });
  await visitor.keys("Space");
  for (const [hidden, state] of [[false, "running"], [true, "suspended"], [false, "running"]]) {
    await visitor.setHidden(hidden);
    await visitor.page.waitForFunction((state) => sound.state === state, state);
  }
});

test("a lost GPU keeps the game, says so, and leads back to Continue", async (t) => {
  const visitor = await visit(t, BLOCKS);
  await dropAPiece(visitor);
  await visitor.page.evaluate(() => arcade.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await visitor.page.getByText("Your game is kept").waitFor();
  await visitor.page.getByText("Open the arcade again").click();
  await visitor.page.waitForURL(/arcade\/$/);
  await (await visitor.ready()).goOn();
  assert.equal((await visitor.simulate(await visitor.replay())).landed, 1);
});

test("a page wider than the GPU's largest texture plays on", async (t) => {
  const visitor = await visit(t, BLOCKS);
  const most = await visitor.page.evaluate(() => arcade.getContext("webgl2").getParameter(0x0d33));
  await visitor.page.setViewportSize({ width: most + 500, height: 60 });
  await dropAPiece(visitor);
  // So low a page has a phone's menu, where other keys lead to Save replay.
  await visitor.page.setViewportSize({ width: 960, height: 540 });
  assert.equal((await visitor.simulate(await visitor.replay())).landed, 1);
  assert.deepEqual(visitor.errors, []);
});

test("the full-screen setting follows the browser, and is harmless where there is none", async (t) => {
  const settingIs = (visitor, on) =>
    visitor.page.waitForFunction((line) => localStorage.getItem("glass-arcade/settings.toml")?.includes(line), `full_screen = ${on}`);
  const visitor = await visit(t, "game=asteroids");
  await visitor.keys("F11");
  await visitor.page.waitForFunction(() => document.fullscreenElement);
  await settingIs(visitor, true);
  await visitor.page.evaluate(() => document.exitFullscreen());
  await settingIs(visitor, false);

  const before = () => {
    delete Element.prototype.requestFullscreen;
    delete Document.prototype.fullscreenEnabled;
  };
  const phone = await visit(t, "game=asteroids", { before });
  await phone.keys("F11 F9");
  await settingIs(phone, false);
  assert.deepEqual([...visitor.errors, ...phone.errors], []);
});

test("every part of the program has the release in its name", () => {
  const parts = readdirSync(process.env.SITE).filter((name) => /\.(js|bin)$/.test(name) && name !== "worker.js");
  const releases = new Set(parts.map((name) => name.match(/^[a-z]+\.(\d+)\.\w+$/)?.[1]));
  assert.ok(parts.length > 2 && releases.size === 1 && !releases.has(undefined), parts.join());
});

test("an upright phone goes from the launcher to a game, its menu and back by touch alone", async (t) => {
  const visitor = await visit(t, "", { ...PHONE, viewport: { width: 390, height: 664 } });
  await visitor.touch(0.3, 0.5);
  await visitor.page.waitForFunction(() => document.querySelector("#arcade").getAttribute("alt").startsWith("Blocks"));
  await visitor.touch(0.5, 0.96);
  await visitor.touch(0.72, 0.75);
  await visitor.page.waitForFunction(() => document.querySelector("#arcade").getAttribute("alt") === "Glass Arcade");
  assert.deepEqual(visitor.errors, []);
});
