// A ladder's standings, cross-table and games, followed while it runs.

import { link } from "./address";
import { ask, type Ladder, type Played } from "./api";
import { creditsOf, forfeit } from "./credits";
import { card, type Child, fill, h, row } from "./dom";
import { count } from "./words";
import { pause } from "./work";

const POLL_MS = 2000;

function table(kind: string, head: Child[], rows: HTMLElement[][]): HTMLElement {
  const header = h("tr", {}, ...head.map((name) => h("th", {}, name)));
  return h(
    "div",
    { class: "scroll frozen", tabindex: 0, role: "group", "aria-label": kind, "data-table": kind },
    h("table", { class: kind }, h("thead", {}, header), ...rows.map((cells) => h("tr", {}, ...cells))),
  );
}

const cell = (content: Child, kind?: string): HTMLElement => h("td", { class: kind }, content);

type Address = (choice: Record<string, number>) => string;

function standings({ standings }: Ladder, address: Address): HTMLElement {
  const rows = standings.map((own) => {
    const name = h("a", { href: address({ player: own.entrant }) }, own.name);
    const elo = `${Math.round(own.elo)} ± ${Math.round(own.elo_error)}`.replace("-", "−");
    return [own.place, name, own.average_score.toFixed(2), own.wins, own.draws, own.losses, own.forfeits, elo].map(
      (content) => cell(content),
    );
  });
  return table("standings", ["", "Player", "Average", "W", "D", "L", "Forfeits", "Elo"], rows);
}

function crossTable({ standings, cross_table }: Ladder, address: Address): HTMLElement {
  const rows = standings.map((own, index) => {
    const cells = (cross_table[index] ?? []).map(([points, games], column) => {
      const other = standings[column];
      if (!games || !other) return cell("");
      const href = address({ player: own.entrant, against: other.entrant });
      return cell(
        h("a", { href, title: `${points} of ${games} against ${other.name}` }, points),
        2 * points > games ? "ahead" : 2 * points < games ? "behind" : "",
      );
    });
    return [cell(index + 1), cell(own.name), ...cells];
  });
  return table("cross", ["", "Points against", ...standings.map((_, index) => index + 1)], rows);
}

async function games(
  ladder: Ladder,
  number: number,
  query: URLSearchParams,
  address: Address,
  signal: AbortSignal,
): Promise<HTMLElement> {
  const choice = Object.fromEntries(
    ["player", "against", "skip"].flatMap((key) => (query.has(key) ? [[key, Number(query.get(key)) || 0]] : [])),
  );
  const found = await ask<{ total: number; games: Played[] }>(
    `ladders/${number}/players/${choice.player}${address(choice).replace("#ladder", "")}`,
    undefined,
    signal,
  );
  const rows = found.games.map((game) => {
    const place = { ...creditsOf(game), ply: game.offender ? "" : "0" };
    const replay = h(
      "a",
      { href: link("analyse", { ...game, game: ladder.game }, place), title: forfeit(game) || undefined },
      "Replay",
    );
    return [
      game.number,
      game.seats.join(" v "),
      game.scores.join(" : ") + (game.ending === "normal" ? "" : ` (${game.ending})`),
      replay,
    ].map((content) => cell(content));
  });
  const skip = (choice.skip ?? 0) + rows.length;
  const more = skip < found.total && h("a", { class: "button", href: address({ ...choice, skip }) }, "Later games");
  return card(
    row(h("h2", {}, `${count(found.total)} games`), more),
    table("games", ["", "Players", "Scores", ""], rows),
  );
}

function season({ nights, awards }: Ladder): HTMLElement | false {
  const rows = awards.map(({ name, points }, place) =>
    [place + 1, name, points.toFixed(2)].map((content) => cell(content)),
  );
  return (
    nights > 0 && card(h("h2", {}, `The season after night ${nights}`), table("season", ["", "Player", "Points"], rows))
  );
}

function rejected({ rejected }: Ladder): HTMLElement | false {
  const reasons = rejected.map(({ source, reason }) => h("p", { class: "forfeit" }, h("b", {}, source), `: ${reason}`));
  return reasons.length > 0 && card(h("h2", {}, "Rejected"), ...reasons);
}

/** Replaces what `root` shows, and keeps the reader's place in it: each scroll bar, and the focus. */
function redraw(root: HTMLElement, content: HTMLElement): void {
  const tables = (): HTMLElement[] => [...root.querySelectorAll<HTMLElement>("[data-table]")];
  const places = new Map(
    tables().map((table) => [table.dataset.table, { left: table.scrollLeft, top: table.scrollTop }]),
  );
  const mark = (element: Element | null): string =>
    [element?.closest<HTMLElement>("[data-table]")?.dataset.table, element?.getAttribute("href")].join();
  const [focus, top] = [root.contains(document.activeElement) && mark(document.activeElement), scrollY];
  fill(root, content);
  for (const table of tables()) table.scrollTo(places.get(table.dataset.table));
  [...root.querySelectorAll<HTMLElement>("a, [data-table]")]
    .find((own) => mark(own) === focus)
    ?.focus({ preventScroll: true });
  scrollTo({ top });
}

export async function ladder(root: HTMLElement, query: URLSearchParams, signal: AbortSignal): Promise<void> {
  const { ladders } = await ask<{ ladders: string[] }>("ladders", undefined, signal);
  if (!ladders.length) {
    const advice = h("p", {}, "To follow a ladder here, name its file when you start the server:");
    fill(
      root,
      h(
        "div",
        { class: "column" },
        card(h("h1", {}, "No ladder is open"), advice, h("code", {}, "plyworks serve --ladder class.toml")),
      ),
    );
    return;
  }
  const number = Number(query.get("file")) || 0;
  const address: Address = (choice) =>
    `#ladder?${Object.entries({ file: number, ...choice })
      .map((pair) => pair.join("="))
      .join("&")}`;
  const tabs =
    ladders.length > 1 &&
    row(...ladders.map((name, file) => h("a", { class: "button", href: address({ file }) }, name)));
  for (let drawn = ""; ; await pause(POLL_MS, signal)) {
    const ladder = await ask<Ladder | null>(`ladders/${number}`, undefined, signal);
    if (JSON.stringify(ladder) === drawn) continue;
    const chosen = ladder && query.has("player") && (await games(ladder, number, query, address, signal));
    const cards = ladder
      ? [
          card(
            h("h1", {}, ladder.title),
            h(
              "p",
              { class: "note", role: "status" },
              `${ladder.game}: ${count(ladder.played)} of ${count(ladder.scheduled)} games`,
            ),
            ladder.played < ladder.scheduled && h("progress", { value: ladder.played, max: ladder.scheduled }),
            standings(ladder, address),
          ),
          chosen,
          season(ladder),
          card(h("h2", {}, "Cross-table"), crossTable(ladder, address)),
          rejected(ladder),
        ]
      : [
          card(
            h("h1", {}, ladders[number]),
            h("p", {}, "This ladder has not begun. Its games will appear here as they end."),
          ),
        ];
    redraw(root, h("div", { class: "column" }, tabs, ...cards));
    if (!drawn && chosen) chosen.scrollIntoView({ block: "nearest" });
    drawn = JSON.stringify(ladder);
  }
}
