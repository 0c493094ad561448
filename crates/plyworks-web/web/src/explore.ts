// The view that steps through a textbook search. A hand-made tree can also be edited there, and practised on.

import { lineOf, link, settle } from "./address";
import { allGames, ask, describe, type Game, type Given, type Line, type Position, type Tree } from "./api";
import { Board } from "./board";
import { button, card, fill, h, row, select, stepper } from "./dom";
import { Editor } from "./editor";
import { type Field, parseSpec, specField } from "./forms";
import { chooseGame } from "./new-game";
import { Practice } from "./practice";
import { sliders } from "./sliders";
import { command, tally } from "./tally";
import { TreePicture } from "./tree";
import { narrate, type Node, path, walk, type Walk } from "./walk";
import { size, WholePicture } from "./whole";
import { ending, titled } from "./words";
import { clearTrouble, pause, Work } from "./work";

const SHOWN_NODES = 600;
/** Sliders send their weights only once they have rested this long. */
const REST_MS = 60;
const RUN_MS = 450;
const MODES = { step: "Step through", practise: "Practise", edit: "Edit" };
const RECIPES = {
  Easy: { shape: "3,2..3", no_ties: true },
  Medium: { shape: "2..3,2,2", cutoffs: "2..4", no_ties: true },
  Hard: { shape: "2,2,2,2", cutoffs: "3..5", deep: true, values: "0..9" },
};

type Mode = keyof typeof MODES;

class Explore {
  private readonly board = new Board();
  private readonly figures = h("div", { class: "figures", role: "status" });
  private readonly canvas = h("div", { class: "canvas", tabindex: 0, "aria-label": "The search tree" });
  private readonly story = h("p", { class: "story", "aria-live": "polite" });
  private readonly quiz = h("div");
  private readonly where = h("span", { class: "note grow" });
  private readonly command = h("code", { class: "command" });
  private readonly scrubber: HTMLInputElement = h("input", {
    type: "range",
    class: "grow",
    "aria-label": "Step",
    oninput: () => this.jump(+this.scrubber.value),
  });
  private readonly runner = button("Run", () =>
    this.runner.textContent === "Run" ? this.whenReady(() => this.run()) : this.jump(this.step),
  );
  private readonly descend = h("a", { class: "button" }, "Search from here");
  private readonly back = h("a", { class: "button" }, "One move back");
  private readonly page = h("div", { class: "explore" });
  private readonly agent: Field;
  private readonly heuristic: Field;
  private readonly editor: Editor;
  private readonly work: Record<"search" | "board" | "run", Work>;
  private shown?: { tree?: Tree; walk: Walk; picture: TreePicture | WholePicture };
  private step = 0;
  /** The address of the search that is shown or under way. */
  private asked = "";
  /** While a search is under way, what the user has asked to be done with it. */
  private waiting?: (() => void)[];

  constructor(
    root: HTMLElement,
    private readonly game: Game,
    private line: Line,
    private mode: Mode,
    { spec, trees, signal }: { spec: string; trees?: string; signal: AbortSignal },
  ) {
    this.work = { search: new Work(signal), board: new Work(signal), run: new Work(signal) };
    const textbook = game.agents.filter(({ options }) => options.some(({ name }) => name === "eval"));
    const unwanted = game.given ? ["eval", "time", "shortest"] : ["eval", "time"];
    const kinds = textbook.map((kind) => ({
      ...kind,
      options: kind.options.filter(({ name }) => !unwanted.includes(name)),
    }));
    this.agent = specField("Search", kinds, spec);
    this.heuristic = sliders(game, parseSpec(spec)[1].get("eval"));
    const mark = (moves: string[]): unknown =>
      this.shown?.picture instanceof WholePicture && this.shown.picture.select(moves);
    this.editor = new Editor(game.players, (text) => this.plant(text), mark);
    const change = button("Change game", () =>
      this.work.run.start(() =>
        chooseGame(game.game, (game) => (location.hash = link("explore", { game, moves: [] }))),
      ),
    );
    const own = (label: string, mode: Mode): HTMLElement =>
      h("a", { class: "button", href: link("explore", { game: trees ?? "", moves: [] }, { mode }) }, label);
    const controls = card(
      row(h("h1", {}, game.given ? "Your own tree" : titled(game.name)), change),
      h("div", { "data-modes": "step edit" }, this.agent.element),
      !game.given && this.heuristic.element,
      h("p", { class: "note", "data-modes": "step edit" }, "The same search at a terminal: ", this.command),
      !game.given && trees && row(own("Draw your own tree", "edit"), own("Practise alpha-beta", "practise")),
    );
    for (const event of ["input", "change"]) controls.addEventListener(event, () => this.search());
    const go = (steps: number): unknown => this.mode === "step" && this.whenReady(() => this.jump(this.step + steps));
    const steps = row(...stepper(go, signal), this.runner, this.scrubber);
    const node = game.given ? this.workshop() : card(this.board.element, row(this.where, this.descend, this.back));
    for (const element of [steps, this.story]) element.dataset.modes = "step";
    [this.figures.dataset.modes, this.quiz.dataset.modes] = ["step edit", "practise"];
    fill(root, fill(this.page, card(this.figures, this.canvas, steps, this.story, this.quiz), node, controls));
    this.search();
  }

