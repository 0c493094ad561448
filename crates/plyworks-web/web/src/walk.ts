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
}

export function walk(flat: TreeNode[]): Walk {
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
  return { roots, steps };
}

export function path(node: Node): string[] {
  return node.above && node.move ? [...path(node.above), node.move] : [];
}

function number(value: number): string {
  if (Math.abs(value) === Infinity) return value > 0 ? "∞" : "−∞";
  return Math.abs(value) >= WIN ? (value > 0 ? "win" : "loss") : String(value).replace("-", "−");
}

export function valueText({ value, bound, decisive }: Node): string {
  if (value === null) return "?";
  const margin =
    decisive && Math.abs(value) < WIN ? `${value > 0 ? "win" : "loss"} by ${Math.abs(value)}` : number(value);
  return { exact: "", lower: "≥", upper: "≤" }[bound] + margin;
}

/** The node's window after `step`: each child that has returned may have narrowed it. */
export function windowText(node: Node, step: number): string {
  const values = node.children.flatMap((child) => (child.left <= step && child.value !== null ? [child.value] : []));
  const alpha = Math.max(node.alpha ?? -Infinity, ...(node.kind === "max" ? values : []));
  const beta = Math.min(node.beta ?? Infinity, ...(node.kind === "min" ? values : []));
  return `[${number(alpha)}, ${number(beta)}]`;
}

/** What happens at a step, in a sentence or two. */
export function narrate(node: Node, step: number, prunes: boolean): string {
  const name = { max: "MAX", min: "MIN", chance: "The die", leaf: "", end: "" }[node.kind];
  const value = valueText(node);
  if (node.kind === "leaf") return `The depth is used up. The heuristic says ${value}.`;
  if (node.kind === "end") return `The game is over: ${value}.`;
  if (node.table) return `The table already knows this position: ${value}.`;
  if (step < node.left) {
    const again = node.above?.kind === node.kind && node.kind === "max" ? " again" : "";
    return `${name} ${node.kind === "chance" ? "is rolled" : "moves"}${again}${prunes ? `, with the window ${windowText(node, step)}` : ""}.`;
  }
  const folded = node.folded ? ` (${node.folded} nodes here are folded away)` : "";
  const reason =
    node.kind === "chance" ? "The other faces cannot matter" : `The window has closed to ${windowText(node, step)}`;
  const cut = node.pruned.length
    ? ` ${reason}, so ${node.pruned.length > 6 ? `${node.pruned.length} moves` : node.pruned.join(", ")} fall away.`
    : "";
  return `${name} returns ${value}${folded}.${cut.replace(/so ([^ ,]+) fall /, "so $1 falls ")}`;
}
