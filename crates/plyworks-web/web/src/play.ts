// The view in which a game is played.

import { keep, kept, link } from "./address";
import { allGames, ask, describe, type Line, type Position, type Report } from "./api";
import { Board } from "./board";
import { Clocks } from "./clocks";
import { button, card, fill, h, row } from "./dom";
import { parseSpec } from "./forms";
import { listMoves } from "./moves";
import { newGame, type Terms, USUAL_OPPONENT } from "./new-game";
import { effort, ending, seatMark, titled, verdict } from "./words";
import { pause, Work } from "./work";

interface Saved extends Terms, Line {
  left: number[];
  /** The seat that has lost on time. */
  flagged?: number;
}

/** Computers move no faster than this, so that a game between them can be followed. */
const PACE_MS = 350;

function fresh(terms: Terms): Saved {
  const left = terms.clock ? terms.agents.map(() => 60_000 * parseFloat(terms.clock)) : [];
  return { game: terms.game, agents: terms.agents, clock: terms.clock, moves: [], left };
}

function playerName(spec: string): string {
  const [name, options] = parseSpec(spec);
  return [titled(name), ...[...options].map(([key, value]) => `${key} ${value}`)].join(", ");
}

class Play {
  private readonly board = new Board();
  private readonly title = h("h1");
  private readonly players = h("div", { class: "players" });
  private readonly status = h("p", { class: "status", role: "status" });
  private readonly note = h("p", { class: "note" });
  private readonly moves = h("div", { class: "moves" });
  private readonly rules = h("p");
  private readonly undo = button("Undo", () => this.takeBack());
  private readonly hint = button("Hint", () => this.aside.start((signal) => this.suggest(signal)));
  private readonly hold = button("Pause", () => this.proceed(!this.paused));
  private readonly links = [h("a", { class: "button" }, "Analyse"), h("a", { class: "button" }, "Explore")] as const;
  private readonly turn: Work;
  private readonly aside: Work;
  private clocks: Clocks;
  private position?: Position;
  private paused = false;

  constructor(
    root: HTMLElement,
    private saved: Saved,
    signal: AbortSignal,
  ) {
    [this.turn, this.aside, this.clocks] = [new Work(signal), new Work(signal), new Clocks([], 0)];
    const setUp = button(
      "New game",
      () => this.aside.start(() => newGame(this.saved, (terms) => this.begin(fresh(terms)))),
      { class: "primary" },
    );
    const side = h(
      "aside",
      {},
      card(
        row(this.title, setUp),
        this.players,
        this.status,
        this.note,
        row(this.undo, this.hint, this.hold, ...this.links),
      ),
      card(this.moves),
      card(h("details", {}, h("summary", {}, "Rules"), this.rules)),
    );
    fill(root, h("div", { class: "split" }, this.board.element, side));
    const timer = setInterval(() => this.tick(), 100);
    signal.addEventListener("abort", () => clearInterval(timer));
    this.begin(saved);
  }

  private begin(saved: Saved): void {
    [this.saved, this.position] = [saved, undefined];
    this.clocks = new Clocks(saved.left, 1000 * Number(saved.clock.split("+")[1] ?? 0));
    fill(this.note);
    this.proceed();
  }

  private get line(): Line {
    return { game: this.saved.game, moves: this.saved.moves };
  }

  private isHuman(seat: unknown): boolean {
    return typeof seat === "number" && this.saved.agents[seat - 1] === "human";
  }

  /** Plays on from the saved moves, after showing the last if it is `animated`, until a person must choose. */
  private proceed(paused = false, animated?: string): void {
    this.paused = paused;
    this.aside.stop();
    this.clocks.run();
    this.turn.start(async (signal) => {
      for (let move = animated; ;) {
        keep("game", this.saved);
        const [position] = await Promise.all([
          ask<Position>("position", this.line, signal),
          move && this.board.animate(move),
        ]);
        await this.show(position, signal);
        animated = undefined;
        if (position.turn === null || this.saved.flagged || this.paused) return;
        if (this.isHuman(position.turn)) return this.clocks.run(position.turn as number);
        move = position.roll ?? (await this.think(position.turn as number, signal));
        this.saved.moves.push(move);
      }
    });
  }

