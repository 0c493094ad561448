// The view in which a student writes a search or a heuristic in Python, has it checked, and plays it against ours.

import { keep, kept, settle } from "../address";
import { allGames, ask, type Kind } from "../api";
import { button, card, fill, h, row, select } from "../dom";
import { titled } from "../words";
import { Work } from "../work";
import { duel } from "./duel";
import type * as editor from "./editor";
import { FOLDER, type Outcome, run } from "./python";
import { type Exercises, type Lesson, LESSONS, type Task, taskOf } from "./task";
import { type Feedback, verdict } from "./verdict";

const OPPONENTS: [string, string][] = [
  ["greedy", "Greedy"],
  ["random", "Random"],
  ["alphabeta:depth=4", "Alpha-beta, depth 4"],
  ["engine:level=4", "Engine, level 4"],
  ["engine:time=300ms", "Engine, full strength"],
];

/** What the address and the browser's storage say to work on. */
interface Choice {
  lesson: Lesson;
  game: Kind;
  /** A teacher's set, in place of the lesson's own. */
  own?: Exercises;
}

const address = (lesson: string, game: string): string => `#code?${new URLSearchParams({ lesson, game })}`;
const field = (name: string, input: HTMLElement): HTMLElement =>
  h("label", { class: "field" }, h("span", {}, name), input);

class Desk {
  private readonly results = h("section", { class: "card results" });
  private readonly status = h("span", { class: "note", role: "status" });
  private readonly stop = button("Stop", () => this.halt(), { hidden: true });
  private readonly work: Work;
  private code: string;
  /** Whether Python has loaded for the work that is under way. */
  private started = false;

  constructor(
    root: HTMLElement,
    { lesson, game, own }: Choice,
    private readonly task: Task,
    { games, mount, signal }: { games: Kind[]; mount: typeof editor.mount; signal: AbortSignal },
  ) {
    this.work = new Work(signal);
    this.code = kept<string>(`code-${lesson}`) ?? task.blank;
    const host = h("div", { class: "source" });
    const lessons = select(
      "Lesson",
      Object.entries(LESSONS),
      lesson,
      (lesson) => (location.hash = address(lesson, game.name)),
    );
    const names = games.map(({ name, given }): [string, string] => [name, given ? "Small trees" : titled(name)]);
    const choices: [string, string][] = own ? [["", "Your teacher's set"], ...names] : names;
    const chooser = select("Game", choices, own ? "" : game.name, (game) => (location.hash = address(lesson, game)));
    const [opponent, seat] = [
      select("Opponent", OPPONENTS, "greedy"),
      select(
        "Your bot moves",
        [
          ["1", "first"],
          ["2", "second"],
        ],
        "1",
      ),
    ];
    const file: HTMLInputElement = h("input", {
      type: "file",
      accept: ".json",
      onchange: () => this.open(file.files?.[0]),
    });
    const play = (): void => this.play(+seat.value, opponent.value);
    const actions = row(
      lesson !== "heuristic" && button("Check", () => this.check(), { class: "primary" }),
      this.stop,
      button("Download", () => this.download()),
      button("Start again", () => replace(task.blank), { title: "Ctrl+Z in the editor brings your code back" }),
      this.status,
    );
    const aside = h(
      "aside",
      {},
      card(
        h("div", { class: "options" }, field("Lesson", lessons), field("Game", chooser)),
        // The column is too narrow for a name and its meaning on one line.
        h("pre", { class: "help", tabindex: 0 }, task.help.replace(/^ {4}(\S.*?) {2,}/gm, "$1\n  ")),
      ),
      !game.given &&
        card(
          h(
            "div",
            { class: "options" },
            field("Opponent", opponent),
            field("Your bot moves", seat),
            button("Play a game", play),
          ),
        ),
      card(
        h("label", { class: "field wide" }, h("span", {}, "Open the practice set that your teacher gave you"), file),
      ),
    );
    const hint = h(
      "p",
      { class: "note" },
      "Your code stays in this browser. To leave the editor, press Escape and then Tab.",
    );
    fill(root, h("div", { class: "code" }, card(host, actions, hint), aside, this.results));
    const replace = mount(host, this.code, (code) => keep(`code-${lesson}`, (this.code = code)));
  }

