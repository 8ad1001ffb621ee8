// What the browser's accessibility tree has of the arcade.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./visitor.mjs";

/** The role and the name of the node that the canvas says has the focus. */
async function focus({ page }) {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  const property = (node, name) => node.properties?.find((it) => it.name === name)?.value;
  const canvas = nodes.find((node) => property(node, "focused")?.value && property(node, "activedescendant"));
  const [{ backendDOMNodeId }] = property(canvas, "activedescendant").relatedNodes;
  const node = nodes.find((it) => it.backendDOMNodeId === backendDOMNodeId);
  return `${node.role.value} ${node.name.value}`;
}

const press = (page, role, name) => page.getByRole(role, { name, exact: true }).dispatchEvent("click");

test("menus have roles, names, states and the focus, and a reader can press them", async (t) => {
  const visitor = await visit(t, "");
  const { page } = visitor;
  await page.getByRole("heading", { name: "GLASS ARCADE" }).waitFor({ state: "attached" });
  assert.equal(await focus(visitor), "button Asteroids");
  await visitor.keys("ArrowRight");
  assert.equal(await focus(visitor), "button Atoms");

  await press(page, "button", "Settings");
  assert.equal(await page.getByRole("slider", { name: "Ambience" }).getAttribute("aria-valuenow"), "50");
  await press(page, "switch", "Mute");
  await page.getByRole("switch", { name: "Mute", checked: true }).waitFor({ state: "attached" });
  assert.deepEqual(visitor.errors, []);
});

test("a banner is announced, a chart is a list, and a lesson's task can be read", async (t) => {
  const visitor = await visit(t, "game=asteroids");
  const { page } = visitor;
  await page.getByRole("status").filter({ hasText: "READY" }).waitFor({ state: "attached" });
  await visitor.keys("F1");
  const items = page.getByRole("list", { name: "Chart flow" }).getByRole("listitem");
  await items.filter({ hasText: "State GetReady, active" }).waitFor({ state: "attached" });
  assert.ok((await items.allTextContents()).some((it) => it.startsWith("Arrow from GetReady to Playing")));

  const learner = await visitor.secondTab("game=statemachine&mode=lessons");
  await learner.page.getByRole("list").waitFor({ state: "attached" });
  const paragraphs = await learner.page.getByRole("paragraph").allTextContents();
  assert.ok(paragraphs.some((words) => words.length > 60), paragraphs.join("|"));
});
