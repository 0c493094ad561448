import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, newGame, onEveryStage, onPage, press, spot } from "./harness.js";

const moves = (page) => page.locator(".moves .move").allTextContents();

onEveryStage((stage) => {
  for (const [game, options] of [
    ["kalah", {}],
    ["cross-mancala", { stones: "2" }],
    ["chinese-checkers", { rounds: "12" }],
    ["knockabout", {}],
    ["gomoku", { size: "9" }],
    ["connect-four", { columns: "5", rows: "4" }],
    ["othello", { size: "4" }],
  ]) {
    test(`${game} is played to its end by clicking`, () =>
      onPage(stage.browser, stage.url, async (page) => {
        await newGame(page, game, options, [["human"], ["engine", { level: "5" }]]);
        for (let clicks = 0; ; clicks++) {
          // The page is asked where the next click is, and the mouse then goes there.
          const found = await page.waitForFunction((clicks) => {
            const choices = document.querySelectorAll(".board button, .board .live .target");
            const box = choices[(7 * clicks) % choices.length]?.getBoundingClientRect();
            return document.querySelector(".ending")
              ? {}
              : box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
          }, clicks);
          const { x, y } = await found.jsonValue();
          if (x === undefined) break;
          await page.mouse.click(x, y);
        }
        const spec = await page.locator(".board").getAttribute("data-game");
        const { turn, ranks } = await stage.server.ask("position", { game: spec, moves: await moves(page) });
        assert.equal(turn, null);
        assert.match(
          await page.locator(".ending").textContent(),
          ranks[0] === ranks[1] ? /draw/ : new RegExp(`Player ${ranks.indexOf(1) + 1} wins`),
        );
      }));
  }

  test("a click anywhere in a column drops a disc there", () =>
    onPage(stage.browser, stage.url, async (page) => {
      await newGame(page, "connect-four", {}, [["human"], ["human"]]);
      await spot(page, "c1").waitFor();
      await page.locator("[data-spot=c6]").click();
      await page.locator("[data-spot=c1][data-for=c2]").click();
      await eventually(async () => (await moves(page)).join() === "3,3");
    }));

  test("an animated game has hints, survives a reload and can be taken back", () =>
    onPage(
      stage.browser,
      stage.url,
      async (page) => {
        await press(page, "Hint");
        await page.locator(".labels .best").waitFor();
        await page.locator(".live").first().click();
        await page.locator(".pebble").first().waitFor({ state: "attached" });
        await eventually(async () => (await moves(page)).length > 1 && (await page.locator(".live").count()));
        const played = await moves(page);
        await page.reload();
        await page.locator(".live").first().waitFor();
        assert.deepEqual(await moves(page), played);
        await press(page, "Undo");
        await page.getByText("No moves yet").waitFor();
      },
      { animated: true },
    ));

  test("two people play by keyboard until a clock runs out", () =>
    onPage(stage.browser, stage.url, async (page) => {
      await page.clock.install();
      await page.reload();
      await newGame(page, "gomoku", {}, [["human"], ["human"]], "1+0");
      await spot(page, "h8").focus();
      await page.keyboard.press("Enter");
      await page.getByText("Player 2 to move").waitFor();
      await spot(page, "h9").focus();
      for (const key of ["ArrowRight", "ArrowUp", " "]) await page.keyboard.press(key);
      await eventually(async () => (await moves(page)).join() === "h8,i10");
      await page.locator("[data-spot=i10]:focus").waitFor();
      await page.clock.fastForward(61_000);
      await page.getByText("Player 1 has lost on time").waitFor();
      assert.match(await page.locator(".ending").textContent(), /^Player 2 wins/);
    }));

  test("computers play each other, three at a table", () =>
    onPage(stage.browser, stage.url, async (page) => {
      await newGame(page, "chinese-checkers", { players: "3", rounds: "4" }, [["greedy"], ["random"], ["greedy"]]);
      await page.locator(".ending").waitFor();
      assert.equal((await moves(page)).length, 12);
    }));
});
