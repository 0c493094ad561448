// The engine's part of the analysis board: its lines, its settings and the threat.

import { keep, kept } from "../address";
import {
  type Analysis,
  ask,
  type Game,
  type Line,
  type Position,
  stream,
  UNENDING_MS,
  type Verdict,
  type Worth,
} from "../api";
import type { Board } from "../board";
import { button, type Child, fill, h, labelled, row, select, toggle } from "../dom";
import type { Label } from "../marks";
import { brief, effort, ending, worth } from "../words";
import { Work } from "../work";
import { Lines } from "./lines";

const MOST_LINES = 8;
/** Where there are no more moves than this, each is marked on the board. */
const FEW_MOVES = 7;
const THREAT_NODES = 200_000;

interface Settings {
  lines: number;
  threads: number;
  /** In MiB, or 0 for what suits the game. */
  hash: number;
}

/** A position to analyse. */
export interface Subject {
  line: Line;
  position: Position;
  /** How the game ended here, if not by its moves. */
  ended?: string;
  /** The review's verdict on the next move, and what takes a deeper one. */
  verdict?: Verdict;
  revise: (verdict: Verdict) => void;
}

export interface Actions {
  play: (moves: string[]) => void;
  /** Plays out the win of `winner`, which begins with `move`. */
  demonstrate: (move: string, winner: number) => void;
}

const upTo = (most: number): number[] => Array.from({ length: most }, (_, index) => index + 1);

export class Engine {
  readonly parts: Child[];
  readonly threatButton = toggle("Threat", false, (on) => ((this.threatening = on), this.findThreat()));
  private readonly value = h("strong", { class: "value" });
  private readonly effort = h("span", { class: "note" });
  private readonly bar = h(
    "div",
    { class: "bar", title: "The chances of player 1, in blue, and of player 2" },
    h("div"),
  );
  private readonly threat = h("p", { class: "threat" });
  private readonly switch = button("", () => (keep("engine", (this.running = !this.running)), this.search()));
  private readonly win = button("Play out the win", () => this.showWin?.(), { hidden: true });
  private readonly everything = h("details", { class: "all", ontoggle: () => this.listAll() });
  private readonly best: Lines;
  private readonly all: Lines;
  private readonly work: Record<"search" | "threat", Work>;
  private readonly settings: Settings = { lines: 3, threads: 1, hash: 0, ...kept<Settings>("analysis") };
  private subject?: Subject;
  private moves: Worth[] = [];
  private labels: Record<"moves" | "threat", Label[]> = { moves: [], threat: [] };
  private showWin?: () => void;
  private running = kept<boolean>("engine") ?? true;
  private threatening = false;
  private resting = false;

  constructor(
    private readonly game: Game,
    private readonly board: Board,
    private readonly actions: Actions,
    signal: AbortSignal,
  ) {
    this.work = { search: new Work(signal), threat: new Work(signal) };
    [this.best, this.all] = [new Lines(game.margins, actions.play), new Lines(game.margins, actions.play)];
    const sizes = [16, 32, 64, 128, 256, 512].filter((size) => size <= game.hash);
    const fields = [
      this.setting("Lines", "lines", upTo(MOST_LINES), String),
      this.setting("Threads", "threads", upTo(game.threads), String),
      this.setting("Memory", "hash", [0, ...sizes], (size) => (size ? `${size} MiB` : "Usual")),
    ];
    fill(this.everything, h("summary", {}, "All moves"), this.all.element);
    this.bar.hidden = game.players > 2 || game.given;
    this.parts = [
      row(h("div", { class: "grow" }, this.value, this.effort), this.switch),
      this.bar,
      this.best.element,
      this.threat,
      this.win,
      h("div", { class: "folds" }, this.everything, h("details", {}, h("summary", {}, "Settings"), row(...fields))),
    ];
  }

  private setting(name: string, key: keyof Settings, choices: number[], text: (choice: number) => string): HTMLElement {
    if (!choices.includes(this.settings[key])) this.settings[key] = choices.at(-1) ?? 1;
    const change = (value: string): void => {
      this.settings[key] = Number(value);
      keep("analysis", this.settings);
      this.search();
    };
    const options = choices.map((choice): [string, string] => [String(choice), text(choice)]);
    return labelled(name, select(name, options, String(this.settings[key]), change));
  }

  /** Turns to another position, or to none while one is on its way. */
  follow(subject?: Subject): void {
    [this.subject, this.labels, this.moves] = [subject, { moves: [], threat: [] }, []];
    this.best.show([]);
    this.all.show([]);
    this.win.hidden = true;
    if (subject) this.introduce(subject);
    this.search();
    this.findThreat();
  }

