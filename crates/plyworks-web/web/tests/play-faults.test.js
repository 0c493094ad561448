// Play as people really use it: quickly, with animations on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, listed, onTwoStages, press, resume, spot, text, visit } from "./harness.js";

const PEOPLE = ["human", "human"];

onTwoStages((stage) => {
  const playing = (name, work) => test(name, () => visit(stage, "play", work));
  /** Clicks a spot and a button in one go, before anything has moved. */
  const rush = async (page, name, label) => {
    await spot(page, name).waitFor();
    await page.evaluate(
      ([name, label]) => {
        document.querySelector(`[data-spot="${name}"]`).dispatchEvent(new MouseEvent("click", { bubbles: true }));
        [...document.querySelectorAll("button")].find(({ textContent }) => textContent === label).click();
      },
      [name, label],
    );
  };

  playing("Undo during a move takes back that move alone, and Redo puts it back", async (page) => {
    await resume(page, "kalah", ["human", "greedy"], "1 6 2 5");
    await rush(page, "1:6", "Undo");
    await spot(page, "1:6").waitFor();
    await listed(page, "1 6 2 5");
    await press(page, "Undo");
    await listed(page, "1 6");
    await press(page, "Redo");
    await listed(page, "1 6 2 5");
  });

  playing("a hint is for the player who asks, and goes with their move", async (page) => {
    await resume(page, "kalah", PEOPLE);
    await press(page, "Hint");
    await page.getByText("Hint:").waitFor();
    await rush(page, "1:1", "Hint");
    await page.getByText("Player 2 to move").waitFor();
    assert.equal((await page.getByText(/hint:|for a hint/i).count()) + (await page.locator(".labels g").count()), 0);
  });

  playing("Undo wins no time, and the clock runs on in another view", async (page) => {
    await resume(page, "gomoku", PEOPLE, "", "15+10");
    const seconds = async () => (await text(page, "time")).split(":").reduce((sum, part) => 60 * sum + Number(part));
    for (let times = 0; times < 3; times++) {
      await spot(page, "h8").click();
      await listed(page, "h8");
      await press(page, "Undo");
    }
    await spot(page, "h8").waitFor();
    assert.ok((await seconds()) <= 900);
    await page.getByRole("link", { name: "Ladder" }).click();
    await page.getByText("No ladder is open").waitFor();
    await page.evaluate(() => ((now) => (Date.now = () => now() + 300_000))(Date.now));
    await page.getByRole("link", { name: "Play" }).click();
    assert.ok((await seconds()) <= 600);
  });

  playing("each game keeps its own options, and a change of player is told", async (page) => {
    await resume(page, "knockabout", ["human", "average"]);
    await press(page, "New game");
    const [game, stones] = [page.getByLabel("Game", { exact: true }), page.locator("[name=stones]")];
    await game.selectOption("kalah");
    await page.getByText("This game has no “Average”, so player 2 is now “Engine, level 4”.").waitFor();
    await stones.selectOption("8");
    await game.selectOption("cross-mancala");
    assert.equal(await stones.inputValue(), "4");
    await game.selectOption("kalah");
    assert.equal(await stones.inputValue(), "8");
  });

  playing("paused computers stay paused through a reload", async (page) => {
    await resume(page, "chinese-checkers", ["greedy", "greedy"]);
    // The moves go on meanwhile, and can shift the button from under a pointer.
    await page.getByRole("button", { name: "Pause" }).dispatchEvent("click");
    await page.getByText("Paused").waitFor();
    await page.reload();
    await page.getByText("Paused").waitFor();
    await page.getByText(/Round \d+ of 150/).waitFor();
  });

  playing("the page says what a move did, who won and why, and the rules that are in force", async (page) => {
    await resume(page, "kalah", PEOPLE);
    await spot(page, "1:3").click();
    await page.getByText("Player 1 plays 3: moves again.").waitFor();
    await resume(page, "gomoku:rule=renju", PEOPLE, "h8 a1 i8 a3 j8 a5 k8 a7");
    await spot(page, "l8").click();
    assert.equal(await text(page, ".ending"), "Player 1 winsFive in a row");
    assert.equal(await page.locator(".decisive").count(), 5);
    assert.match(await text(page, "h1"), /^Renju/);
    assert.match(await text(page, "details"), /Click .* red cross/);
  });

  playing("a game of caro begins with swap2", async (page) => {
    await resume(page, "gomoku:rule=caro,opening=swap2", ["engine:level=2", "human"]);
    await press(page, "Black");
    await page.locator(".player.active", { hasText: "HumanBlack" }).waitFor();
    assert.equal(await page.locator("[data-piece]").count(), 4);
  });

  playing("the engine thinks on a person's time, and uses it if it has guessed the move", async (page) => {
    // Black's four leaves white one move, so the guess is sure to be right.
    await resume(page, "gomoku", ["engine:time=100ms", "human"], "h8 g8 i8 i9 j8 j10 k9 m11 k10 a1 k7 o1");
    await page.getByText("Player 2 to move").waitFor();
    const moves = await page.locator(".moves .move").allTextContents();
    const { move } = await stage.server.ask("search", { game: "gomoku", moves, agent: "engine:nodes=1000" });
    await page.getByText("has an answer ready").waitFor();
    await spot(page, move).click();
    await page.getByText("It had thought about this on your time").waitFor();
  });

  playing("pondering ends with its view", async (page) => {
    await resume(page, "gomoku", ["human", "engine:time=100ms"], "h8");
    await page.getByText("Player 1 to move").waitFor();
    await eventually(async () => (await stage.running(page)) === 1);
    await page.getByRole("link", { name: "Ladder" }).click();
    await eventually(async () => (await stage.running(page)) === 0);
  });
});
