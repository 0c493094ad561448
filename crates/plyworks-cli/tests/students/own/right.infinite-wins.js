const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");

function sow({ pits, stores, turn }, from) {
  pits = pits.map((row) => [...row]);
  stores = [...stores];
  let [side, at, hand] = [turn, from, pits[turn][from]];
  pits[turn][from] = 0;
  for (; hand > 0; hand--) {
    at++;
    if (at === 6 && side === turn) stores[turn]++;
    else {
      if (at >= 6) [side, at] = [1 - side, 0];
      pits[side][at]++;
    }
  }
  if (side === turn && at < 6 && pits[side][at] === 1 && pits[1 - side][5 - at]) {
    stores[turn] += 1 + pits[1 - side][5 - at];
    pits[side][at] = pits[1 - side][5 - at] = 0;
  }
  return { pits, stores, turn: at === 6 ? turn : 1 - turn };
}

lines.forEach((line, index) => {
  const [rows, stores, seat] = line.split(" ");
  const me = seat - 1;
  let nodes = 0;
  const search = (s, depth, alpha, beta) => {
    nodes++;
    const left = s.pits.map((row) => row.reduce((a, b) => a + b));
    const lead = s.stores[me] - s.stores[1 - me];
    if (left.includes(0)) return [(lead + left[me] - left[1 - me]) * Infinity || 0];
    if (!depth) return [lead];
    let best;
    for (let pit = 0; pit < 6 && alpha < beta; pit++) {
      if (!s.pits[s.turn][pit]) continue;
      const [v] = search(sow(s, pit), depth - 1, alpha, beta);
      if (!best || (s.turn === me ? v > best[0] : v < best[0])) best = [v, pit + 1];
      if (s.turn === me) alpha = Math.max(alpha, v);
      else beta = Math.min(beta, v);
    }
    return best;
  };
  const pits = rows.split("/").map((row) => row.split(",").map(Number));
  const [value, move] = search({ pits, stores: stores.split("-").map(Number), turn: me }, 4, -Infinity, Infinity);
  console.log(`position ${index + 1}\nmove ${move}\nvalue ${value}\nnodes ${nodes}`);
});
