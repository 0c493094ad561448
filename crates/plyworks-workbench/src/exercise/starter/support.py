# ---- Nothing below needs changing: it is the rules, the input and the output. ----
from __future__ import annotations

import sys

from course import DEPTH, OPTIONS, PER_POINT, WEIGHTS, WIN, Position, search  # Filled in.

# CONSTANTS


# RULES


def heuristic(position: Position, player: int) -> float:
    """The course's estimate of a position for `player`."""
    return round(float(sum(weight * position.feature(name, player) for name, weight in WEIGHTS.items())), 3)


class Node:
    """A position in a search. It counts as entered, and is printed, when it is first asked about."""

    def __init__(self, position: Position, player: int, path: str | None) -> None:
        self._position, self.player, self._path, self._entered = position, player, path, False

    @property
    def position(self) -> Position:
        if self._path is not None and not self._entered:
            self._entered = True
            print(self._path or "-")
        return self._position

    @property
    def is_max(self) -> bool:
        return bool(self.position.mover == self.player)

    def is_over(self) -> bool:
        return not self.position.moves()

    def result(self) -> float:
        margin: float = self.position.margin(self.player)
        return float(((margin > 0) - (margin < 0)) * WIN + PER_POINT * margin)

    def estimate(self) -> float:
        return heuristic(self.position, self.player)

    def moves(self) -> list[str]:
        return list(self.position.moves())

    def play(self, move: str) -> Node:
        if move not in self.moves():
            raise ValueError(f"{move!r} is not among the legal moves, {self.moves()}")
        path = None if self._path is None else f"{self._path} {move}".lstrip()
        return Node(self.position.play(move), self.player, path)

    def peek(self, move: str) -> float:
        child = Node(self.position.play(move), self.player, None)
        return child.result() if child.is_over() else child.estimate()


def answer(lines: list[str]) -> None:
    """Search each position, and print what `plyworks exercise check` reads."""
    for number, line in enumerate(filter(str.strip, lines), 1):
        print("position", number)
        position = Position.read(line, OPTIONS)
        value, move = search(Node(position, position.mover, ""), DEPTH)
        print(f"move {move}\nvalue {value}", flush=True)


if __name__ == "__main__":
    answer(sys.stdin.readlines())
