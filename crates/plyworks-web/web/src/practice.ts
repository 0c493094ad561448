// Practice: the student predicts each value and each cut-off of a search, and is told why when wrong.

import { button, fill, h, row } from "./dom";
import { actor, bareValue, type Node, number, type Walk, windowAt, worthText } from "./walk";

/** Averages may be given to two decimals. */
const TOLERANCE = 0.006;

interface Question {
  kind: "value" | "cut";
  node: Node;
  /** The last step that the student has seen. */
  step: number;
}

function questions({ steps, prunes }: Walk): Question[] {
  return steps.flatMap((node, step) => {
    const { above } = node;
    if (step !== node.left) return [];
    const hasMore = above && above.kind !== "chance" && (node !== above.children.at(-1) || above.pruned.length > 0);
    return [
      ...(node.children.length ? [{ kind: "value" as const, node, step: step - 1 }] : []),
      ...(prunes && hasMore ? [{ kind: "cut" as const, node: above, step }] : []),
    ];
  });
}

const numbers = (text: string): number[] => (text.replaceAll("−", "-").match(/-?\d*\.?\d+/g) ?? []).map(Number);

/** A search that holds its values to the window is right too. */
function isValue(node: Node, given: number[]): boolean {
  const value = node.value ?? 0;
  const held = Math.min(Math.max(value, node.alpha ?? -Infinity), node.beta ?? Infinity);
  const fits = (right: number[]): boolean =>
    right.length === given.length && right.every((value, seat) => Math.abs(value - (given[seat] ?? 0)) < TOLERANCE);
  return node.values.length ? fits(node.values) : fits([value]) || (node.kind !== "chance" && fits([held]));
}

function whyValue(node: Node, walk: Walk, given: number[]): string {
  const [name, seen, value] = [actor(node, walk), node.children.map(bareValue).join(", "), bareValue(node)];
  if (node.kind === "chance") return `Chance weighs ${seen} by their probabilities, which gives ${value}.`;
  if (walk.vectors) return `${name} compares entry ${node.seat} of ${seen}, and backs up the whole vector ${value}.`;
  const [word, other] = node.kind === "max" ? ["largest", Math.min] : ["smallest", Math.max];
  const isOpposite = given[0] === other(...node.children.map((child) => child.value ?? 0));
  const slip = isOpposite ? " You took the other player's choice." : "";
  const cut = node.pruned.length ? " A branch that is cut off is never seen, so it cannot count." : "";
  return `${name} takes the ${word} of ${seen}, which is ${value}.${slip}${cut}`;
}

function whyCut({ node, step }: Question, isCut: boolean): string {
  const [alpha, beta] = windowAt(node, step).map(worthText);
  const [own, other, bound] = node.kind === "max" ? ["MAX", "MIN", node.beta] : ["MIN", "MAX", node.alpha];
  if (isCut)
    return (
      `Now α = ${alpha} and β = ${beta}, so α ≥ β. Higher up, ${other} is sure of ${number(bound ?? 0)} already, and ` +
      `would never come here, whatever else ${own} finds.`
    );
  const reason = bound === null ? `${other} has no bound from higher up yet` : `${other} may still come here`;
  return `Now α = ${alpha} and β = ${beta}, so α < β: ${reason}, and the next branch can matter.`;
}

export class Practice {
  private readonly verdict = h("p", { class: "verdict", role: "status" });
  private readonly asked = h("div", { class: "asked" });
  readonly element = h("div", { class: "practice" }, this.asked, this.verdict);
  private readonly questions: Question[];
  private place = 0;
  private right = 0;

  /** `show` draws the search after a step, with a node picked out. */
  constructor(
    private readonly walk: Walk,
    private readonly show: (step: number, node: Node) => void,
  ) {
    this.questions = questions(walk);
    this.ask();
  }

  private answer(isRight: boolean, why: string): void {
    this.right += Number(isRight);
    fill(this.verdict, h("b", {}, isRight ? "Right. " : "No. "), why).className = `verdict ${isRight ? "good" : "bad"}`;
    this.place++;
    this.ask();
    this.asked.querySelector<HTMLElement>("input, button")?.focus({ preventScroll: true });
  }

  private ask(): void {
    const [question, { steps }] = [this.questions[this.place], this.walk];
    if (!question) {
      this.show(steps.length - 1, steps.at(-1) as Node);
      fill(this.asked, h("b", {}, `Finished: ${this.right} of ${this.questions.length} right.`));
      return;
    }
    const { kind, node, step } = question;
    const head = h("b", {}, `${this.place + 1}. `);
    this.show(step, node);
    if (kind === "cut") {
      const isCut = node.children.at(-1)?.left === step;
      const choice = (label: string, says: boolean): HTMLElement =>
        button(label, () => this.answer(says === isCut, whyCut(question, isCut)));
      const text = `${actor(node, this.walk)} has just seen ${bareValue(steps[step] as Node)}. Are its other branches cut off (α ≥ β)?`;
      fill(this.asked, row(h("span", {}, head, text), choice("Go on", false), choice("Cut off", true)));
      return;
    }
    const input = h("input", { "aria-label": "Your value", size: 8, required: true, pattern: ".*\\d.*" });
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      const given = numbers(node.values.length ? input.value : input.value.replace(",", "."));
      this.answer(isValue(node, given), whyValue(node, this.walk, given));
    };
    const text = `What does the marked node of ${actor(node, this.walk)} return?`;
    fill(
      this.asked,
      h("form", { class: "row", onsubmit }, h("span", {}, head, text), input, h("button", {}, "Answer")),
    );
  }
}
