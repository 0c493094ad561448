// The view for puzzles: from self-play, from one game, or the mistakes of one player in a study.

import { kept, lineOf, link, settle } from "../address";
import { allGames, ask, describe, type Game, type Line, type Position, type Puzzle, stream } from "../api";
import { button, card, fill, h, row } from "../dom";
import { chooseGame } from "../new-game";
import { gameTitle, optionsOf } from "../words";
import { Work } from "../work";
import { openStudy } from "./shelf";
import { type Exercise, Trainer } from "./trainer";
import { onwards } from "./tree";

/** Where exercises come from. */
interface Source {
  line: Line;
  noun: string;
  /** Said while looking, and if nothing is found. */
  waiting: string;
  none: string;
  /** The exercises, or for an endless source the one of this `number`. */
  find: (number: number, signal: AbortSignal) => Promise<Exercise[]>;
  endless?: boolean;
}

async function search(task: object, signal: AbortSignal): Promise<Exercise[]> {
  const { puzzles } = await stream<never, { puzzles: Puzzle[] }>({ ...task, task: "puzzles" }, () => undefined, signal);
  return puzzles.map(({ game, start, moves, ...rest }) => ({ ...rest, line: { game, position: start, moves } }));
}

async function sourceOf(query: URLSearchParams, signal: AbortSignal): Promise<Source> {
  const usual = kept<Line>("game")?.game ?? (await allGames())[0]?.name ?? "";
  const line = lineOf(query, usual);
  if (query.get("from") === "mistakes") {
    const [{ study }, seat] = [await openStudy(query, usual, signal), Number(query.get("seat"))];
    const exercises = onwards(study.root).flatMap(({ verdict, parent, seat: mover }) =>
      verdict?.grade && mover === seat
        ? { line: study.lineTo(parent), seat, solution: [verdict.better.move], mistake: verdict }
        : [],
    );
    const none = "This browser has no review with mistakes of that player.";
    return { line: study.mainLine, noun: "Mistake", waiting: "", none, find: async () => exercises };
  } else if (query.get("from") === "game") {
    const none = "In no position of this game did the engine find a forced win with just one solution.";
    return {
      line,
      noun: "Puzzle",
      waiting: "Looking for puzzles in this game…",
      none,
      find: (_, signal) => search(line, signal),
    };
  }
  query.set("game", line.game);
  return {
    line,
    noun: "Puzzle",
    waiting: "The engine is playing itself to find a puzzle…",
    none: "No puzzle has come up in these games. Next tries others.",
    find: (seed, signal) => search({ ...line, count: 1, seed }, signal),
    endless: true,
  };
}

class Puzzles {
  private readonly trainer: Trainer;
  private readonly work: Work;
  private readonly heading = h("h2");
  private readonly note = h("p", { class: "note", role: "status" });
  private readonly previous = button("Previous", () => this.open(this.number - 1));
  private readonly next = button("Next", () => this.open(this.number + 1), { class: "primary" });
  private readonly analyse = h("a", { class: "button" }, "Analyse");
  private found?: Exercise[];
  private number = 1;

  constructor(
    root: HTMLElement,
    game: Game,
    private readonly source: Source,
    private readonly idle: Position,
    private readonly query: URLSearchParams,
    signal: AbortSignal,
  ) {
    [this.trainer, this.work] = [new Trainer(game, signal), new Work(signal)];
    const { board, task, status, moves, hint, reveal, again } = this.trainer;
    const [choosing, open] = [
      new Work(signal),
      (game: string) => (location.hash = link("puzzles", { game, moves: [] })),
    ];
    const change = button(source.endless ? "Change game" : "From self-play", () =>
      choosing.start(() => chooseGame(game.game, open)),
    );
    const side = h(
      "aside",
      {},
      card(row(h("h1", {}, gameTitle(game), h("small", {}, optionsOf(game.game))), change)),
      card(this.heading, this.note, task, status, moves, row(hint, reveal, again)),
      row(this.previous, this.next, this.analyse),
    );
    fill(root, h("div", { class: "split" }, board.element, side));
    this.open(Math.max(1, Math.floor(Number(query.get("number"))) || 1));
  }

  private open(number: number): void {
    const { noun, waiting, none, find, endless, line } = this.source;
    this.number = number;
    this.query.set("number", String(number));
    settle("puzzles", `#puzzles?${this.query}`);
    this.trainer.set(this.idle);
    fill(this.heading, `${noun} ${number}`);
    fill(this.note, waiting);
    [this.previous.disabled, this.next.disabled] = [number === 1, !endless];
    const study = this.query.get("study") ?? "";
    this.analyse.href = link("analyse", line, { study });
    this.work.start(async (signal) => {
      const found = endless ? await find(number, signal) : (this.found ??= await find(number, signal));
      const exercise = found[endless ? 0 : number - 1];
      if (!exercise) return void fill(this.note, none);
      fill(this.note);
      fill(this.heading, `${noun} ${number}`, !endless && ` of ${found.length}`);
      this.next.disabled = !endless && number >= found.length;
      this.analyse.href = link("analyse", endless ? exercise.line : line, {
        study,
        ply: String(exercise.line.moves.length),
      });
      this.trainer.set(exercise);
    });
  }
}

export async function puzzles(root: HTMLElement, query: URLSearchParams, signal: AbortSignal): Promise<void> {
  const source = await sourceOf(query, signal);
  const [game, idle] = await Promise.all([describe(source.line.game), ask<Position>("position", source.line, signal)]);
  signal.throwIfAborted();
  new Puzzles(root, game, source, idle, query, signal);
}
