// A board that is played by pointing or by keys. It knows no rules: a move is made when the clicks so far are all of
// one of the position's gestures.

import type { Click, Gesture, Position } from "./api";
import { button, fill, h, s } from "./dom";
import { animate, centre, part } from "./motion";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** With more spots than this to choose from, they are lit only under the pointer. */
const MOST_LIT = 30;
/** On empty spots, the labels after this many are faint. */
const MOST_BOLD = 6;

export interface Label {
  move: string;
  text: string;
  best: boolean;
}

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
  private onMove?: (move: string) => void;
  private cursor = "";
  /** Whether keys were last used here, so that the focus comes back after the opponent's move. */
  private keyboard = false;

  constructor() {
    this.frame.addEventListener("click", (event) => {
      const target = event.target as Element;
      if (target.closest("button")) return;
      const hit = target.closest<SVGElement>("[data-spot], [data-piece]")?.dataset;
      this.keyboard = false;
      this.choose({ spot: hit?.spot ?? hit?.piece ?? "" });
    });
    this.element.addEventListener("keydown", (event) => this.press(event));
  }

  /** Shows a position. It can be played only if there is an `onMove`. */
  show(position: Position, onMove?: (move: string) => void): void {
    // The picture is the server's own markup, with all text in it escaped.
    const holder = h("div");
    holder.innerHTML = position.svg;
    const svg = holder.firstElementChild as SVGSVGElement;
    this.svg.replaceWith(svg);
    this.svg = svg;
    this.element.style.setProperty("--ratio", String(svg.viewBox.baseVal.width / svg.viewBox.baseVal.height));
    this.element.dataset.game = position.game;
    [this.gestures, this.clicks, this.labels, this.onMove] = [position.gestures, [], [], onMove];
    this.offer();
  }

  /** Takes no more moves, and shows `move` being made. */
  async animate(move: string): Promise<void> {
    [this.clicks, this.labels, this.onMove] = [[], [], undefined];
    this.offer();
    await animate(this.svg, this.gestures.find((gesture) => gesture.move === move)?.motions ?? []);
  }

  /** Writes on the spots. Where moves begin alike, the first in the list is shown until a click tells them apart. */
  label(labels: Label[]): void {
    this.labels = labels;
    const layer = s("g", { class: "labels" });
    const open = new Map(this.open().map((gesture) => [gesture.move, gesture]));
    const taken = new Set<string>();
    const scale = Math.min(1, this.svg.viewBox.baseVal.width / 760);
    for (const { move, text, best } of labels) {
      const spots = open.get(move)?.clicks.slice(this.clicks.length) ?? [];
      const [first, last] = [spots[0], spots.at(-1)];
      if (!first || !last || taken.has(first.spot)) continue;
      taken.add(first.spot);
      const [x, y] = centre(this.svg, first.spot);
      if (best && last.spot !== first.spot && !last.answer) {
        const [x2, y2] = centre(this.svg, last.spot);
        layer.prepend(
          s("line", { x1: x, y1: y, x2, y2, class: "aim" }),
          s("circle", { cx: x2, cy: y2, r: 15, class: "aim" }),
        );
      }
      // On a piece the label sits high, so that the piece can still be read.
      const drop = part(this.svg, "piece", first.spot) ? -25 : 0;
      const plate = s("rect", { x: -27, y: -12, width: 54, height: 24, rx: 12 });
      const transform = `translate(${x},${y + drop}) scale(${scale})`;
      layer.append(
        s(
          "g",
          { transform, class: best ? "best" : drop || taken.size <= MOST_BOLD ? "" : "faint" },
          plate,
          s("text", { dy: ".35em" }, text),
        ),
      );
    }
    this.svg.querySelector(".labels")?.remove();
    this.svg.append(layer);
  }

  /** The gestures that the clicks so far could begin. */
  private open(clicks = this.clicks): Gesture[] {
    return this.gestures.filter((gesture) => clicks.every((click, index) => same(gesture.clicks[index], click)));
  }

  private choose(click: Click): void {
    if (!this.onMove) return;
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
    const live = [...spots];
    if (!spots.has(this.cursor)) this.cursor = live[live.length >> 1] ?? this.cursor;
    for (const spot of this.svg.querySelectorAll<SVGGElement>("[data-spot]")) {
      const name = spot.dataset.spot ?? "";
      const state =
        this.clicks[0]?.spot === name ? "chosen" : this.clicks.length ? "next" : spots.size <= MOST_LIT ? "lit" : "";
      spot.setAttribute(
        "class",
        `${spots.has(name) ? "live" : ""} ${spots.has(name) || state === "chosen" ? state : ""}`,
      );
      spot.setAttribute("role", spots.has(name) ? "button" : "img");
      if (spots.has(name)) spot.tabIndex = name === this.cursor ? 0 : -1;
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
      .map(({ move }) => button(move, () => this.onMove?.(move)));
    fill(this.prompt, answers[0]?.question, ...named);
    this.label(this.labels);
    if (this.keyboard && (document.activeElement === document.body || this.element.contains(document.activeElement))) {
      (this.element.querySelector("button") ?? this.svg.querySelector<SVGElement>('[tabindex="0"]'))?.focus({
        preventScroll: true,
      });
    }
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
