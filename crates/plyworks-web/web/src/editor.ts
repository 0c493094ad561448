// The form that edits a hand-made tree, one node at a time. The workbench reads each change, so it has the last word.

import type { Given } from "./api";
import { button, fill, h, row, select } from "./dom";

/** The tree in the game's notation, with every mover named. */
function write(tree: Given): string {
  if (tree.turn === null) return tree.value;
  const branch = (child: Given): string => {
    // A number is only a place, and the next reading gives it again.
    const head = [/^\d+$/.test(child.move ?? "") ? "" : child.move, tree.turn === "chance" && child.probability];
    return (head.some(Boolean) ? `${head.filter(Boolean).join(" ")}: ` : "") + write(child);
  };
  const turn = tree.turn === "chance" ? tree.turn : `p${tree.turn}`;
  return `${turn} ${tree.value && `~${tree.value}`} [${tree.children.map(branch).join(", ")}]`;
}

const field = (name: string, input: HTMLElement, wide = false): HTMLElement =>
  h("label", { class: wide ? "field wide" : "field" }, h("span", {}, name), input);

const evenly = (node?: Given): void => node?.children.forEach((child) => (child.probability = null));

function remove(node: Given, above?: Given): void {
  above?.children.splice(above.children.indexOf(node), 1);
  evenly(above);
}

export class Editor {
  private readonly problem = h("p", { class: "problem", role: "alert" });
  private readonly form = h("div", { class: "options" });
  private readonly grower = button("Add a branch", () => this.change((node) => this.grow(node)));
  private readonly feller = button("Make it a leaf", () =>
    this.change((node) => Object.assign(node, { turn: null, value: node.value || this.zero, children: [] })),
  );
  private readonly remover = button("Remove it", () => this.change(remove, this.places.slice(0, -1)));
  private readonly notation: HTMLTextAreaElement = h("textarea", {
    rows: 3,
    class: "wide",
    spellcheck: "false",
    onchange: () => this.submit(this.notation.value, []),
  });
  private readonly undo = button("Undo", () => this.submit(this.past.at(-1) ?? this.text, [], true));
  private readonly copy: HTMLButtonElement = button("Copy link", async () => {
    // Without HTTPS there is no clipboard.
    const copied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    fill(this.copy, copied ? "Copied" : "Copy it from the address bar");
  });
  readonly element = h(
    "div",
    { class: "editor" },
    this.form,
    row(this.grower, this.feller, this.remover),
    this.problem,
    field("The tree as text", this.notation, true),
    row(this.undo, this.copy),
  );
  private readonly past: string[] = [];
  private tree?: Given;
  private text = "";
  /** The places of the branches that lead to the node being edited. */
  private places: number[] = [];

  /** `apply` shows a new tree, or rejects. `mark` picks out the node after some moves. */
  constructor(
    private readonly players: number,
    private readonly apply: (text: string) => Promise<unknown>,
    private readonly mark: (moves: string[]) => void,
  ) {}

  private chain(tree: Given): Given[] {
    return this.places.reduce((chain, place) => chain.concat(chain.at(-1)?.children[place] ?? []), [tree]);
  }

  show(tree: Given, text: string): void {
    [this.tree, this.text, this.notation.value, this.undo.disabled] = [tree, text, text, !this.past.length];
    fill(this.copy, "Copy link");
    this.build(this.chain(tree));
  }

  choose(moves: string[]): void {
    let node = this.tree;
    this.places = moves.map((move) => {
      const place = node?.children.findIndex((child) => child.move === move) ?? 0;
      node = node?.children[place];
      return place;
    });
    if (this.tree) this.build(this.chain(this.tree));
    this.form.querySelector("input")?.select();
  }

  private submit(text: string, places: number[], undoing = false): void {
    const before = { tree: this.tree, text: this.text, places: this.places };
    this.places = places;
    this.apply(text).then(
      () => {
        if (undoing) this.past.pop();
        else this.past.push(before.text);
        this.undo.disabled = !this.past.length;
        fill(this.problem);
      },
      (error: Error) => {
        [this.tree, this.places] = [before.tree, before.places];
        fill(this.problem, error.message.replace(/^bad position '.*?': /, ""));
      },
    );
  }

  /** Makes `change` to a copy of the node and its parent. The tree is kept at once, so that changes can follow fast. */
  private change(change: (node: Given, above?: Given) => void, places = this.places): void {
    if (!this.tree) return;
    const tree = structuredClone(this.tree);
    const chain = this.chain(tree);
    change(chain.at(-1) as Given, chain.at(-2));
    this.submit(write(tree), places);
    this.tree = tree;
  }

  private get zero(): string {
    return this.players > 2 ? `(${Array(this.players).fill(0).join(",")})` : "0";
  }

  /** A leaf becomes a node of the next player, with its value as the first branch. */
  private grow(node: Given): void {
    const leaf = (value: string): Given => ({ turn: null, value, children: [] });
    const mover = this.chain(this.tree ?? node).findLast(({ turn }) => typeof turn === "number")?.turn ?? this.players;
    if (node.turn === null)
      Object.assign(node, { turn: (Number(mover) % this.players) + 1, value: "", children: [leaf(node.value)] });
    node.children.push(leaf(this.zero));
    evenly(node);
  }

  private build(chain: Given[]): void {
    const [node, above] = [chain.at(-1) as Given, chain.at(-2)];
    const focused = this.form.contains(document.activeElement) && (document.activeElement as HTMLInputElement).name;
    const input = (
      name: string,
      value: string,
      set: (node: Given, text: string) => void,
      wide = false,
    ): HTMLElement => {
      const onchange = (): void => this.change((node) => set(node, box.value.trim()));
      const box: HTMLInputElement = h("input", { name, value, onchange });
      return field(name, box, wide);
    };
    const seats = Array.from({ length: this.players }, (_, index) =>
      this.players > 2 ? `Player ${index + 1}` : index ? "MIN" : "MAX",
    );
    const turns: [string, string][] = seats.map((name, index) => [String(index + 1), name]);
    const setTurn = (turn: string): void =>
      this.change((node) => (node.turn = turn === "chance" ? turn : Number(turn)));
    const odds = node.children.map((child) => child.probability).join(" ");
    const setOdds = (node: Given, text: string): void =>
      node.children.forEach((child, place) => (child.probability = text.split(/[\s,]+/)[place] ?? null));
    fill(
      this.form,
      input(node.turn === null ? "Value" : "Estimate", node.value, (node, text) => (node.value = text)),
      above && input("Label", node.move ?? "", (node, text) => (node.move = text)),
      node.turn !== null &&
        field(
          "Who moves",
          select("Who moves", above ? [...turns, ["chance", "Chance"]] : turns, String(node.turn), setTurn),
        ),
      node.turn === "chance" && input("Probabilities", odds, setOdds, true),
    );
    this.feller.disabled = !above || node.turn === null;
    this.remover.disabled = (above?.children.length ?? 0) < 2;
    if (focused) this.form.querySelector<HTMLInputElement>(`[name="${focused}"]`)?.select();
    this.mark(chain.slice(1).map(({ move }) => move ?? ""));
  }
}
