// Python in the static site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { folder, host, launch, onPage, press, program } from "./harness.js";

let browser, site;
before(async () => ([browser, site] = [await launch(), await host()]));
after(() => Promise.all([browser.close(), site.stop()]));

const tutorial = readFileSync(new URL("../../../../docs/first-alpha-beta.md", import.meta.url), "utf8");
const [minimax, alphabeta] = [...tutorial.matchAll(/```python\n(.*?)```/gs)].map(([, code]) => code);
const plyworks = (...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });

async function type(page, code) {
  await page.getByLabel("Your code").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText(code);
}

test("a search is written, stopped, diagnosed, kept, downloaded and played", () =>
  onPage(browser, site.url, async (page) => {
    const check = async (code, cause) => {
      await type(page, code);
      await press(page, "Check");
      await page.locator(cause ? `[data-cause=${cause}]` : ".passed").waitFor();
    };
    await page.locator(".live").first().waitFor();
    assert.deepEqual(
      site.requests.filter((request) => request.includes("python")),
      [],
    );
    await page.getByRole("link", { name: "Code" }).click();
    await page.getByLabel("Lesson").selectOption("alphabeta");
    await page.getByText("Write alpha-beta").waitFor();
    await type(page, "while True:\n    pass\n");
    await press(page, "Check");
    await page.getByText("Running…").waitFor();
    await press(page, "Stop");
    await page.locator("[data-cause=timeout]").waitFor();
    await check("def search(node, depth):\n    raise ValueError('<b>')\n", "crash");
    assert.match(await page.locator(".cause pre").textContent(), /line 2, in search.*ValueError: <b>/s);
    await check(minimax, "never-prunes");
    assert.equal(await page.locator(".own svg").count(), 2);
    await check(alphabeta);

    plyworks(
      ..."exercise export kalah:pits=4 alphabeta:depth=3 --win 99 --out set.json --self-check own.json".split(" "),
    );
    await page.getByLabel("Open the practice set").setInputFiles(join(folder, "own.json"));
    await page.getByText("for the game kalah, to depth 3").waitFor();
    await press(page, "Check");
    await page.locator(".passed").waitFor();
    await press(page, "Play a game");
    await page.getByText(/Player \d wins|A draw/).waitFor();
    await page.reload();
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
    await download.saveAs(join(folder, "search.py"));
    assert.equal(JSON.parse(plyworks(..."exercise check set.json --program search.py --json".split(" "))).right, 10);
  }));

test("a heuristic plays, in Firefox too", async () => {
  const firefox = await launch("firefox");
  await onPage(firefox, `${site.url}#code?lesson=heuristic&game=tic-tac-toe`, async (page) => {
    await page.getByLabel("Your code").waitFor();
    await press(page, "Play a game");
    await page.getByText(/Player \d wins|A draw/).waitFor();
  }).finally(() => firefox.close());
});
