// Values and results as people read them.

import type { Position, Report } from "./api";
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

export function effort(report: Report): string {
  return `${report.exact ? "solved" : `depth ${report.depth}`}, ${count(report.nodes)} nodes`;
}

export function titled(name: string): string {
  return name.replace(/(^|-)(.)/g, (_, gap: string, letter: string) => (gap ? " " : "") + letter.toUpperCase());
}

export function ending({ ranks, scores }: Position): string {
  const first = (ranks ?? []).flatMap((rank, index) => (rank === 1 ? [index + 1] : []));
  const shared = first.length === ranks?.length ? "A draw" : `Players ${first.join(" and ")} share first place`;
  const tally = scores?.some((score) => score < 0 || score > 1) ? ` (${scores.join(" : ").replaceAll("-", "−")})` : "";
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
