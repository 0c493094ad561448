// What a game brings to the analysis board besides its moves, and how an address holds that.

import type { Header, Played } from "./api";

/** `forfeit` is the sentence that links of the first release have in place of its parts. */
export type Credits = Header & { forfeit?: string };

/** How a game ended, if its moves did not end it. */
export function forfeit({ seats = [], ending, offender, cause, forfeit }: Credits): string {
  if (!offender) return ending === "agreed" ? "The game was drawn." : (forfeit ?? "");
  const what = ending === "resign" ? "resigned" : `forfeited (${ending})`;
  const who = seats[offender - 1] ? `${seats[offender - 1]}, player ${offender},` : `Player ${offender}`;
  return `${who} ${what}${cause ? `: ${cause}` : "."}`;
}

export function creditsOf(game: Credits | Played): Record<string, string> {
  const { seats = [], scores, opening, ending, offender, cause, foul, tags = {}, forfeit }: Credits = game;
  const parts = {
    names: seats.join("\n"),
    scores: scores?.join(" "),
    opening,
    ending: ending !== "normal" && ending,
    offender,
    cause,
    foul,
    forfeit,
    tags: Object.keys(tags).length && String(new URLSearchParams(tags)),
  };
  return Object.fromEntries(Object.entries(parts).map(([key, value]) => [key, value ? String(value) : ""]));
}

export function readCredits(query: URLSearchParams): Credits {
  const whole = (key: string): number => Math.max(0, Math.floor(Number(query.get(key))) || 0);
  return {
    seats: query.get("names")?.split("\n"),
    scores: query.get("scores")?.split(" ").map(Number),
    opening: whole("opening"),
    ending: query.get("ending"),
    offender: whole("offender") || null,
    cause: query.get("cause"),
    foul: query.get("foul"),
    forfeit: query.get("forfeit") ?? undefined,
    tags: Object.fromEntries(new URLSearchParams(query.get("tags") ?? "")),
  };
}
