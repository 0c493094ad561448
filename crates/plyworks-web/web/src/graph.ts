// The value of a game move by move, for the first player, with its mistakes.

import type { Verdict } from "./api";
import { s } from "./dom";
import { share, signed } from "./words";

const [WIDTH, HEIGHT] = [340, 84];

export function graph(
  verdicts: Verdict[],
  plies: number,
  current: number,
  scale: number,
  go: (plies: number) => void,
): SVGElement {
  const x = (ply: number): number => 5 + ((WIDTH - 10) * ply) / Math.max(1, plies);
  const y = (value: number): number => HEIGHT - 5 - (HEIGHT - 10) * share(value, scale);
  const sorted = verdicts.toSorted((a, b) => a.ply - b.ply);
  const points = sorted.map(({ ply, value }) => `${x(ply)},${y(value)}`);
  const feet = [sorted.at(-1), sorted[0]].map((end) => `${x(end?.ply ?? 0)},${y(0)}`);
  const marks = sorted
    .filter(({ mistake }) => mistake)
    .map(({ ply, value, best }) =>
      s("circle", { cx: x(ply), cy: y(value), r: 3.5 }, s("title", {}, `${signed(value)}; ${best} was better`)),
    );
  const onclick = (event: MouseEvent): void => {
    const { left, width } = svg.getBoundingClientRect();
    go(Math.round((((event.clientX - left) / width) * WIDTH - 5) * (plies / (WIDTH - 10))));
  };
  const svg = s(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      class: "graph",
      role: "img",
      "aria-label": "The value of the game, move by move",
      onclick,
    },
    s("polygon", { points: [...points, ...feet].join(" ") }),
    s("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
    s("polyline", { points: points.join(" ") }),
    s("line", { x1: x(current), x2: x(current), y1: 0, y2: HEIGHT, class: "now" }),
    s("text", { x: 8, y: 12 }, "Player 1 ahead"),
    s("text", { x: 8, y: HEIGHT - 5 }, "behind"),
    ...marks,
  );
  return svg;
}
