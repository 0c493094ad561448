// The dialogs that bring studies in and out, name their players, and list those that are kept.

import { ask, type Game, type Imported } from "../api";
import { button, dialog, fill, h, labelled, row, select } from "../dom";
import { counted, optionsOf, titled } from "../words";
import { discard, type Kept, shelved, type Stored, studyOf } from "./shelf";
import type { Study } from "./tree";

const TAGS = ["title", "event", "date"];

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,|^data:$/, ""));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** Opens a record as a new study, and passes on whatever the user should know about it. */
export function importRecord(game: Game, open: (kept: Kept, notes: string[]) => void): void {
  const [chooser, formats] = [h("div", { class: "chooser" }), game.formats.map(({ name }) => `.${name}`).join(", ")];
  const text: HTMLTextAreaElement = h("textarea", {
    rows: 8,
    "aria-label": "Record",
    spellcheck: "false",
    oninput: () => ((file.value = ""), fill(chooser)),
  });
  const file: HTMLInputElement = h("input", {
    type: "file",
    "aria-label": "File",
    onchange: () => ((text.value = ""), fill(chooser)),
  });
  const submit = async (): Promise<void> => {
    const [chosen, number] = [file.files?.[0], chooser.querySelector("select")?.value];
    if (!chosen && !text.value.trim()) throw new Error("There is nothing to import. Paste a record or choose a file.");
    const source = chosen ? { name: chosen.name, base64: await base64Of(chosen) } : { text: text.value };
    const record = await ask<Imported>("import", { ...source, game: game.game, number: number && Number(number) });
    if (record.games && !number) {
      const choices = record.games.map(({ number, seats, title, result, plies }): [string, string] => [
        String(number),
        [`${number}.`, seats.filter(Boolean).join(" – ") || title, result, `(${counted(plies, "move")})`].join(" "),
      ]);
      fill(
        chooser,
        labelled(
          `This holds ${counted(record.count, "game")}. Choose one, and press Open.`,
          select("Which game", choices, "1"),
          true,
        ),
      );
      // The dialog stays open, with nothing to complain of.
      throw new Error("");
    }
    const { seats, tags, scores, opening, ending, offender, cause, foul } = record;
    const kept = await studyOf(record, record.nodes, { seats, tags, scores, opening, ending, offender, cause, foul });
    const spec = kept.study.start.game;
    const other = spec !== game.game && spec.split(":")[0] === game.name;
    const change = other ? [`This record has ${optionsOf(spec)}. The board before had ${optionsOf(game.game)}.`] : [];
    open(kept, [...change, ...record.notes]);
  };
  const help = `Paste a record, moves or a position, or choose a file (${formats}). It opens as a new study.`;
  dialog("Import", "Open", submit, h("p", { class: "note" }, help), text, file, chooser);
}

export function exportRecord(game: Game, kept: Kept): void {
  const { study } = kept;
  const text = h("textarea", { rows: 8, readonly: true, "aria-label": "Record" });
  const notes = h("p", { class: "notice", role: "status" });
  const write = async (): Promise<BlobPart> => {
    const nodes = study.flatten().map(({ parent, move, comment }) => ({ parent, move, comment }));
    const { seats, tags, opening, ending, offender, cause, foul } = study.record;
    const given = Object.entries({ seats, tags, opening, ending, offender, cause, foul }).filter(([, value]) => value);
    const body = { ...study.mainLine, ...Object.fromEntries(given), nodes, format: format.value };
    const answer = await ask<{ text?: string; base64?: string; notes: string[] }>("export", body);
    text.value = answer.text ?? "This format is not text. Download it.";
    fill(notes, answer.notes.length > 0 && answer.notes.join(" "));
    return answer.text ?? Uint8Array.from(atob(answer.base64 ?? ""), (byte) => byte.charCodeAt(0));
  };
  const preview = (): unknown => write().catch((error: Error) => ((text.value = ""), fill(notes, error.message)));
  const formats = game.formats.map(({ name, help }): [string, string] => [name, `.${name}: ${help}`]);
  const format = select("Format", formats, "toml", preview);
  const download = async (): Promise<void> => {
    const href = URL.createObjectURL(new Blob([await write()]));
    h("a", { href, download: `game.${format.value}` }).click();
    URL.revokeObjectURL(href);
  };
  const value = new URL(kept.address(true), location.href).href;
  const address: HTMLInputElement = h("input", { readonly: true, value, onfocus: () => address.select() });
  dialog(
    "Share",
    "Download",
    download,
    labelled("Link to this position", address, true),
    labelled("Format", format, true),
    text,
    notes,
  );
  preview();
}

export function nameStudy(game: Game, study: Study, done: () => void): void {
  const { seats = [], tags = {} } = study.credits;
  const names = game.pieces.map((_, index) => h("input", { value: seats[index] ?? "" }));
  const fields = TAGS.map((tag) => [tag, h("input", { value: tags[tag] ?? "" })] as const);
  const submit = async (): Promise<void> => {
    const given = Object.entries({
      ...tags,
      ...Object.fromEntries(fields.map(([tag, field]) => [tag, field.value.trim()])),
    });
    const seats = names.some((field) => field.value.trim()) ? names.map((field) => field.value.trim()) : undefined;
    study.credit({ ...study.credits, seats, tags: Object.fromEntries(given.filter(([, value]) => value)) });
    done();
  };
  const players = names.map((field, index) => labelled(`Player ${index + 1}`, field, true));
  dialog("Names", "Save", submit, ...players, ...fields.map(([tag, field]) => labelled(titled(tag), field, true)));
}

function shelfRow(id: string, { game, credits, nodes, changed }: Stored, current: boolean): HTMLElement {
  const name = credits.tags?.title || credits.seats?.filter(Boolean).join(" – ");
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const title = [titled(game.split(":")[0] ?? ""), name].filter(Boolean).join(": ");
  const address = `#analyse?${new URLSearchParams({ study: id })}`;
  const about = h(
    "span",
    { class: "grow" },
    h("a", { href: address }, title),
    h("small", {}, `${counted(nodes.length - 1, "move")}, ${when}`),
  );
  // Deleting takes two clicks, as it cannot be undone.
  const remove = button("Delete", () => {
    if (remove.textContent === "Delete") return void fill(remove, "Delete for good");
    discard(id);
    entry.remove();
  });
  const entry = row(about, current ? h("span", { class: "note" }, "open") : remove);
  return entry;
}

export function listStudies(current: string): void {
  const rows = shelved().map(([id, stored]) => shelfRow(id, stored, id === current));
  const help = "This browser keeps each study that you change or import. Share saves one as a file.";
  dialog(
    "Your studies",
    "",
    async () => undefined,
    h("p", { class: "note" }, help),
    h("div", { class: "shelf" }, ...rows),
  );
}
