// The board editor. Its address holds the draft.

import { lineOf, link, settle } from "../address";
import { allGames, ask, describe, type Game, type Line, type Position } from "../api";
import { Board } from "../board";
import { button, card, fill, h, labelled, row, select } from "../dom";
import { gameTitle, optionsOf, titled } from "../words";
import { Work } from "../work";
import { studyOf } from "./shelf";

/** A piece in words, or the number of stones in a heap. */
type Piece = string | number;
type Pieces = Record<string, Piece>;

interface Draft {
  svg: string;
  palette: { piece: Piece; svg: string }[];
  pieces: Pieces;
  turn: number;
  position: string;
  problem: string | null;
}

/** What a click makes of the piece on a spot. */
type Tool = (piece: Piece | undefined) => Piece | undefined;

class Setup {
  private readonly board = new Board();
  private readonly palette = h("div", { class: "palette", role: "group", "aria-label": "Pieces" });
  private readonly turn: HTMLSelectElement;
  private readonly text: HTMLTextAreaElement = h("textarea", {
    rows: 3,
    spellcheck: "false",
    oninput: () => this.read(this.text.value, true),
  });
  private readonly problem = h("p", { class: "problem", role: "status" });
  private readonly done = button("Analyse", () => this.finish(), { class: "primary" });
  private readonly undo = button("Undo", () => this.takeBack(), { disabled: true });
  private readonly earlier: Pieces[] = [];
  private readonly work: Work;
  private tool: Tool = (piece) => piece;
  private pieces: Pieces;

  constructor(
    root: HTMLElement,
    private readonly game: Game,
    private line: Line,
    private draft: Draft,
    signal: AbortSignal,
  ) {
    [this.work, this.pieces] = [new Work(signal), draft.pieces];
    const seats = game.pieces.map((_, index): [string, string] => [String(index + 1), `Player ${index + 1}`]);
    this.turn = select("To move", seats, String(draft.turn), () => this.update());
    const heaps = draft.palette.some(({ piece }) => typeof piece === "number");
    const help = heaps
      ? "Choose what a click does, and click the pits."
      : "Choose a piece, and click the board. A click on the same piece takes it away.";
    const editing = [
      h("p", { class: "note" }, help),
      fill(this.palette, ...(heaps ? this.heapTools() : this.pieceTools())),
      row(labelled("To move", this.turn)),
      row(
        this.undo,
        button("Clear", () => this.change(this.cleared())),
        button("Start position", () => this.read(null, false)),
      ),
    ];
    const side = card(
      h("h1", {}, `Set up ${gameTitle(game)}`, h("small", {}, optionsOf(game.game))),
      ...(draft.palette.length ? editing : []),
      labelled("Position", this.text, true),
      this.problem,
      row(this.done, h("a", { class: "button", href: "#analyse" }, "Cancel")),
    );
    fill(root, h("div", { class: "split" }, this.board.element, h("aside", {}, side)));
    this.palette.querySelector("button")?.click();
    this.show(draft, false);
  }

  private toolButton(name: string, face: string | Node, tool: Tool): HTMLElement {
    const onclick = (): void => {
      this.tool = tool;
      for (const other of this.palette.querySelectorAll("button"))
        other.setAttribute("aria-pressed", String(other === element));
    };
    const element = h("button", { type: "button", "aria-label": name, title: name, onclick }, face);
    return element;
  }

  private pieceTools(): HTMLElement[] {
    const tools = this.draft.palette.map(({ piece, svg }) => {
      const face = h("span", { class: "piece" });
      // The picture is the workbench's own markup.
      face.innerHTML = svg;
      return this.toolButton(titled(String(piece)), face, (old) => (old === piece ? undefined : piece));
    });
    return [...tools, this.toolButton("Erase", "Erase", () => undefined)];
  }

  private heapTools(): HTMLElement[] {
    const set = this.toolButton("Set to", "Set to", () =>
      Math.max(0, Math.min(999, Math.floor(Number(count.value)) || 0)),
    );
    const count = h("input", {
      type: "number",
      min: 0,
      max: 999,
      value: 0,
      "aria-label": "Stones",
      oninput: () => set.click(),
    });
    return [
      this.toolButton("Add one", "Add one", (old) => Number(old ?? 0) + 1),
      this.toolButton("Take one", "Take one", (old) => Math.max(0, Number(old ?? 0) - 1)),
      set,
      count,
    ];
  }

  /** No pieces, but for heaps, which stay and are empty. */
  private cleared(): Pieces {
    return Object.fromEntries(
      Object.entries(this.pieces).flatMap(([spot, piece]) => (typeof piece === "number" ? [[spot, 0]] : [])),
    );
  }

  private apply(spot: string): void {
    const { [spot]: old, ...rest } = this.pieces;
    const piece = this.tool(old);
    this.change(piece === undefined ? rest : { ...rest, [spot]: piece });
  }

  private change(pieces: Pieces): void {
    this.earlier.push(this.pieces);
    this.pieces = pieces;
    this.update();
  }

  private takeBack(): void {
    this.pieces = this.earlier.pop() ?? this.pieces;
    this.update();
  }

  private update(): void {
    const changes = { pieces: this.pieces, turn: Number(this.turn.value) };
    settle("setup", link("setup", this.line, { draft: JSON.stringify(changes) }));
    this.done.disabled = true;
    this.work.start(async (signal) => this.show(await ask<Draft>("edit", { ...this.line, ...changes }, signal), false));
  }

  /** Takes the draft from the text of a position, or from the start. */
  private read(position: string | null, typed: boolean): void {
    const line = { game: this.line.game, position, moves: [] };
    this.done.disabled = true;
    this.work.start(async (signal) => {
      const draft = await ask<Draft>("edit", line, signal).catch((error: Error) => {
        signal.throwIfAborted();
        fill(this.problem, error.message);
      });
      if (!draft) return;
      this.earlier.push(this.pieces);
      [this.line, this.pieces] = [line, draft.pieces];
      settle("setup", link("setup", line));
      this.show(draft, typed);
    });
  }

  private show(draft: Draft, typed: boolean): void {
    this.draft = draft;
    const shown = { game: this.game.game, svg: draft.svg, gestures: [] };
    this.board.show(shown);
    if (draft.palette.length) this.board.point((spot) => this.apply(spot));
    this.turn.value = String(draft.turn);
    if (!typed) this.text.value = draft.position;
    fill(this.problem, draft.problem && `Not yet a position: ${draft.problem}.`);
    [this.done.disabled, this.undo.disabled] = [Boolean(draft.problem), !this.earlier.length];
  }

  private finish(): void {
    this.work.start(async (signal) => {
      const kept = await studyOf({ game: this.game.game, position: this.draft.position, moves: [] }, [{}], {}, signal);
      kept.save();
      location.hash = kept.address();
    });
  }
}

export async function setup(root: HTMLElement, query: URLSearchParams, signal: AbortSignal): Promise<void> {
  const line = lineOf(query, (await allGames())[0]?.name ?? "");
  const [game, { roll }] = await Promise.all([describe(line.game), ask<Position>("position", line, signal)]);
  // A die that is about to be rolled has no face to edit.
  if (roll && !game.given) line.moves.push(roll);
  const draft = await ask<Draft>("edit", { ...(JSON.parse(query.get("draft") ?? "{}") as object), ...line }, signal);
  new Setup(root, game, line, draft, signal);
}
