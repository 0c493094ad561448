// A hand-made tree drawn whole, as a textbook draws it, with a search written into it step by step.

import type { Given } from "./api";
import { fill, s } from "./dom";
import { reveal } from "./tree";
import { type Node, path, valueText, type Walk, windowText } from "./walk";

const [LEVEL, LETTER, NARROWEST] = [92, 8, 38];

interface Drawn {
  tree: Given;
  /** The moves that lead to it, joined by spaces. */
  name: string;
  above?: Drawn;
  x: number;
  y: number;
  group: SVGGElement;
  edge?: SVGGElement;
  value: SVGTextElement;
  note: SVGTextElement;
}

export const size = (tree: Given): number => tree.children.reduce((sum, child) => sum + size(child), 1);

const written = (tree: Given): string => tree.value.replaceAll("-", "−");

function outline({ turn }: Given, half: number, seats: boolean): SVGElement {
  if (turn === "chance") return s("ellipse", { rx: half, ry: 17, class: "chance" });
  if (turn === null || seats)
    return s("rect", { x: -half, y: -13, width: 2 * half, height: 26, rx: 4, class: turn ? "seated" : "leaf" });
  const [tip, base] = turn === 1 ? [-25, 13] : [25, -13];
  return s("path", { d: `M0 ${tip}L${half + 8} ${base}H${-half - 8}z`, class: turn === 1 ? "max" : "min" });
}

export class WholePicture {
  readonly element = s("svg", { class: "tree whole", role: "group", "aria-label": "The tree" });
  private readonly drawn: Drawn[] = [];
  private readonly edges = s("g");
  /** The searched nodes of each iteration, by their names. */
  private readonly searched = new Map<Node, Map<string, Node>>();

  /** `choose` gets the moves that lead to a node, and the node of the last search there, if it has one. */
  constructor(
    tree: Given,
    private readonly walk: Walk,
    private readonly choose: (moves: string[], node?: Node) => void,
  ) {
    const below = (node: Node): Node[] => [node, ...node.children.flatMap(below)];
    for (const root of walk.roots)
      this.searched.set(root, new Map(below(root).map((node) => [path(node).join(" "), node])));
    this.element.append(this.edges);
    this.element.setAttribute("width", String(this.place(tree, [], 14, 40)[1] + 14));
    this.element.setAttribute("height", String(Math.max(...this.drawn.map(({ y }) => y)) + 44));
  }

  /** Lays `tree` out from `left`, and gives it with its right end. */
  private place(tree: Given, moves: string[], left: number, y: number): [Drawn, number] {
    const [name, seats] = [moves.join(" "), this.walk.vectors || this.walk.crowded];
    const nodes = [...this.searched.values()].flatMap((nodes) => nodes.get(name) ?? []);
    const texts = [written(tree), ...nodes.map(valueText)];
    const half = Math.max(tree.turn ? 19 : 15, ...texts.map((text) => (LETTER * text.length) / 2 + 5));
    const label = [/^\d+$/.test(tree.move ?? "") && moves.length > 1 ? "" : tree.move, tree.probability];
    const caption = label.filter(Boolean).join(" ");
    const own = Math.max(tree.turn ? 2 * half + 38 : 2 * half + 6, NARROWEST, 7 * caption.length);
    const children: Drawn[] = [];
    let right = left + (tree.children.length === 1 ? (own - NARROWEST) / 2 : 0);
    for (const child of tree.children) {
      const [drawn, end] = this.place(child, [...moves, child.move ?? ""], right, y + LEVEL);
      children.push(drawn);
      right = end;
    }
    const x = Math.max(left + own / 2, ((children[0]?.x ?? 0) + (children.at(-1)?.x ?? 0)) / 2);
    const [value, note] = [
      s("text", { y: 5, class: "worth" }),
      s("text", { y: tree.turn === 2 && !seats ? 38 : 29, class: "window" }),
    ];
    const choose = (): void => this.choose(moves, nodes.at(-1));
    const attributes = {
      transform: `translate(${x},${y})`,
      role: "button",
      tabindex: 0,
      "aria-label": name ? `Node ${name}` : "The root",
      onclick: choose,
      onkeydown: ({ key }: KeyboardEvent) => key === "Enter" && choose(),
    };
    const seat =
      seats && typeof tree.turn === "number" && s("text", { x: -half - 11, y: 4, class: "name" }, `P${tree.turn}`);
    const head = caption && s("text", { y: tree.turn === 1 && !seats ? -30 : -21, class: "name" }, caption);
    const halo = s("circle", { r: Math.max(29, half + 6), class: "halo" });
    const group = s("g", attributes, halo, outline(tree, half, seats), value, note, seat, head);
    const drawn: Drawn = { tree, name, x, y, group, value, note };
    for (const child of children) {
      const [top, bottom] = [
        y + 42,
        child.y - (child.group.querySelector("text.name") ? 34 : child.tree.turn === 1 ? 25 : 15),
      ];
      const [middle, level] = [(x + child.x) / 2, (top + bottom) / 2];
      const cross = s("path", { d: `M${middle - 6} ${level - 6}l12 12m0 -12l-12 12`, class: "cross" });
      child.edge = this.edges.appendChild(s("g", {}, s("path", { d: `M${x} ${top}L${child.x} ${bottom}` }), cross));
      child.above = drawn;
    }
    this.element.append(group);
    this.drawn.push(drawn);
    return [drawn, Math.max(right + (children.length ? 8 : 0), x + own / 2)];
  }

  /** Shows what is known after `step`. With `asking`, windows stay as they were on entry, for the reader to update. */
  show(step: number, current: Node, finished: boolean, asking = false): void {
    let root = current;
    while (root.above) root = root.above;
    const nodes = this.searched.get(root) ?? new Map<string, Node>();
    for (const drawn of this.drawn) {
      const { tree, group, edge, value, note } = drawn;
      const node = nodes.get(drawn.name);
      let nearest = drawn;
      while (nearest.above && !nodes.has(nearest.name)) nearest = nearest.above;
      const { left } = nodes.get(nearest.name) ?? root;
      const state = !node
        ? step >= left && `skipped ${drawn.above === nearest && nodes.get(nearest.name)?.pruned.length ? "first" : ""}`
        : step >= node.entered && (step < node.left || node === current ? "open" : "done");
      const classes = `${state || "waiting"} ${finished && node?.pv ? "pv" : ""}`;
      group.setAttribute("class", `node ${classes} ${node === current ? "current" : ""}`);
      edge?.setAttribute("class", classes);
      fill(value, node && step >= node.left ? valueText(node) : tree.turn === null && written(tree));
      const isOpen =
        node && step >= node.entered && this.walk.prunes && node.children.length > 0 && node.kind !== "chance";
      fill(
        note,
        isOpen ? windowText(node, asking ? -1 : step) : tree.turn !== null && tree.value && `~${written(tree)}`,
      );
      if (node === current) reveal(this.element, drawn);
    }
  }

  /** Shows the finished search with the node after `moves` picked out. */
  select(moves: string[]): void {
    const last = this.walk.steps.length - 1;
    if (last >= 0) this.show(last, this.walk.steps[last] as Node, true);
    for (const drawn of this.drawn) {
      if (last < 0) fill(drawn.value, drawn.tree.turn === null && written(drawn.tree));
      drawn.group.classList.add("node");
      if (drawn.group.classList.toggle("current", drawn.name === moves.join(" "))) reveal(this.element, drawn);
    }
  }
}
