// The dialog that sets up a game.

import { allGames, ask, describe } from "./api";
import { dialog, fill, h, select } from "./dom";
import { type Field, specField } from "./forms";

export interface Terms {
  game: string;
  /** By seat. */
  agents: string[];
  /** Minutes and seconds of increment, as "5+3"; empty for no clock. */
  clock: string;
}

export const USUAL_OPPONENT = "engine:level=4";
const CLOCKS = ["1+0", "3+0", "3+2", "5+3", "10+0", "15+10"];

export async function newGame(last: Terms, start: (terms: Terms) => void): Promise<void> {
  const game = specField("Game", await allGames(), last.game);
  const clock = select(
    "Clock",
    [["", "None"], ...CLOCKS.map((time): [string, string] => [time, `${time.replace("+", " min + ")} s`])],
    last.clock,
  );
  const box = h("div");
  let seats: Field[] = [];
  const seat = async (): Promise<void> => {
    const { players, agents, name } = await describe(game.value());
    // Rebuilding the fields would take the focus from one that has just been reached.
    if (name === box.dataset.game && players === seats.length) return;
    const chosen = seats.length ? seats.map((field) => field.value()) : last.agents;
    const prominent = (option: string): boolean => ["level", "eval", "playouts", "aggression"].includes(option);
    seats = Array.from({ length: players }, (_, index) =>
      specField(`Player ${index + 1}`, agents, chosen[index] ?? USUAL_OPPONENT, prominent),
    );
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
    const terms = { game: game.value(), agents: seats.map((field) => field.value()), clock: clock.value };
    await ask("game", { game: terms.game, agents: terms.agents.filter((agent) => agent !== "human") });
    start(terms);
  };
  dialog("New game", "Start", submit, game.element, box, h("label", { class: "field" }, h("span", {}, "Clock"), clock));
}

/** Asks only for a game and its options. */
export async function chooseGame(spec: string, chosen: (spec: string) => void): Promise<void> {
  const game = specField("Game", await allGames(), spec);
  dialog("Choose a game", "Open", async () => chosen((await describe(game.value())).game), game.element);
}
