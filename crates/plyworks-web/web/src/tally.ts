// What a search came to, and the command that gives the same.

import type { Line, Tree } from "./api";
import { type Child, h } from "./dom";
import { count, verdict } from "./words";

/** The figures of `tree`, each with what it was `before` if it has changed. */
export function tally(tree: Tree, before: Tree | undefined, margins: boolean): Child[] {
  const figure = (name: string, text: (tree: Tree) => string): HTMLElement =>
    h(
      "div",
      { "data-figure": name },
      h("span", { class: "note" }, name),
      h("strong", {}, text(tree)),
      before && text(before) !== text(tree) && h("small", {}, `was ${text(before)}`),
    );
  return [
    figure("nodes", ({ nodes }) => count(nodes)),
    figure("cut-offs", ({ cutoffs }) => count(cutoffs ?? 0)),
    figure("choice", ({ move }) => move),
    figure("value", (tree) => verdict(tree, margins) || "none"),
    tree.stopped &&
      h(
        "span",
        { class: "problem" },
        "The search was cut short by the time limit, so this is not its result. Lower the depth.",
      ),
    tree.shown < tree.nodes && h("span", { class: "note" }, `${count(tree.shown)} are drawn; +n stands for the rest.`),
  ];
}

export function command({ game, position, moves }: Line, agent: string): string {
  const quoted = (word: string): string => (/^[\w:=,.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const options = { position, moves: moves.join(" "), seed: agent.includes("random") && "1" };
  const words = Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
  return ["plyworks", "search", game, agent, ...words].map(quoted).join(" ");
}
