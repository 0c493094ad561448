// Forms for games and agents, built from the server's option tables.

import type { Kind, Option } from "./api";
import { fill, h, select } from "./dom";
import { titled } from "./words";

export interface Field {
  element: HTMLElement;
  value: () => string;
}

/** The textbook's words for the options of its searches. */
const WORDS: Record<string, string> = {
  alphabeta: "Alpha-beta",
  depth: "Depth in moves",
  eval: "Heuristic",
  moves: "Moves to try",
  shortest: "Prefer quick wins",
  multi: "The other players",
  paranoid: "all play against me (paranoid)",
  maxn: "each play for themselves (max-n)",
  order: "Move ordering",
  best: "Best guess first",
  sort: "Sorted by the heuristic",
  pv: "Last best line first",
  killer: "Killer moves",
  history: "History heuristic",
  deepen: "Iterative deepening",
  table: "Transposition table",
  mcts: "Monte Carlo",
};

const plain = (name: string): string => WORDS[name] ?? titled(name);

export function parseSpec(spec: string): [string, Map<string, string>] {
  const [name = "", settings = ""] = spec.split(/:(.*)/);
  const pairs = settings.split(",").map((setting) => setting.split("="));
  return [name, new Map(pairs.flatMap(([key, value]) => (key && value ? [[key, value] as const] : [])))];
}

function optionField(option: Option, given: string): Field {
  const caption = h("span", {}, plain(option.name));
  if (option.several) {
    const choices = option.choices.filter((choice) => choice !== option.default);
    const boxes = choices.map((value) =>
      h("input", { type: "checkbox", value, checked: given.split("+").includes(value) }),
    );
    const labels = boxes.map((box) => h("label", {}, box, plain(box.value)));
    const value = (): string => boxes.flatMap((box) => (box.checked ? [box.value] : [])).join("+");
    return {
      element: h("div", { class: "field wide", title: option.help }, caption, h("div", { class: "checks" }, ...labels)),
      value,
    };
  }
  if (option.values === "true|false") {
    const box = h("input", { type: "checkbox", name: option.name, checked: given === "true" });
    return {
      element: h("label", { class: "field", title: option.help }, caption, box),
      value: () => String(box.checked),
    };
  }
  const [low = "", high = ""] = option.values.split("..");
  const few = /^\d+$/.test(high) && +high - +low < 24;
  const choices = few ? Array.from({ length: +high - +low + 1 }, (_, index) => String(+low + index)) : option.choices;
  const listed: [string, string][] = choices.map((choice) => [choice, WORDS[choice] ?? choice]);
  const input = choices.length
    ? select(option.name, option.default ? listed : [["", "default"], ...listed], given)
    : option.values.includes("..")
      ? h("input", {
          type: "number",
          min: low,
          max: high || undefined,
          step: low.includes(".") ? "any" : 1,
          value: given,
        })
      : h("input", { value: given, placeholder: option.values === "DURATION" ? "e.g. 2s" : "" });
  input.name = option.name;
  return {
    element: h("label", { class: "field", title: option.help }, caption, input),
    value: () => input.value.trim(),
  };
}

function admits(option: Option, value: string): boolean {
  const [low = "", high] = option.values.split("..");
  if (high !== undefined) return +value >= +low && (!high || +value <= +high);
  // A heuristic may also be a formula.
  const listed = (word: string): boolean => option.choices.includes(word) || word.includes("*");
  return !option.choices.length || value.split("+").every(listed);
}

/**
 * A choice among `kinds` with the options of the chosen one. Those that are not `prominent` are tucked away. If the
 * kinds are `related`, an option keeps its value from one to the next.
 */
export function specField(
  label: string,
  kinds: Kind[],
  spec: string,
  prominent: (option: string) => boolean = () => true,
  related = true,
): Field {
  const [name, first] = parseSpec(spec);
  const byKind = new Map([[name, first]]);
  let given = first;
  const box = h("div", { class: "options" });
  let fields: [Option, Field][] = [];
  const build = (): void => {
    const options = kinds.find((kind) => kind.name === chooser.value)?.options ?? [];
    for (const [option, field] of fields) {
      if (field.value() === (option.default ?? "")) given.delete(option.name);
      else given.set(option.name, field.value());
    }
    if (!related) byKind.set(chooser.value, (given = byKind.get(chooser.value) ?? new Map<string, string>()));
    fields = options.map((option) => {
      const value = given.get(option.name);
      return [option, optionField(option, value && admits(option, value) ? value : (option.default ?? ""))];
    });
    const elements = (wanted: boolean): HTMLElement[] =>
      fields.flatMap(([option, field]) => (prominent(option.name) === wanted ? [field.element] : []));
    const rest = elements(false);
    fill(
      box,
      ...elements(true),
      rest.length > 0 && h("details", {}, h("summary", {}, "More"), h("div", { class: "options" }, ...rest)),
    );
  };
  const chooser = select(
    label,
    kinds.map((kind) => [kind.name, WORDS[kind.name] ?? titled(kind.name)]),
    name,
    build,
  );
  build();
  const value = (): string => {
    const changed = fields.filter(([option, field]) => field.value() && field.value() !== option.default);
    const settings = changed.map(([option, field]) => `${option.name}=${field.value()}`).join(",");
    return settings ? `${chooser.value}:${settings}` : chooser.value;
  };
  return {
    element: h("div", { class: "spec" }, h("label", { class: "field" }, h("span", {}, label), chooser), box),
    value,
  };
}
