// The code editor. `./site` bundles it apart from the page, which loads it only when it is asked for.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";

const theme = EditorView.theme({
  "&": { height: "min(32rem, 65vh)", background: "var(--well)", borderRadius: "7px", fontSize: "14px" },
  ".cm-gutters": { background: "var(--well)", color: "var(--faint)", border: "none" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "#8881" },
  ".cm-cursor": { borderColor: "var(--ink)" },
  ".cm-selectionBackground": { background: "var(--mark) !important" },
  ".cm-tooltip, .cm-panels": { background: "var(--card)", color: "var(--ink)" },
});
const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: [tags.string, tags.number, tags.bool, tags.null], color: "var(--good)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

/** Puts an editor of `code` into `host`, and gives the function that replaces its text. */
export function mount(host: HTMLElement, code: string, changed: (code: string) => void): (code: string) => void {
  // The page's policy forbids style elements, and within a shadow root the editor needs none.
  const root = host.attachShadow({ mode: "open" });
  const extensions = [
    basicSetup,
    python(),
    indentUnit.of("    "),
    keymap.of([indentWithTab]),
    theme,
    syntaxHighlighting(colours),
    EditorView.contentAttributes.of({ "aria-label": "Your code", tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
  ];
  const view = new EditorView({ doc: code, root, parent: root, extensions });
  return (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}
