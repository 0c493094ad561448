// A board that is played by pointing or by keys. It knows no rules: a move is made when the clicks so far are all of
// one of the position's gestures.

import type { Click, Gesture, Position } from "./api";
import { button, fill, h, s } from "./dom";
import { type Label, labelLayer, markLayer } from "./marks";
import { animate, centre, part } from "./motion";
import { titled } from "./words";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** With more spots than this to choose from, they are lit only under the pointer. */
const MOST_LIT = 30;

/** What a board needs of a position. */
type Shown = Pick<Position, "game" | "svg" | "gestures"> & Partial<Pick<Position, "decisive" | "prompt" | "moves">>;

const same = (a: Click | undefined, b: Click): boolean => a?.spot === b.spot && a.answer === b.answer;

export class Board {
  private svg: SVGSVGElement = s("svg");
  private readonly offers = h("div", { class: "offers" });
  private readonly frame = h("div", { class: "frame" }, this.svg, this.offers);
  private readonly prompt = h("div", { class: "prompt row", "aria-live": "polite" });
  readonly element = h("div", { class: "board" }, this.frame, this.prompt);
  private gestures: Gesture[] = [];
  private clicks: Click[] = [];
  private labels: Label[] = [];
  private shown?: Shown;
  private onMove?: (move: string) => void;
  private cursor = "";
  private numbered = false;
  private foul?: string | null;
  /** Whether keys were last used here, so that the focus comes back after the opponent's move. */
  private keyboard = false;

  constructor() {
    this.frame.addEventListener(
      "focusin",
      ({ target }) => (this.cursor = (target as SVGElement).dataset.spot ?? this.cursor),
    );
    this.frame.addEventListener("click", (event) => {
      const target = event.target as Element;
      if (target.closest("button")) return;
      const hit = target.closest<SVGElement>("[data-spot], [data-piece]")?.dataset;
      this.keyboard = false;
      const name = hit?.spot ?? hit?.piece ?? "";
      const spot = part(this.svg, "spot", name);
      this.choose({ spot: spot?.classList.contains("live") ? name : (spot?.dataset.for ?? name) });
    });
    this.element.addEventListener("keydown", (event) => this.press(event));
  }

  /** Shows a position. It can be played only if there is an `onMove`. `foul` is a spot whose move lost the game. */
  show(position: Shown, onMove?: (move: string) => void, foul?: string | null): void {
    // The picture is the server's own markup, with all text in it escaped.
    const holder = h("div");
    holder.innerHTML = position.svg;
    const svg = holder.firstElementChild as SVGSVGElement;
    svg.setAttribute("role", "group");
    svg.setAttribute("aria-label", "The board");
    this.svg.replaceWith(svg);
    this.svg = svg;
    this.element.style.setProperty("--ratio", String(svg.viewBox.baseVal.width / svg.viewBox.baseVal.height));
    this.element.dataset.game = position.game;
    [this.gestures, this.clicks, this.labels, this.onMove] = [position.gestures, [], [], onMove];
    [this.shown, this.foul] = [position, foul];
    this.offer();
  }

  /** Lets any spot be chosen, for `onSpot`. */
  point(onSpot: (spot: string) => void): void {
    const spots = [...this.svg.querySelectorAll<SVGElement>("[data-spot]")].map(({ dataset }) => dataset.spot ?? "");
    this.gestures = spots.map((spot) => ({ move: spot, clicks: [{ spot }], motions: [] }));
    this.onMove = (spot) => {
      this.clicks = [];
      onSpot(spot);
    };
    this.offer();
  }

  /** Whether stones carry the numbers of their moves. */
  number(numbered: boolean): void {
    this.numbered = numbered;
    this.label(this.labels);
  }

  /** Takes no more moves. */
  lock(): void {
    [this.clicks, this.labels, this.onMove] = [[], [], undefined];
    this.offer();
  }

  /** Takes no more moves, and shows `move` being made. */
  async animate(move: string): Promise<void> {
    this.lock();
    await animate(this.svg, this.gestures.find((gesture) => gesture.move === move)?.motions ?? []);
  }

  /** Writes on the spots. Where moves begin alike, the first in the list is shown until a click tells them apart. */
  label(labels: Label[]): void {
    this.labels = labels;
    const marks = {
      moves: (this.numbered && this.shown?.moves) || [],
      decisive: this.shown?.decisive ?? [],
      chosen: this.clicks[0]?.spot,
      foul: this.foul,
    };
    for (const stale of this.svg.querySelectorAll(".marks, .labels")) stale.remove();
    this.svg.append(markLayer(this.svg, marks), labelLayer(this.svg, labels, this.open(), this.clicks.length));
  }

  /** The gestures that the clicks so far could begin. */
  private open(clicks = this.clicks): Gesture[] {
    return this.gestures.filter((gesture) => clicks.every((click, index) => same(gesture.clicks[index], click)));
  }

