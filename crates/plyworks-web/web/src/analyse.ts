// The analysis board.

import { keep, kept, link, settle } from "./address";
import { allGames, ask, describe, type Game, type Position, stream, UNENDING_MS, type Verdict } from "./api";
import { Board } from "./board";
import { forfeit } from "./credits";
import { button, card, fill, h, onKeys, row, stepper, toggle } from "./dom";
import { chooseGame } from "./new-game";
import { playerRows } from "./players";
import { Engine } from "./study/engine";
import { listStudy } from "./study/list";
import { exportRecord, importRecord, listStudies, nameStudy } from "./study/records";
import { explain, judged, Review } from "./study/review";
import { type Kept, openStudy } from "./study/shelf";
import { type Node, onwards, pathTo, type Study } from "./study/tree";
import { gameTitle, optionsOf } from "./words";
import { pause, Work } from "./work";

/** The time that each move of a forced win stays on the board. */
const DEMONSTRATION_MS = 700;
const AT_RISK = "This browser cannot keep the study, as its storage is full or turned off. Save it with Share.";

/** What an import has to say, for the view that opens next. */
const arriving: string[] = [];

class Analyse {
  private readonly study: Study;
  private readonly board = new Board();
  private readonly engine: Engine;
  private readonly review: Review;
  private readonly work: Record<"board" | "line" | "dialog", Work>;
  private readonly notice = h("p", { class: "notice", role: "status" });
  private readonly people = h("div", { class: "players" });
  private readonly result = h("div");
  private readonly moves = h("div", { class: "moves study", role: "group", "aria-label": "Moves", tabindex: 0 });
  private readonly reason = h("span", { class: "grow" });
  private readonly better = button("Show", () => this.showBetter(), { "aria-label": "Show the better line" });
  private readonly verdict = h("div", { class: "row judgement" }, this.reason, this.better);
  private readonly comment = h("textarea", { rows: 1, "aria-label": "Comment", placeholder: "Comment on this move" });
  private readonly edits = {
    undo: button("Undo", () => this.edit(() => this.study.travel("undo"))),
    redo: button("Redo", () => this.edit(() => this.study.travel("redo"))),
    promote: button("Promote", () => this.edit(() => this.study.promote(false)), {
      title: "Put this variation first at its fork",
    }),
    main: button("Make main", () => this.edit(() => this.study.promote(true)), { title: "Make this the main line" }),
    remove: button("Delete", () => this.edit(() => this.study.remove()), {
      title: "Delete this move and all after it",
    }),
  };
  private readonly links = {
    setup: h("a", { class: "button" }, "Set up"),
    explore: h("a", { class: "button" }, "Explore"),
  };
  private position?: Position;
  private typing = false;
  private notes = arriving.splice(0);

  constructor(
    root: HTMLElement,
    private readonly game: Game,
    private readonly kept: Kept,
    private readonly view: AbortSignal,
  ) {
    this.study = kept.study;
    this.study.onChange = () => kept.save();
    this.work = { board: new Work(view, true), line: new Work(view), dialog: new Work(view) };
    const actions = { play: (moves: string[]) => this.play(moves), demonstrate: this.demonstrate.bind(this) };
    this.engine = new Engine(game, this.board, actions, view);
    const busy = (busy: boolean): void => (this.engine.rest(busy), this.refresh());
    this.review = new Review(game, kept, { go: (node) => this.go(node), redraw: () => this.redraw(), busy }, view);
    this.comment.addEventListener("input", () => {
      this.study.annotate(this.comment.value, this.typing);
      this.typing = true;
      this.redraw();
    });
    this.listen(view);
    const heading = h("h1", {}, gameTitle(game), h("small", {}, optionsOf(game.game)));
    const names = button("Names", () => nameStudy(game, this.study, () => this.refresh()));
    const side = h(
      "aside",
      {},
      this.notice,
      h("div", { class: "row tools files" }, ...this.files(), this.links.setup),
      card(
        row(
          heading,
          button("Change game", () => this.changeGame()),
        ),
        ...this.engine.parts,
      ),
      card(this.moves, this.verdict, this.comment, h("div", { class: "row tools" }, ...Object.values(this.edits))),
      this.review.element,
      card(this.people, this.result, h("div", { class: "row tools" }, names, this.links.explore)),
    );
    const controls = row(...stepper((steps) => this.step(steps), view), this.numbering(), this.engine.threatButton);
    fill(root, h("div", { class: "split" }, h("div", { class: "desk" }, this.board.element, controls), side));
    this.refresh();
  }

