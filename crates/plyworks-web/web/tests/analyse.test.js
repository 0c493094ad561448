// The analysis board, its editor and the puzzles, with animations on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { eventually, listed, onTwoStages, press, spot, text, visit } from "./harness.js";

const SMALL_KALAH = "kalah:pits=4,stones=3";
const MAIN = ".moves > .ply .move";
const link = (page, name) => page.getByRole("link", { name, exact: true }).last().click();
const says = (page, selector, pattern) => page.locator(selector, { hasText: pattern }).first().waitFor();

/** A game in which the engine is off, as most tests need no search. */
async function quietly(page) {
  await press(page, "Stop the engine");
}

async function bring(page, record) {
  await press(page, "Import");
  await page.getByLabel("Record").fill(record);
  await press(page, "Open");
  await page.locator("dialog").waitFor({ state: "detached" });
}

/** The record and the link that Share gives. */
async function share(page) {
  await press(page, "Share");
  await eventually(() => page.getByLabel("Record").inputValue());
  const given = [await page.getByLabel("Record").inputValue(), await page.getByLabel("Link to").inputValue()];
  await press(page, "Cancel");
  return given;
}

async function review(page) {
  await press(page, "Find mistakes");
  await page.locator(".graph").waitFor();
  await page.getByRole("button", { name: "Find mistakes" }).waitFor();
}