  /** Does `work` with the Stop button showing. */
  private busy(work: (signal: AbortSignal) => Promise<unknown>): void {
    this.work.start(async (signal) => {
      [this.stop.hidden, this.started] = [false, false];
      fill(this.status, "Loading Python…");
      await work(signal).finally(() => signal.aborted || this.rest());
      this.results.scrollIntoView({ block: "nearest" });
    });
  }

  private rest(): void {
    this.stop.hidden = true;
    fill(this.status);
  }

  private halt(): void {
    this.work.stop();
    this.rest();
    const text = "You stopped the program. If it never ends, look for a loop or a depth that does not move on.";
    fill(this.results, this.started && h("p", { "data-cause": "timeout" }, text));
  }

  private run(code: string, positions: string[], playing: boolean, signal: AbortSignal): Promise<Outcome> {
    const started = (): unknown => (this.started = Boolean(fill(this.status, "Running…")));
    return run({ support: this.task.support, code, positions, playing }, started, signal);
  }

  private check(): void {
    const { set } = this.task;
    this.busy(async (signal) => {
      const positions = set.exercises.map(({ position }) => position);
      const { output, crash } = await this.run(this.code, positions, false, signal);
      fill(
        this.results,
        ...verdict(await ask<Feedback>("mark", { exercises: set, answers: output, crash }, signal), output),
      );
    });
  }

  private play(seat: number, opponent: string): void {
    const { code, results } = this;
    this.busy((signal) => {
      const choose = (position: string): Promise<Outcome> => {
        if (!this.started) results.scrollIntoView({ block: "nearest" });
        return this.run(code, [position], true, signal);
      };
      return duel(results, { game: this.task.set.game, seat, opponent }, choose, signal);
    });
  }

  private download(): void {
    const href = URL.createObjectURL(new Blob([[this.task.head, this.code, this.task.support].join("\n\n")]));
    h("a", { href, download: "search.py" }).click();
    URL.revokeObjectURL(href);
  }

  private open(file?: File): void {
    if (!file) return;
    this.busy(async (signal) => {
      const exercises: unknown = await file
        .text()
        .then(JSON.parse)
        .catch(() => null);
      // The workbench says what is wrong with a file, and whether there is a starter for it.
      await ask("mark", { exercises: exercises ?? {}, answers: "" }, signal);
      const { exercises: all, ...head } = exercises as Exercises;
      const set = { ...head, exercises: all.map(({ position }, place) => ({ number: place + 1, position })) };
      const lesson = /^\s*minimax/i.test(set.agent) ? "minimax" : "alphabeta";
      await taskOf(lesson, "", set, signal);
      keep("code-set", set);
      location.hash = `#code?${new URLSearchParams({ lesson, set: `${file.name}-${file.lastModified}` })}`;
    });
  }
}

export async function code(root: HTMLElement, query: URLSearchParams, signal: AbortSignal): Promise<void> {
  if (!FOLDER) {
    const text =
      "Python runs only on the static site, when ./site has built it with Node.js at hand. At a terminal, begin with:";
    const command = h(
      "code",
      { class: "command" },
      "plyworks exercise export given alphabeta --out trees.json --starter search.py",
    );
    fill(root, h("div", { class: "column" }, card(h("h1", {}, "Write your own search"), h("p", {}, text), command)));
    return;
  }
  fill(root, h("p", { class: "note" }, "Loading…"));
  const lesson = (Object.keys(LESSONS) as Lesson[]).find((lesson) => lesson === query.get("lesson")) ?? "minimax";
  const own = query.has("set") ? kept<Exercises>("code-set") : undefined;
  const games = (await allGames()).filter(({ starter, given }) => starter && !(given && lesson === "heuristic"));
  const asked = own?.game.split(":")[0] ?? query.get("game");
  const game = games.find(({ name }) => name === asked) ?? games.find(({ given }) => given) ?? (games[0] as Kind);
  const loading = import(new URL(`${FOLDER}editor.js`, location.href).href).catch(() => {
    throw new Error("The editor could not be loaded. Check the connection, and reload the page.");
  });
  const [task, { mount }] = await Promise.all([
    taskOf(lesson, game.name, own, signal),
    loading as Promise<typeof editor>,
  ]);
  signal.throwIfAborted();
  settle("code", own ? `#code?${query}` : address(lesson, game.name));
  new Desk(root, { lesson, game, own }, task, { games, mount, signal });
}
