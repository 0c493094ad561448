// The server without a browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { eventually, folder, run, serve } from "./harness.js";

let server;
before(async () => (server = await serve()));
after(() => server.stop());

async function status(path, headers) {
  const request = get(server.url + path, { headers });
  const [response] = await Promise.race([once(request, "response"), once(request, "upgrade")]);
  response.destroy();
  return response.statusCode;
}

test("a foreign Host or Origin is refused, also on the socket", async () => {
  const socket = {
    connection: "upgrade",
    upgrade: "websocket",
    "sec-websocket-version": "13",
    "sec-websocket-key": btoa("0123456789abcdef"),
  };
  assert.equal(await status("", { host: `localhost:${server.port}`, origin: `http://localhost:${server.port}` }), 200);
  assert.equal(await status("api/search", socket), 101);
  for (const headers of [
    { host: "other.invalid" },
    { host: "127.0.0.1.other.invalid" },
    { origin: "http://other.invalid" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
  ]) {
    assert.deepEqual([await status("", headers), await status("api/search", { ...socket, ...headers })], [403, 403]);
  }
});

test("no request starts a program or reads a file", async () => {
  for (const name of ["mine", "mine.toml"]) writeFileSync(join(folder, name), "store = 1");
  for (const agent of [
    "ugi:touch started",
    "gomocup:touch started",
    "alphabeta:eval=mine.toml",
    "alphabeta:eval=mine",
    "engine:weights=mine",
  ]) {
    for (const task of ["move", "tree", "analyse"]) {
      const { status, error } = await server.ask("search", { game: "kalah", task, agent });
      assert.equal(status, 400);
      assert.match(error, /unknown|cannot name a file|only minimax/);
    }
  }
  assert.ok(!existsSync(join(folder, "started")));
});

test("bad and oversized requests get their cause", async () => {
  for (const [path, body, expected, cause] of [
    ["position", { game: "chess" }, 400, /unknown game/],
    ["position", { game: "kalah", moves: ["9"] }, 400, /move 1: .*not a legal move/],
    ["position", { moves: 3 }, 400, /bad request/],
    ["position", { game: "kalah", moves: Array(5001).fill("1") }, 400, /at most 5000/],
    ["position", { game: "x".repeat(300_000) }, 413, /256 KiB/],
    ["search", { game: "gomoku", agent: "engine:hash=4096" }, 400, /at most/],
    ["search", { game: "gomoku", agent: "engine:threads=200" }, 400, /at most/],
    ["ladders/0", undefined, 400, /no ladder/],
  ]) {
    const { status, error } = await server.ask(path, body);
    assert.equal(status, expected);
    assert.match(error, cause);
  }
});

test("an endless search stops when its client leaves, and thirty at once are all answered", async () => {
  const [endless, leave] = [{ game: "kalah", agent: "minimax:depth=40" }, new AbortController()];
  const left = server.ask("search", endless, { signal: leave.signal }).catch(() => {});
  await eventually(async () => (await server.ask("status")).running === 1);
  leave.abort();
  await left;
  await eventually(async () => (await server.ask("status")).running === 0);
  const tasks = [...Array(29).fill({ game: "kalah", agent: "alphabeta:time=50ms" }), endless];
  const answers = await Promise.all(tasks.map((task) => server.ask("search", task)));
  assert.ok(answers.every(({ move }) => /^[1-6]$/.test(move)));
});

test("a busy port is named", async () => {
  const second = run("serve", "--port", server.port);
  const [chunks, [code]] = await Promise.all([second.stderr.toArray(), once(second, "exit")]);
  assert.equal(code, 1);
  assert.match(chunks.join(""), /already in use.*--port/);
});
