// The search tree.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, onEveryStage, onPage, press, text } from "./harness.js";

onEveryStage((stage) => {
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
