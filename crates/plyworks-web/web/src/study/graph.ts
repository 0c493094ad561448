// How a game stood after each move, with its mistakes.

import type { Game } from "../api";
import { s } from "../dom";
import { share, worth } from "../words";
import type { Node } from "./tree";

const [WIDTH, HEIGHT, EDGE] = [340, 72, 5];

/** In a game for two it shows the chances of player 1. Among more, each player has a line through their own moves. */
export function graph(game: Game, line: Node[], current: Node, go: (node: Node) => void): SVGElement {
  const duel = game.players === 2;
  const x = (ply: number): number => EDGE + ((WIDTH - 2 * EDGE) * ply) / Math.max(1, line.length - 1);
  const y = (height: number): number => HEIGHT - EDGE - (HEIGHT - 2 * EDGE) * height;
  const points = line.flatMap(({ verdict, seat, move }, ply) => {
    if (!verdict) return [];
    const own = verdict.played.chance ?? share(verdict.played.value, game.scale);
    return [{ seat, move, verdict, cx: x(ply), cy: y(duel && seat === 2 ? 1 - own : own) }];
  });
  const through = (seat?: number): string =>
    points.flatMap((point) => (!seat || point.seat === seat ? `${point.cx},${point.cy}` : [])).join(" ");
  const feet = [points.at(-1), points[0]].map((end) => `${end?.cx ?? 0},${y(0.5)}`);
  const curves = duel
    ? [s("polygon", { points: [through(), ...feet].join(" ") }), s("polyline", { points: through() })]
    : game.pieces.map((_, index) => s("polyline", { points: through(index + 1), class: `by-${index + 1}` }));
  const marks = points.map(({ cx, cy, move, verdict: { grade, played } }) => {
    const title = s("title", {}, `${move}, ${worth(played, game.margins)}: ${grade}`);
    return grade && s("circle", { cx, cy, r: 3.5, class: grade }, title);
  });
  const onpointerdown = (event: MouseEvent): void => {
    const { left, width } = svg.getBoundingClientRect();
    const part = (((event.clientX - left) / width) * WIDTH - EDGE) / (WIDTH - 2 * EDGE);
    go(line[Math.round(Math.max(0, Math.min(1, part)) * (line.length - 1))] ?? current);
  };
  const now = line.indexOf(current);
  const svg = s(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      class: "graph",
      role: "img",
      "aria-label": "The game, move by move",
      onpointerdown,
    },
    s("line", { x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
    ...curves,
    now >= 0 && s("line", { x1: x(now), x2: x(now), y1: 0, y2: HEIGHT, class: "now" }),
    s("text", { x: 8, y: 12 }, duel ? "Player 1 ahead" : "Ahead"),
    s("text", { x: 8, y: HEIGHT - 5 }, duel ? "Player 2 ahead" : "Behind"),
    ...marks,
  );
  return svg;
}
