// The dialogs that bring records in and out.

import { ask, type Line } from "./api";
import { dialog, fill, h, select } from "./dom";

/** Windows editors may save UTF-16. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding =
    bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

export function importRecord(game: string, open: (line: Line) => void): void {
  const text = h("textarea", { rows: 8, "aria-label": "Record", spellcheck: "false" });
  const onchange = async (): Promise<void> => {
    if (file.files?.[0]) text.value = await textOf(file.files[0]);
  };
  const file = h("input", { type: "file", "aria-label": "File", onchange });
  const help = h(
    "p",
    { class: "note" },
    "Paste or choose a record (Plyworks, .psq or SGF), or type moves or a position of this game.",
  );
  dialog("Import", "Open", async () => open(await ask<Line>("import", { text: text.value, game })), help, text, file);
}

export function exportRecord(line: Line): void {
  const text = h("textarea", { rows: 8, readonly: true, "aria-label": "Record" });
  const write = async (): Promise<void> => {
    fill(text, (await ask<{ text: string }>("export", { ...line, format: format.value })).text);
  };
  const preview = (): unknown => write().catch((error: Error) => fill(text, error.message));
  const formats: [string, string][] = [
    ["toml", "Plyworks"],
    ["sgf", "SGF"],
    ["psq", "Piskvork"],
    ["pos", "Move string"],
  ];
  const format = select("Format", formats, "toml", preview);
  const download = async (): Promise<void> => {
    await write();
    const href = URL.createObjectURL(new Blob([text.value]));
    h("a", { href, download: `game.${format.value}` }).click();
    URL.revokeObjectURL(href);
  };
  const address: HTMLInputElement = h("input", {
    readonly: true,
    value: location.href,
    onfocus: () => address.select(),
  });
  const labelled = (name: string, field: HTMLElement): HTMLElement =>
    h("label", { class: "field wide" }, h("span", {}, name), field);
  dialog("Share", "Download", download, labelled("Link to this position", address), labelled("Format", format), text);
  preview();
}
