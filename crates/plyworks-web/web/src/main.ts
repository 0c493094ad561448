// Shows the view that the address names.

import { kept } from "./address";
import { analyse } from "./analyse";
import { code } from "./code";
import { fill, h } from "./dom";
import { explore } from "./explore";
import { ladder } from "./ladder";
import { play } from "./play";
import { puzzles } from "./study/puzzles";
import { setup } from "./study/setup";
import { titled } from "./words";
import { clearTrouble, Work } from "./work";

const VIEWS = new Map(Object.entries({ play, analyse, setup, puzzles, explore, code, ladder }));
const root = document.querySelector("main") as HTMLElement;
const work = new Work(new AbortController().signal);

function route(): void {
  const [asked = "", query] = location.hash.slice(1).split("?");
  const name = VIEWS.has(asked) ? asked : "play";
  // A tab's link has no query, and returns to where that view was left.
  const last = kept<string>(name)?.split("?")[1];
  document.title = `${titled(name)} · Plyworks`;
  const section = name === "setup" ? "analyse" : name;
  for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a"))
    tab.setAttribute("aria-current", tab.hash === `#${section}` ? "page" : "false");
  document.querySelector("dialog")?.remove();
  clearTrouble();
  work.start(async (signal) => {
    try {
      await VIEWS.get(name)?.(root, new URLSearchParams(query ?? last), signal);
    } catch (error) {
      if (!signal.aborted) fill(root, h("a", { class: "button", href: `#${name}?` }, "Start afresh"));
      throw error;
    }
  });
}

addEventListener("hashchange", route);
route();
