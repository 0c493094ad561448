// What a refereed game brings to the analysis board besides its moves.

import type { Played } from "./api";
import { card, h } from "./dom";

export interface Credits {
  /** Its part of the address. */
  parts: Record<string, string>;
  /** The number of moves that the referee made. */
  opening: number;
  card: HTMLElement | false;
}

export function forfeit({ seats, ending, offender, cause }: Played): string {
  if (!offender) return "";
  const what = ending === "resign" ? "resigned" : `forfeited (${ending})`;
  return `${seats[offender - 1] ?? ""}, player ${offender}, ${what}${cause ? `: ${cause}` : "."}`;
}

export function creditsOf(game: Played): Record<string, string> {
  const [names, scores] = [game.seats.join("\n"), game.scores.join(" ")];
  return { names, scores, forfeit: forfeit(game), opening: game.opening ? String(game.opening) : "" };
}

export function readCredits(query: URLSearchParams, moves: string[]): Credits {
  const parts = Object.fromEntries(["names", "scores", "forfeit", "opening"].map((key) => [key, query.get(key) ?? ""]));
  const [opening, scores] = [Math.max(0, Number(parts.opening) || 0), (parts.scores ?? "").split(" ")];
  const seats = (parts.names ?? "")
    .split("\n")
    .map((name, seat) =>
      h("div", { class: "row" }, h("span", { class: "grow" }, `${seat + 1}. ${name}`), h("b", {}, scores[seat])),
    );
  const notes = [
    parts.forfeit && h("p", { class: "forfeit" }, parts.forfeit),
    opening > 0 && h("p", { class: "note" }, `The referee played the opening: ${moves.slice(0, opening).join(" ")}`),
  ];
  return { parts, opening, card: Boolean(parts.names) && card(...seats, ...notes) };
}
