"""A Plyworks bot. Write your search in `choose_move`; kalah.py has the rules, and `main` talks to the referee.

Standard output belongs to the referee, so print your own notes with `file=sys.stderr`.
"""

import random
import sys

from kalah import GAME, Move, Position


class Bot:
    def __init__(self, spec: str) -> None:
        """A game starts. `spec` is its name with its options, and `Position.start(spec)` its usual start."""
        self.spec = spec

    def choose_move(self, position: Position, limits: dict[str, int]) -> Move:
        """Return one of the legal moves. You are the player `position.turn`.

        `limits` has the milliseconds of "movetime", or of the clocks "p1time", "p2time" and so on.
        """
        moves = position.legal_moves()
        # To look one move ahead, take the move after which your score is highest:
        # return max(moves, key=lambda move: position.play(move).score(position.turn))
        return random.choice(moves)

    def after_move(self, move: str) -> None:
        """Any player has made `move`, or a die has been rolled."""


def main() -> None:
    spec, state, seen = GAME, "", 0
    bot = None
    for line in sys.stdin:
        command, *words = line.split() or [""]
        if command == "ugi":
            print("ugiok", flush=True)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "setoption" and words[:3] == ["name", "Game", "value"]:
            spec = words[3]
            if spec.split(":")[0] != GAME:
                sys.exit(f"This bot plays {GAME}, not {spec}.")
        elif command == "uginewgame":
            bot, seen = Bot(spec), 0
        elif command == "position" and bot and "moves" in words:
            moves = words[words.index("moves") + 1 :]
            for move in moves[seen:]:
                bot.after_move(move)
            seen = len(moves)
        elif command == "state":
            state = " ".join(words)
        elif command == "go" and bot:
            limits = {words[place]: int(words[place + 1]) for place in range(0, len(words) - 1, 2)}
            print("bestmove", bot.choose_move(Position.parse(spec, state), limits), flush=True)
        elif command == "quit":
            return


if __name__ == "__main__":
    main()
