// The studies that the browser keeps.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listed, onTwoStages, press, spot, text, visit } from "./harness.js";

const worth = (move, proven, value) => ({ move, value, exact: true, proven, plies: null, chance: 0.5, pv: [move] });

/** A study as format 1 stores it. */
const SAMPLE = {
  format: 1,
  changed: 1798376400000,
  game: "tic-tac-toe",
  position: null,
  nodes: [
    { seat: null, comment: "A study" },
    { parent: 0, move: "5", seat: 1 },
    {
      parent: 1,
      move: "2",
      seat: 2,
      verdict: { ply: 1, grade: "blunder", played: worth("2", "loss", -1e6), better: worth("1", "draw", 0) },
    },
    { parent: 1, move: "1", seat: 2 },
  ],
  credits: { seats: ["Ada", "Ben"], tags: { title: "Edges" }, ending: "resign", offender: 2 },
  played: ["5", "2"],
};

async function openSample(page) {
  await page.locator(".board [data-spot]").first().waitFor();
  await page.evaluate((sample) => localStorage.setItem("plyworks-1-study-7", JSON.stringify(sample)), SAMPLE);
  await press(page, "Studies");
  await page.getByRole("link", { name: "Edges" }).click();
  await listed(page, "5 2?? 1");
}

onTwoStages((stage) => {
  const shelving = (name, work) => test(name, () => visit(stage, "analyse?game=tic-tac-toe", work));

  shelving("a study of format 1 opens whole, and is not written over once another tab has changed it", async (page) => {
    await openSample(page);
    await page.getByText("Ben, player 2, resigned.").waitFor();
    assert.equal(await text(page, ".comment"), "A study");
    const other = JSON.stringify({ ...SAMPLE, changed: SAMPLE.changed + 1 });
    await page.evaluate((other) => localStorage.setItem("plyworks-1-study-7", other), other);
    await spot(page, "9").click();
    await page.reload();
    await listed(page, "5 9 2?? 1");
    assert.equal(await page.evaluate(() => localStorage.getItem("plyworks-1-study-7")), other);
  });

  shelving("full storage is told, and the study lasts while the page does", async (page) => {
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error("full");
      };
    });
    await spot(page, "9").click();
    await page.getByText("This browser cannot keep the study").waitFor();
    await press(page, "Studies");
    assert.match(await text(page, ".shelf"), /1 move/);
  });
});
