// Analysis and the search tree.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, onEveryStage, onPage, press } from "./harness.js";

const text = (page, selector) => page.locator(selector).first().textContent();

onEveryStage((stage) => {
  test("analysis starts and stops, also when its view is left", async () => {
    await onPage(stage.browser, `${stage.url}#analyse?game=gomoku&moves=h8+i9`, async (page) => {
      await eventually(async () => (await page.locator(".labels > g").count()) === 223);
      assert.equal(await stage.running(page), 1);
      await press(page, "Stop the engine");
      await eventually(async () => (await stage.running(page)) === 0);
      await press(page, "Start the engine");
      await eventually(async () => (await stage.running(page)) === 1);
      await page.getByRole("link", { name: "Ladder" }).click();
      await page.getByText("No ladder is open").waitFor();
      await eventually(async () => (await stage.running(page)) === 0);
    });
  });

  test("a solved position has exact values, and its link reopens a move being tried", () =>
    onPage(stage.browser, `${stage.url}#analyse?game=kalah:pits=4,stones=3&moves=1&ply=0`, async (page) => {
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
    onPage(stage.browser, `${stage.url}#analyse`, async (page) => {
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
    onPage(stage.browser, `${stage.url}#explore?game=kalah`, async (page) => {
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
});
