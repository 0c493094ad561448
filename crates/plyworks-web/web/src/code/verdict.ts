// The marks of a student's search, with their pictures.

import { type Child, h } from "../dom";

interface Example {
  caption: string;
  panels: { title: string; svg: string }[];
}

export interface Feedback {
  right: number;
  wrong: number;
  marks: { number: number; fault: string | null }[];
  advice: { name: string; text: string; example: Example | null }[];
  own: Example | null;
}

/** So many of the student's own last lines are shown. */
const SHOWN_LINES = 200;

function drawn({ caption, panels }: Example): HTMLElement {
  const figures = panels.map(({ title, svg }) => {
    // The picture is the workbench's own markup, with all text in it escaped.
    const picture = h("div", { class: "scroll", tabindex: 0 });
    picture.innerHTML = svg;
    return h("figure", {}, h("figcaption", {}, title), picture);
  });
  return h("div", {}, h("p", { class: "note" }, caption), h("div", { class: "panels" }, ...figures));
}

export function verdict({ right, wrong, marks, advice, own }: Feedback, output: string): Child[] {
  const first = marks.find(({ fault }) => fault);
  const causes = advice.map(({ name, text, example }, place) => {
    const [words, ...rest] = text.split("\n");
    return h(
      "div",
      { class: "cause", "data-cause": name },
      h("p", {}, h("b", {}, place ? "Also: " : "Likely cause: "), words),
      rest.length > 0 && h("pre", { tabindex: 0 }, rest.join("\n")),
      place === 0 && example && drawn(example),
    );
  });
  const lines = output.trimEnd().split("\n").slice(-SHOWN_LINES).join("\n");
  return [
    h(
      "h2",
      { class: wrong ? "problem" : "passed", role: "status" },
      `${right} of ${right + wrong} positions are right`,
    ),
    ...causes,
    own && h("h2", {}, "Your search, beside a right one"),
    own && first && h("p", {}, `In position ${first.number}, ${first.fault}.`),
    own && h("div", { class: "own" }, drawn(own)),
    h("details", {}, h("summary", {}, "The last that your program printed"), h("pre", { tabindex: 0 }, lines)),
  ];
}
