// The workbench's requests and answers, as docs/web.md describes them.

import { ask } from "./transport";

export { ask, stream } from "./transport";

export interface Line {
  game: string;
  position?: string | null;
  moves: string[];
}

export interface Option {
  name: string;
  help: string;
  default: string | null;
  values: string;
  choices: string[];
  several: boolean;
}

/** A game or a kind of agent. */
export interface Kind {
  name: string;
  help: string;
  options: Option[];
  rules?: string;
  /** Whether a game's positions are hand-made trees, and whether it has a starter in Python. */
  given?: boolean;
  starter?: boolean;
}

export interface Game {
  game: string;
  name: string;
  /** What players call the game under its options, and how it is played on the page, where the game says so. */
  title: string | null;
  rules: string | null;
  /** The most threads, and MiB of hash, that a search may have. */
  threads: number;
  hash: number;
  formats: { name: string; help: string }[];
  players: number;
  pieces: (string | null)[];
  /** Whether it is played with stones, which can carry numbers. */
  stones: boolean;
  margins: boolean;
  given: boolean;
  scale: number;
  agents: Kind[];
  heuristics: { name: string; help: string; weights: Record<string, number> }[];
  features: { name: string; help: string }[];
}

export interface Click {
  spot: string;
  question?: string;
  answer?: string;
}

export interface Motion {
  kind: "stones" | "travel" | "roll";
  spots: string[];
  count?: number;
}

export interface Gesture {
  move: string;
  clicks: Click[];
  motions: Motion[];
}

/** A node of a hand-made tree, with its value or estimate and its probability as they are written. */
export interface Given {
  turn: number | "chance" | null;
  value: string;
  children: Given[];
  move?: string;
  probability?: string | null;
}

export interface Position {
  game: string;
  position: string;
  turn: number | "chance" | null;
  ranks: number[] | null;
  scores: number[] | null;
  moves: string[];
  seats: (number | null)[];
  remarks: (string | null)[];
  /** By seat, a few words on how each stands, and their pieces where sides can be exchanged. */
  standings: string[];
  pieces: string[] | null;
  /** How far the game has come, or why it is over. */
  stage: string | null;
  prompt: string | null;
  decisive: string[];
  /** The same position with the next player to move. */
  passed: string | null;
  svg: string;
  roll: string | null;
  gestures: Gesture[];
  given?: Given;
}

export interface Report {
  move: string;
  value: number | null;
  proven: "win" | "draw" | "loss" | null;
  exact: boolean;
  book: boolean;
  plies: number | null;
  depth: number;
  nodes: number;
  seconds: number;
  pv: string[];
}

/** What a move is worth to the player who makes it. */
export interface Worth extends Pick<Report, "move" | "proven" | "exact" | "plies" | "pv"> {
  value: number;
  chance: number | null;
}

export type Grade = "inaccuracy" | "mistake" | "blunder";

export interface Verdict {
  ply: number;
  grade: Grade | null;
  played: Worth;
  better: Worth;
}

export interface Analysis extends Report {
  moves: Worth[];
  verdict: Verdict | null;
}

export interface Puzzle {
  game: string;
  start: string | null;
  moves: string[];
  seat: number;
  length: number;
  solution: string[];
}

/** A node of a game's tree. The first is the root, and a parent comes before its children. */
export interface FlatNode {
  parent?: number;
  move?: string;
  comment?: string;
}

/** What a record says besides its moves. */
export interface Header {
  seats?: string[];
  tags?: Record<string, string>;
  scores?: number[] | null;
  opening?: number;
  ending?: string | null;
  offender?: number | null;
  cause?: string | null;
  foul?: string | null;
}

export interface Imported extends Line, Header {
  nodes: FlatNode[];
  notes: string[];
  count: number;
  games?: { number: number; seats: string[]; title: string | null; result: string; plies: number }[];
}

/** A time for a search that is to run until it is stopped. */
export const UNENDING_MS = 1e12;

export interface TreeNode {
  id: number;
  parent: number | null;
  move: string | null;
  kind: "max" | "min" | "chance" | "leaf" | "end";
  depth: number;
  alpha: number | null;
  beta: number | null;
  value: number | null;
  /** In max-n, by seat. */
  values: number[];
  seat: number | null;
  decisive: boolean;
  /** Whether alpha and beta are wins or losses, in a search that prunes. */
  decisive_window: [boolean, boolean] | null;
  bound: "exact" | "lower" | "upper";
  table: boolean;
  pruned: string[];
  folded: number;
  pv: boolean;
}

export interface Tree extends Report {
  tree: TreeNode[];
  shown: number;
  cutoffs: number | null;
  stopped: boolean;
}

export interface Ladder {
  title: string;
  game: string;
  played: number;
  scheduled: number;
  standings: ({ name: string } & Record<StandingFigure, number>)[];
  cross_table: [number, number][][];
  nights: number;
  awards: { name: string; points: number }[];
  rejected: { source: string; reason: string }[];
}

type StandingFigure =
  "place" | "entrant" | "average_score" | "wins" | "draws" | "losses" | "forfeits" | "elo" | "elo_error";

export interface Played extends Omit<Line, "game"> {
  number: number;
  seats: string[];
  scores: number[];
  ending: string;
  opening: number;
  offender: number | null;
  cause: string | null;
}

function remembered<T>(load: (key: string) => Promise<T>): (key?: string) => Promise<T> {
  const known = new Map<string, T>();
  return async (key = "") => {
    const value = known.get(key) ?? (await load(key));
    known.set(key, value);
    return value;
  };
}

export const allGames = remembered(async () => (await ask<{ games: Kind[] }>("games")).games);
export const describe = remembered((game) => ask<Game>("game", { game }));
