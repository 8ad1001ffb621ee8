// The site on a server of the test's own, and someone who visits it in Chromium.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { once } from "node:events";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** What a test may change of the host. */
export const host = { folder: process.env.SITE, isDown: false };

// Like the plainest host: no compression, no special headers, and not at the root.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const server = createServer(async (request, response) => {
  if (host.isDown) return request.socket.destroy();
  const name = request.url.match(/^\/arcade\/([\w.-]*)/)?.[1] || "index.html";
  const body = await readFile(join(host.folder, name)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const ADDRESS = `http://127.0.0.1:${server.address().port}/arcade/`;

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // It needs no display, and one that cannot be reached would cost it WebGL2.
  env: { ...process.env, DISPLAY: undefined },
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--autoplay-policy=document-user-activation-required",
  ],
});
after(async () => {
  await browser.close();
  server.close();
});

export class Visitor {
  errors = [];
  warnings = [];

  /** Opens a link in a new profile, which `test` closes. `before` runs in the page before its own scripts. */
  static async at(test, query, { before, ...device } = {}) {
    const context = await browser.newContext({ viewport: { width: 960, height: 540 }, ...device });
    test.after(() => context.close());
    context.setDefaultTimeout(120_000);
    return Visitor.inTab(context, query, before);
  }

  /** Opens a link in another tab of the same profile. */
  async secondTab(query) {
    return (await Visitor.inTab(this.page.context(), query)).ready();
  }

  static async inTab(context, query, before) {
    const visitor = new Visitor();
    const page = (visitor.page = await context.newPage());
    page.on("pageerror", (error) => visitor.errors.push(error.message));
    page.on("console", (line) => {
      const wrong = line.type() === "error" || line.text().startsWith("%cERROR");
      (wrong ? visitor.errors : visitor.warnings).push(line.text());
    });
    if (before) await page.addInitScript(before);
    await page.goto(`${ADDRESS}?${query}`);
    return visitor;
  }

  async ready() {
    await this.page.locator("#progress").waitFor({ state: "hidden" });
    assert.ok(await this.page.locator("#front").isHidden(), await this.page.locator("#message").textContent());
    await this.frames(20);
    return this;
  }

  async frames(count) {
    await this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async keys(line) {
    for (const key of line.split(" ")) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  /** Presses Continue, and waits until the game has caught up: only then does a moving mouse bring up Menu. */
  async goOn() {
    await this.keys("Enter");
    const menu = this.page.getByRole("button", { name: "Menu", exact: true });
    for (let move = 0; !(await menu.count()); move++) {
      assert.ok(move < 300, "Continue did not lead to the game");
      await this.page.mouse.move(1 + (move % 2), 1);
      await this.frames(2);
    }
  }

  /** Puts a finger down and lifts it, at a share of the page's width and height. */
  async touch(across, down) {
    const { width, height } = this.page.viewportSize();
    await this.page.touchscreen.tap(across * width, down * height);
    await this.frames(6);
  }

  /** Slides fingers, each along its own `[x, y]` points, and ends as `touchEnd` or `touchCancel`. */
  async slide(paths, end = "touchEnd") {
    const session = await this.page.context().newCDPSession(this.page);
    for (let step = 0; step < paths[0].length; step++) {
      const touchPoints = paths.map((path, id) => ({ x: path[step][0], y: path[step][1], id }));
      await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      await this.frames(4);
    }
    await session.send("Input.dispatchTouchEvent", { type: end, touchPoints: [] });
    await this.frames(6);
  }

  /** A click of the mouse, or a drag, between two `[x, y]` points. */
  async stroke(from, to = from) {
    await this.page.mouse.move(...from);
    await this.frames(2);
    await this.page.mouse.down();
    await this.frames(2);
    await this.page.mouse.move(...to, { steps: 2 });
    await this.page.mouse.up();
    await this.frames(4);
  }

  /** Does to the page what hiding its tab does, which a browser with no display never reports. */
  async setHidden(hidden) {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  /** A field of each item of a list in the scores. */
  async scores(list, field) {
    const items = ((await this.stored("scores.toml")) ?? "").split("[[").filter((it) => it.startsWith(`${list}]]`));
    return items.map((item) => item.match(new RegExp(`^${field} = "?([^"\\n]*)`, "m"))?.[1]);
  }

  /** Downloads the run from the pause menu. */
  async replay() {
    const download = this.page.waitForEvent("download");
    await this.keys("Escape ArrowDown ArrowDown ArrowDown ArrowDown Enter");
    return readFile(await (await download).path(), "utf8");
  }

  async simulate(text) {
    return JSON.parse(await this.page.evaluate((text) => glassArcade.simulate(text), text));
  }

  stored(name) {
    return this.page.evaluate((name) => localStorage.getItem(`glass-arcade/${name}`), name);
  }
}

export const visit = async (...how) => (await Visitor.at(...how)).ready();
export const BLOCKS = "game=blocks&queue=OO&gravity=false";

export async function dropAPiece(visitor) {
  await visitor.frames(200);
  await visitor.keys("Space");
}
