// The view in which a game is played.

import { keep, kept, link } from "./address";
import { allGames, ask, describe, type Game, type Line, type Position, type Report } from "./api";
import { Board } from "./board";
import { Clocks } from "./clocks";
import { button, card, fill, h, row } from "./dom";
import { parseSpec } from "./forms";
import { listMoves } from "./moves";
import { newGame, playerName, type Terms, USUAL_OPPONENT } from "./new-game";
import { playerRows, remarks } from "./players";
import { Ponderer } from "./ponder";
import { effort, ending, gameTitle, optionsOf, verdict } from "./words";
import { pause, Work } from "./work";

/** Moves with who made each; a roll has no seat. */
type Plies = [string, number | null][];

interface Saved extends Terms, Line {
  left: number[];
  /** The seat that has lost on time. */
  flagged?: number;
  paused?: boolean;
  /** What each Undo has taken back, the latest last. */
  undone?: Plies[];
  /** A person's clock that is running, and the date at which `left` was right. */
  running?: { seat: number; at: number };
}

/** Computers move no faster than this, so that a game between them can be followed. */
const PACE_MS = 350;
/** Who moves for an agent that has run out of time before it had a move. */
const STAND_IN = "engine:level=7";
/** After pondering, a move takes at most this part of the clock. */
const PONDERED_SHARE = 1 / 30;
/** Taking back an increment leaves at least this. */
const LEAST_MS = 1000;

function fresh({ game, agents, clock, ponder }: Terms): Saved {
  const left = clock ? agents.map(() => 60_000 * parseFloat(clock)) : [];
  return { game, agents, clock, ponder, moves: [], left };
}

class Play {
  private readonly board = new Board();
  private readonly title = h("h1");
  private readonly players = h("div", { class: "players" });
  private readonly status = h("p", { class: "status", role: "status" });
  private readonly events = h("div", { class: "events" });
  private readonly note = h("p", { class: "note" });
  private readonly pondering = h(
    "p",
    { class: "note", hidden: true },
    "The engine has an answer ready for the move that it expects.",
  );
  private readonly moves = h("div", { class: "moves", role: "group", "aria-label": "Moves", tabindex: 0 });
  private readonly rules = h("p");
  private readonly undo = button("Undo", () => this.takeBack());
  private readonly redo = button("Redo", () => this.putBack());
  private readonly hint = button("Hint", () => this.aside.start((signal) => this.suggest(signal)));
  private readonly hold = button("Pause", () => this.proceed(!this.saved.paused));
  private readonly links = [h("a", { class: "button" }, "Analyse"), h("a", { class: "button" }, "Explore")] as const;
  private readonly turn: Work;
  private readonly aside: Work;
  private clocks = new Clocks([], 0);
  private ponderer = new Ponderer();
  /** Who made each move. It is up to date even while a move is still being shown. */
  private seats: (number | null)[] = [];

  constructor(
    root: HTMLElement,
    private saved: Saved,
    signal: AbortSignal,
  ) {
    [this.turn, this.aside] = [new Work(signal, true), new Work(signal)];
    const choosing = new Work(signal);
    const choose = (): void => choosing.start(() => newGame(this.saved, (terms) => this.begin(fresh(terms))));
    const side = h(
      "aside",
      {},
      card(
        row(this.title, button("New game", choose, { class: "primary" })),
        this.players,
        this.status,
        this.events,
        this.note,
        this.pondering,
        row(this.undo, this.redo, this.hint, this.hold, ...this.links),
      ),
      card(this.moves),
      card(h("details", {}, h("summary", {}, "Rules"), this.rules)),
    );
    fill(root, h("div", { class: "split" }, this.board.element, side));
    const timer = setInterval(() => this.tick(), 100);
    signal.addEventListener("abort", () => (clearInterval(timer), this.ponderer.stop()));
    this.begin(saved);
  }

  private begin(saved: Saved): void {
    this.ponderer.stop();
    [this.saved, this.seats, this.ponderer] = [saved, [], new Ponderer()];
    this.clocks = new Clocks(saved.left, 1000 * Number(saved.clock.split("+")[1] ?? 0));
    // A person's clock has run on while the game was out of sight.
    if (saved.running) this.clocks.add(saved.running.seat, Math.min(0, saved.running.at - Date.now()));
    fill(this.note);
    this.proceed(saved.paused);
  }