  private choose(click: Click): void {
    if (!this.onMove) return;
    if (part(this.svg, "spot", click.spot)) this.cursor = click.spot;
    const again = this.clicks.length === 1 && same(this.clicks[0], click);
    this.clicks = again ? [] : ([[...this.clicks, click], [click]].find((clicks) => this.open(clicks).length) ?? []);
    const made = this.open().find((gesture) => gesture.clicks.length === this.clicks.length);
    if (made && this.clicks.length) this.onMove(made.move);
    else this.offer();
  }

  /** Marks what can be chosen next, and asks any question. */
  private offer(): void {
    const open = this.onMove ? this.open() : [];
    const next = open.flatMap((gesture) => gesture.clicks[this.clicks.length] ?? []);
    const spots = new Set(next.filter((click) => !click.answer).map((click) => click.spot));
    this.placeCursor([...spots]);
    for (const spot of this.svg.querySelectorAll<SVGGElement>("[data-spot]")) {
      const name = spot.dataset.spot ?? "";
      const state =
        this.clicks[0]?.spot === name ? "chosen" : this.clicks.length ? "next" : spots.size <= MOST_LIT ? "lit" : "";
      spot.setAttribute(
        "class",
        `${spots.has(name) ? "live" : ""} ${spots.has(name) || state === "chosen" ? state : ""}`,
      );
      spot.setAttribute("role", spots.has(name) ? "button" : "img");
      if (spots.has(name) || (spots.size && name === this.cursor)) spot.tabIndex = name === this.cursor ? 0 : -1;
      else spot.removeAttribute("tabindex");
    }
    const answers = next.filter(
      (click, index) => click.answer && next.findIndex((other) => same(other, click)) === index,
    );
    const { width, height } = this.svg.viewBox.baseVal;
    const groups = [...new Set(answers.map((click) => click.spot))].map((spot) => {
      const own = answers.filter((click) => click.spot === spot);
      const group = h(
        "div",
        {},
        ...own.map((click) => button(click.answer ?? "", () => this.choose(click), { class: "primary" })),
      );
      const [x, y] = centre(this.svg, spot);
      Object.assign(group.style, { left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` });
      return group;
    });
    fill(this.offers, ...groups);
    const named = open
      .filter((gesture) => !gesture.clicks.length)
      .map(({ move }) => button(/^[a-z]+$/.test(move) ? titled(move) : move, () => this.onMove?.(move)));
    fill(this.prompt, answers[0]?.question ?? (this.onMove && this.shown?.prompt), ...named);
    this.label(this.labels);
    if (this.keyboard && (document.activeElement === document.body || this.element.contains(document.activeElement))) {
      const spot = this.svg.querySelector<SVGElement>('[tabindex="0"]');
      (this.offers.querySelector("button") ?? spot ?? this.prompt.querySelector("button"))?.focus({
        preventScroll: true,
      });
    }
  }

  /** On a board of many `live` spots the cursor stays where it is; among a few it goes to the nearest. */
  private placeCursor(live: string[]): void {
    if (!part(this.svg, "spot", this.cursor)) this.cursor = live[live.length >> 1] ?? "";
    if (live.length > MOST_LIT || !live.length) return;
    const [x, y] = centre(this.svg, this.cursor);
    const away = (spot: string): number => Math.hypot(centre(this.svg, spot)[0] - x, centre(this.svg, spot)[1] - y);
    this.cursor = live.reduce((nearest, spot) => (away(spot) < away(nearest) ? spot : nearest));
  }

  private press(event: KeyboardEvent): void {
    const spot = (event.target as SVGElement).dataset.spot;
    const arrow = ARROWS[event.key];
    this.keyboard = event.key !== "Tab";
    if (event.key === "Escape") this.choose({ spot: "" });
    else if (spot && (event.key === "Enter" || event.key === " ")) this.choose({ spot });
    else if (spot && arrow) this.step(spot, arrow);
    else return;
    event.preventDefault();
  }

  /** Moves the focus to the nearest live spot in a direction, preferring one straight ahead. */
  private step(from: string, [right, down]: [number, number]): void {
    const [x, y] = centre(this.svg, from);
    let nearest = Infinity;
    for (const spot of this.svg.querySelectorAll<SVGGElement>(".live")) {
      const [otherX, otherY] = centre(this.svg, spot.dataset.spot ?? "");
      const ahead = (otherX - x) * right + (otherY - y) * down;
      const distance = ahead + 3 * Math.abs((otherX - x) * down + (otherY - y) * right);
      if (ahead > 1 && distance < nearest) [nearest, this.cursor] = [distance, spot.dataset.spot ?? ""];
    }
    this.offer();
  }
}
