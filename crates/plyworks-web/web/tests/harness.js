// Starts the program and a browser. PLYWORKS names the program and CHROMIUM the browser, if they are elsewhere.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const program =
  process.env.PLYWORKS ?? fileURLToPath(new URL("../../../../target/debug/plyworks", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "plyworks-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export function run(...words) {
  return spawn(program, words, { cwd: folder, env: { ...process.env, PLYWORKS_CACHE: folder } });
}

export async function serve(...flags) {
  const child = run("serve", ...(flags.includes("--port") ? [] : ["--port", "0"]), ...flags);
  const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  const url = /http:\S+/.exec(line)[0];
  const ask = async (path, body, options) => {
    const response = await fetch(`${url}api/${path}`, {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      ...options,
    });
    return { status: response.status, ...(await response.json()) };
  };
  const stop = async () => child.kill() && (await once(child, "exit"));
  return { url, port: new URL(url).port, ask, stop };
}

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((place) => names.map((name) => join(place, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert.ok(executablePath, "Install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** Runs `work` on a fresh page, and fails if that logs an error. */
export async function onPage(browser, url, work, options) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const [page, errors] = [await context.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await page.goto(url);
    await work(page, errors);
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}

/** Waits for a condition. The limit only keeps a failing test from hanging. */
export async function eventually(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 3000, `never came true: ${condition}`);
    await sleep(20);
  }
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Fills in the dialog: the game, its options, and each seat's agent with its options. */
export async function newGame(page, game, options, seats, clock) {
  await press(page, "New game");
  const specs = page.locator("dialog .spec");
  const choose = async (index, name, options) => {
    await specs.nth(index).locator("select").first().selectOption(name);
    for (const [key, value] of Object.entries(options)) {
      const field = specs.nth(index).locator(`[name=${key}]`);
      await ((await field.evaluate(({ tagName }) => tagName)) === "SELECT"
        ? field.selectOption(value)
        : field.fill(value));
    }
  };
  await specs.nth(2).waitFor();
  await choose(0, game, options);
  await page.locator(`dialog [data-game^="${game}"]`).waitFor();
  for (const [index, [name, options = {}]] of seats.entries()) await choose(index + 1, name, options);
  if (clock) await page.getByLabel("Clock").selectOption(clock);
  await press(page, "Start");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.locator(`.board[data-game^="${game}"]`).waitFor();
}