  private get line(): Line {
    return { game: this.saved.game, moves: [...this.saved.moves] };
  }

  private get watching(): boolean {
    return !this.saved.agents.includes("human");
  }

  private isHuman(seat: unknown): boolean {
    return typeof seat === "number" && this.saved.agents[seat - 1] === "human";
  }

  private store(): void {
    const seat = this.clocks.seat;
    this.saved.running = seat && this.isHuman(seat) ? { seat, at: Date.now() } : undefined;
    keep("game", this.saved);
  }

  private push(move: string, turn: Position["turn"]): void {
    this.saved.moves.push(move);
    this.seats.push(typeof turn === "number" ? turn : null);
    this.saved.undone = [];
  }

  /** Plays on from the saved moves, after showing the last if it is `animated`, until a person must choose. */
  private proceed(paused = false, animated?: string): void {
    this.saved.paused = paused;
    this.aside.stop();
    this.clocks.run();
    this.board.lock();
    this.hint.disabled = this.pondering.hidden = true;
    this.turn.start(async (signal) => {
      for (let move = animated; ;) {
        this.store();
        this.offerUndo();
        const [position, game] = await Promise.all([
          ask<Position>("position", this.line, signal),
          describe(this.saved.game),
          move && this.board.animate(move),
        ]);
        const rules = game.rules ?? (await allGames()).find(({ name }) => name === game.name)?.rules;
        signal.throwIfAborted();
        fill(this.rules, rules);
        this.show(game, position);
        animated = undefined;
        if (position.turn === null || this.saved.flagged || this.saved.paused) return this.ponderer.stop();
        if (this.isHuman(position.turn)) return this.attend(position.turn as number);
        move = position.roll ?? (await this.think(game, position.turn as number, signal));
        this.push(move, position.turn);
      }
    });
  }

  private attend(seat: number): void {
    this.clocks.run(seat);
    this.store();
    if (this.saved.ponder !== false) this.ponderer.start(this.line, () => (this.pondering.hidden = false));
  }

  private async think(game: Game, seat: number, signal: AbortSignal): Promise<string> {
    const pace = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : PACE_MS;
    this.clocks.run(seat);
    const searched = this.search(seat, signal).then(
      (found) => (this.clocks.press(), found),
      (error: unknown) => {
        if (!signal.aborted) this.clocks.run();
        throw error;
      },
    );
    const [[report, remark]] = await Promise.all([searched, pause(pace, signal)]);
    const reasons = report.value !== null && `: ${verdict(report, game.margins)}, ${effort(report)}`;
    fill(this.note, `Player ${seat} chose ${report.move}`, reasons, remark && `. ${remark}`);
    return report.move;
  }

  /** The move of the computer in `seat`, and anything unusual about how it was found. */
  private async search(seat: number, signal: AbortSignal): Promise<[Report, string?]> {
    const [line, agent] = [this.line, this.saved.agents[seat - 1] ?? ""];
    const pondered = await this.ponderer.take(line.moves, PONDERED_SHARE * (this.clocks.of(seat) ?? Infinity), signal);
    const searchBy = (agent: string): Promise<Report & { stopped?: boolean }> => {
      const left = this.clocks.of(seat);
      const clock = { clock_ms: left && Math.floor(left), increment_ms: this.clocks.increment };
      return ask("search", { ...line, agent, ...clock }, signal);
    };
    const report: Report & { stopped?: boolean } = pondered ?? (await searchBy(agent));
    this.ponderer.remember(seat, agent, line.moves, report, Boolean(pondered));
    if (pondered) return [report, "It had thought about this on your time."];
    if (!report.stopped) return [report];
    const cut = `${playerName(agent)} could not finish its search in the time that a move has here`;
    if (report.depth || !["minimax", "alphabeta"].includes(parseSpec(agent)[0])) return [report, `${cut}.`];
    return [await searchBy(STAND_IN), `${cut}, so “${playerName(STAND_IN)}” chose this move.`];
  }

