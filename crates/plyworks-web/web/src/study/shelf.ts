// The studies that the browser keeps, and the addresses that name them.

import { lineOf, link, words } from "../address";
import { ask, type FlatNode, type Line, type Position } from "../api";
import { type Credits, creditsOf, readCredits } from "../credits";
import { movesOf, onwards, pathTo, type StoredNode, Study } from "./tree";

const PREFIX = "plyworks-1-study-";
const FORMAT = 1;

export interface Stored extends Omit<Line, "moves"> {
  format: number;
  /** The date of its last change, which also tells whether another tab has changed it. */
  changed: number;
  nodes: StoredNode[];
  credits: Credits;
  played: string[];
}

/** Studies that storage has refused. They last until the page is closed. */
const unkept = new Map<string, string>();

function read(id: string): Stored | undefined {
  try {
    return (JSON.parse(unkept.get(id) ?? localStorage.getItem(PREFIX + id) ?? "null") as Stored | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** All studies with their ids, the latest first. */
export function shelved(): [string, Stored][] {
  const ids = new Set(unkept.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) ids.add(key.slice(PREFIX.length));
  } catch {
    // Storage is turned off.
  }
  const studies = [...ids].map((id) => [id, read(id)]).filter((pair): pair is [string, Stored] => Boolean(pair[1]));
  return studies.sort(([, a], [, b]) => b.changed - a.changed);
}

export function discard(id: string): void {
  if (!unkept.delete(id)) localStorage.removeItem(PREFIX + id);
}

/** A study with its place on the shelf, which it gets when it is first changed. */
export class Kept {
  constructor(
    readonly study: Study,
    public id = "",
    private changed = 0,
  ) {}

  /** Whether it would be lost by closing the page. */
  get isAtRisk(): boolean {
    return unkept.has(this.id);
  }

  save(): void {
    // What another tab has made of this study stays, and this one goes on as a copy.
    if (read(this.id)?.changed !== this.changed) this.id = crypto.getRandomValues(new Uint32Array(2)).join("");
    this.changed = Math.max(Date.now(), this.changed + 1);
    const { start, credits, played } = this.study;
    const stored: Stored = {
      format: FORMAT,
      changed: this.changed,
      ...start,
      nodes: this.study.flatten(),
      credits,
      played,
    };
    const text = JSON.stringify(stored);
    try {
      localStorage.setItem(PREFIX + this.id, text);
      unkept.delete(this.id);
    } catch {
      unkept.set(this.id, text);
    }
  }

  /** The address of the present place. It holds the main line and the way here; one to `share` holds the whole tree. */
  address(share = false): string {
    const { study } = this;
    const [path, main] = [pathTo(study.at), onwards(study.root)];
    const ply = path.findLastIndex((node, index) => node === main[index]) + 1;
    const place = { ...creditsOf(study.record), ply: String(ply), try: movesOf(path.slice(ply)).join(" ") };
    if (!share) return link("analyse", study.mainLine, { ...place, study: this.id });
    const flat = study.flatten();
    const plain = flat.length === main.length + 1 && flat.every((node) => !node.comment);
    const tree = flat.map(({ parent, move, comment }) => [parent ?? 0, move ?? "", ...(comment ? [comment] : [])]);
    return link("analyse", study.mainLine, { ...place, tree: plain ? "" : JSON.stringify(tree) });
  }
}

/** A new study of `nodes`, once their moves have been checked. */
export async function studyOf(line: Line, nodes: FlatNode[], credits: Credits, signal?: AbortSignal): Promise<Kept> {
  const body = { game: line.game, position: line.position, nodes };
  const { game, seats } = await ask<{ game: string; seats: (number | null)[] }>("variations", body, signal);
  const seated = nodes.map((node, index) => ({ ...node, seat: seats[index] }));
  return new Kept(new Study({ game, position: line.position }, seated, credits, line.moves));
}

function readTree(text: string): FlatNode[] {
  try {
    const entries = JSON.parse(text) as [number, string, string?][];
    return entries.map(([parent, move, comment], index) => ({
      ...(index ? { parent, move } : {}),
      comment: String(comment ?? ""),
    }));
  } catch {
    throw new Error("The variations in this link cannot be read. It may have been cut short.");
  }
}

/** The study that an address names, at its place. One that this browser does not have is made from the address. */
export async function openStudy(query: URLSearchParams, usualGame: string, signal: AbortSignal): Promise<Kept> {
  const [id, line, tree] = [query.get("study") ?? "", lineOf(query, usualGame), query.get("tree")];
  const [stored, tried] = [read(id), words(query.get("try"))];
  const ply = Math.max(0, Math.min(Math.floor(Number(query.get("ply") ?? Infinity)) || 0, line.moves.length));
  const way = [...line.moves.slice(0, ply), ...tried];
  if (stored) {
    if (stored.format !== FORMAT) throw new Error("This study was saved by a newer version of Plyworks.");
    const { game, position, nodes, credits, played, changed } = stored;
    const study = new Study({ game, position }, nodes, credits, played);
    // The study may have changed since the address was written, so the way is followed as far as it still leads.
    for (const move of way) {
      const next = study.at.children.find((child) => child.move === move);
      if (!next) break;
      study.at = next;
    }
    return new Kept(study, id, changed);
  }
  const [{ moves }, place] = await Promise.all([
    ask<Position>("position", line, signal),
    ask<Position>("position", { ...line, moves: way }, signal),
  ]);
  const nodes = tree ? readTree(tree) : [{}, ...moves.map((move, parent) => ({ parent, move }))];
  const kept = await studyOf({ ...line, moves }, nodes, readCredits(query), signal);
  kept.study.at = kept.study.add(kept.study.root, place.moves, place.seats).at(-1) ?? kept.study.root;
  if (tree || tried.length) kept.save();
  return kept;
}
