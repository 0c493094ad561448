// The analysis board. Its address holds the game, the place in it and any moves being tried.

import { keep, kept, lineOf, link, settle, words } from "./address";
import {
  allGames,
  type Analysis,
  ask,
  describe,
  type Game,
  type Line,
  type Position,
  stream,
  type Verdict,
} from "./api";
import { Board } from "./board";
import { type Credits, readCredits } from "./credits";
import { button, card, fill, h, row, stepper } from "./dom";
import { graph } from "./graph";
import { listMoves } from "./moves";
import { chooseGame } from "./new-game";
import { exportRecord, importRecord } from "./records";
import { effort, ending, share, signed, titled, verdict } from "./words";
import { Work } from "./work";

const LINES = 3;

const open = (line: Line): void => void (location.hash = link("analyse", line));

class Analyse {
  private readonly board = new Board();
  private readonly value = h("strong", { class: "value" });
  private readonly effort = h("span", { class: "note" });
  private readonly bar = h("div");
  private readonly lines = h("div", { class: "lines" });
  private readonly all = h("div", { class: "moves" });
  private readonly toggle = button("", () => this.switchEngine());
  private readonly moves = h("div", { class: "moves" });
  private readonly trying = h("div", { class: "row" });
  private readonly chart = h("div");
  private readonly explore = h("a", { class: "button" }, "Explore");
  private readonly verdicts = new Map<number, Verdict>();
  private readonly work: Record<"board" | "engine" | "review" | "dialog", Work>;
  private position?: Position;
  private running = kept<boolean>("engine") ?? true;

  constructor(
    root: HTMLElement,
    private readonly game: Game,
    private readonly record: Line & Pick<Position, "seats">,
    private ply: number,
    private tried: string[],
    private readonly credits: Credits,
    signal: AbortSignal,
  ) {
    this.work = {
      board: new Work(signal),
      engine: new Work(signal),
      review: new Work(signal),
      dialog: new Work(signal),
    };
    const change = button("Change game", () =>
      this.work.dialog.start(() => chooseGame(game.game, (game) => open({ game, moves: [] }))),
    );
    const review = button("Find mistakes", () => this.work.review.start((signal) => this.review(signal)));
    const files = [
      button("Import", () => importRecord(game.game, open)),
      button("Share", () => exportRecord(this.tried.length ? this.line : this.record)),
    ];
    const side = h(
      "aside",
      {},
      credits.card,
      card(
        row(h("h1", {}, titled(game.name)), change),
        row(h("div", { class: "grow", role: "status" }, this.value, this.effort), this.toggle),
        h("div", { class: "bar", title: "Player 1’s share" }, this.bar),
        this.lines,
        h("details", {}, h("summary", {}, "All moves"), this.all),
      ),
      card(this.moves, this.trying, row(...stepper((steps) => this.step(steps), signal), review), this.chart),
      row(...files, this.explore),
    );
    fill(root, h("div", { class: "split" }, this.board.element, side));
    this.refresh();
  }

  private get line(): Line {
    return {
      game: this.record.game,
      position: this.record.position,
      moves: [...this.record.moves.slice(0, this.ply), ...this.tried],
    };
  }

  private get isForfeited(): boolean {
    return Boolean(this.credits.parts.forfeit) && this.ply === this.record.moves.length && !this.tried.length;
  }

  private go(ply: number): void {
    const next = Math.max(0, Math.min(ply, this.record.moves.length));
    const animated = next === this.ply + 1 && !this.tried.length ? this.record.moves[this.ply] : undefined;
    [this.ply, this.tried] = [next, []];
    this.refresh(animated);
  }

  private step(steps: number): void {
    if (!this.tried.length || Math.abs(steps) > 1) return this.go(this.ply + steps);
    if (steps < 0) this.tried.pop();
    this.refresh();
  }

  /** A move at the end lengthens a game that no referee has ended; another than the game's is only tried. */
  private play(move: string): void {
    const { moves, seats } = this.record;
    if (!this.position) return;
    if (!this.tried.length && this.ply === moves.length && !this.credits.card) {
      moves.push(move);
      seats.push(typeof this.position.turn === "number" ? this.position.turn : null);
    }
    if (!this.tried.length && moves[this.ply] === move) this.ply++;
    else this.tried.push(move);
    this.refresh(move);
  }

