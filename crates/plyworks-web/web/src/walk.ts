// A recorded search as a sequence of steps, and what is known after each.

import type { TreeNode } from "./api";
import { WIN } from "./words";

export interface Node extends TreeNode {
  children: Node[];
  above?: Node;
  /** The steps at which it is entered and left. */
  entered: number;
  left: number;
}

export interface Walk {
  roots: Node[];
  /** The node that each step enters or leaves. A node with no children is entered and left in one. */
  steps: Node[];
  prunes: boolean;
  /** Whether each player maximises their own value, as in max-n. */
  vectors: boolean;
  /** Whether several players take the part of MIN. */
  crowded: boolean;
}

/** A value to MAX. One that is `decisive` is a win or a loss, and outranks every estimate. */
export interface Worth {
  value: number;
  decisive: boolean;
}

export function walk(flat: TreeNode[], players: number): Walk {
  const nodes: Node[] = flat.map((node) => ({ ...node, children: [], entered: 0, left: 0 }));
  for (const node of nodes) {
    node.above = node.parent === null ? undefined : nodes[node.parent];
    node.above?.children.push(node);
  }
  const steps: Node[] = [];
  const visit = (node: Node): void => {
    node.entered = steps.push(node) - 1;
    node.children.forEach(visit);
    node.left = node.children.length ? steps.push(node) - 1 : node.entered;
  };
  const roots = nodes.filter((node) => !node.above);
  roots.forEach(visit);
  const [prunes, vectors] = [nodes.some((node) => node.decisive_window), nodes.some((node) => node.values.length)];
  return { roots, steps, prunes, vectors, crowded: players > 2 };
}

export function path(node: Node): string[] {
  return node.above && node.move ? [...path(node.above), node.move] : [];
}

export function number(value: number): string {
  if (Math.abs(value) === Infinity) return value > 0 ? "∞" : "−∞";
  return Math.abs(value) >= WIN ? (value > 0 ? "win" : "loss") : String(value).replace("-", "−");
}

export function worthText({ value, decisive }: Worth): string {
  return decisive && Math.abs(value) < WIN ? `${value > 0 ? "win" : "loss"} by ${Math.abs(value)}` : number(value);
}

/** The value with no sign of a bound; in max-n, the value to each player. */
export function bareValue({ value, values, decisive }: Node): string {
  if (values.length) return `(${values.map(number).join(", ")})`;
  return value === null ? "?" : worthText({ value, decisive });
}

export function valueText(node: Node): string {
  return { exact: "", lower: "≥", upper: "≤" }[node.bound] + bareValue(node);
}

const rank = ({ value, decisive }: Worth): number => value + (decisive ? Math.sign(value) * 2 * WIN : 0);

function onEntry({ alpha, beta, decisive_window: decisive }: Node): [Worth, Worth] {
  return [
    { value: alpha ?? -Infinity, decisive: decisive?.[0] ?? false },
    { value: beta ?? Infinity, decisive: decisive?.[1] ?? false },
  ];
}

/**
 * The node's window after `step`. Children that are folded away have narrowed it too, which shows in the window that
 * a later child is given, and at last in the node's own value.
 */
export function windowAt(node: Node, step: number): [Worth, Worth] {
  const window = onEntry(node);
  if (node.kind !== "max" && node.kind !== "min") return window;
  const [end, sign] = node.kind === "max" ? ([0, 1] as const) : ([1, -1] as const);
  const returned = [...node.children, node].flatMap(({ left, value, decisive }) =>
    left <= step && value !== null ? [{ value, decisive }] : [],
  );
  const handed = node.children.flatMap((child) => (child.entered <= step ? [onEntry(child)[end]] : []));
  for (const worth of [...returned, ...handed]) if (sign * rank(worth) > sign * rank(window[end])) window[end] = worth;
  return window;
}

export function windowText(node: Node, step: number): string {
  return `[${windowAt(node, step).map(worthText).join(", ")}]`;
}

/** Who acts at a node. */
export function actor({ kind, seat }: Node, { vectors, crowded }: Walk): string {
  if (kind === "chance") return "Chance";
  if (vectors) return `Player ${seat}`;
  return kind.toUpperCase() + (crowded ? ` (player ${seat})` : "");
}

/** What happens at a step, in a sentence or two. `given` is for a hand-made tree, whose leaves are plain numbers. */
export function narrate(walk: Walk, step: number, given: boolean): string {
  const node = walk.steps[step] as Node;
  const [name, value] = [actor(node, walk), valueText(node)];
  if (node.value === null && step === node.left) return "The time ran out here, so this node has no value.";
  if (node.kind === "leaf") return `The depth is used up. The ${given ? "estimate is" : "heuristic says"} ${value}.`;
  if (node.kind === "end") return given ? `This leaf is worth ${value}.` : `The game is over: ${value}.`;
  if (node.table) return `The table already knows this position: ${value}.`;
  if (step < node.left) {
    const again = node.seat !== null && node.above?.seat === node.seat ? " again" : "";
    const window = walk.prunes ? `, with the window ${windowText(node, step)}` : "";
    return `${name} ${node.kind === "chance" ? "decides" : "moves"}${again}${window}.`;
  }
  const folded = node.folded ? ` (${node.folded} nodes here are folded away)` : "";
  const own =
    walk.vectors && node.seat ? `, whose own entry, ${number(node.values[node.seat - 1] ?? 0)}, is the largest` : "";
  const reason =
    node.kind === "chance" ? "The other faces cannot matter" : `The window has closed to ${windowText(node, step)}`;
  const { length } = node.pruned;
  const moves = length > 6 ? `${length} moves` : node.pruned.join(", ");
  const cut = length ? ` ${reason}, so ${moves} ${length === 1 ? "falls" : "fall"} away.` : "";
  return `${name} returns ${node.kind === "chance" ? "the average, " : ""}${value}${own}${folded}.${cut}`;
}
