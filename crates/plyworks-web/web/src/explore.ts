// The view that steps through a textbook search.

import { lineOf, link, settle } from "./address";
import { allGames, ask, describe, type Game, type Line, type Position, type Tree } from "./api";
import { Board } from "./board";
import { button, card, fill, h, row, stepper } from "./dom";
import { type Field, parseSpec, specField } from "./forms";
import { chooseGame } from "./new-game";
import { sliders } from "./sliders";
import { TreePicture } from "./tree";
import { narrate, type Node, path, walk, type Walk } from "./walk";
import { count, ending, titled, verdict } from "./words";
import { pause, Work } from "./work";

const SHOWN_NODES = 600;
/** Sliders send their weights only once they have rested this long. */
const REST_MS = 60;
const RUN_MS = 450;

class Explore {
  private readonly board = new Board();
  private readonly figures = h("div", { class: "figures", role: "status" });
  private readonly canvas = h("div", { class: "canvas", tabindex: 0, "aria-label": "The search tree" });
  private readonly story = h("p", { class: "story", "aria-live": "polite" });
  private readonly where = h("span", { class: "note grow" });
  private readonly scrubber: HTMLInputElement = h("input", {
    type: "range",
    class: "grow",
    "aria-label": "Step",
    oninput: () => this.jump(+this.scrubber.value),
  });
  private readonly runner = button("Run", () =>
    this.runner.textContent === "Run" ? this.run() : this.jump(this.step),
  );
  private readonly descend = h("a", { class: "button" }, "Search from here");
  private readonly agent: Field;
  private readonly heuristic: Field;
  private readonly work: Record<"search" | "board" | "run", Work>;
  private shown?: { tree: Tree; walk: Walk; picture: TreePicture; prunes: boolean };
  private step = 0;

  constructor(
    root: HTMLElement,
    private readonly game: Game,
    private readonly line: Line,
    spec: string,
    signal: AbortSignal,
  ) {
    this.work = { search: new Work(signal), board: new Work(signal), run: new Work(signal) };
    const textbook = game.agents.filter(({ options }) => options.some(({ name }) => name === "eval"));
    const kinds = textbook.map((kind) => ({
      ...kind,
      options: kind.options.filter(({ name }) => name !== "eval" && name !== "time"),
    }));
    this.agent = specField("Search", kinds, spec);
    this.heuristic = sliders(game, parseSpec(spec)[1].get("eval"));
    const change = button("Change game", () =>
      this.work.run.start(() =>
        chooseGame(game.game, (game) => (location.hash = link("explore", { game, moves: [] }))),
      ),
    );
    const back =
      line.moves.length > 0 &&
      h("a", { class: "button", href: link("explore", { ...line, moves: line.moves.slice(0, -1) }) }, "One move back");
    const controls = card(row(h("h1", {}, titled(game.name)), change), this.agent.element, this.heuristic.element);
    for (const event of ["input", "change"]) controls.addEventListener(event, () => this.search());
    const steps = row(...stepper((steps) => this.jump(this.step + steps), signal), this.runner, this.scrubber);
    const node = card(this.board.element, row(this.where, this.descend, back));
    fill(root, h("div", { class: "explore" }, card(this.figures, this.canvas, steps, this.story), node, controls));
    this.search();
  }

  private get spec(): string {
    const agent = this.agent.value();
    return `${agent}${agent.includes(":") ? "," : ":"}eval=${this.heuristic.value()}`;
  }

  private search(): void {
    this.work.search.start(async (signal) => {
      await pause(REST_MS, signal);
      const agent = this.spec;
      settle("explore", link("explore", this.line, { agent }));
      const position = await ask<Position>("position", this.line, signal);
      if (typeof position.turn !== "number") {
        this.board.show(
          position,
          (move) => (location.hash = link("explore", { ...this.line, moves: [...this.line.moves, move] })),
        );
        this.descend.hidden = true;
        return fill(
          this.story,
          position.roll ? "Choose the roll under the board." : `${ending(position)}. There is nothing to search.`,
        );
      }
      this.canvas.classList.add("stale");
      const tree = await ask<Tree>(
        "search",
        { ...this.line, task: "tree", agent, seed: 1, max_nodes: SHOWN_NODES },
        signal,
      );
      const [steps, prunes] = [walk(tree.tree), tree.tree.some(({ alpha, beta }) => alpha !== null || beta !== null)];
      const picture = new TreePicture(steps, prunes, (node) =>
        this.jump(this.step === node.left ? node.entered : node.left),
      );
      this.showFigures(tree, this.shown?.tree);
      this.shown = { tree, walk: steps, picture, prunes };
      fill(this.canvas, picture.element).classList.remove("stale");
      this.scrubber.max = String(steps.steps.length - 1);
      return this.jump(Infinity);
    });
  }

  private showFigures(tree: Tree, before?: Tree): void {
    const figure = (name: string, text: (tree: Tree) => string): HTMLElement =>
      h(
        "div",
        { "data-figure": name },
        h("span", { class: "note" }, name),
        h("strong", {}, text(tree)),
        before && text(before) !== text(tree) && h("small", {}, `was ${text(before)}`),
      );
    fill(
      this.figures,
      figure("nodes", ({ nodes }) => count(nodes)),
      figure("cut-offs", ({ cutoffs }) => count(cutoffs)),
      figure("choice", ({ move }) => move),
      figure("value", (tree) => verdict(tree, this.game.margins)),
      tree.shown < tree.nodes &&
        h(
          "span",
          { class: "note" },
          `${tree.stopped ? "Stopped at the time limit. " : ""}${count(tree.shown)} are drawn; +n stands for the rest.`,
        ),
    );
  }

  private jump(step: number): void {
    this.work.run.stop();
    fill(this.runner, "Run");
    this.go(step);
  }

  private go(step: number): void {
    if (!this.shown) return;
    const { walk, picture, prunes } = this.shown;
    this.step = Math.max(0, Math.min(step, walk.steps.length - 1));
    const node = walk.steps[this.step] as Node;
    const line = { ...this.line, moves: [...this.line.moves, ...path(node)] };
    picture.show(this.step, node, this.step === walk.steps.length - 1);
    this.scrubber.value = String(this.step);
    fill(this.story, h("b", {}, `Step ${this.step + 1} of ${walk.steps.length}. `), narrate(node, this.step, prunes));
    fill(this.where, node.above ? `After ${path(node).join(" ")}` : "The root");
    Object.assign(this.descend, { hidden: !node.above, href: link("explore", line, { agent: this.spec }) });
    this.work.board.start(async (signal) => this.board.show(await ask<Position>("position", line, signal)));
  }

  private run(): void {
    const last = Number(this.scrubber.max);
    fill(this.runner, "Pause");
    this.work.run.start(async (signal) => {
      for (this.go(this.step === last ? 0 : this.step + 1); this.step < last; this.go(this.step + 1))
        await pause(RUN_MS, signal);
      fill(this.runner, "Run");
    });
  }
}

export async function explore(root: HTMLElement, query: URLSearchParams, signal: AbortSignal): Promise<void> {
  const line = lineOf(query, (await allGames())[0]?.name ?? "");
  const game = await describe(line.game);
  signal.throwIfAborted();
  new Explore(root, game, line, query.get("agent") ?? "alphabeta:depth=2", signal);
}
