// A list of moves with their values, which can be clicked while it is being rewritten.

import type { Worth } from "../api";
import { fill, h } from "../dom";
import { signed, WIN, worth } from "../words";

export class Lines {
  readonly element = h("div", { class: "lines" });
  /** They last from one report to the next, since a click is lost if its button is replaced. */
  private readonly buttons: HTMLButtonElement[] = [];
  private shown: Worth[] = [];
  /** What the button said when it went down. */
  private pressed?: Worth;

  /** `choose` gets the moves to play: the first of a line, or with Shift all. */
  constructor(
    private readonly margins: boolean,
    private readonly choose: (moves: string[]) => void,
  ) {}

  show(lines: Worth[], played?: string): void {
    this.shown = lines;
    for (const stale of this.buttons.splice(lines.length)) stale.remove();
    for (const [index, line] of lines.entries()) {
      const button = (this.buttons[index] ??= this.element.appendChild(this.button(index)));
      const certain = line.exact || line.proven !== null;
      const detail = line.exact
        ? "exact"
        : line.proven
          ? "proven"
          : line.chance !== null && Math.abs(line.value) < WIN && signed(line.value);
      fill(
        button,
        h("b", { class: certain ? "certain" : undefined }, worth(line, this.margins)),
        h("small", {}, detail),
        h(
          "span",
          {},
          h("strong", {}, line.move),
          line.move === played && " (played)",
          ` ${line.pv.slice(1).join(" ")}`,
        ),
      ).dataset.move = line.move;
    }
  }

  private button(index: number): HTMLButtonElement {
    const onclick = (event: MouseEvent): void => {
      // A click by key has no pointer before it.
      const line = (event.detail && this.pressed) || this.shown[index];
      if (line) this.choose(event.shiftKey ? line.pv : [line.move]);
    };
    const title = "Click to play the move, or Shift-click to add the whole line";
    return h("button", { class: "line", title, onclick, onpointerdown: () => (this.pressed = this.shown[index]) });
  }
}
