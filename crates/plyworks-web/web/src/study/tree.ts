// A study: a tree of variations with comments, a place in it, and a history of changes.

import type { FlatNode, Line, Verdict } from "../api";
import type { Credits } from "../credits";

export interface Node {
  parent?: Node;
  /** The first is the main line. */
  children: Node[];
  move: string;
  /** Who makes the move; a roll has nobody. */
  seat: number | null;
  comment: string;
  verdict?: Verdict;
}

export type StoredNode = FlatNode & Partial<Pick<Node, "seat" | "verdict">>;

/** What a change has replaced. Exchanging it with the present undoes the change, and doing so again redoes it. */
interface Change {
  nodes: [Node, Pick<Node, "children" | "comment">][];
  credits: Credits;
  at: Node;
}

/** The nodes that lead to `node`, with it but without the root. */
export function pathTo(node: Node): Node[] {
  const path: Node[] = [];
  for (let step = node; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

/** The main line after `node`. */
export function onwards(node: Node): Node[] {
  const line: Node[] = [];
  for (let next = node.children[0]; next; next = next.children[0]) line.push(next);
  return line;
}

export const movesOf = (nodes: Node[]): string[] => nodes.map((node) => node.move);

export class Study {
  readonly root: Node;
  at: Node;
  /** Called after each change that is to be kept. */
  onChange = (): void => undefined;
  private readonly history: Record<"undo" | "redo", Change[]> = { undo: [], redo: [] };

  /** `played` is the main line of which the `credits` speak. */
  constructor(
    readonly start: Omit<Line, "moves">,
    flat: StoredNode[],
    public credits: Credits,
    readonly played: string[],
  ) {
    const nodes: Node[] = [];
    for (const { parent: index, move = "", seat = null, comment = "", verdict } of flat) {
      const node: Node = { parent: nodes[index ?? -1], children: [], move, seat, comment, verdict };
      node.parent?.children.push(node);
      nodes.push(node);
    }
    this.at = this.root = nodes[0] ?? { children: [], move: "", seat: null, comment: "" };
  }

  lineTo(node = this.at): Line {
    return { ...this.start, moves: movesOf(pathTo(node)) };
  }

  get mainLine(): Line {
    return { ...this.start, moves: movesOf(onwards(this.root)) };
  }

  /** The node at which the recorded game ended, while the main line still leads to it. */
  get recordedEnd(): Node | undefined {
    const main = [this.root, ...onwards(this.root)];
    return this.played.every((move, ply) => main[ply + 1]?.move === move) ? main[this.played.length] : undefined;
  }

  /** The credits, without a result that the main line no longer has. */
  get record(): Credits {
    const [end, { seats, tags }] = [this.recordedEnd, this.credits];
    return end ? { ...this.credits, foul: end.children.length ? null : this.credits.foul } : { seats, tags };
  }

  flatten(): StoredNode[] {
    const flat: StoredNode[] = [];
    const stack: [Node, number | undefined][] = [[this.root, undefined]];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [{ move, seat, comment, verdict, children }, parent] = next;
      for (const child of children.toReversed()) stack.push([child, flat.length]);
      flat.push({ parent, move: move || undefined, seat, comment: comment || undefined, verdict });
    }
    return flat;
  }

  /** Notes how `nodes` are, so that what `work` does to them can be undone. */
  private change(nodes: Node[], work: () => void): void {
    const before = nodes.map((node): Change["nodes"][0] => [
      node,
      { children: [...node.children], comment: node.comment },
    ]);
    this.history.undo.push({ nodes: before, credits: this.credits, at: this.at });
    this.history.redo.length = 0;
    work();
    this.onChange();
  }

  can(way: "undo" | "redo"): boolean {
    return this.history[way].length > 0;
  }

  travel(way: "undo" | "redo"): void {
    const change = this.history[way].pop();
    if (!change) return;
    for (const [node, other] of change.nodes) {
      [node.children, other.children] = [other.children, node.children];
      [node.comment, other.comment] = [other.comment, node.comment];
    }
    [this.at, change.at, this.credits, change.credits] = [change.at, this.at, change.credits, this.credits];
    this.history[way === "undo" ? "redo" : "undo"].push(change);
    this.onChange();
  }

  /** Follows `moves` from the node `from`, adds those that are new, and gives the nodes of them all. */
  add(from: Node, moves: string[], seats: (number | null)[]): Node[] {
    const nodes: Node[] = [];
    let branch: Node | undefined;
    for (const [index, move] of moves.entries()) {
      const parent = nodes.at(-1) ?? from;
      const known = parent.children.find((child) => child.move === move);
      const node = known ?? { parent, children: [], move, seat: seats[index] ?? null, comment: "" };
      if (branch) parent.children.push(node);
      else if (!known) branch = node;
      nodes.push(node);
    }
    const [stem, twig] = [branch?.parent, branch];
    if (stem && twig) this.change([stem], () => stem.children.push(twig));
    return nodes;
  }

  /** The nodes on the way here at which a variation begins. */
  get forks(): Node[] {
    return pathTo(this.at).filter((node) => node.parent?.children[0] !== node);
  }

  /** Makes the present variation the first at its fork, or with `wholly` the main line. */
  promote(wholly: boolean): void {
    const forks = this.forks.slice(wholly ? 0 : -1).map((node) => [node, node.parent as Node] as const);
    if (!forks.length) return;
    this.change(
      forks.map(([, parent]) => parent),
      () =>
        forks.forEach(
          ([node, parent]) => (parent.children = [node, ...parent.children.filter((other) => other !== node)]),
        ),
    );
  }

  /** Deletes the present move and all that follows it. */
  remove(): void {
    const [node, parent] = [this.at, this.at.parent];
    if (!parent) return;
    this.change(
      [parent],
      () => ([parent.children, this.at] = [parent.children.filter((child) => child !== node), parent]),
    );
  }

  /** Sets the comment here. While `typing` goes on, it is all one change. */
  annotate(comment: string, typing: boolean): void {
    if (!typing) return this.change([this.at], () => (this.at.comment = comment));
    this.at.comment = comment;
    this.onChange();
  }

  credit(credits: Credits): void {
    this.change([], () => (this.credits = credits));
  }
}