  /** The card of a hand-made tree. */
  private workshop(): HTMLElement {
    const tab = ([mode, label]: [string, string]): HTMLElement =>
      button(label, () => ((this.mode = mode as Mode), this.search()), { "data-mode": mode });
    const level = select(
      "Difficulty",
      Object.keys(RECIPES).map((name) => [name, name]),
      "Medium",
    );
    const draw = async (signal: AbortSignal): Promise<void> => {
      const task = { game: this.game.game, task: "questions", recipe: RECIPES[level.value as keyof typeof RECIPES] };
      const { questions } = await ask<{ questions: { position: string }[] }>("search", task, signal);
      await this.plant(questions[0]?.position ?? "");
    };
    const hints = {
      step: "A triangle that points up is MAX, and one that points down is MIN. Under each is its window [α, β].",
      practise: "Search from left to right. Under each node is the window [α, β] that it was given.",
      edit: "Click a node to change it. The address holds the tree, so it is the link to share.",
    };
    this.editor.element.dataset.modes = "edit";
    return card(
      row(...Object.entries(MODES).map(tab)),
      ...Object.entries(hints).map(([mode, text]) => h("p", { class: "note", "data-modes": mode }, text)),
      this.editor.element,
      this.game.players === 2 &&
        row(
          level,
          button("New tree", () => this.work.board.start(draw)),
        ),
    );
  }

  /** Makes `text` the tree, or rejects with what is wrong with it. */
  private async plant(text: string): Promise<void> {
    const { position } = await ask<Position>("position", { game: this.game.game, position: text });
    [this.line, this.asked] = [{ game: this.game.game, position, moves: [] }, ""];
    this.search();
  }

  private get spec(): string {
    const agent = this.agent.value();
    if (this.game.given) return agent;
    return `${agent}${agent.includes(":") ? "," : ":"}eval=${this.heuristic.value()}`;
  }

  /** The address of this view, with the search as it is set, after `moves`. */
  private link(moves: string[]): string {
    return link("explore", { ...this.line, moves }, { agent: this.spec, mode: this.mode === "step" ? "" : this.mode });
  }

  private whenReady(action: () => void): void {
    if (this.waiting) this.waiting.push(action);
    else action();
  }

