// The list of a game's moves.

import { fill, h } from "./dom";

/** How far the numbering of a line has come. A round begins whenever the turn goes back to an earlier seat. */
export interface Count {
  round: number;
  seat: number;
}

export const START: Count = { round: 0, seat: Infinity };

export function advance(count: Count, seat: number | null | undefined): Count {
  return seat ? { round: count.round + Number(seat < count.seat), seat } : count;
}

/** Scrolls `list`, and nothing around it, so that its current move is in view. */
export function reveal(list: HTMLElement): void {
  const shown = list.querySelector<HTMLElement>(".current");
  const top = (shown?.offsetTop ?? 0) - list.scrollTop;
  if (top < 0 || top + (shown?.offsetHeight ?? 0) > list.clientHeight) list.scrollTop += top - list.clientHeight / 2;
}

export function listMoves(list: HTMLElement, moves: string[], seats: (number | null)[]): void {
  let count = START;
  const items = moves.map((move, ply) => {
    const [seat, { round }] = [seats[ply], count];
    count = advance(count, seat);
    const classes = `move by-${seat ?? "die"} ${ply + 1 === moves.length ? "current" : ""}`;
    const item = h("span", { class: classes, title: seat ? `Player ${seat}` : "A roll" }, move);
    return count.round > round
      ? h("span", { class: "ply" }, h("span", { class: "round" }, `${count.round}.`), item)
      : item;
  });
  reveal(fill(list, ...items, !moves.length && h("span", { class: "note" }, "No moves yet.")));
}
