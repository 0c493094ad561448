// The list of a game's moves.

import type { Verdict } from "./api";
import { fill, h } from "./dom";

export interface Listing {
  moves: string[];
  seats: (number | null)[];
  /** The number of moves that lead to the position on the board. */
  current: number;
  verdicts?: Map<number, Verdict>;
  go?: (plies: number) => void;
}

export function listMoves(list: HTMLElement, { moves, seats, current, verdicts, go }: Listing): void {
  let round = 0;
  let last: number | null | undefined = Infinity;
  const items = moves.flatMap((move, ply) => {
    const [seat, verdict] = [seats[ply], verdicts?.get(ply)];
    const opens = seat && last && seat < last;
    last = seat ?? last;
    const classes = `move by-${seat ?? "die"} ${ply + 1 === current ? "current" : ""} ${verdict?.mistake ? "mistake" : ""}`;
    const title = verdict?.mistake ? `A mistake; ${verdict.best} was better` : seat ? `Player ${seat}` : "A roll";
    const item = h(
      go ? "button" : "span",
      { class: classes, title, tabindex: go && -1, onclick: () => go?.(ply + 1) },
      move,
      verdict?.mistake && "?",
    );
    return opens ? [h("span", { class: "round" }, `${++round}.`), item] : [item];
  });
  fill(list, ...items, !moves.length && h("span", { class: "note" }, "No moves yet."));
  const shown = list.querySelector<HTMLElement>(".current");
  list.scrollTop = shown ? shown.offsetTop - list.clientHeight / 2 : 0;
}