  /** Leaves the processor to another search, or takes it back. */
  rest(resting: boolean): void {
    this.resting = resting;
    this.search();
  }

  private introduce({ position, ended, verdict }: Subject): void {
    const { turn, ranks, stage, roll } = position;
    const due = roll ? "Choose the roll" : `Player ${turn} to move`;
    fill(this.value, turn === null ? ending(position) : (ended ?? due));
    fill(this.effort, stage);
    const [first = 0, second = 0] = ranks ?? [];
    this.tilt(ranks ? (1 + Math.sign(second - first)) / 2 : null);
    this.threatButton.disabled = !position.passed;
    if (!verdict) return;
    const { better, played } = verdict;
    this.present(better.move === played.move ? [played] : [better, played], "from the review");
  }

  /** Shows the chances of player 1, or that they are not known. */
  private tilt(chance: number | null): void {
    this.bar.classList.toggle("unknown", chance === null);
    if (chance !== null) this.bar.style.setProperty("--share", `${100 * chance}%`);
  }

  private search(): void {
    const verb = this.running ? "Stop" : "Start";
    fill(this.switch, verb).setAttribute("aria-label", `${verb} the engine`);
    const { subject, settings } = this;
    this.best.element.style.setProperty("--lines", String(this.running ? settings.lines : 0));
    this.work.search.stop();
    if (!this.running || this.resting || !subject || subject.ended || typeof subject.position.turn !== "number") return;
    const task = {
      ...subject.line,
      task: "analyse",
      agent: `engine:threads=${settings.threads}${settings.hash ? `,hash=${settings.hash}` : ""}`,
      lines: settings.lines,
      played: subject.verdict?.played.move,
      time_ms: UNENDING_MS,
    };
    // The values of a review stay until the analysis has looked as deep. It then replaces them and the verdict together.
    const show = (analysis: Analysis): void => {
      if (subject.verdict && !analysis.verdict) return;
      if (analysis.verdict) subject.revise((subject.verdict = analysis.verdict));
      this.present(analysis.moves, effort(analysis));
    };
    this.work.search.start(async (signal) => show(await stream<Analysis, Analysis>(task, show, signal)));
  }

  private present(moves: Worth[], source: string): void {
    const [best, position, { margins, players }] = [moves[0], this.subject?.position, this.game];
    if (!best || typeof position?.turn !== "number") return;
    const [seat, played, lines] = [position.turn, this.subject?.verdict?.played.move, this.settings.lines];
    this.moves = moves;
    fill(this.value, worth(best, margins));
    fill(this.effort, `for player ${seat}; ${source}`);
    this.tilt(best.chance !== null && seat === 2 ? 1 - best.chance : best.chance);
    const listed = moves.filter(({ move }, place) => place < lines || move === played);
    this.best.show(listed, played);
    this.listAll();
    const winner = best.proven === "win" ? seat : best.proven === "loss" && players === 2 ? 3 - seat : 0;
    this.win.hidden = !winner;
    this.showWin = () => this.actions.demonstrate(best.move, winner);
    this.labels.moves = (position.gestures.length <= FEW_MOVES ? moves : listed).map((own) => ({
      move: own.move,
      text: brief(own, margins),
      kind: own === best ? "best" : undefined,
      certain: own.exact || own.proven !== null,
    }));
    this.label();
  }

  private listAll(): void {
    this.all.show(this.everything.open ? this.moves : []);
  }

  private label(): void {
    this.board.label([...this.labels.moves, ...this.labels.threat]);
  }

  private findThreat(): void {
    const position = this.subject?.position;
    this.work.threat.stop();
    this.labels.threat = [];
    fill(this.threat);
    if (position) this.label();
    if (!this.threatening || !position?.passed) return;
    const line = { game: position.game, position: position.passed, moves: [] };
    fill(this.threat, "Looking for the threat…");
    this.work.threat.start(async (signal) => {
      const task = { ...line, task: "analyse", lines: 1, nodes: THREAT_NODES };
      const [{ gestures, turn }, { moves }] = await Promise.all([
        ask<Position>("position", line, signal),
        ask<Analysis>("search", task, signal),
      ]);
      const [best] = moves;
      if (!best) return void fill(this.threat);
      const gesture = gestures.find(({ move }) => move === best.move);
      this.labels.threat = [{ move: best.move, text: "!", kind: "threat", gesture }];
      const value = worth(best, this.game.margins);
      fill(
        this.threat,
        `If it were their move, player ${turn} would play `,
        h("strong", {}, best.move),
        ` (${value}).`,
      );
      this.label();
    });
  }
}