  private show(game: Game, position: Position): void {
    const { agents, flagged, paused, clock } = this.saved;
    const over = position.turn === null || flagged !== undefined;
    const yours = !over && !paused && this.isHuman(position.turn);
    this.seats = position.seats;
    const play = (move: string): void => {
      this.clocks.press();
      this.push(move, position.turn);
      fill(this.note);
      this.proceed(false, move);
    };
    this.board.show(position, yours ? play : undefined);
    fill(this.title, gameTitle(game), h("small", {}, optionsOf(game.game)));
    const [names, time] = [agents.map(playerName), (seat: number) => h("time", {}, this.clocks.text(seat))];
    fill(this.players, ...playerRows(game, position, names, !over && position.turn, time));
    const doing = paused
      ? "Paused"
      : position.roll
        ? "The die is rolled…"
        : `Player ${position.turn} ${yours ? "to move" : "is thinking…"}`;
    const survivors = agents.length === 2 ? `Player ${3 - (flagged ?? 0)} wins` : "The other players win";
    const [headline, why] = flagged
      ? [survivors, `Player ${flagged} has lost on time`]
      : [over ? ending(position) : doing, position.stage];
    fill(this.status, headline, why && h("small", {}, why)).classList.toggle("ending", over);
    fill(this.events, ...remarks(position).map((remark) => h("p", {}, remark)));
    listMoves(this.moves, position.moves, position.seats);
    this.offerUndo();
    [this.hint.disabled, this.hint.hidden] = [!yours, this.watching];
    fill(this.hold, paused ? "Resume" : "Pause").hidden = over || !(this.watching || clock);
    const lost: Record<string, string> = flagged ? { ending: "time", offender: String(flagged) } : {};
    this.links[0].href = link("analyse", this.line, { names: names.join("\n"), ...lost });
    this.links[1].href = link("explore", this.line);
  }

  /** The ply of a person's last move; between computers, of the last move. */
  private undoPoint(): number {
    return this.saved.flagged ? -1 : this.seats.findLastIndex((seat) => (this.watching ? seat : this.isHuman(seat)));
  }

  private offerUndo(): void {
    this.undo.disabled = this.undoPoint() < 0;
    this.redo.disabled = !this.saved.undone?.length || Boolean(this.saved.flagged);
  }

  private takeBack(): void {
    const point = this.undoPoint();
    if (point < 0) return;
    const seats = this.seats.splice(point);
    const plies: Plies = this.saved.moves.splice(point).map((move, index) => [move, seats[index] ?? null]);
    (this.saved.undone ??= []).push(plies);
    for (const seat of seats) {
      const spare = Math.max(0, (this.clocks.of(seat ?? 0) ?? 0) - LEAST_MS);
      this.clocks.add(seat ?? 0, -Math.min(this.clocks.increment, spare));
    }
    this.revise();
  }

  private putBack(): void {
    for (const [move, seat] of this.saved.undone?.pop() ?? []) {
      this.saved.moves.push(move);
      this.seats.push(seat);
      this.clocks.add(seat ?? 0, this.clocks.increment);
    }
    this.revise();
  }

  private revise(): void {
    fill(this.note);
    this.ponderer.stop();
    this.proceed(this.watching);
  }

  private async suggest(signal: AbortSignal): Promise<void> {
    fill(this.note, "Looking for a hint…");
    const { margins } = await describe(this.saved.game);
    const report = await ask<Report>("search", { ...this.line, agent: "engine:time=700ms" }, signal);
    this.board.label([{ move: report.move, text: "hint", kind: "best" }]);
    fill(this.note, `Hint: ${report.move}, ${verdict(report, margins)}`);
  }

  private tick(): void {
    if (!this.saved.clock || this.saved.flagged) return;
    this.saved.flagged = this.clocks.tick();
    this.players.querySelectorAll("time").forEach((time, index) => fill(time, this.clocks.text(index + 1)));
    if (!document.hidden) this.store();
    if (this.saved.flagged) this.proceed();
  }
}

export async function play(root: HTMLElement, _: URLSearchParams, signal: AbortSignal): Promise<void> {
  const first = (await allGames())[0]?.name ?? "";
  const saved = kept<Saved>("game") ?? fresh({ game: first, agents: ["human", USUAL_OPPONENT], clock: "" });
  signal.throwIfAborted();
  new Play(root, saved, signal);
}
