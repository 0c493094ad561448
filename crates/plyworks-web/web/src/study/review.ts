// The review of a study's main line: its progress, its graph and a summary for each player.

import { link } from "../address";
import { type Game, type Grade, stream, UNENDING_MS, type Verdict } from "../api";
import { button, card, type Child, fill, h, row } from "../dom";
import { counted, seatMark, worth } from "../words";
import { Work } from "../work";
import { graph } from "./graph";
import type { Kept } from "./shelf";
import { type Node, onwards } from "./tree";

const PLURALS: Record<Grade, string> = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };
/** A verdict is kept with so many plies of each line. */
const KEPT_PLIES = 12;

export function judged(node: Node, { ply, grade, played, better }: Verdict): void {
  const [own, best] = [played, better].map((line) => ({ ...line, pv: line.pv.slice(0, KEPT_PLIES) }));
  node.verdict = { ply, grade, played: own ?? played, better: best ?? better };
}

/** A mistake in words, with the two values that make it one. */
export function explain({ grade, played, better }: Verdict, margins: boolean): string {
  const [article, own, best] = [grade === "inaccuracy" ? "an" : "a", worth(played, margins), worth(better, margins)];
  return `${played.move} was ${article} ${grade} (${own}). ${better.move} was better (${best}).`;
}

interface Host {
  go: (node: Node) => void;
  /** Called when verdicts have come, and when the review starts or ends. */
  redraw: () => void;
  busy: (busy: boolean) => void;
}

export class Review {
  private readonly start = button("", () => (this.running ? this.end() : this.run()));
  private readonly puzzles = h("a", { class: "button" }, "Find puzzles");
  private readonly meter = h("progress", { "aria-label": "The review’s progress" });
  private readonly status = h("p", { class: "note", role: "status" });
  private readonly chart = h("div");
  private readonly summary = h("div", { class: "summary" });
  /** They are kept, so that no click is lost while verdicts come. */
  private readonly retries: HTMLAnchorElement[];
  private readonly tallies: HTMLElement[];
  private readonly work: Work;
  private running = false;
  readonly element = card(
    row(h("h2", {}, "Review"), this.start, this.puzzles),
    this.meter,
    this.chart,
    this.summary,
    this.status,
  );

  constructor(
    private readonly game: Game,
    private readonly kept: Kept,
    private readonly host: Host,
    signal: AbortSignal,
  ) {
    this.work = new Work(signal);
    this.puzzles.hidden = game.players > 2 || game.given;
    this.tallies = game.pieces.map(() => h("span", { class: "grow" }));
    this.retries = game.pieces.map((_, index) =>
      h("a", { class: "button", "aria-label": `Try again from the mistakes of player ${index + 1}` }, "Try again"),
    );
    const rows = this.tallies.map((tally, index) => row(seatMark(index + 1), tally, this.retries[index]));
    fill(this.summary, ...rows);
  }

  /** The moves that players chose, from after any opening that a referee made. */
  private get choices(): Node[] {
    const { root, record } = this.kept.study;
    return onwards(root)
      .slice(record.opening)
      .filter((node) => node.seat);
  }

  private run(): void {
    const { study } = this.kept;
    const line = onwards(study.root);
    const task = { ...study.mainLine, task: "review", from: study.record.opening, time_ms: UNENDING_MS };
    this.work.start(async (signal) => {
      this.running = true;
      [this.meter.value, this.meter.max] = [0, this.choices.length];
      this.host.busy(true);
      const note = (verdict: Verdict): void => {
        const node = line[verdict.ply];
        if (node) judged(node, verdict);
        this.meter.value++;
        this.kept.save();
        this.host.redraw();
      };
      try {
        await stream(task, note, signal);
      } finally {
        if (!signal.aborted) this.settle();
      }
    });
  }

  private end(): void {
    this.work.stop();
    this.settle();
  }

  private settle(): void {
    this.running = false;
    this.host.busy(false);
  }

  show(): void {
    const [{ study, id }, choices] = [this.kept, this.choices];
    const known = choices.filter((node) => node.verdict);
    fill(this.start, this.running ? "Stop the review" : "Find mistakes").disabled = !this.running && !choices.length;
    this.puzzles.href = link("puzzles", study.mainLine, { from: "game", study: id });
    this.meter.hidden = !this.running;
    const rest = `${known.length} of ${choices.length} moves are judged.`;
    const progress = `Judged ${this.meter.value} of ${this.meter.max} moves, from the last back…`;
    fill(this.status, this.running ? progress : known.length > 0 && known.length < choices.length && rest);
    fill(this.chart, known.length > 0 && graph(this.game, onwards(study.root), study.at, this.host.go));
    this.summary.hidden = !known.length;
    for (const [index, tally] of this.tallies.entries()) {
      const own = known.flatMap(({ seat, verdict }) => (seat === index + 1 && verdict ? verdict : []));
      fill(tally, ...this.tally(study.credits.seats?.[index] || `Player ${index + 1}`, own));
      const retry = this.retries[index] as HTMLAnchorElement;
      retry.href = `#puzzles?${new URLSearchParams({ from: "mistakes", study: id, seat: String(index + 1) })}`;
      retry.hidden = !own.some(({ grade }) => grade);
    }
  }

  private tally(name: string, verdicts: Verdict[]): Child[] {
    const counts = Object.entries(PLURALS).flatMap(([grade, plural]) => {
      const count = verdicts.filter((verdict) => verdict.grade === grade).length;
      return count ? counted(count, grade, plural) : [];
    });
    const moves = counted(verdicts.length, "move");
    return [name, h("small", {}, `${counts.join(", ") || "No mistakes"} in ${moves}`)];
  }
}
