// The picture of a search at one of its steps. It is laid out once, and each step only changes what shows.

import { fill, s } from "./dom";
import { type Node, valueText, type Walk, windowText } from "./walk";

const [LEVEL, LETTER, NARROWEST] = [96, 7, 30];
const SHAPES = {
  max: "M0-10 11 8H-11z",
  min: "M0 10 11-8H-11z",
  chance: "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
  leaf: "M-7-7H7V7H-7z",
  end: "M-7-7H7V7H-7z",
};

interface Drawn {
  node: Node;
  x: number;
  y: number;
  group: SVGGElement;
  edge?: SVGElement;
  value: SVGTextElement;
  window: SVGTextElement;
  stubs: SVGGElement;
}

const width = (...texts: string[]): number => Math.max(NARROWEST, ...texts.map((text) => LETTER * text.length + 10));

export class TreePicture {
  readonly element = s("svg", { class: "tree", role: "img", "aria-label": "The search tree" });
  private readonly drawn = new Map<Node, Drawn>();
  private readonly edges = s("g");

  constructor(
    private readonly walk: Walk,
    private readonly choose: (node: Node) => void,
  ) {
    this.element.append(this.edges);
    const right = walk.roots.reduce((left, root) => this.place(root, left, 30) + 20, 10);
    const bottom = Math.max(
      0,
      ...[...this.drawn.values()].map(({ y, stubs }) => y + (stubs.firstChild ? LEVEL + 10 : 50)),
    );
    this.element.setAttribute("width", String(right));
    this.element.setAttribute("height", String(bottom));
  }

  private hasWindow(node: Node): boolean {
    return this.walk.prunes && node.kind !== "leaf" && node.kind !== "end";
  }

  /** Lays `node` out from `left`, and gives its right end. */
  private place(node: Node, left: number, y: number): number {
    const name = node.move ?? `depth ${node.depth}`;
    const windows = this.hasWindow(node)
      ? [node, ...node.children].map((child) => windowText(node, child === node ? -1 : child.left))
      : [];
    const own = width(name, valueText(node), ...windows);
    const cut = node.pruned.join(" ").length > 11 ? `${node.pruned.length} cut` : node.pruned.join(" ");
    const texts = [
      ["folded", node.folded ? `+${node.folded}` : ""],
      ["cut", cut],
    ].filter(([, text]) => text) as [string, string][];
    const start = left + (node.children.length + texts.length === 1 ? Math.max(0, own - NARROWEST) / 2 : 0);
    let right = node.children.reduce((next, child) => this.place(child, next, y + LEVEL), start);
    const ends = texts.map(([, text]) => (right += width(text)) - width(text) / 2);
    const below = node.children.flatMap((child) => this.drawn.get(child) ?? []);
    const all = [...below.map(({ x }) => x), ...ends];
    const x = Math.max(left + own / 2, ((all[0] ?? 0) + (all.at(-1) ?? 0)) / 2);
    const edge = (end: number): string => `M${x} ${y + (this.walk.prunes ? 42 : 29)}L${end} ${y + LEVEL - 32}v5`;
    for (const child of below) child.edge = this.edges.appendChild(s("path", { d: edge(child.x) }));
    const stubs = s(
      "g",
      {},
      ...texts.map(([kind, text], index) =>
        s(
          "g",
          { class: kind },
          s("path", { d: edge(ends[index] ?? 0) }),
          s("text", { x: ends[index], y: y + LEVEL - 14 }, text),
        ),
      ),
    );
    const [value, window] = [s("text", { y: 24, class: "worth" }), s("text", { y: 37, class: "window" })];
    const parts = [
      s("circle", { r: 17, class: "halo" }),
      s("text", { y: -15, class: "name" }, name),
      // In max-n nobody minimises, so a node has its player's colour and number.
      ...(this.walk.vectors && node.seat
        ? [s("circle", { r: 10, class: `seated seat-${node.seat}` }), s("text", { y: 4, class: "number" }, node.seat)]
        : [s("path", { d: SHAPES[node.kind], class: node.kind })]),
    ];
    const group = s(
      "g",
      { transform: `translate(${x},${y})`, onclick: () => this.choose(node) },
      ...parts,
      value,
      window,
    );
    this.edges.append(stubs);
    this.element.append(group);
    this.drawn.set(node, { node, x, y, group, value, window, stubs });
    return Math.max(right, x + own / 2);
  }

  /** Shows what is known after `step`, and scrolls to its node. */
  show(step: number, current: Node, finished: boolean): void {
    for (const { node, group, edge, value, window, stubs } of this.drawn.values()) {
      const state = step < node.entered ? "ahead" : step < node.left || node === current ? "open" : "done";
      const classes = `${state} ${finished && node.pv ? "pv" : ""}`;
      group.setAttribute("class", `node ${classes} ${node === current ? "current" : ""}`);
      edge?.setAttribute("class", classes);
      stubs.setAttribute("class", step < node.left ? "stubs pending" : "stubs");
      fill(value, step >= node.left && valueText(node));
      fill(window, step >= node.entered && this.hasWindow(node) && windowText(node, step));
    }
    const place = this.drawn.get(current);
    if (place) reveal(this.element, place);
  }
}

/** Scrolls the box around `picture` until a place in it is in sight. */
export function reveal(picture: Element, { x, y }: { x: number; y: number }): void {
  const box = picture.parentElement;
  if (box && Math.abs(x - box.scrollLeft - box.clientWidth / 2) > box.clientWidth / 2 - 60)
    box.scrollLeft = x - box.clientWidth / 2;
  if (box && Math.abs(y - box.scrollTop - box.clientHeight / 2) > box.clientHeight / 2 - 45)
    box.scrollTop = y - box.clientHeight / 2;
}
