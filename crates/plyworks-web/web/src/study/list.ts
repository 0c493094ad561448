// The moves of a study, with their variations and comments.

import type { Grade } from "../api";
import { type Child, fill, h } from "../dom";
import { advance, type Count, reveal, START } from "../moves";
import { type Node, pathTo, type Study } from "./tree";

export const SIGNS: Record<Grade, string> = { inaccuracy: "?!", mistake: "?", blunder: "??" };
/** In a tree of more nodes, a variation away from the present move shows only its first few. */
const MOST_UNFOLDED = 400;
const FOLDED_MOVES = 3;

function isLarge(root: Node): boolean {
  const found = [root];
  for (const node of found) if (found.push(...node.children) > MOST_UNFOLDED) return true;
  return false;
}

export function listStudy(list: HTMLElement, study: Study, go: (node: Node) => void): void {
  const [large, path] = [isLarge(study.root), new Set(pathTo(study.at))];
  const comment = (node: Node): Child => node.comment !== "" && h("span", { class: "comment" }, node.comment);
  const item = (node: Node): HTMLElement => {
    const [grade, current] = [node.verdict?.grade, node === study.at];
    const attributes = {
      class: `move by-${node.seat ?? "die"} ${current ? "current" : ""} ${grade ?? ""}`,
      title: [node.seat ? `Player ${node.seat}` : "A roll", grade].filter(Boolean).join(": "),
      "aria-current": current && "step",
      tabindex: -1,
      // The list may be rewritten between the press of a mouse and its release, which would lose the click.
      onpointerdown: (event: PointerEvent) => event.pointerType === "mouse" && event.button === 0 && go(node),
      onclick: () => node === study.at || go(node),
    };
    return h("button", attributes, node.move, grade && SIGNS[grade]);
  };
  /** The line that begins with `first`, and the variations that leave it. */
  const line = (first: Node, before: Count, folded: boolean): Child[] => {
    const items: Child[] = [];
    let [count, interrupted, shown] = [before, true, 0];
    for (let node: Node | undefined = first; node; node = node.children[0]) {
      if (folded && shown++ === FOLDED_MOVES) return [...items, "…"];
      const [next, siblings] = [advance(count, node.seat), node.parent?.children ?? []];
      const opens = next.round > count.round;
      const number = (opens || interrupted) && h("span", { class: "round" }, `${next.round}${opens ? "." : "…"}`);
      items.push(h("span", { class: "ply" }, number, item(node)), !folded && comment(node));
      const others = folded || siblings[0] !== node ? [] : siblings.slice(1);
      for (const other of others)
        items.push(h("div", { class: "variation" }, ...line(other, count, large && !path.has(other))));
      [count, interrupted] = [next, others.length > 0];
    }
    return items;
  };
  const [first, focused, top] = [study.root.children[0], list.contains(document.activeElement), list.scrollTop];
  const empty = h("span", { class: "note" }, "No moves yet. Play one on the board, or import a game.");
  fill(list, comment(study.root), ...(first ? line(first, START, false) : [empty]));
  list.scrollTop = top;
  if (focused) list.focus({ preventScroll: true });
  reveal(list);
}
