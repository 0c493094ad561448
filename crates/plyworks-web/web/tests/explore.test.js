// What Explore says of a search, and its hand-made trees. Animations are on.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { eventually, launch, onPage, press, program, serve } from "./harness.js";

let browser, server;
before(async () => ([browser, server] = [await launch(), await serve()]));
after(() => Promise.all([browser.close(), server.stop()]));

const explore = (query, work) => onPage(browser, `${server.url}#explore?${query}`, work, { animated: true });
const text = (page, selector) => page.locator(selector).first().textContent();
const figure = (page, name, value) =>
  eventually(async () => (await text(page, `[data-figure=${name}] strong`)) === value);
const told = (page, selector, pattern) => eventually(async () => pattern.test(await text(page, selector)));

test("every cut-off that is narrated, in every game, has a closed window", async () => {
  const entryPoints = [fileURLToPath(new URL("../src/walk.ts", import.meta.url))];
  const [bundle] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  const { narrate, walk } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
  const worth = (text) => {
    const [, result, margin = 0] = /^(win|loss)(?: by (\d+))?$/.exec(text) ?? [];
    return result ? (result === "win" ? 1 : -1) * (1e9 + +margin) : +text.replace("−", "-").replace("∞", "Infinity");
  };
  const lines = (await server.ask("games")).games.map(({ name }) => ({ game: name }));
  lines.push({ game: "chinese-checkers:players=3" }, { game: "kalah", position: "1,0,2,0,1,1/1,2,0,1,0,1 20-18 1" });
  for (const line of lines) {
    let cuts = 0;
    for (const [options, max_nodes] of [
      ["depth=2", 600],
      ["depth=3", 600],
      ["depth=3,order=sort,deepen=true", 40],
    ]) {
      const { tree } = await server.ask("search", { ...line, task: "tree", agent: `alphabeta:${options}`, max_nodes });
      const steps = walk(tree, 2);
      for (const [step, node] of steps.steps.entries()) {
        if (step !== node.left || !node.pruned.length || node.kind === "chance") continue;
        const story = narrate(steps, step, false);
        const [, alpha, beta] = /closed to \[(.*), (.*)\]/.exec(story);
        assert.ok(worth(alpha) >= worth(beta), `${line.game}, ${options}: ${story}`);
        cuts++;
      }
    }
    assert.ok(cuts > 0, line.game);
  }
});

test("max-n names the player of each node", () =>
  explore("game=given:players=3&position=[[(1,12,6),(4,21,3)],(2,9,9)]", async (page) => {
    await page.getByRole("button", { name: "Node 1", exact: true }).click();
    await told(page, ".story", /Player 2 returns \(4, 21, 3\), whose own entry, 21,/);
    await page.goto(`${server.url}#explore?game=chinese-checkers:players=3&agent=minimax:depth=2,multi=maxn`);
    await page.locator(".node:has(.seat-2)").first().click();
    await told(page, ".story", /Player 2 returns \(\S+, \S+, \S+\)/);
  }));

test("a click after typing acts, settings stay, and the command gives the page's count", () =>
  explore("game=kalah&moves=1&agent=alphabeta:depth=2,eval=store*1%2Bside*0.33", async (page) => {
    await page.getByLabel("Depth in moves").fill("3");
    await press(page, "First");
    await page.locator(".canvas:not(.stale)").waitFor();
    await page.getByLabel("Killer moves").waitFor();
    assert.match(await text(page, ".story"), /Step 1 of/);
    await page.getByLabel("Transposition table").check();
    await page.getByRole("link", { name: "One move back" }).click();
    await told(page, ".command", /depth=3,table=true,eval=store\*1\+side\*0.33\S*'$/);
    await page.locator(".canvas:not(.stale) .node").first().waitFor();
    const command = (await text(page, ".command")).replace("plyworks", '"$0"');
    const { nodes } = JSON.parse(execFileSync("sh", ["-c", `${command} --json`, program]));
    await figure(page, "nodes", String(nodes));
    await page.goto(`${server.url}#explore?game=knockabout&moves=d5:e&agent=minimax:depth=1`);
    await press(page, "=2");
    await told(page, ".command", /minimax:depth=1.* 'd5:e =2'/);
  }));

test("an error goes with its cause, and a search that is cut short says so", () =>
  explore("game=kalah", async (page, errors) => {
    await page.getByLabel("Depth in moves").fill("0");
    await page.locator("#trouble").waitFor();
    await page.getByLabel("Depth in moves").fill("3");
    await page.locator("#trouble").waitFor({ state: "hidden" });
    assert.ok(errors.splice(0).every((error) => error.includes("400")));
    await page.route("**/api/search", (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), time_ms: 50 } }),
    );
    await page.getByLabel("Depth in moves").fill("30");
    await page.getByText("cut short by the time limit").waitFor();
    assert.match(await text(page, ".story"), /The time ran out here/);
  }));

test("a tree is edited by clicking, and its link opens it", () =>
  explore("game=kalah", async (page, errors) => {
    await page.getByRole("link", { name: "Draw your own tree" }).click();
    await figure(page, "nodes", "11");
    assert.equal(await page.locator(".node.skipped").count(), 2);
    const tree = (expected) =>
      eventually(async () => (await page.getByLabel("The tree as text").inputValue()) === expected);
    const enter = async (label, value) => {
      await page.getByLabel(label, { exact: true }).fill(value);
      await page.keyboard.press("Enter");
    };
    await press(page, "Node 2 1");
    await enter("Value", "9");
    await figure(page, "value", "+4");
    await press(page, "Add a branch");
    await tree("[[3,12,8],[[9,0],4,6],[14,5,2]]");
    await page.getByLabel("Who moves").selectOption("chance");
    await enter("Probabilities", "1/3 2/3");
    await tree("[[3,12,8],[chance [1/3: 9,2/3: 0],4,6],[14,5,2]]");
    await enter("Label", "<b>");
    await told(page, ".editor .problem", /a label is one word/);
    assert.ok(errors.splice(0).every((error) => error.includes("400")));
    await press(page, "Node 3");
    await press(page, "Remove it");
    await tree("[[3,12,8],[chance [1/3: 9,2/3: 0],4,6]]");
    await onPage(browser, page.url(), (other) => figure(other, "nodes", "9"));
    await press(page, "Undo");
    await tree("[[3,12,8],[chance [1/3: 9,2/3: 0],4,6],[14,5,2]]");
  }));

test("practice asks for each value and cut-off, and says why an answer is wrong", () =>
  explore("game=given&mode=practise&position=[[3,12],[2,4]]", async (page) => {
    const answer = async (value) => {
      await page.getByLabel("Your value").fill(value);
      await press(page, "Answer");
    };
    await press(page, "Go on");
    assert.ok(await page.locator(".figures").isHidden());
    assert.equal(await page.locator(".node.skipped").count(), 0);
    await answer("12");
    assert.match(await text(page, ".verdict"), /^No. MIN takes the smallest of 3, 12, which is 3. You took the other/);
    await press(page, "Go on");
    await press(page, "Go on");
    assert.match(await text(page, ".verdict"), /^No. Now α = 3 and β = 2, so α ≥ β/);
    await answer("2");
    await answer("3");
    await page.getByText("Finished: 4 of 6 right.").waitFor();
    await press(page, "New tree");
    await eventually(async () => (await page.locator(".tree .node").count()) > 14);
  }));
