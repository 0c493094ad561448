// Analysis, the search tree and ladders.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { eventually, folder, launch, onPage, press, run, serve } from "./harness.js";

let server, browser;
before(async () => {
  const players = ["<img src=x>", "Greedy"].map(
    (name, index) => `[[player]]\nname = '${name}'\nagent = '${index ? "greedy" : "random"}'\n`,
  );
  writeFileSync(join(folder, "class.toml"), `game = 'kalah'\nseed = 1\n${players.join("")}`);
  [server, browser] = await Promise.all([serve("--ladder", "class.toml"), launch()]);
});
after(() => Promise.all([server.stop(), browser.close()]));

const running = async () => (await server.ask("status")).running;
const text = (page, selector) => page.locator(selector).first().textContent();

test("analysis starts, stops, and ends with its tab", async () => {
  await onPage(browser, `${server.url}#analyse?game=gomoku&moves=h8+i9`, async (page) => {
    await eventually(async () => (await page.locator(".labels > g").count()) === 223);
    assert.equal(await running(), 1);
    await press(page, "Stop the engine");
    await eventually(async () => (await running()) === 0);
    await press(page, "Start the engine");
    await eventually(async () => (await running()) === 1);
  });
  await eventually(async () => (await running()) === 0);
});

test("a solved position has exact values, and its link reopens a move being tried", () =>
  onPage(browser, `${server.url}#analyse?game=kalah:pits=4,stones=3&moves=1&ply=0`, async (page) => {
    await eventually(
      async () => (await text(page, ".value")).startsWith("+6 (win") && (await page.locator(".line").count()) === 3,
    );
    await page.locator(".live").nth(3).click();
    await page.getByText("Trying").waitFor();
    const trying = await page.getByText("Trying").textContent();
    await page.reload();
    await page.getByText(trying).waitFor();
  }));

test("a record is imported, reviewed, stepped through and exported", () =>
  onPage(browser, `${server.url}#analyse`, async (page) => {
    await press(page, "Import");
    await page.getByLabel("Record").fill("(;GM[4]SZ[15];B[hh];W[aa];B[ih];W[ab];B[jh];W[ao];B[kh])");
    await press(page, "Open");
    await page.getByRole("heading", { name: "Gomoku" }).waitFor();
    await press(page, "Find mistakes");
    await page.locator(".graph circle").first().waitFor();
    await page.locator(".mistake").first().waitFor();
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    await eventually(async () => (await page.locator("[data-piece]").count()) === 1);
    await press(page, "Share");
    await eventually(async () => (await page.getByLabel("Record").inputValue()).includes("h8 a1 i8"));
  }));

test("the tree is stepped through, and follows its switches and weights", () =>
  onPage(browser, `${server.url}#explore?game=kalah`, async (page) => {
    const nodes = (count) => eventually(async () => (await text(page, "[data-figure=nodes] strong")) === count);
    await nodes("24");
    assert.equal(await page.locator(".tree .node").count(), 24);
    await press(page, "First");
    assert.equal(await page.locator(".tree .node.ahead").count(), 23);
    assert.equal(await text(page, ".current .window"), "[−∞, ∞]");
    for (let step = 0; step < 2; step++) await press(page, "Forward");
    assert.match(await text(page, ".story"), /Step 3 of .*The heuristic says 0/);
    assert.deepEqual(await page.locator(".node.open .window").allTextContents(), ["", "[−∞, 0]", "[−∞, ∞]"]);
    await page.getByText("After 1 1").waitFor();
    await page.getByLabel("Search", { exact: true }).selectOption("minimax");
    await nodes("42");
    await page.locator("[type=range][name=store]").fill("-1");
    await page.locator("[data-figure=choice] small").waitFor();
    await page.reload();
    await nodes("42");
    assert.equal(await page.locator("[type=range][name=store]").inputValue(), "-1");
  }));

test("a ladder appears as it is played, with its names as text, and its games replay", () =>
  onPage(browser, `${server.url}#ladder`, async (page) => {
    await page.getByText("has not begun").waitFor();
    await once(run("ladder", "class.toml"), "exit");
    await page.getByText("2 of 2 games").waitFor();
    await page.getByRole("link", { name: "<img src=x>" }).click();
    await page.getByRole("link", { name: "Replay" }).first().click();
    await eventually(async () => (await page.locator(".moves .move").count()) > 10);
  }));
