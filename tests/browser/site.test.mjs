// The built site in real Chromium. `scripts/test-web` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { BLOCKS, Visitor, dropAPiece, visit } from "./visitor.mjs";

test("every golden and released replay gives the checksums that it gives natively", async (t) => {
  const visitor = await visit(t, "game=statemachine&mode=bounce");
  const folders = ["tests/golden", ...readdirSync("tests/released").map((it) => `tests/released/${it}/replays`)];
  const files = folders.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`));
  assert.ok(files.length >= 26);
  for (const file of files) {
    const native = JSON.parse(execFileSync(process.env.NATIVE, ["simulate", file]));
    assert.deepEqual(await visitor.simulate(readFileSync(file, "utf8")), native, file);
  }
  const tampered = readFileSync(files[0], "utf8").replace("seed = 7", "seed = 8");
  await assert.rejects(visitor.simulate(tampered), /first differs/);
});

for (const [query, wait, keys, answered] of [
  ["game=asteroids&invulnerable=true", 0, "F1 Space ArrowUp", (end) => end.ship.vx > 0],
  ["game=atoms&seed=7", 0, "ArrowLeft Space", (end) => end.red > 0],
  ["game=atoms&mode=sandbox&atoms=50000", 20, "ArrowLeft Space", (end) => end.red > 0],
  [BLOCKS, 200, "ArrowLeft Space", (end) => end.cells[19] === "...OO....."],
  ["game=invaders", 0, "Space", (end) => end.state === "InGame"],
  ["game=statemachine&mode=status", 0, "Space", (end) => end.bits > 0],
]) {
  test(`${query} starts and answers the keys`, async (t) => {
    const visitor = await visit(t, query);
    await visitor.frames(wait);
    await visitor.keys(keys);
    const end = await visitor.simulate(await visitor.replay());
    assert.ok(answered(end), JSON.stringify(end));
    assert.deepEqual(visitor.errors, []);
  });
}

test("a score and a setting survive a reload", async (t) => {
  const visitor = await visit(t, "game=blocks");
  await dropAPiece(visitor);
  await visitor.keys("F9 Escape");
  await visitor.frames(60);
  const first = (await visitor.stored("scores.toml")).match(/\[\[score\]\][^[]*/)[0].trim();
  await visitor.page.reload();
  await dropAPiece(await visitor.ready());
  await visitor.keys("F9 Escape");
  await visitor.frames(60);
  // The second visit read what the first had stored: it kept that score, and turned mute back off.
  const scores = await visitor.stored("scores.toml");
  assert.ok(scores.includes(first) && scores.match(/\[\[score\]\]/g).length === 2, scores);
  assert.match(await visitor.stored("settings.toml"), /mute = false/);
});

test("a game that is left in mid-play is kept", async (t) => {
  const visitor = await visit(t, "game=blocks");
  await dropAPiece(visitor);
  await visitor.page.reload();
  await visitor.ready();
  assert.match(await visitor.stored("scores.toml"), /\[\[score\]\].*\[\[unfinished\]\]/s);
  assert.deepEqual(visitor.errors, []);
});

for (const [fault, before] of Object.entries({
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }),
  blocked: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } }),
})) {
  test(`with a ${fault} store it plays on and says so`, async (t) => {
    const visitor = await visit(t, BLOCKS, { before });
    await dropAPiece(visitor);
    assert.equal((await visitor.simulate(await visitor.replay())).landed, 1);
    // It says so once and in plain words, and the game can still be continued from memory.
    await visitor.keys(`Escape Escape ${"ArrowDown ".repeat(10)}Enter Enter`);
    assert.equal((await visitor.simulate(await visitor.replay())).landed, 1);
    const told = visitor.warnings.filter((line) => line.includes("Could not save"));
    assert.ok(told.length === 1 && !told[0].includes(".toml"), told.join());
    assert.deepEqual(visitor.errors, []);
  });
}

test("a link is checked like a command line, and stays text", async (t) => {
  for (const [query, message] of [
    ["game=<img src=x onerror=alert(1)>", /unknown game "<img src=x onerror=alert\(1\)>"; valid: asteroids/],
    ["game=atoms&mode=sandbox&atoms=500001", /to 500000, not "500001"/],
    ["game=atoms&seed=-1", /a seed is a whole number/],
    ["game=atoms&mode=puzzle&level_file=a.toml", /a link cannot name/],
  ]) {
    const visitor = await visit(t, query);
    assert.match(visitor.warnings.join(), message);
    assert.deepEqual(visitor.errors, []);
    await visitor.page.close();
  }
});

test("each release's links work, and so does one that mail or chat has passed on", async (t) => {
  const released = readdirSync("tests/released").flatMap((it) => JSON.parse(readFileSync(`tests/released/${it}/manual/links.json`)));
  const records = ['game = "asteroids"', "seed = 7", "lives = 5"];
  const passedOn = ["game=asteroids&seed=7&lives=5&mc_cid=a1", "game=asteroids&amp;seed=7&amp;amp;lives=5.", "ref=x&lives=5&Game=Asteroids&seed=7)."];
  for (const link of [...released, ...passedOn.map((query) => ({ query, records }))]) {
    const visitor = await visit(t, link.query);
    const lines = (await visitor.replay()).split("\n");
    assert.deepEqual(link.records.filter((line) => !lines.includes(line)), [], link.query);
    await visitor.page.close();
  }
  assert.doesNotMatch((await visit(t, "ref=news")).warnings.join(), /This link/);
});

test("an uploaded replay is shown, and rewinding undoes play", async (t) => {
  const visitor = await visit(t, "");
  const buffer = Buffer.from("format = 1\ngame = 'invaders'\nseed = 41\nticks = 5000");
  const chooser = visitor.page.waitForEvent("filechooser");
  // Replays, and then Open a file.
  await visitor.stroke([865, 376]);
  await visitor.stroke([340, 84]);
  await (await chooser).setFiles({ name: "run.toml", mimeType: "text/plain", buffer });
  await visitor.frames(30);
  // Take over, and start a game.
  await visitor.keys("Escape ArrowDown Enter");
  await visitor.frames(110);
  await visitor.keys("Space");
  assert.match(await visitor.replay(), /seed = 41.*press = "fire"/s);

  await visitor.keys("Escape");
  await visitor.page.keyboard.down("Backspace");
  await visitor.frames(100);
  await visitor.page.keyboard.up("Backspace");
  await visitor.frames(120);
  assert.equal((await visitor.simulate(await visitor.replay())).state, "WaitForNewGame");
  assert.deepEqual(visitor.errors, []);
});

test("sound starts at the first key, the canvas follows the page, and no key scrolls", async (t) => {
  const before = () => {
    window.AudioContext = class extends AudioContext {
      constructor(...options) {
        window.sound = super(...options);
      }
    };
  };
  const visitor = await visit(t, "game=asteroids", { before });
  const { page } = visitor;
  await page.evaluate(async () => {
    await sound.suspend();
    addEventListener("keydown", (event) => (window.taken = event.defaultPrevented));
  });
  await visitor.keys("Space");
  await page.waitForFunction(() => sound.state === "running" && taken);
  await page.setViewportSize({ width: 500, height: 700 });
  await page.waitForFunction(() => arcade.width === 500 && arcade.height === 700);
});

for (const [query, wait, spot, action] of [
  ["game=asteroids&invulnerable=true", 0, [0.95, 0.85], "thrust"],
  ["game=atoms", 0, [0.5, 0.5], "split"],
  [BLOCKS, 200, [0.05, 0.85], "left"],
  ["game=invaders", 0, [0.95, 0.85], "fire"],
  ["game=statemachine&mode=march", 0, [0.95, 0.85], "fire"],
]) {
  test(`${query} is played by touch`, async (t) => {
    const visitor = await visit(t, query, { hasTouch: true });
    await visitor.touch(0.5, 0.5);
    await visitor.frames(wait);
    await visitor.touch(...spot);
    assert.match(await visitor.replay(), new RegExp(`press = "${action}"`));
    assert.deepEqual(visitor.errors, []);
  });
}

test("without WebGL2 there is a plain message", async (t) => {
  const before = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const { page } = await Visitor.at(t, "", { before });
  await page.getByText("needs WebGL2").waitFor();
});

test("F7 downloads a picture and F8 a clip, and the game goes on meanwhile", async (t) => {
  const visitor = await visit(t, "game=asteroids");
  await visitor.frames(60);
  for (const [key, start] of [["F7", "\x89PNG"], ["F8", "GIF8"]]) {
    const download = visitor.page.waitForEvent("download");
    await visitor.keys(key);
    assert.equal(readFileSync(await (await download).path(), "latin1").slice(0, 4), start);
  }
  assert.deepEqual(visitor.errors, []);
});

test("looking back through the inspector leaves the run as it was", async (t) => {
  const visitor = await visit(t, "game=asteroids&seed=1", { viewport: { width: 1280, height: 720 } });
  await visitor.keys("Space");
  await visitor.frames(30);
  await visitor.keys("Backslash F1");
  const before = await visitor.replay();
  await visitor.keys("Escape");
  // The log's first line, the Systems page, and its first system.
  for (const place of [[400, 525], [1100, 25], [1000, 86]]) await visitor.stroke(place);
  await visitor.frames(10);
  assert.equal(await visitor.replay(), before);
  assert.deepEqual(visitor.errors, []);
});

test("a finger takes a seat against the computer, and nothing offers the network", async (t) => {
  const visitor = await visit(t, "game=blocks&mode=versus", { hasTouch: true, viewport: { width: 390, height: 844 } });
  const { page } = visitor;
  for (const name of ["Seat 1", "Start with the computer"]) {
    const { x, y, width, height } = await page.getByRole("button", { name }).boundingBox();
    assert.equal(await page.getByRole("button", { name: "Host a game" }).count(), 0);
    await visitor.touch((x + width / 2) / 390, (y + height / 2) / 844);
  }
  await visitor.frames(300);
  await visitor.keys("Space Escape");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save replay" }).dispatchEvent("click");
  const { players } = await visitor.simulate(readFileSync(await (await download).path(), "utf8"));
  assert.ok(players.every((player) => player.landed > 0), JSON.stringify(players));
  assert.deepEqual(visitor.errors, []);
});
