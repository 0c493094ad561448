// A ladder, followed in the served page.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { eventually, folder, launch, onPage, run, serve } from "./harness.js";

function play(rounds) {
  const players = Array.from(
    { length: 39 },
    (_, number) => `[[player]]\nname = 'Player ${number}'\nagent = 'greedy'\n`,
  );
  const broken = "[[player]]\nname = '<b>Broken'\nagent = 'ugi:false'\n";
  const strong = "[[player]]\nname = 'Strong'\nagent = 'alphabeta:depth=4'\n";
  const head = `game = 'kalah'\nseed = 1\nrounds = ${rounds}\n`;
  writeFileSync(join(folder, "large.toml"), [head, broken, strong, ...players].join(""));
  return once(run("ladder", "large.toml", "--night", String(rounds)), "exit");
}

let server, browser;
before(async () => {
  await play(1);
  [server, browser] = await Promise.all([serve("--ladder", "large.toml"), launch()]);
});
after(() => Promise.all([server.stop(), browser.close()]));

const onLadder = (work) => onPage(browser, `${server.url}#ladder`, work, { animated: true });

test("a forfeited game opens with its names, its result, the offender and the cause", () =>
  onLadder(async (page) => {
    await page.getByRole("link", { name: "<b>Broken" }).click();
    await page.getByRole("link", { name: "Replay" }).first().click();
    for (const again of [false, true]) {
      if (again) await page.reload();
      await page.getByText("Ended by forfeit").waitFor();
      assert.match(
        await page.locator("aside .card").last().innerText(),
        /<b>Broken\s+\d+ stones?\s+0\s+2\s+Strong\s+\d+ stones?\s+48\s+<b>Broken, player 1, forfeited \(crash\): .+\s+The referee played the opening/,
      );
    }
  }));

test("names, headings, the reader's place and the focus stay while a large ladder changes, and its season shows", () =>
  onLadder(async (page) => {
    await page.getByText("The season after night 1").waitFor();
    const cross = page.locator("[data-table=cross]");
    await cross.locator("a").last().focus();
    // Not at the very edge, which moves as the scores change their widths.
    await cross.evaluate((table) => table.scrollBy(-100, 0));
    const view = () =>
      cross.evaluate((table) => {
        const [frame, heading, name] = [
          table,
          table.querySelector("th:last-child"),
          table.querySelector("td:nth-child(2)"),
        ].map((element) => element.getBoundingClientRect());
        return {
          moved: [table.scrollLeft, table.scrollTop].every((distance) => distance > 0),
          inView: Math.abs(heading.top - frame.top) < 2 && name.left >= frame.left,
          place: [table.scrollLeft, table.scrollTop, globalThis.scrollY],
          focus: table.ownerDocument.activeElement.getAttribute("href"),
        };
      });
    const before = await view();
    assert.ok(before.moved && before.inView && before.focus, JSON.stringify(before));
    await play(2);
    await eventually(async () => (await page.getByText("The season after night 2").count()) === 1);
    assert.deepEqual(await view(), before);
  }));
