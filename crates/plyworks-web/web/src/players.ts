// The players of a game, and how it stands.

import type { Game, Position } from "./api";
import { h } from "./dom";
import { seatMark } from "./words";

/** A row for each seat, with its name, how it stands, and whatever `beside` adds. */
export function playerRows(
  game: Game,
  position: Position,
  names: string[],
  active: unknown,
  beside: (seat: number) => HTMLElement | false,
): HTMLElement[] {
  // While colours are still to be chosen, no stone belongs to a seat.
  const pieces = game.stones && !position.standings.length ? [] : (position.pieces ?? game.pieces);
  return names.map((name, index) =>
    h(
      "div",
      { class: active === index + 1 ? "player active" : "player" },
      seatMark(index + 1, pieces),
      h(
        "span",
        { class: "grow" },
        name ? `${pieces[index] ? `${index + 1}. ` : ""}${name}` : `Player ${index + 1}`,
        h("small", {}, position.standings[index]),
      ),
      beside(index + 1),
    ),
  );
}

/** What the last moves did, where the game thinks it worth telling: those of the last two turns. */
export function remarks({ moves, seats, remarks }: Position): string[] {
  const told: string[] = [];
  for (let ply = moves.length - 1, turns = 0, last: unknown; ply >= 0; ply--) {
    const seat = seats[ply];
    if (seat && seat !== last && ++turns > 2) break;
    last = seat ?? last;
    if (remarks[ply]) told.unshift(`Player ${seat} plays ${moves[ply]}: ${remarks[ply]}.`);
  }
  return told.slice(-3);
}
