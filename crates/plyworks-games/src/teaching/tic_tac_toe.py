"""The rules of tic-tac-toe. Player 0 is X, and player 1 is O."""

from __future__ import annotations

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
MARKS = "XO"


class Position:
    """Nine squares, row by row, such as "X...O...."."""

    def __init__(self, squares: str) -> None:
        self.squares = squares
        self.mover = (9 - squares.count(".")) % 2
        self.lines = [squares[a] + squares[b] + squares[c] for a, b, c in LINES]

    @staticmethod
    def read(text: str, options: dict[str, str]) -> Position:
        return Position(text.strip())

    def moves(self) -> list[str]:
        """The numbers of the empty squares; none once the game is over."""
        return [] if self.margin(0) else [str(place + 1) for place in range(9) if self.squares[place] == "."]

    def play(self, move: str) -> Position:
        place = int(move) - 1
        return Position(self.squares[:place] + MARKS[self.mover] + self.squares[place + 1 :])

    def margin(self, player: int) -> float:
        """1 if `player` has won, -1 if they have lost, or else 0."""
        return (MARKS[player] * 3 in self.lines) - (MARKS[1 - player] * 3 in self.lines)

    def feature(self, name: str, player: int) -> float:
        """The one feature, "open-lines": the lines that `player` could still complete, minus the opponent's."""
        if name != "open-lines":
            raise ValueError(f"tic-tac-toe has no feature {name!r}")
        return sum((MARKS[1 - player] not in line) - (MARKS[player] not in line) for line in self.lines)