  private listen(signal: AbortSignal): void {
    const { undo, redo, remove } = this.edits;
    const keys = { "Ctrl+z": undo, "Ctrl+Shift+z": redo, "Ctrl+y": redo, Delete: remove, x: this.engine.threatButton };
    onKeys(Object.fromEntries(Object.entries(keys).map(([key, button]) => [key, () => button.click()])), signal);
    // Up and down go on scrolling the page where a move has no alternatives.
    const sideways = (event: KeyboardEvent): void => {
      const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      const siblings = this.study.at.parent?.children ?? [];
      if (
        !way ||
        siblings.length < 2 ||
        event.defaultPrevented ||
        (event.target as Element).closest("input, select, textarea, dialog")
      )
        return;
      event.preventDefault();
      this.go(siblings.at((siblings.indexOf(this.study.at) + way) % siblings.length) ?? this.study.at);
    };
    document.addEventListener("keydown", sideways, { signal });
    addEventListener("beforeunload", (event) => this.kept.isAtRisk && event.preventDefault(), { signal });
  }

  /** The switch for numbers on stones. */
  private numbering(): HTMLElement {
    const on = kept<boolean>("numbers") ?? false;
    this.board.number(on);
    const numbers = toggle("Numbers", on, (on) => (keep("numbers", on), this.board.number(on)));
    numbers.hidden = !this.game.stones;
    return numbers;
  }

  private files(): HTMLElement[] {
    const open = (kept: Kept, notes: string[]): void => {
      kept.save();
      kept.study.at = onwards(kept.study.root).at(-1) ?? kept.study.root;
      arriving.push(...notes);
      location.hash = kept.address();
    };
    return [
      button("Import", () => importRecord(this.game, open)),
      button("Share", () => exportRecord(this.game, this.kept)),
      button("Studies", () => listStudies(this.kept.id)),
    ];
  }

  private changeGame(): void {
    const open = (game: string): void => void (location.hash = link("analyse", { game, moves: [] }));
    this.work.dialog.start(() => chooseGame(this.game.game, open));
  }

  private edit(change: () => void): void {
    this.work.line.stop();
    change();
    this.refresh();
  }

  /** Goes to `node` as the user asks, which ends any line that is being played out. */
  private go(node: Node): void {
    this.work.line.stop();
    this.enter(node);
  }

  private enter(node: Node): void {
    const animated = node.parent === this.study.at && this.position ? node.move : undefined;
    this.study.at = node;
    this.refresh(animated);
  }

  private step(steps: number): void {
    const [back, ahead] = [[this.study.root, ...pathTo(this.study.at)], onwards(this.study.at)];
    const line = [...back, ...ahead];
    const node = line[Math.max(0, Math.min(line.length - 1, back.length - 1 + steps))];
    if (node && node !== this.study.at) this.go(node);
  }

  /** Adds `moves` after the node `from`, and goes to the first of them. */
  private play(moves: string[], from = this.study.at): void {
    const turn = from === this.study.at ? this.position?.turn : undefined;
    const add = (seats: (number | null)[]): void => this.enter(this.study.add(from, moves, seats)[0] ?? from);
    this.work.line.stop();
    if (moves.length === 1 && turn) return add([turn === "chance" ? null : turn]);
    const line = this.study.lineTo(from);
    this.work.line.start(async (signal) => {
      const { seats } = await ask<Position>("position", { ...line, moves: [...line.moves, ...moves] }, signal);
      add(seats.slice(line.moves.length));
    });
  }

  private showBetter(): void {
    const { verdict, parent } = this.study.at;
    if (verdict && parent) this.play(verdict.better.pv, parent);
  }

