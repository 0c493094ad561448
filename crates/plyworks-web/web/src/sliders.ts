// A heuristic as one slider for each feature.

import type { Game } from "./api";
import { fill, h, select } from "./dom";
import type { Field } from "./forms";

/** Its value is a formula such as `store*1+side*0.25`; `given` is one, or a heuristic's name. */
export function sliders({ features, heuristics }: Game, given: string | undefined): Field {
  const reach = (feature: string): number => {
    const own = Math.max(...heuristics.map(({ weights }) => Math.abs(weights[feature] ?? 0)));
    return own > 2 ? 2 * own : 2;
  };
  const rows = features.map(({ name, help }) => {
    // A slider rounds to its steps, so the weight is what stands beside it.
    const output = h("output");
    const input: HTMLInputElement = h("input", {
      type: "range",
      name,
      min: -reach(name),
      max: reach(name),
      step: reach(name) > 50 ? 1 : 0.05,
      oninput: () => fill(output, input.value),
    });
    return {
      name,
      input,
      output,
      element: h("label", { class: "slider", title: name }, h("span", { class: "note" }, help), input, output),
    };
  });
  const set = (weights: Record<string, number | string>): void => {
    for (const { name, input, output } of rows) input.value = fill(output, Number(weights[name]) || 0).value;
  };
  const named = (name?: string): Record<string, number> | undefined =>
    heuristics.find((heuristic) => heuristic.name === name)?.weights;
  const first = given ?? heuristics[0]?.name ?? "";
  const choices = heuristics.map(({ name }): [string, string] => [name, name]);
  const preset = select("Heuristic", [...choices, ["", "your own"]], named(first) ? first : "", (name) => {
    const weights = named(name);
    if (weights) set(weights);
  });
  // In an address, a plus that is not escaped has become a space.
  const terms = first.split(/[+ ]/).map((term) => [...term.split("*"), "1"]);
  set(named(first) ?? Object.fromEntries(terms));
  const box = h("div", { oninput: () => (preset.value = "") }, ...rows.map(({ element }) => element));
  return {
    element: h("div", {}, h("label", { class: "field" }, h("span", {}, "Heuristic"), preset), box),
    value: () => preset.value || rows.map(({ name, output }) => `${name}*${output.value}`).join("+"),
  };
}
