// Values and results as people read them.

import type { Game, Position, Report, Worth } from "./api";
import { h } from "./dom";

/** The value of a win in a game without margins. */
export const WIN = 1e6;

export function signed(value: number): string {
  if (Math.abs(value) >= WIN) return value > 0 ? "win" : "loss";
  const rounded = Number(value.toFixed(Math.abs(value) < 10 ? 2 : 1));
  return rounded > 0 ? `+${rounded}` : `${rounded}`.replace("-", "−");
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

/** What a search thinks, from the mover's side. */
export function verdict(report: Report, margins: boolean): string {
  if (report.value === null) return "";
  if (!report.proven) return signed(report.value);
  const result = report.plies ? `${report.proven} in ${report.plies}` : report.proven;
  return margins ? `${signed(report.value)} (${result})` : result;
}

export function percent(chance: number): string {
  // Only a proof is shown as certain.
  return `${Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
}

/** What a move is worth: its result if that is certain, and otherwise its chances or else its value. */
export function worth({ value, proven, exact, plies, chance }: Worth, margins: boolean): string {
  if (proven === "draw") return proven;
  if (proven && margins) return `${proven} by ${Math.abs(value)}${exact ? "" : "+"}`;
  if (proven) return plies ? `${proven} in ${plies}` : proven;
  if (Math.abs(value) >= WIN) return value > 0 ? "winning" : "losing";
  return chance === null ? signed(value) : percent(chance);
}

/** The same in a few characters, for the board. */
export function brief(own: Worth, margins: boolean): string {
  if (own.proven === "draw") return "draw";
  if (own.proven && margins) return (own.exact ? "" : own.value > 0 ? "≥" : "≤") + signed(own.value);
  if (own.proven) return own.plies ? `${own.proven === "win" ? "W" : "L"}${own.plies}` : own.proven;
  return own.chance === null ? signed(Number(own.value.toFixed(1))) : percent(own.chance);
}

export function counted(number: number, noun: string, plural = `${noun}s`): string {
  return `${count(number)} ${number === 1 ? noun : plural}`;
}

export function gameTitle(game: Game): string {
  return game.title ?? titled(game.name);
}

/** A game's options: "size 15, rule renju". */
export function optionsOf(spec: string): string {
  return (spec.split(/:(.*)/)[1] ?? "").replaceAll("=", " ").replaceAll(",", ", ");
}

export function effort(report: Report): string {
  if (report.book) return "from the opening book";
  return `${report.exact ? "solved" : `depth ${report.depth}`}, ${count(report.nodes)} nodes`;
}

export function titled(name: string): string {
  return name.replace(/(^|-)(.)/g, (_, gap: string, letter: string) => (gap ? " " : "") + letter.toUpperCase());
}

export function ending({ ranks, scores, standings }: Position): string {
  const first = (ranks ?? []).flatMap((rank, index) => (rank === 1 ? [index + 1] : []));
  const shared = first.length === ranks?.length ? "A draw" : `Players ${first.join(" and ")} share first place`;
  // Scores below zero mean nothing to a reader where the game has words for how each player stands.
  const telling = scores?.some((score) => score > 1 || (score < 0 && !standings.length));
  const tally = telling ? ` (${scores?.join(" : ").replaceAll("-", "−")})` : "";
  return (first.length === 1 ? `Player ${first[0]} wins` : shared) + tally;
}

/** A seat's piece, or else its number in its colour. */
export function seatMark(seat: number, pieces: (string | null)[] = []): HTMLElement {
  const piece = pieces[seat - 1];
  const mark = h("span", { class: piece ? "piece" : `seat seat-${seat}`, "aria-hidden": "true" }, seat);
  if (piece) mark.innerHTML = piece;
  return mark;
}

/** A value as a share from 0 to 1, for bars and graphs. */
export function share(value: number, scale: number): number {
  return 1 / (1 + Math.exp(-value / scale));
}
