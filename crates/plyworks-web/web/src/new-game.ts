// The dialog that sets up a game.

import { allGames, ask, describe } from "./api";
import { dialog, fill, h, labelled, select } from "./dom";
import { type Field, parseSpec, specField } from "./forms";
import { titled } from "./words";

export interface Terms {
  game: string;
  /** By seat. */
  agents: string[];
  /** Minutes and seconds of increment, as "5+3"; empty for no clock. */
  clock: string;
  /** Whether the engine at full strength thinks while a person does. It does unless this is false. */
  ponder?: boolean;
}

export const USUAL_OPPONENT = "engine:level=4";
const CLOCKS = ["1+0", "3+0", "3+2", "5+3", "10+0", "15+10"];

export function playerName(spec: string): string {
  const [name, options] = parseSpec(spec);
  return [titled(name), ...[...options].map(([key, value]) => `${key} ${value}`)].join(", ");
}

const gameField = async (spec: string): Promise<Field> => specField("Game", await allGames(), spec, () => true, false);

export async function newGame(last: Terms, start: (terms: Terms) => void): Promise<void> {
  const game = await gameField(last.game);
  const clock = select(
    "Clock",
    [["", "None"], ...CLOCKS.map((time): [string, string] => [time, `${time.replace("+", " min + ")} s`])],
    last.clock,
  );
  const ponder = h("input", { type: "checkbox", checked: last.ponder !== false });
  const [box, changes] = [h("div"), h("p", { class: "notice", role: "status" })];
  let seats: Field[] = [];
  const seat = async (): Promise<void> => {
    const { players, agents, name } = await describe(game.value());
    // Rebuilding the fields would take the focus from one that has just been reached.
    if (name === box.dataset.game && players === seats.length) return;
    const chosen = seats.length ? seats.map((field) => field.value()) : last.agents;
    const prominent = (option: string): boolean => ["level", "eval", "playouts", "aggression"].includes(option);
    const offered = (spec = ""): string =>
      agents.some(({ name }) => name === parseSpec(spec)[0]) ? spec : USUAL_OPPONENT;
    seats = Array.from({ length: players }, (_, index) =>
      specField(`Player ${index + 1}`, agents, offered(chosen[index]), prominent),
    );
    const told = seats.flatMap((field, index) => {
      const [before, now] = [playerName(chosen[index] ?? field.value()), playerName(field.value())];
      return before === now ? [] : `This game has no “${before}”, so player ${index + 1} is now “${now}”.`;
    });
    fill(changes, ...(box.dataset.game && told.length ? [told.join(" ")] : []));
    fill(box, ...seats.map((field) => field.element)).dataset.game = name;
  };
  let seated = seat();
  await seated;
  game.element.addEventListener("change", () => {
    // A failure is shown when the form is sent.
    seated = seated.then(seat, seat);
    seated.catch(() => undefined);
  });
  const submit = async (): Promise<void> => {
    await seated;
    const agents = seats.map((field) => field.value());
    const terms = { game: game.value(), agents, clock: clock.value, ponder: ponder.checked };
    await ask("game", { game: terms.game, agents: terms.agents.filter((agent) => agent !== "human") });
    start(terms);
  };
  dialog(
    "New game",
    "Start",
    submit,
    game.element,
    box,
    changes,
    labelled("Clock", clock),
    h("label", { class: "check" }, ponder, "At level 10, the engine also thinks on my time"),
  );
}

/** Asks only for a game and its options. */
export async function chooseGame(spec: string, chosen: (spec: string) => void): Promise<void> {
  const game = await gameField(spec);
  dialog("Choose a game", "Open", async () => chosen((await describe(game.value())).game), game.element);
}