  private search(): void {
    const { line, mode, spec } = this;
    // Leaving a field reports its change once more.
    if (this.asked === (this.asked = this.link(line.moves))) return;
    settle("explore", this.asked);
    clearTrouble();
    for (const part of this.page.querySelectorAll<HTMLElement>("[data-modes]"))
      part.hidden = !part.dataset.modes?.includes(mode);
    for (const tab of this.page.querySelectorAll<HTMLElement>("[data-mode]"))
      tab.className = tab.dataset.mode === mode ? "primary" : "";
    Object.assign(this.back, { hidden: !line.moves.length, href: this.link(line.moves.slice(0, -1)) });
    fill(this.command, command(line, spec));
    this.work.run.stop();
    this.canvas.classList.add("stale");
    const waiting: (() => void)[] = (this.waiting = []);
    this.work.search.start(async (signal) => {
      await pause(this.game.given ? 0 : REST_MS, signal);
      const position = await ask<Position>("position", line, signal);
      // Practice is of the plain search, from left to right.
      const plain = this.game.players > 2 ? "minimax:multi=maxn" : (parseSpec(spec)[0] as string);
      const task = {
        ...line,
        task: "tree",
        agent: mode === "practise" ? plain : spec,
        seed: 1,
        max_nodes: SHOWN_NODES,
      };
      this.draw(position, typeof position.turn === "number" ? await ask<Tree>("search", task, signal) : undefined);
      this.waiting = undefined;
      for (const action of waiting.splice(0)) action();
    });
  }

  private draw(position: Position, tree?: Tree): void {
    const steps = walk(tree?.tree ?? [], this.game.players);
    const whole: Given | undefined =
      position.given && size(position.given) <= SHOWN_NODES && tree?.shown === tree?.nodes ? position.given : undefined;
    const visit = (node?: Node): unknown =>
      node && this.mode === "step" && this.jump(this.step === node.left ? node.entered : node.left);
    const picture = whole
      ? new WholePicture(whole, steps, (moves, node) =>
          this.mode === "edit" ? this.editor.choose(moves) : visit(node),
        )
      : new TreePicture(steps, visit);
    fill(this.figures, ...(tree ? tally(tree, this.shown?.tree, this.game.margins) : []));
    this.shown = { tree, walk: steps, picture };
    fill(this.canvas, (tree || whole) && picture.element).classList.remove("stale");
    this.scrubber.max = String(steps.steps.length - 1);
    fill(this.quiz, "Practice needs a tree that a player moves in first, of at most 600 nodes.");
    if (!tree) {
      this.board.show(position, (move) => (location.hash = this.link([...this.line.moves, move])));
      this.descend.hidden = true;
      const roll = this.game.given ? "A player must move at the root." : "Choose the roll under the board.";
      fill(this.story, position.roll ? roll : `${ending(position)}. There is nothing to search.`);
      if (picture instanceof WholePicture) picture.select([]);
    }
    this.jump(Infinity);
    if (this.mode === "edit" && position.given) this.editor.show(position.given, position.position);
    if (this.mode === "practise" && tree && picture instanceof WholePicture) {
      const last = steps.steps.length - 1;
      fill(this.quiz, new Practice(steps, (step, node) => picture.show(step, node, step === last, true)).element);
    }
  }

  private jump(step: number): void {
    this.work.run.stop();
    fill(this.runner, "Run");
    this.go(step);
  }

  private go(step: number): void {
    if (!this.shown?.tree) return;
    const { walk, picture } = this.shown;
    this.step = Math.max(0, Math.min(step, walk.steps.length - 1));
    const node = walk.steps[this.step] as Node;
    const line = { ...this.line, moves: [...this.line.moves, ...path(node)] };
    picture.show(this.step, node, this.step === walk.steps.length - 1);
    this.scrubber.value = String(this.step);
    fill(
      this.story,
      h("b", {}, `Step ${this.step + 1} of ${walk.steps.length}. `),
      narrate(walk, this.step, this.game.given),
    );
    if (this.game.given) return;
    fill(this.where, node.above ? `After ${path(node).join(" ")}` : "The root");
    Object.assign(this.descend, { hidden: !node.above, href: this.link(line.moves) });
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
  const games = await allGames();
  const line = lineOf(query, games[0]?.name ?? "");
  const game = await describe(line.game);
  signal.throwIfAborted();
  const mode = (Object.keys(MODES) as Mode[]).find((mode) => game.given && mode === query.get("mode")) ?? "step";
  const usual = !game.given ? "alphabeta:depth=2" : game.players > 2 ? "minimax:multi=maxn" : "alphabeta";
  const trees = games.find(({ given }) => given)?.name;
  new Explore(root, game, line, mode, { spec: query.get("agent") ?? usual, trees, signal });
}
