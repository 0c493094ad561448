// Starts the program, a static host and browsers. PLYWORKS names the program, SITE the folder that ./site built, and
// CHROMIUM and FIREFOX the browsers, if they are elsewhere.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const built = (path) => fileURLToPath(new URL(`../../../../target/${path}`, import.meta.url));
export const program = process.env.PLYWORKS ?? built("debug/plyworks");
const site = process.env.SITE ?? built("static-site");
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

/** Serves a copy of the static site under a sub-path, from a host that knows nothing of it and logs each request. */
export async function host() {
  const root = mkdtempSync(join(folder, "host-"));
  const [files, requests] = [join(root, "course/games"), []];
  cpSync(site, files, { recursive: true });
  const child = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "0"], { cwd: root });
  child.stderr.on("data", (text) => requests.push(...(String(text).match(/GET \S+/g) ?? [])));
  const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  const port = /port (\d+)/.exec(line)[1];
  const stop = async () => child.kill() && (await once(child, "exit"));
  return { url: `http://127.0.0.1:${port}/course/games/`, files, requests, stop };
}

// Playwright stays at 1.64: later ones send a command that Firefox ESR 153 does not know.
const BROWSERS = {
  chromium: [chromium, ["chromium", "chromium-browser", "google-chrome"], { args: ["--disable-gpu"] }],
  firefox: [firefox, ["firefox", "firefox-esr"], { channel: "moz-firefox" }],
};

export function launch(name = "chromium") {
  const [kind, programs, options] = BROWSERS[name];
  const onPath = process.env.PATH.split(delimiter).flatMap((place) => programs.map((name) => join(place, name)));
  const executablePath = process.env[name.toUpperCase()] ?? onPath.find((path) => existsSync(path));
  assert.ok(executablePath, `Install ${name}, or set ${name.toUpperCase()} to its path`);
  return kind.launch({ executablePath, ...options });
}

const STAGES = [
  ["served", "chromium"],
  ["static", "chromium"],
  ["static", "firefox"],
];

/** As `onEveryStage`, but with each transport and each browser only once. */
export const onTwoStages = (declare) => onEveryStage(declare, STAGES.toSpliced(1, 1));

/**
 * Declares the tests once for each transport, and for the static site once for each browser. They get a stage, which
 * has the `browser`, the page's `url`, a `server` to compare with, and `running`, the number of a page's searches.
 */
export function onEveryStage(declare, stages = STAGES) {
  for (const [transport, name] of stages) {
    describe(`${transport}, in ${name}`, () => {
      const stage = {};
      before(async () => {
        [stage.server, stage.browser] = [await serve(), await launch(name)];
        stage.host = transport === "static" ? await host() : undefined;
        stage.url = (stage.host ?? stage.server).url;
        stage.running = async (page) =>
          stage.host ? page.evaluate(() => globalThis.searching.size) : (await stage.server.ask("status")).running;
      });
      after(() => Promise.all([stage.server?.stop(), stage.host?.stop(), stage.browser?.close()]));
      declare(stage);
    });
  }
}

/** Runs in the page, and keeps the set of workers that have been given a search and not yet ended. */
function countSearches() {
  const searching = (globalThis.searching = new Set());
  const { postMessage, terminate } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.name === "search") searching.add(this);
    postMessage.call(this, message);
  };
  Worker.prototype.terminate = function () {
    searching.delete(this);
    terminate.call(this);
  };
}

function reduceMotion() {
  const { matchMedia } = globalThis;
  globalThis.matchMedia = (query) => matchMedia(query.includes("reduced-motion") ? "all" : query);
}

/** Has the static site's own worker run `task` in `page`, and gives the result. */
export function searchIn(page, task) {
  return page.evaluate(async (task) => {
    globalThis.compiled ??= await WebAssembly.compileStreaming(fetch("engine.wasm"));
    globalThis.weights ??= new Map();
    const worker = new Worker("engine.js");
    worker.postMessage(globalThis.compiled);
    for (const bytes of globalThis.weights.values()) worker.postMessage(bytes);
    worker.postMessage({ name: "search", body: JSON.stringify(task) });
    const last = await new Promise((resolve) => {
      worker.onmessage = async ({ data }) => {
        if (!data.missing) return JSON.parse(data).progress || resolve(JSON.parse(data));
        globalThis.weights.set(data.missing, await (await fetch(data.missing)).arrayBuffer());
        worker.postMessage(globalThis.weights.get(data.missing));
      };
    });
    worker.terminate();
    if (last.error) throw new Error(last.error);
    return last.result;
  }, task);
}

/** Runs `work` on a fresh page, and fails if that logs an error. */
export async function onPage(browser, url, work, { animated = false } = {}) {
  const context = await browser.newContext();
  // Firefox cannot be told to emulate the preference, so the page is given the answer to its question.
  if (!animated) await context.addInitScript(reduceMotion);
  await context.addInitScript(countSearches);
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

/** Opens `hash` on a fresh page of a stage, with animations on. */
export const visit = (stage, hash, work) => onPage(stage.browser, `${stage.url}#${hash}`, work, { animated: true });

export const spot = (page, name) => page.locator(`[data-spot="${name}"].live`);
export const text = (page, selector) => page.locator(selector).first().textContent();

/** Waits until the moves listed are `expected`. */
export async function listed(page, expected, selector = ".moves .move") {
  const found = async () => (await page.locator(selector).allTextContents()).join(" ");
  await eventually(async () => (await found()) === expected).catch(async () => assert.equal(await found(), expected));
}

/** Opens Play on a game as the first release saved it. */
export async function resume(page, game, agents, moves = "", clock = "") {
  const left = clock ? agents.map(() => 60_000 * parseFloat(clock)) : [];
  const saved = JSON.stringify({ game, agents, clock, moves: moves.split(" ").filter(Boolean), left });
  await page.locator(".board [data-spot]").first().waitFor();
  await page.evaluate(() => (globalThis.location.hash = "#ladder"));
  await page.locator(".board").waitFor({ state: "detached" });
  await page.evaluate((saved) => globalThis.sessionStorage.setItem("plyworks-1-game", saved), saved);
  await page.evaluate(() => (globalThis.location.hash = "#play"));
  await page.locator(`.board[data-game^="${game.split(":")[0]}"]`).waitFor();
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** In Firefox, Playwright's `fill` adds to a number and does not replace it. */
async function retype(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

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
        : retype(field, value));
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