onTwoStages((stage) => {
  const at = (name, hash, work) => test(name, () => visit(stage, hash, work));

  at(
    "the chosen number of lines is marked, and the engine ends with its view",
    "analyse?game=gomoku&moves=h8+i9",
    async (page) => {
      const marks = (count) => eventually(async () => (await page.locator(".labels > g").count()) === count);
      await marks(3);
      assert.match(await text(page, ".labels .best"), /^\d+%$/);
      await page.getByText("Settings").click();
      await page.getByLabel("Memory").selectOption("16");
      await page.getByLabel("Lines").selectOption("5");
      await marks(5);
      await eventually(async () => (await stage.running(page)) === 1);
      await press(page, "Stop the engine");
      await eventually(async () => (await stage.running(page)) === 0);
      await press(page, "Start the engine");
      await eventually(async () => (await stage.running(page)) === 1);
      await link(page, "Ladder");
      await eventually(async () => (await stage.running(page)) === 0);
    },
  );

  at("a line is played although it is rewritten under the mouse", "analyse?game=gomoku&moves=h8+i9", async (page) => {
    await page.locator(".line").first().hover();
    await page.evaluate(() =>
      addEventListener("pointerdown", ({ target }) => (globalThis.meant = target.dataset.move)),
    );
    await page.mouse.down();
    const before = await text(page, ".value + .note");
    await eventually(async () => (await text(page, ".value + .note")) !== before);
    await page.mouse.up();
    await listed(page, `h8 i9 ${await page.evaluate(() => globalThis.meant)}`);
  });

  at(
    "a link of the first release opens, with exact values",
    `analyse?game=${SMALL_KALAH}&moves=1&ply=0&try=4`,
    async (page) => {
      await listed(page, "4", ".variation .current");
      await press(page, "First");
      await says(page, ".value", "win by 6");
      await eventually(
        async () => (await page.locator(".line small").allTextContents()).join() === "exact,exact,exact",
      );
    },
  );

  at(
    "variations and comments are made, changed, undone, kept and shared",
    "analyse?game=gomoku&moves=h8+i9+j8&ply=1",
    async (page) => {
      await quietly(page);
      await spot(page, "g7").click();
      await spot(page, "g8").click();
      await listed(page, "h8 i9 g7 g8 j8");
      await page.getByLabel("Comment").pressSequentially("<b>sharp");
      await press(page, "Numbers");
      await listed(page, "1 2 3", ".number");
      await press(page, "Make main");
      await listed(page, "h8 g7 g8", MAIN);
      await press(page, "Delete");
      await listed(page, "h8 g7 i9 j8");
      await press(page, "Undo");
      await press(page, "Undo");
      await listed(page, "h8 i9 j8", MAIN);
      await page.keyboard.press("Control+Shift+Z");
      await listed(page, "h8 g7 g8", MAIN);
      await page.reload();
      await listed(page, "h8 g7 i9 j8 g8");
      const [record, address] = await share(page);
      assert.match(record, /<b>sharp/);
      await page.evaluate(() => localStorage.clear());
      await link(page, "Ladder");
      await page.goto(address);
      await listed(page, "h8 g7 i9 j8 g8");
      assert.deepEqual([await text(page, ".comment"), await text(page, ".current")], ["<b>sharp", "g8"]);
    },
  );

  at(
    "an import keeps its names, result and set-up, and the study before it",
    "analyse?game=gomoku:rule=renju",
    async (page) => {
      await quietly(page);
      await spot(page, "c3").click();
      await press(page, "Import");
      await press(page, "Open");
      await says(page, "dialog .problem", "nothing to import");
      await press(page, "Cancel");
      await bring(page, "h8i9");
      await listed(page, "h8 i9");
      assert.match(await text(page, "h1"), /^Renju/);
      await bring(page, "(;GM[4]SZ[20]PB[Ada]PW[Ben]RE[B+R]AB[aa][bb];W[cc]C[Odd](;B[dd])(;B[ee]))");
      await says(page, ".notice", "This record has size 20");
      await says(page, ".value", "Player 2 resigned");
      await listed(page, "c18 d17 e16");
      const [record] = await share(page);
      for (const part of [/"Ada", "Ben"/, /resign/, /a20,b19/, /Odd/, /e16/]) assert.match(record, part);
      await press(page, "Studies");
      await page.locator(".shelf a").last().click();
      await listed(page, "c3");
    },
  );

  at("one game of a file of many is chosen", "analyse?game=gomoku", async (page) => {
    await quietly(page);
    await press(page, "Import");
    // Firefox cannot be handed a file that is not on disk.
    await page.getByLabel("File").evaluate((input) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["(;GM[4]SZ[15]PB[Ada];B[hh])(;GM[4]SZ[15]PB[Ben];B[aa])"], "two.sgf"));
      input.files = transfer.files;
    });
    await press(page, "Open");
    await page.getByLabel("Which game").selectOption("2");
    await press(page, "Open");
    await listed(page, "a15");
  });

  at("a game with dice comes back from its own record", "analyse?game=knockabout&moves=d5:e", async (page) => {
    await quietly(page);
    await press(page, "=2");
    await listed(page, "d5:e =2");
    const [record] = await share(page);
    await press(page, "Delete");
    await bring(page, record);
    await listed(page, "d5:e =2");
  });

  at(
    "a review has the program's verdicts, is kept, and agrees with the analysis",
    `analyse?game=${SMALL_KALAH}&moves=1+1+3`,
    async (page) => {
      await review(page);
      const { verdicts } = await stage.server.ask("search", {
        task: "review",
        game: SMALL_KALAH,
        moves: ["1", "1", "3"],
      });
      const signs = { inaccuracy: "?!", mistake: "?", blunder: "??" };
      const marked = verdicts.map(({ move, grade }) => move + (signs[grade] ?? "")).join(" ");
      await listed(page, marked);
      await page.reload();
      await press(page, "First");
      await says(page, ".value + .note", "solved");
      await says(page, ".line", `loss by ${-verdicts[0].played.value}exact1 (played)`);
      await listed(page, marked);
      await says(page, ".summary", "1 blunder");
    },
  );

  at("a position is set up, and its threat is shown", "analyse?game=gomoku", async (page) => {
    await link(page, "Set up");
    for (const point of ["h8", "i8", "j8", "a1", "a1"]) {
      const count = await page.locator("[data-piece]").count();
      await spot(page, point).click();
      await eventually(async () => (await page.locator("[data-piece]").count()) !== count);
    }
    await page.getByLabel("To move").selectOption("2");
    await page.reload();
    assert.equal(await page.getByLabel("Position").inputValue(), "h8,i8,j8/- 2");
    await press(page, "Analyse");
    await press(page, "Threat");
    await says(page, "p.threat", /player 1 would play [gk]8 \(win in 3\)/);
    await page.locator(".aim.threat").waitFor();
  });

  at("a draft may be impossible on the way", `setup?game=${SMALL_KALAH}`, async (page) => {
    await spot(page, "1:1").click();
    await says(page, ".problem", "it has 25 stones");
    await press(page, "Take one");
    await spot(page, "2:4").click();
    await press(page, "Analyse");
    await page.locator('.desk [aria-label="2:4: 2 stones"]').waitFor();
  });

  at("a puzzle from self-play is solved against the engine", "puzzles?game=tic-tac-toe", async (page) => {
    const { puzzles } = await stage.server.ask("search", { task: "puzzles", game: "tic-tac-toe", count: 1, seed: 1 });
    const [first, , last] = puzzles[0].solution;
    await page.locator(`.live:not([data-spot="${first}"])`).first().click();
    await says(page, ".status", "Try another move");
    await spot(page, first).click();
    await spot(page, last).click();
    await says(page, ".status", "Solved!");
  });

  at("a game has its own puzzles", "analyse?game=tic-tac-toe&moves=1+5+9+3", async (page) => {
    // The engine's first lines push the link down, which could be in the middle of a click.
    await page.locator(".line").first().waitFor();
    await quietly(page);
    await link(page, "Find puzzles");
    await says(page, "h2", "Puzzle 1 of 1");
    await press(page, "Solution");
    await says(page, ".status", "Three in a row");
    assert.equal(await text(page, ".move"), "7");
  });

  // Each step is one of the manual's tutorial, and the moves are taken from there.
  at("the tutorial for players works", "analyse", async (page) => {
    const manual = readFileSync(new URL("../../../../docs/web.md", import.meta.url), "utf8");
    const [, moves] = /## Study a game[^]*?`(h8 [^`]+)`/.exec(manual);
    await press(page, "Change game");
    await page.getByLabel("Game", { exact: true }).selectOption("gomoku");
    await press(page, "Open");
    await says(page, "h1", "Gomoku");
    await bring(page, moves);
    await listed(page, moves);
    await review(page);
    await page.locator(".move", { hasText: "g8??" }).click();
    await says(page, ".judgement", "g8 was a blunder");
    await press(page, "Show the better line");
    await page.locator(".variation .current").waitFor();
    await press(page, "Play out the win");
    await says(page, ".value", "Player 1 wins");
    assert.equal(await page.locator(".decisive").count(), 5);
    await link(page, "Try again from the mistakes of player 1");
    await press(page, "Hint");
    await spot(page, await page.locator(".labels .best").getAttribute("data-move")).click();
    await says(page, ".status", "is better");
    await link(page, "Analyse");
    await page.locator(".variation").first().waitFor();
  });
});
