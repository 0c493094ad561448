// What only the static site has.

import assert from "node:assert/strict";
import { appendFileSync, readdirSync, readFileSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { eventually, host, launch, onPage, press, searchIn, serve } from "./harness.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function onHost(work) {
  const site = await host();
  try {
    await work(site);
  } finally {
    await site.stop();
  }
}

const kept = (page) => page.evaluate(async () => (await navigator.serviceWorker.ready) && caches.keys());

async function playAndAnalyse(page) {
  await page.locator(".live").first().click();
  await eventually(async () => (await page.locator(".moves .move").count()) > 1);
  await page.evaluate(() => (location.hash = "#analyse?game=gomoku&moves=h8"));
  await page.locator(".line").first().waitFor();
  await press(page, "Stop the engine");
  await press(page, "Start the engine");
  await page.evaluate(() => (location.hash = "#explore?game=knockabout"));
  await page.locator(".tree .node").first().waitFor();
}

test("all that the first game needs is under 2 MB when compressed", () =>
  onHost(({ files }) => {
    const names = readdirSync(files).filter((name) => !/^(python|weights\.bin|.*\.network)$/.test(name));
    const size = names.reduce((sum, file) => sum + gzipSync(readFileSync(join(files, file))).length, 0);
    assert.ok(size < 2e6, `${size} bytes`);
  }));

test("it loads a network only for its game, then asks for nothing, and it opens again with its host gone", () =>
  onHost((site) =>
    onPage(browser, site.url, async (page) => {
      await page.locator(".live").first().waitFor();
      await kept(page);
      for (const [game, file] of [
        ["gomoku", "freestyle.network"],
        ["gomoku:rule%3Dstandard", "gomoku.network"],
        ["gomoku:rule%3Drenju", "renju.network"],
      ]) {
        assert.ok(!site.requests.join().includes(file), file);
        await page.evaluate((game) => (location.hash = `#analyse?game=${game}&moves=g7`), game);
        await eventually(() => page.evaluate(async (file) => Boolean(await caches.match(file)), file));
        await page.locator(".line").first().waitFor();
      }
      await page.evaluate(() => (location.hash = "#play"));
      await page.locator(".live").first().waitFor();
      assert.ok(
        site.requests.every((request) => request.startsWith("GET /course/games/")),
        site.requests.join(),
      );
      await site.stop();
      const asked = [];
      page.on("request", (request) => /^(blob|data):/.test(request.url()) || asked.push(request.url()));
      await playAndAnalyse(page);
      assert.deepEqual(asked, []);
      for (const address of ["index.html", "?from=mail"]) {
        await page.evaluate(() => [sessionStorage, localStorage].forEach((store) => store.clear()));
        await page.goto(site.url + address);
        await playAndAnalyse(page);
      }
    }),
  ));

test("a new build replaces the one that was kept", () =>
  onHost((site) =>
    onPage(browser, site.url, async (page) => {
      const [first] = await kept(page);
      const [style, script] = ["style.css", "offline.js"].map((file) => join(site.files, file));
      appendFileSync(style, "nav { order: 7 }");
      writeFileSync(script, readFileSync(script, "utf8").replace('BUILD = "', 'BUILD = "next '));
      for (const file of [style, script]) utimesSync(file, new Date(), new Date(Date.now() + 60_000));
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      await eventually(async () => !(await kept(page)).includes(first));
      await page.reload();
      assert.equal(await page.locator("nav").evaluate((nav) => getComputedStyle(nav).order), "7");
    }),
  ));

test("a missing engine is named, and loaded when it is back", () =>
  onHost(async (site) => {
    const [module, away] = ["engine.wasm", "away"].map((file) => join(site.files, file));
    renameSync(module, away);
    await onPage(browser, site.url, async (page, errors) => {
      await page.getByText("The engine could not be loaded").waitFor();
      renameSync(away, module);
      await press(page, "Try again");
      await page.locator(".live").first().waitFor();
      assert.ok(errors.splice(0).every((error) => error.includes("404")));
    });
  }));

test("the first game is played without the other weights, which are named when missing and loaded when back", () =>
  onHost(async (site) => {
    const [weights, away] = ["weights.bin", "away"].map((file) => join(site.files, file));
    renameSync(weights, away);
    await onPage(browser, site.url, async (page, errors) => {
      await page.locator(".live").first().click();
      await eventually(async () => (await page.locator(".moves .move").count()) > 1);
      await page.evaluate(() => (location.hash = "#analyse?game=othello&moves=d3"));
      await page.getByText("could not be loaded from weights.bin").first().waitFor();
      renameSync(away, weights);
      await page.evaluate(() => (location.hash = "#analyse?game=connect-four&moves=4"));
      await page.locator(".line").first().waitFor();
      assert.ok(errors.splice(0).every((error) => error.includes("404")));
    });
  }));

test("every search gives the move, the value and the node count that the program does", async () => {
  const server = await serve();
  const timeless = (result) => ({ ...result, seconds: 0, status: 0 });
  const tasks = [
    { agent: "alphabeta:depth=2,order=sort+killer,table=true" },
    { agent: "engine:depth=5" },
    { agent: "engine:level=6" },
    { agent: "mcts:playouts=100" },
    { task: "analyse", nodes: 1000 },
    { task: "review", nodes: 500 },
    { task: "win", nodes: 500 },
  ];
  const compare = async (page) => {
    for (const { name: game } of (await server.ask("games")).games) {
      const { legal } = await server.ask("position", { game });
      const { roll } = await server.ask("position", { game, moves: [legal[1]] });
      for (const task of tasks) {
        const request = { game, moves: [legal[1], roll].filter(Boolean), seed: 1, ...task };
        const [own, native] = await Promise.all([searchIn(page, request), server.ask("search", request)]);
        assert.deepEqual(timeless(own), timeless(native), JSON.stringify(request));
      }
    }
  };
  await onHost((site) => onPage(browser, site.url, compare)).finally(server.stop);
});
