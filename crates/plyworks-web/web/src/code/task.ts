// What a student is to write: a set of positions with its starter.

import { ask, describe } from "../api";
import heuristic from "./heuristic.py";

export const LESSONS = { minimax: "Minimax", alphabeta: "Alpha-beta", heuristic: "A heuristic" };

export type Lesson = keyof typeof LESSONS;

/** As `plyworks exercise export` writes it. */
export interface Exercises {
  game: string;
  agent: string;
  eval: string;
  conventions: object;
  exercises: { position: string }[];
}

export interface Task {
  set: Exercises;
  /** What to do, and what the code can use. */
  help: string;
  /** The code to start from. */
  blank: string;
  /** What stands before and after the student's code in a submission. */
  head: string;
  support: string;
}

interface Drawn {
  set: Exercises;
  starter: { head: string; task: string; support: string };
}

/** The task of a lesson in a game, or that of a teacher's `own` set. */
export async function taskOf(
  lesson: Lesson,
  spec: string,
  own: Exercises | undefined,
  signal: AbortSignal,
): Promise<Task> {
  const game = await describe(own?.game ?? spec);
  const depth = game.given ? "" : `depth=${lesson === "minimax" ? 3 : 4}`;
  const usual = `${lesson === "minimax" ? lesson : "alphabeta"}:${depth},eval=${game.heuristics[0]?.name}`;
  // The teacher's heuristic may be a file, which the set holds as a formula.
  const agent = own
    ? `${own.agent.replace(/eval\s*=[^,]*/i, "")}${own.agent.includes(":") ? "," : ":"}eval=${own.eval}`
    : usual;
  const count = own || lesson === "heuristic" ? 1 : 10;
  const request = {
    task: "exercises",
    game: game.game,
    agent,
    conventions: own?.conventions,
    count,
    seed: 1,
    starter: true,
  };
  const { set, starter } = await ask<Drawn>("search", request, signal);
  if (lesson !== "heuristic")
    return { ...starter, set: own ?? set, help: starter.head.split('"""')[1] ?? "", blank: starter.task };
  const [, blank = "", search = ""] = heuristic.split("# Filled in.\n");
  const features = game.features.map(({ name, help }) => `position.feature("${name}", player)\n    ${help}`);
  const help = [
    `Write a heuristic for ${game.name}. Alpha-beta will use it at depth 4. Keep it within ±100,000, so that a win is worth more.\n`,
    ...features,
    "position.mover\n    The player to move",
    "position.moves(), position.play(move)\n    The legal moves, and the position after one",
  ];
  const head = "from __future__ import annotations\n";
  return { set, help: help.join("\n"), blank: `${blank.trim()}\n`, head, support: `${search}\n\n${starter.support}` };
}
