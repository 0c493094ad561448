// What only the served page has.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { eventually, folder, launch, onPage, press, resume, run, serve } from "./harness.js";

let server, browser;
before(async () => {
  const players = ["<img src=x>", "Greedy"].map(
    (name, index) => `[[player]]\nname = '${name}'\nagent = '${index ? "greedy" : "random"}'\n`,
  );
  writeFileSync(join(folder, "class.toml"), `game = 'kalah'\nseed = 1\n${players.join("")}`);
  [server, browser] = await Promise.all([serve("--ladder", "class.toml"), launch()]);
});
after(() => Promise.all([server.stop(), browser.close()]));

test("an analysis ends with its tab", async () => {
  const running = async () => (await server.ask("status")).running;
  await onPage(browser, `${server.url}#analyse?game=gomoku`, () => eventually(async () => (await running()) === 1));
  await eventually(async () => (await running()) === 0);
});

test("a ladder appears as it is played, with its names as text, and its games replay", () =>
  onPage(browser, `${server.url}#ladder`, async (page) => {
    await page.getByText("has not begun").waitFor();
    await once(run("ladder", "class.toml"), "exit");
    await page.getByText("2 of 2 games").waitFor();
    await page.getByRole("link", { name: "<img src=x>" }).click();
    await page.getByRole("link", { name: "Replay" }).first().click();
    await eventually(async () => (await page.locator(".moves .move").count()) > 10);
  }));

test("a search that cannot finish says so, and a searched move is played", () =>
  onPage(browser, server.url, async (page) => {
    // The server is told to give up at once, in place of after its ten seconds.
    await page.route("**/api/search", (route) => {
      const task = route.request().postDataJSON();
      return route.continue({ postData: { ...task, time_ms: task.agent.startsWith("minimax") ? 1 : undefined } });
    });
    await resume(page, "gomoku", ["human", "minimax:depth=4"], "h8");
    await page.getByText("could not finish its search").waitFor();
    await page.getByText(/Player 2 chose .* depth \d+.* “Engine, level 7” chose/).waitFor();
  }));

for (const answer of ["Try again", "Dismiss"])
  test(`a lost connection is named, and after ${answer} the game goes on`, async () => {
    let own = await serve();
    try {
      await onPage(browser, own.url, async (page, errors) => {
        await page.locator(".live").first().waitFor();
        await own.stop();
        await page.locator(".live").first().click();
        await page.getByText("The connection to Plyworks is lost").waitFor();
        own = await serve("--port", own.port);
        await press(page, answer);
        await eventually(async () => (await page.locator(".moves .move").count()) > 1);
        assert.ok(errors.splice(0).every((error) => error.includes("ERR_CONNECTION")));
      });
    } finally {
      await own.stop();
    }
  });
