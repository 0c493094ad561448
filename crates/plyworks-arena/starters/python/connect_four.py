"""The rules of Connect Four.

The players take turns to drop a disc into a column, and four in a row win. Players are counted from 0 here. Columns
count from 0 on the left, and rows from 0 at the top.
"""

from __future__ import annotations

from typing import NamedTuple

GAME = "connect-four"

DISCS, EMPTY, OFF_BOARD = "XO", ".", " "
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Move(NamedTuple):
    """A column. It counts from 0, so "4" is Move(3)."""

    column: int

    def __str__(self) -> str:
        return str(self.column + 1)


class Position(NamedTuple):
    """A position never changes, so it can be the key of a dictionary."""

    columns: int
    rows: int
    board: str  # Row by row: a player's letter in DISCS, or EMPTY.
    turn: int  # The player to move.
    winner: int | None

    @staticmethod
    def start(spec: str = GAME) -> Position:
        """The start of the game that a spec such as "connect-four:columns=7,rows=6" names."""
        options = dict(option.split("=") for option in spec.partition(":")[2].split(",") if option)
        columns, rows = int(options.get("columns", 7)), int(options.get("rows", 6))
        return Position(columns, rows, EMPTY * (columns * rows), 0, None)

    @staticmethod
    def parse(spec: str, text: str) -> Position:
        """Read a text such as "..../..../O.../XX..": the rows from the top."""
        board = text.replace("/", "")
        position = Position.start(spec)._replace(board=board, turn=(len(board) - board.count(EMPTY)) % 2)
        won = any(position.is_in_four(cell % position.columns, cell // position.columns) for cell in range(len(board)))
        return position._replace(winner=1 - position.turn if won else None)

    def is_over(self) -> bool:
        return self.winner is not None or EMPTY not in self.board

    def is_chance(self) -> bool:
        """Whether a die is rolled next, which never happens in this game."""
        return False

    def legal_moves(self) -> list[Move]:
        """The moves of the player to move; none once the game is over."""
        if self.is_over():
            return []
        return [Move(column) for column in range(self.columns) if self.disc(column, 0) == EMPTY]

    def play(self, move: Move) -> Position:
        """The position after a legal move."""
        row = self._reach(move.column, 0, (0, 1))
        cell = row * self.columns + move.column
        board = self.board[:cell] + DISCS[self.turn] + self.board[cell + 1 :]
        after = self._replace(board=board, turn=1 - self.turn)
        return after._replace(winner=self.turn) if after.is_in_four(move.column, row) else after

    def score(self, player: int) -> float:
        """1 for a win, 0 for a loss, and otherwise 0.5."""
        return 0.5 if self.winner is None else int(self.winner == player)

    def rank(self, player: int) -> int:
        """A player's place once the game is over: 1 for a win or a draw, 2 for a loss."""
        return 2 if self.score(player) == 0 else 1

    def disc(self, column: int, row: int) -> str:
        """A player's letter in DISCS, EMPTY or OFF_BOARD."""
        on_board = 0 <= column < self.columns and 0 <= row < self.rows
        return self.board[row * self.columns + column] if on_board else OFF_BOARD

    def is_in_four(self, column: int, row: int) -> bool:
        """Whether a cell of the board holds one of four discs in a row."""
        return self.disc(column, row) != EMPTY and any(
            self._reach(column, row, (-right, -down)) + 1 + self._reach(column, row, (right, down)) >= 4
            for right, down in DIRECTIONS
        )

    def __str__(self) -> str:
        return "/".join(self.board[cell : cell + self.columns] for cell in range(0, len(self.board), self.columns))

    def _reach(self, column: int, row: int, direction: tuple[int, int]) -> int:
        """How many cells that hold the same follow a cell of the board without a gap."""
        (right, down), steps = direction, 1
        while self.disc(column + right * steps, row + down * steps) == self.disc(column, row):
            steps += 1
        return steps - 1
