// What is drawn over a board: the values of moves, the numbers of stones, and rings round spots.

import type { Gesture } from "./api";
import { s } from "./dom";
import { centre, part } from "./motion";

export interface Label {
  move: string;
  text: string;
  kind?: "best" | "threat";
  /** Whether the value is certain. Its plate is then square. */
  certain?: boolean;
  /** For a move of another position, such as a threat. */
  gesture?: Gesture;
}

/** Labels the next click of each move that is `open` after so many `clicks`. Only a spot's first label is shown. */
export function labelLayer(svg: SVGSVGElement, labels: Label[], open: Gesture[], clicks: number): SVGElement {
  const [layer, taken] = [s("g", { class: "labels" }), new Set<string>()];
  const scale = Math.min(1, svg.viewBox.baseVal.width / 760);
  for (const { move, text, kind, certain, gesture } of labels) {
    const spots = (gesture ?? open.find((gesture) => gesture.move === move))?.clicks.slice(gesture ? 0 : clicks) ?? [];
    const [first, last] = [spots[0], spots.at(-1)];
    if (!first || !last || (taken.has(first.spot) && !gesture)) continue;
    const [x, y] = centre(svg, first.spot);
    if (kind && last.spot !== first.spot && !last.answer) {
      const [[x2, y2], aim] = [centre(svg, last.spot), `aim ${kind}`];
      layer.prepend(
        s("line", { x1: x, y1: y, x2, y2, class: aim }),
        s("circle", { cx: x2, cy: y2, r: 15, class: aim }),
      );
    }
    // The best defence is often on the threat's own spot, which then keeps its value and gets a ring.
    if (kind === "threat") layer.append(s("circle", { cx: x, cy: y, r: 33, class: "aim threat" }));
    if (taken.has(first.spot)) continue;
    taken.add(first.spot);
    // On a piece the label sits high, so that the piece can still be read. An empty spot is filled.
    const onPiece = Boolean(part(svg, "piece", first.spot));
    const height = onPiece ? 26 : 54;
    const plate = s("rect", { x: -27, y: -height / 2, width: 54, height, rx: certain ? 5 : height / 2 });
    const transform = `translate(${x},${onPiece ? y - 25 : y}) scale(${scale})`;
    const words = s("text", { dy: ".35em", class: text.length > 4 ? "long" : undefined }, text);
    layer.append(s("g", { transform, class: kind, "data-move": move }, plate, words));
  }
  return layer;
}

interface Marks {
  /** The moves whose stones get numbers. */
  moves: string[];
  decisive: string[];
  chosen?: string;
  foul?: string | null;
}

export function markLayer(svg: SVGSVGElement, { moves, decisive, chosen, foul }: Marks): SVGElement {
  const ring = (spot: string | null | undefined, kind: string): SVGElement[] => {
    if (!spot || !part(svg, "spot", spot)) return [];
    const [cx, cy] = centre(svg, spot);
    return [s("circle", { cx, cy, r: 29, class: kind })];
  };
  const colour = (move: string): string | undefined =>
    /: (black|white)$/.exec(part(svg, "spot", move)?.getAttribute("aria-label") ?? "")?.[1];
  const numbers = moves.filter(colour).map((move, index, all) => {
    const [[x, y], last] = [centre(svg, move), index === all.length - 1 ? "last" : ""];
    const face = [s("circle", { r: 24 }), s("text", { dy: ".35em" }, index + 1)];
    return s("g", { transform: `translate(${x},${y})`, class: `number ${colour(move)} ${last}` }, ...face);
  });
  const rings = decisive.flatMap((spot) => ring(spot, "decisive"));
  return s("g", { class: "marks" }, ...numbers, ...rings, ...ring(chosen, "picked"), ...ring(foul, "foul"));
}
