// One exercise on a board: a puzzle, or a position in which a mistake was made.

import { ask, type Game, type Line, type Position, type Report, type Verdict } from "../api";
import { Board } from "../board";
import { button, fill, h } from "../dom";
import { listMoves } from "../moves";
import { counted, seatMark, worth } from "../words";
import { pause, Work } from "../work";
import { explain } from "./review";

/** The time that a move stays on the board before the next one, or before it is taken back. */
const PACE_MS = 500;
const DEFENDER = "engine:nodes=200000";

export interface Exercise {
  line: Line;
  seat: number;
  /** The moves of both sides that solve it. */
  solution: string[];
  /** For a puzzle, the solver's moves to the end of the game. */
  length?: number;
  /** For a second try, what was played the first time. */
  mistake?: Verdict;
}

export class Trainer {
  readonly board = new Board();
  readonly task = h("div", { class: "player" });
  readonly status = h("p", { class: "status", role: "status" });
  readonly moves = h("div", { class: "moves", role: "group", "aria-label": "Moves", tabindex: 0 });
  readonly hint = button("Hint", () => this.aside.start((signal) => this.suggest(signal)));
  readonly reveal = button("Solution", () => this.restart(true));
  readonly again = button("Start again", () => this.restart(false));
  private readonly work: Work;
  private readonly aside: Work;
  private exercise?: Exercise;
  /** The moves since the exercise began. */
  private made: string[] = [];

  constructor(
    private readonly game: Game,
    signal: AbortSignal,
  ) {
    [this.work, this.aside] = [new Work(signal, true), new Work(signal)];
    this.offer(false);
  }

  /** Sets an exercise, or shows a position while there is none. */
  set(exercise: Exercise | Position): void {
    this.work.stop();
    this.aside.stop();
    this.exercise = "solution" in exercise ? exercise : undefined;
    if ("solution" in exercise) return this.restart(false);
    this.board.show(exercise);
    for (const stale of [this.task, this.status, this.moves]) fill(stale);
    this.offer(false);
  }

  private offer(playing: boolean): void {
    this.hint.disabled = !playing;
    this.reveal.disabled = this.again.disabled = !this.exercise;
  }

  private say(text: string, kind = ""): void {
    fill(this.status, text).className = `status ${kind}`;
  }

  private restart(revealing: boolean): void {
    const exercise = this.exercise;
    if (!exercise) return;
    this.made = [];
    this.say(revealing ? "The solution…" : "Your move.");
    this.run((signal) => this.proceed(exercise, revealing, signal));
  }

  private run(work: (signal: AbortSignal) => Promise<void>): void {
    this.aside.stop();
    this.board.lock();
    this.offer(false);
    this.work.start(work);
  }

  private lineAfter({ line }: Exercise, ...more: string[]): Line {
    return { ...line, moves: [...line.moves, ...this.made, ...more] };
  }

  /** The solution's next move, as long as play has followed it. */
  private expected({ solution }: Exercise): string | undefined {
    return this.made.every((move, ply) => solution[ply] === move) ? solution[this.made.length] : undefined;
  }

  private async show(
    exercise: Exercise,
    line: Line,
    animated: string | undefined,
    signal: AbortSignal,
  ): Promise<Position> {
    const [position] = await Promise.all([
      ask<Position>("position", line, signal),
      animated && this.board.animate(animated),
    ]);
    signal.throwIfAborted();
    const { seat, length, mistake, line: start } = exercise;
    const aim = mistake
      ? `Here ${mistake.played.move} was played. Find a better move.`
      : `Find the one move that wins by force, and finish the game. It takes ${counted(length ?? 0, "move")}.`;
    const who = [`You are player ${seat}`, this.game.stones && position.standings[seat - 1]?.toLowerCase()];
    fill(
      this.task,
      seatMark(seat, position.pieces ?? this.game.pieces),
      h("span", { class: "grow" }, who.filter(Boolean).join(", "), h("small", {}, aim)),
    );
    listMoves(this.moves, position.moves.slice(start.moves.length), position.seats.slice(start.moves.length));
    this.moves.hidden = position.moves.length === start.moves.length;
    this.board.show(position);
    return position;
  }

  /** Plays the defence and the rolls, or when `revealing` all moves, until the solver must choose or it is over. */
  private async proceed(exercise: Exercise, revealing: boolean, signal: AbortSignal, animated?: string): Promise<void> {
    for (let move = animated; ;) {
      const line = this.lineAfter(exercise);
      const position = await this.show(exercise, line, move, signal);
      if (exercise.mistake && this.made.length) {
        return revealing ? this.say(explain(exercise.mistake, this.game.margins)) : undefined;
      } else if (position.turn === null) {
        const won = position.ranks?.[exercise.seat - 1] === 1;
        return revealing || !won ? this.say(`${position.stage ?? "The game is over"}.`) : this.say("Solved!", "ending");
      } else if (position.turn === exercise.seat && !revealing) {
        this.board.show(position, (move) => this.run((signal) => this.attempt(exercise, move, signal)));
        return this.offer(true);
      }
      [move] = await Promise.all([
        this.expected(exercise) ?? position.roll ?? this.search(line, signal),
        pause(PACE_MS, signal),
      ]);
      this.made.push(move);
    }
  }

  private async search(line: Line, signal: AbortSignal): Promise<string> {
    return (await ask<Report>("search", { ...line, agent: DEFENDER }, signal)).move;
  }

  private async attempt(exercise: Exercise, move: string, signal: AbortSignal): Promise<void> {
    const [{ mistake }, { margins }, line] = [exercise, this.game, this.lineAfter(exercise, move)];
    const known = move === this.expected(exercise);
    if (!known) this.say("Checking…");
    const task = { ...line, task: "review", from: line.moves.length - 1 };
    const [, review] = await Promise.all([
      this.show(exercise, line, move, signal),
      !known && move !== mistake?.played.move && ask<{ verdicts: Verdict[] }>("search", task, signal),
    ]);
    const verdict = review ? review.verdicts[0] : mistake;
    const value = verdict ? ` (${worth(known ? verdict.better : verdict.played, margins)})` : "";
    if (known || (mistake ? verdict && !verdict.grade : verdict?.played.proven === "win")) {
      this.made.push(move);
      if (mistake) this.say(`Yes, ${move} is better${value}.`, "ending");
      else this.say(known ? `Yes, ${move}.` : `${move} wins too.`, "right");
    } else {
      const reply = verdict?.played.pv[1];
      const fault = mistake ? "is not good enough" : "forces no win that the engine can see";
      this.say(`${move} ${fault}${value}.${reply ? ` Next would come ${reply}.` : ""} Try another move.`, "wrong");
      await pause(2 * PACE_MS, signal);
    }
    await this.proceed(exercise, false, signal);
  }

  private async suggest(signal: AbortSignal): Promise<void> {
    if (!this.exercise) return;
    const move = this.expected(this.exercise) ?? (await this.search(this.lineAfter(this.exercise), signal));
    this.board.label([{ move, text: "hint", kind: "best" }]);
    this.say(`Hint: ${move}.`);
  }
}