  private demonstrate(first: string, winner: number): void {
    const [from, line] = [this.study.at, this.study.lineTo()];
    this.work.line.start(async (signal) => {
      const done = (): void => ((this.notes = []), this.engine.rest(false), this.redraw());
      signal.addEventListener("abort", done);
      this.notes = ["Working out the win to the end of the game…"];
      this.engine.rest(true);
      this.redraw();
      try {
        const task = { ...line, moves: [...line.moves, first], task: "win", winner, time_ms: UNENDING_MS };
        const { moves, won } = await stream<never, { moves: string[]; won: boolean }>(task, () => undefined, signal);
        if (!won) throw new Error("The engine could not follow this win to the end of the game.");
        const { seats } = await ask<Position>("position", { ...line, moves: [...task.moves, ...moves] }, signal);
        this.notes = [];
        for (const node of this.study.add(from, [first, ...moves], seats.slice(line.moves.length))) {
          this.enter(node);
          await pause(DEMONSTRATION_MS, signal);
        }
      } finally {
        signal.removeEventListener("abort", done);
        if (!signal.aborted) done();
      }
    });
  }

  /** Shows the present position, after the move `animated` if that leads to it. */
  private refresh(animated?: string): void {
    const { study } = this;
    const [line, node, next] = [study.lineTo(), study.at, study.at.children[0]];
    [this.position, this.typing, this.comment.value] = [undefined, false, node.comment];
    this.board.lock();
    this.engine.follow();
    this.redraw();
    this.work.board.start(async (signal) => {
      const [position] = await Promise.all([
        ask<Position>("position", line, signal),
        animated && this.board.animate(animated),
      ]);
      signal.throwIfAborted();
      this.position = position;
      const stated =
        node === study.recordedEnd && position.turn !== null && forfeit(study.credits) ? study.credits : undefined;
      this.board.show(position, (move) => this.play([move]), stated?.foul);
      this.showPeople(position);
      const revise = (verdict: Verdict): void => {
        if (!next) return;
        judged(next, verdict);
        this.kept.save();
        this.redraw();
      };
      const ended =
        stated &&
        (stated.ending === "agreed"
          ? "A draw"
          : stated.ending === "resign"
            ? `Player ${stated.offender} resigned`
            : "Ended by forfeit");
      this.engine.follow({ line, position, ended, verdict: next?.verdict, revise });
    });
  }

  private showPeople(position: Position): void {
    const { seats = [], scores, tags = {}, opening = 0 } = this.study.record;
    const names = this.game.pieces.map((_, index) => seats[index] ?? "");
    const score = (seat: number): HTMLElement | false => Boolean(scores) && h("b", {}, scores?.[seat - 1]);
    fill(this.people, ...playerRows(this.game, position, names, position.turn, score));
    const [about, ended] = [Object.values(tags).join(" · "), forfeit(this.study.record)];
    fill(
      this.result,
      about !== "" && h("p", { class: "note" }, about),
      ended !== "" && h("p", { class: "forfeit" }, ended),
      opening > 0 &&
        h("p", { class: "note" }, `The referee played the opening: ${this.study.played.slice(0, opening).join(" ")}`),
    );
  }

  /** Shows all that follows from the study alone. */
  private redraw(): void {
    if (this.view.aborted) return;
    const { study, edits, kept } = this;
    const { verdict, parent } = study.at;
    settle("analyse", kept.address());
    listStudy(this.moves, study, (node) => this.go(node));
    this.review.show();
    this.verdict.hidden = !verdict?.grade;
    fill(this.reason, verdict?.grade && explain(verdict, this.game.margins));
    fill(this.notice, [...this.notes, ...(kept.isAtRisk ? [AT_RISK] : [])].join(" ") || null);
    this.comment.placeholder = parent ? `Comment on ${study.at.move}` : "Comment on this study";
    [edits.undo.disabled, edits.redo.disabled, edits.remove.disabled] = [
      !study.can("undo"),
      !study.can("redo"),
      !parent,
    ];
    edits.promote.disabled = edits.main.disabled = !study.forks.length;
    this.links.setup.href = link("setup", study.lineTo());
    this.links.explore.href = link("explore", study.lineTo());
  }
}

export async function analyse(root: HTMLElement, query: URLSearchParams, signal: AbortSignal): Promise<void> {
  const kept = await openStudy(query, (await allGames())[0]?.name ?? "", signal);
  const game = await describe(kept.study.start.game);
  signal.throwIfAborted();
  new Analyse(root, game, kept, signal);
}
