// A benchmark, not a test: races the static site's engine against the program, and times the page.
// Usage: PLYWORKS=the/release/program SITE=the/site npm run race -- [chromium|firefox] [ROUNDS]

import { host, launch, onPage, searchIn, serve } from "./harness.js";

const [name = "chromium", rounds = "5"] = process.argv.slice(2);
const [server, site, browser] = await Promise.all([serve(), host(), launch(name)]);
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const pace = ({ nodes, seconds }) => nodes / seconds;
const GAMES = ["kalah", "cross-mancala", "chinese-checkers", "knockabout", "gomoku"];

async function raceEngines(page) {
  await page.getByText("No ladder is open").waitFor();
  for (const game of GAMES) {
    const [ratios, paces] = [[], []];
    let moves = [];
    while (moves.length < 6 || (await server.ask("position", { game, moves })).roll) {
      const { roll, legal } = await server.ask("position", { game, moves });
      const opener = { game, moves, agent: "engine:level=3", seed: 1 };
      moves = [...moves, roll ? legal[0] : (await server.ask("search", opener)).move];
    }
    // A depth keeps the solver out, and the nodes end the search long before it.
    const task = { game, moves, agent: "engine:depth=100,nodes=500000", seed: 1 };
    for (let round = 0; round < Number(rounds); round++) {
      const [native, own] = [await server.ask("search", task), await searchIn(page, task)];
      if (own.nodes !== native.nodes || own.pv.join() !== native.pv.join()) throw new Error(`${game} differs`);
      ratios.push(pace(own) / pace(native));
      paces.push(pace(own));
    }
    console.log(`${game}: ${Math.round(median(paces))} nodes a second, ${median(ratios).toFixed(2)} of native`);
  }
}

/** The MiB that the analysis of Kalah's start takes. The module runs in the page itself, where that can be read. */
async function kalahMemory() {
  const body = new TextEncoder().encode('search{"task": "analyse", "game": "kalah"}');
  const bytes = (start, length) => new Uint8Array(memory.buffer, start, length);
  const plyworks = {
    now: () => performance.now(),
    random: Math.random,
    receive: (start) => bytes(start, body.length).set(body),
    send: () => {},
    hosted_file: () => 0,
  };
  const { memory, handle } = (await WebAssembly.instantiateStreaming(fetch("engine.wasm"), { plyworks })).instance
    .exports;
  handle("search".length, body.length - "search".length);
  return memory.buffer.byteLength >> 20;
}

try {
  await onPage(browser, `${site.url}#ladder`, async (page) => {
    await raceEngines(page);
    const start = performance.now();
    const { moves } = await searchIn(page, { task: "analyse", game: "kalah" });
    const seconds = (performance.now() - start) / 1000;
    const values = moves.map(({ move, value, exact }) => `${move}: ${exact ? value : "?"}`).join(", ");
    console.log(`Kalah's first moves (${values}): ${seconds.toFixed(1)} s, ${await page.evaluate(kalahMemory)} MiB`);
  });
} finally {
  await Promise.all([server.stop(), site.stop(), browser.close()]);
}
