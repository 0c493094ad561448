// Pondering: while a person thinks, the engine searches the position that it expects to get.

import { type Analysis, ask, type Line, type Position, type Report, stream } from "./api";
import { parseSpec } from "./forms";
import { pause } from "./work";

const POLL_MS = 25;
const GUESSER = "engine:nodes=20000,hash=16";

interface Guess {
  /** The moves up to the engine's next turn. */
  moves: string[];
  since: number;
  stop: AbortController;
  report?: Report;
  ended: boolean;
}

/** How the engine searches when it has not pondered. */
interface Habit {
  ms: number;
  depth: number;
}

/** The agent that ponders for `spec`, if that is the engine with nothing but time to hold it back. */
function pondering(spec: string): string | undefined {
  const [name, options] = parseSpec(spec);
  if (name !== "engine" || (options.get("level") ?? "10") !== "10") return undefined;
  if (options.has("depth") || options.has("nodes")) return undefined;
  options.delete("time");
  return ["engine", [...options].map((pair) => pair.join("=")).join(",")].filter(Boolean).join(":");
}

const begins = (moves: string[], start: string[]): boolean => start.every((move, ply) => moves[ply] === move);

export class Ponderer {
  private guess?: Guess;
  private habit: Habit = { ms: 0, depth: 0 };
  /** The engine's last move, and the play that it expects after it. */
  private expected?: { seat: number; spec: string; moves: string[] };

  private suffices(report: Report): boolean {
    return report.exact || report.proven !== null || report.depth >= this.habit.depth - 1;
  }

  stop(): void {
    this.guess?.stop.abort();
    this.guess = undefined;
  }

  /** Notes what the agent `spec` in `seat` has said of the position after `moves`. */
  remember(seat: number, spec: string, moves: string[], report: Report, pondered: boolean): void {
    this.expected = { seat, spec, moves: [...moves, ...report.pv] };
    if (!pondered) this.habit = { ms: Math.max(this.habit.ms, 1000 * report.seconds), depth: report.depth };
  }

  /** Ponders while a person is to move at the end of `line`, and calls `ready` when it has an answer. */
  start(line: Line, ready: () => void): void {
    if (this.guess && begins(this.guess.moves, line.moves)) return;
    this.stop();
    const [expected, agent] = [this.expected, pondering(this.expected?.spec ?? "")];
    if (!expected || !agent) return;
    const guess: Guess = {
      moves: line.moves.slice(),
      since: performance.now(),
      stop: new AbortController(),
      ended: false,
    };
    const { signal } = (this.guess = guess).stop;
    const search = async (): Promise<void> => {
      // The game is followed to the engine's next turn, by a quick search where the expected line gives out.
      for (;;) {
        const here = { ...line, moves: guess.moves };
        const { turn } = await ask<Position>("position", here, signal);
        if (turn === expected.seat) break;
        if (typeof turn !== "number") return;
        const known = begins(expected.moves, guess.moves) ? expected.moves[guess.moves.length] : undefined;
        guess.moves.push(known ?? (await ask<Report>("search", { ...here, agent: GUESSER }, signal)).move);
      }
      const task = { ...line, moves: guess.moves, task: "analyse", lines: 1, agent };
      const note = (report: Analysis): void => {
        guess.report = report;
        if (this.suffices(report)) ready();
      };
      note(await stream<Analysis, Analysis>(task, note, signal));
    };
    // If pondering fails, the move is searched as usual, and that reports any trouble.
    void search()
      .catch(() => undefined)
      .finally(() => (guess.ended = true));
  }

  /**
   * The pondered move after `moves`, once it has had as long as a move usually takes, but at most `mostMs` more. There
   * is none if the guess was wrong, or if the search has not come about as deep as usual.
   */
  async take(moves: string[], mostMs: number, signal: AbortSignal): Promise<Report | undefined> {
    const guess = this.guess;
    try {
      if (!guess || guess.moves.length !== moves.length || !begins(moves, guess.moves)) return undefined;
      const until = Math.min(guess.since + this.habit.ms, performance.now() + mostMs);
      while (!guess.ended && performance.now() < until) await pause(POLL_MS, signal);
      return guess.report && this.suffices(guess.report) ? guess.report : undefined;
    } finally {
      if (this.guess === guess) this.stop();
    }
  }
}
