// A game between a student's program and one of our agents.

import { ask, type Position, type Report } from "../api";
import { Board } from "../board";
import { fill, h } from "../dom";
import { ending } from "../words";
import type { Outcome } from "./python";

/** Plays `game` to its end within `stage`, with the program in `seat`. Gives the program's last outcome if it fails. */
export async function duel(
  stage: HTMLElement,
  { game, seat, opponent }: { game: string; seat: number; opponent: string },
  choose: (position: string) => Promise<Outcome>,
  signal: AbortSignal,
): Promise<void> {
  const [board, status, moves] = [new Board(), h("p", { class: "status", role: "status" }), [] as string[]];
  fill(stage, status, board.element);
  for (;;) {
    const position = await ask<Position>("position", { game, moves }, signal);
    board.show(position);
    if (position.turn === null) {
      const [own, other] = [position.ranks?.[seat - 1] ?? 0, position.ranks?.[2 - seat] ?? 0];
      const result = own === other ? "" : own < other ? " Your bot has won." : " Your bot has lost.";
      fill(status, `${ending(position)}.${result}`);
      return;
    }
    fill(status, `Your bot is player ${seat}. ${position.turn === seat ? "It is" : "Ours is"} thinking…`);
    const { move, crash } =
      position.turn === seat
        ? await choose(position.position)
        : { ...(await ask<Report>("search", { game, moves, agent: opponent }, signal)), crash: null };
    if (move === null || !position.gestures.some((gesture) => gesture.move === move)) {
      fill(status, `Your bot has lost: it ${crash ? "crashed" : `chose ${move}, which is not a legal move`}.`);
      stage.append(crash ? h("pre", { tabindex: 0 }, crash) : "");
      return;
    }
    await board.animate(move);
    moves.push(move);
  }
}
