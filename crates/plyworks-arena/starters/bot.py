"""A Plyworks bot. Fill in the three hooks of `Bot`; `main` talks to the referee.

Standard output belongs to the referee, so print your own notes with `file=sys.stderr`.
"""

import random
import sys


class Bot:
    def __init__(self, game: str) -> None:
        """A game starts. `game` is its spec, such as "kalah:pits=6,stones=4,capture=standard"."""
        self.game = game

    def choose_move(self, position: str, legal: list[str], limits: dict[str, int]) -> str:
        """Return one of the `legal` moves.

        `position` is in the game's notation; in Kalah, "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1" is both rows,
        the stores and your seat. `limits` has the milliseconds of "movetime", or of the clocks
        "p1time" and "p2time".
        """
        return random.choice(legal)

    def after_move(self, move: str) -> None:
        """Any player has made `move`, or a die has been rolled."""


def main() -> None:
    game, position, seen = "", "", 0
    legal: list[str] = []
    bot = None
    for line in sys.stdin:
        command, *words = line.split() or [""]
        if command == "ugi":
            print("ugiok", flush=True)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "setoption" and words[:3] == ["name", "Game", "value"]:
            game = words[3]
        elif command == "uginewgame":
            bot, seen = Bot(game), 0
        elif command == "position" and bot and "moves" in words:
            moves = words[words.index("moves") + 1 :]
            for move in moves[seen:]:
                bot.after_move(move)
            seen = len(moves)
        elif command == "state":
            position = " ".join(words)
        elif command == "legal":
            legal = words
        elif command == "go" and bot:
            limits = {words[place]: int(words[place + 1]) for place in range(0, len(words) - 1, 2)}
            print("bestmove", bot.choose_move(position, legal, limits), flush=True)
        elif command == "quit":
            return


if __name__ == "__main__":
    main()
