"""The rules of Othello.

A disc must enclose a run of the opponent's discs, and turns over all that it encloses. A player with no such move
passes, and the game ends when neither has one. Black is player 0 here, and white is player 1.
"""

from __future__ import annotations

from typing import NamedTuple

GAME = "othello"

DISCS, EMPTY, OFF_BOARD = "XO", ".", " "
DIRECTIONS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))


class Move(NamedTuple):
    """A square, or PASS. Both numbers count from 0 at the top left, so "d3" is Move(3, 2)."""

    column: int
    row: int

    def __str__(self) -> str:
        return "pass" if self == PASS else f"{chr(ord('a') + self.column)}{self.row + 1}"


PASS = Move(-1, -1)


class Position(NamedTuple):
    """A position never changes, so it can be the key of a dictionary."""

    size: int
    board: str  # Row by row: a player's letter in DISCS, or EMPTY.
    turn: int  # The player to move.

    @staticmethod
    def start(spec: str = GAME) -> Position:
        """The start of the game that a spec such as "othello:size=8" names."""
        size = int(spec.partition("size=")[2] or 8)
        margin = EMPTY * ((size // 2 - 1) * (size + 1))
        return Position(size, margin + "OX" + EMPTY * (size - 2) + "XO" + margin, 0)

    @staticmethod
    def parse(spec: str, text: str) -> Position:
        """Read a text such as "..../.OX./.XO./.... X": the rows from the top, and the player to move."""
        rows, turn = text.split()
        return Position(Position.start(spec).size, rows.replace("/", ""), DISCS.index(turn))

    def is_over(self) -> bool:
        return not self.placements(self.turn) and not self.placements(1 - self.turn)

    def is_chance(self) -> bool:
        """Whether a die is rolled next, which never happens in this game."""
        return False

    def legal_moves(self) -> list[Move]:
        """The moves of the player to move; none once the game is over."""
        return self.placements(self.turn) or ([] if self.is_over() else [PASS])

    def play(self, move: Move) -> Position:
        """The position after a legal move."""
        board = list(self.board)
        if move != PASS:
            for column, row in [move, *self.flips(move, self.turn)]:
                board[row * self.size + column] = DISCS[self.turn]
        return Position(self.size, "".join(board), 1 - self.turn)

    def score(self, player: int) -> float:
        """A player's discs. At the end the winner also gets the empty squares, and in a draw each gets half."""
        own, other, empty = (self.board.count(disc) for disc in (DISCS[player], DISCS[1 - player], EMPTY))
        if own < other or not self.is_over():
            return own
        return own + (empty if own > other else empty // 2)

    def rank(self, player: int) -> int:
        """A player's place once the game is over: 1 for a win or a draw, 2 for a loss."""
        return 2 if self.score(player) < self.score(1 - player) else 1

    def disc(self, column: int, row: int) -> str:
        """A player's letter in DISCS, EMPTY or OFF_BOARD."""
        return self.board[row * self.size + column] if 0 <= column < self.size and 0 <= row < self.size else OFF_BOARD

    def placements(self, player: int) -> list[Move]:
        """The squares that a player could take, row by row."""
        empty = [Move(cell % self.size, cell // self.size) for cell, disc in enumerate(self.board) if disc == EMPTY]
        return [square for square in empty if self.flips(square, player)]

    def flips(self, square: Move, player: int) -> list[Move]:
        """The discs that a player would turn over by taking `square`."""
        flips: list[Move] = []
        for right, down in DIRECTIONS:
            run, column, row = [], square.column + right, square.row + down
            while self.disc(column, row) == DISCS[1 - player]:
                run.append(Move(column, row))
                column, row = column + right, row + down
            if self.disc(column, row) == DISCS[player]:
                flips += run
        return flips

    def __str__(self) -> str:
        rows = (self.board[cell : cell + self.size] for cell in range(0, len(self.board), self.size))
        return f"{'/'.join(rows)} {DISCS[self.turn]}"