  private refresh(animated?: string): void {
    const move = this.position && animated;
    this.position = undefined;
    this.work.engine.stop();
    settle(
      "analyse",
      link("analyse", this.record, { ...this.credits.parts, ply: String(this.ply), try: this.tried.join(" ") }),
    );
    this.explore.href = link("explore", this.line);
    this.showRecord();
    this.work.board.start(async (signal) => {
      const [position] = await Promise.all([
        ask<Position>("position", this.line, signal),
        move && this.board.animate(move),
      ]);
      signal.throwIfAborted();
      this.position = position;
      this.board.show(position, (move) => this.play(move));
      fill(
        this.value,
        position.turn === null
          ? ending(position)
          : this.isForfeited
            ? "Ended by forfeit"
            : position.roll
              ? "Choose the roll"
              : `Player ${position.turn} to move`,
      );
      for (const stale of [this.effort, this.lines, this.all]) fill(stale);
      this.search();
    });
  }

  private showRecord(): void {
    const go = (ply: number): void => this.go(ply);
    listMoves(this.moves, { ...this.record, current: this.ply, verdicts: this.verdicts, go });
    const last = this.verdicts.get(this.ply - 1);
    if (this.tried.length)
      fill(
        this.trying,
        h("span", { class: "grow" }, `Trying ${this.tried.join(" ")}`),
        button("Back to the game", () => go(this.ply)),
      );
    else fill(this.trying, last?.mistake && `${this.record.moves[last.ply]} was a mistake; ${last.best} was better.`);
    fill(
      this.chart,
      this.verdicts.size > 0 &&
        graph([...this.verdicts.values()], this.record.moves.length, this.ply, this.game.scale, go),
    );
  }

  private switchEngine(): void {
    keep("engine", (this.running = !this.running));
    this.search();
  }

  private search(): void {
    fill(this.toggle, this.running ? "Stop" : "Start").setAttribute(
      "aria-label",
      `${this.toggle.textContent} the engine`,
    );
    const seat = this.position?.turn;
    if (!this.running || this.isForfeited || typeof seat !== "number") return this.work.engine.stop();
    const show = (analysis: Analysis): void => this.showAnalysis(analysis, seat);
    this.work.engine.start(async (signal) =>
      show(await stream<Analysis, Analysis>({ ...this.line, task: "analyse" }, show, signal)),
    );
  }

  private showAnalysis(analysis: Analysis, seat: number): void {
    const own = { ...analysis, value: analysis.value ?? 0 };
    // The main search has looked hardest at its own move, so no other is shown as better.
    const others = analysis.moves
      .filter(({ move }) => move !== own.move)
      .map((other) => ({ ...other, value: Math.min(other.value, own.value) }));
    const moves = [own, ...others];
    fill(this.value, verdict(analysis, this.game.margins));
    fill(this.effort, `for player ${seat}; ${effort(analysis)}`);
    this.bar.style.width = `${100 * share(seat === 1 ? own.value : -own.value, this.game.scale)}%`;
    const entry = (kind: string, { move, value }: { move: string; value: number }, text: string): HTMLElement =>
      h("button", { class: kind, onclick: () => this.play(move) }, h("b", {}, signed(value)), h("span", {}, text));
    fill(this.lines, ...moves.slice(0, LINES).map((line) => entry("line", line, line.pv.join(" "))));
    fill(this.all, ...moves.map((line) => entry("move", line, line.move)));
    this.board.label(
      moves.map(({ move, value }) => ({ move, text: signed(Number(value.toFixed(1))), best: move === own.move })),
    );
  }

  private async review(signal: AbortSignal): Promise<void> {
    const note = (verdict: Verdict): void => {
      this.verdicts.set(verdict.ply, { ...verdict, mistake: verdict.mistake && verdict.ply >= this.credits.opening });
      this.showRecord();
    };
    const { stopped } = await stream<Verdict, { stopped: boolean }>({ ...this.record, task: "review" }, note, signal);
    if (stopped) throw new Error("The review has reached its time limit, so the earliest moves are not judged.");
  }
}

export async function analyse(root: HTMLElement, query: URLSearchParams, signal: AbortSignal): Promise<void> {
  const line = lineOf(query, (await allGames())[0]?.name ?? "");
  const [game, { moves, seats }] = await Promise.all([describe(line.game), ask<Position>("position", line, signal)]);
  const ply = Math.max(0, Math.min(Number(query.get("ply") ?? Infinity) || 0, moves.length));
  signal.throwIfAborted();
  new Analyse(root, game, { ...line, moves, seats }, ply, words(query.get("try")), readCredits(query, moves), signal);
}