  private async think(seat: number, signal: AbortSignal): Promise<string> {
    const [agent, left, { margins }] = [
      this.saved.agents[seat - 1],
      this.clocks.of(seat),
      await describe(this.saved.game),
    ];
    const task = { ...this.line, agent, clock_ms: left && Math.floor(left), increment_ms: this.clocks.increment };
    const pace = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : PACE_MS;
    this.clocks.run(seat);
    const searched = ask<Report>("search", task, signal).then(
      (report) => (this.clocks.press(), report),
      (error: unknown) => {
        if (!signal.aborted) this.clocks.run();
        throw error;
      },
    );
    const [report] = await Promise.all([searched, pause(pace, signal)]);
    fill(
      this.note,
      `Player ${seat} chose ${report.move}`,
      report.value !== null && `: ${verdict(report, margins)}, ${effort(report)}`,
    );
    return report.move;
  }

  private async show(position: Position, signal: AbortSignal): Promise<void> {
    const [game, games] = await Promise.all([describe(this.saved.game), allGames()]);
    signal.throwIfAborted();
    const { agents, flagged } = this.saved;
    const over = position.turn === null || flagged !== undefined;
    const yours = !over && this.isHuman(position.turn);
    this.position = position;
    const play = (move: string): void => {
      this.clocks.press();
      this.saved.moves.push(move);
      this.proceed(false, move);
    };
    this.board.show(position, yours ? play : undefined);
    fill(this.title, titled(game.name));
    fill(this.rules, games.find(({ name }) => name === game.name)?.rules);
    const player = (agent: string, index: number): HTMLElement =>
      h(
        "div",
        { class: !over && position.turn === index + 1 ? "player active" : "player" },
        seatMark(index + 1, game.pieces),
        h("span", {}, (game.pieces[index] ? `${index + 1}. ` : "") + playerName(agent)),
        h("time", {}, this.clocks.text(index + 1)),
      );
    fill(this.players, ...agents.map(player));
    const doing = this.paused
      ? "Paused"
      : position.roll
        ? "The die is rolled…"
        : `Player ${position.turn} ${yours ? "to move" : "is thinking…"}`;
    fill(
      this.status,
      flagged ? `Player ${flagged} has lost on time` : over ? ending(position) : doing,
    ).classList.toggle("ending", over);
    listMoves(this.moves, { ...position, current: position.moves.length });
    this.undo.disabled = this.undoPoint() < 0;
    this.hint.disabled = !yours;
    fill(this.hold, this.paused ? "Resume" : "Pause").hidden = over || agents.includes("human");
    this.hint.hidden = !agents.includes("human");
    [this.links[0].href, this.links[1].href] = [link("analyse", this.line), link("explore", this.line)];
  }

  /** The ply of a person's last move; between computers, of the last move. */
  private undoPoint(): number {
    const watching = !this.saved.agents.includes("human");
    return this.saved.flagged
      ? -1
      : (this.position?.seats.findLastIndex((seat) => (watching ? seat : this.isHuman(seat))) ?? -1);
  }

  private takeBack(): void {
    if (this.undoPoint() < 0) return;
    this.saved.moves.length = Math.min(this.undoPoint(), this.saved.moves.length);
    fill(this.note);
    this.proceed(!this.saved.agents.includes("human"));
  }

  private async suggest(signal: AbortSignal): Promise<void> {
    fill(this.note, "Looking for a hint…");
    const report = await ask<Report>("search", { ...this.line, agent: "engine:time=700ms" }, signal);
    this.board.label([{ move: report.move, text: "hint", best: true }]);
    fill(this.note, `Hint: ${report.move}, ${verdict(report, (await describe(this.saved.game)).margins)}`);
  }

  private tick(): void {
    if (!this.saved.clock || this.saved.flagged) return;
    this.saved.flagged = this.clocks.tick();
    this.players.querySelectorAll("time").forEach((time, index) => fill(time, this.clocks.text(index + 1)));
    if (!document.hidden) keep("game", this.saved);
    if (this.saved.flagged) this.proceed();
  }
}

export async function play(root: HTMLElement, _: URLSearchParams, signal: AbortSignal): Promise<void> {
  const first = (await allGames())[0]?.name ?? "";
  const saved = kept<Saved>("game") ?? fresh({ game: first, agents: ["human", USUAL_OPPONENT], clock: "" });
  signal.throwIfAborted();
  new Play(root, saved, signal);
}
