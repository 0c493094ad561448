"""The rules of Knockabout.

A die slides as many steps as it shows. A die that it hits travels on in its place, and the last die hit is rolled
again. The outer ring of the board is the gutter, and a player with five dice in it loses. A roll is a move of its own,
made by chance: see `is_chance`.

Rows are lettered from the top and cells numbered from the left, so "g7" is the centre. Here a cell is its index in
reading order. Players are counted from 0 here, and from 1 in a position's text.
"""

from __future__ import annotations

from typing import NamedTuple

GAME = "knockabout"

START = (
    "1:d5=d4/1,e4=d6/2,f3=d8/3,f6=d4/1,g5=d6/2,h3=d8/3,h6=d4/1,i4=d6/2,j5=d4/1 "
    "2:d6=d4/1,e8=d6/2,f7=d4/1,f10=d8/3,g9=d6/2,h7=d4/1,h10=d8/3,i8=d6/2,j6=d4/1 1"
)
LOSING_DICE = 5
# This many moves in a row with no die entering the gutter are a draw.
QUIET_LIMIT = 200

ROW_LENGTHS = (7, 8, 9, 10, 11, 12, 13, 12, 11, 10, 9, 8, 7)
NAMES = [f"{chr(ord('a') + row)}{number + 1}" for row, length in enumerate(ROW_LENGTHS) for number in range(length)]
# Each cell's (x, y): half cells to the right of the centre, and rows below it.
PLACES = [(2 * number + 1 - length, row - 6) for row, length in enumerate(ROW_LENGTHS) for number in range(length)]
CELL_AT = {place: cell for cell, place in enumerate(PLACES)}
DIRECTION_NAMES = ("e", "ne", "nw", "w", "sw", "se")
DIRECTIONS = ((2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1))
OFF_BOARD = -1
# By cell and direction, the next cell.
NEIGHBOURS = [[CELL_AT.get((x + right, y + down), OFF_BOARD) for right, down in DIRECTIONS] for x, y in PLACES]
GUTTER = {cell for cell, neighbours in enumerate(NEIGHBOURS) if OFF_BOARD in neighbours}


def can_go(cell: int, direction: int) -> bool:
    """A die in the gutter can only move along it."""
    return cell not in GUTTER or NEIGHBOURS[cell][direction] in GUTTER


class Die(NamedTuple):
    owner: int
    sides: int
    face: int  # 0 while it awaits its roll.


class Move(NamedTuple):
    """The slide of the die in `cell`, or, if `roll` is not 0, the face that a roll shows."""

    cell: int = 0
    direction: int = 0
    roll: int = 0

    def __str__(self) -> str:
        return f"={self.roll}" if self.roll else f"{NAMES[self.cell]}:{DIRECTION_NAMES[self.direction]}"


class Position(NamedTuple):
    """A position never changes, so it can be the key of a dictionary."""

    board: tuple[Die | None, ...]  # By cell.
    turn: int  # The player to move; during a roll, the one who moves after it.
    quiet: int  # The moves since a die last entered the gutter.
    rolling: int | None  # The cell of the die that awaits its roll.

    @staticmethod
    def start(spec: str = GAME) -> Position:
        """The start of the game, which has no options."""
        return Position.parse(spec, START)

    @staticmethod
    def parse(spec: str, text: str) -> Position:
        """Read a text such as START: each player's dice, the player to move and any quiet moves.

        "g7=d6/2" is a six-sided die in g7 that shows 2, and "g7=d6/?" one that awaits its roll.
        """
        first, second, player, *quiet = text.split()
        board: list[Die | None] = [None] * len(NAMES)
        rolling = None
        for owner, army in enumerate((first, second)):
            for die in army[2:].split(","):
                name, sides, face = die.replace("=d", "/").split("/")
                board[NAMES.index(name)] = Die(owner, int(sides), 0 if face == "?" else int(face))
                if face == "?":
                    rolling = NAMES.index(name)
        return Position(tuple(board), int(player) - 1, int(quiet[0]) if quiet else 0, rolling)

    def is_over(self) -> bool:
        return self.quiet >= QUIET_LIMIT or max(self.lost_dice(0), self.lost_dice(1)) >= LOSING_DICE

    def is_chance(self) -> bool:
        """Whether a die is rolled next. The legal moves are then its faces, which are equally likely."""
        return self.rolling is not None

    def legal_moves(self) -> list[Move]:
        """The moves of the player to move, or the rolls; none once the game is over."""
        if self.rolling is not None:
            return [Move(roll=face) for face in range(1, self._die(self.rolling).sides + 1)]
        if self.is_over():
            return []
        return [Move(cell, way) for cell, _ in self.dice(self.turn) for way in range(6) if can_go(cell, way)]

    def play(self, move: Move) -> Position:
        """The position after a legal move or roll."""
        if self.rolling is not None:
            return self._showing(self.rolling, move.roll)

        board, at, direction = list(self.board), move.cell, move.direction
        steps, hit, fell = self._die(at).face, False, False
        # A slide from the field ends at the gutter, and one in the gutter follows it round the corners.
        while steps > 0 and (move.cell in GUTTER or at not in GUTTER):
            if not can_go(at, direction):
                left, right = (direction + 1) % 6, (direction + 5) % 6
                direction = left if can_go(at, left) else right
            ahead = NEIGHBOURS[at][direction]
            if board[ahead]:
                hit = True  # The die ahead travels on, which uses no step.
            else:
                board[ahead], board[at] = board[at], None
                steps -= 1
                fell = ahead in GUTTER and at not in GUTTER
            at = ahead

        after = Position(tuple(board), 1 - self.turn, 0 if fell else self.quiet + 1, None)
        return after._showing(at, 0) if hit and not after.is_over() else after

    def score(self, player: int) -> float:
        """1 for a win, 0 for a loss, and otherwise 0.5."""
        if self.lost_dice(player) >= LOSING_DICE:
            return 0
        return 1 if self.lost_dice(1 - player) >= LOSING_DICE else 0.5

    def rank(self, player: int) -> int:
        """A player's place once the game is over: 1 for a win or a draw, 2 for a loss."""
        return 2 if self.score(player) == 0 else 1

    def dice(self, player: int) -> list[tuple[int, Die]]:
        """A player's dice with their cells, in reading order."""
        return [(cell, die) for cell, die in enumerate(self.board) if die and die.owner == player]

    def lost_dice(self, player: int) -> int:
        """How many of a player's dice are in the gutter."""
        return sum(1 for cell in GUTTER if (die := self.board[cell]) and die.owner == player)

    def __str__(self) -> str:
        first, second = (
            ",".join(f"{NAMES[cell]}=d{die.sides}/{die.face or '?'}" for cell, die in self.dice(player))
            for player in (0, 1)
        )
        return f"1:{first} 2:{second} {self.turn + 1}" + (f" {self.quiet}" if self.quiet else "")

    def _die(self, cell: int) -> Die:
        die = self.board[cell]
        assert die, f"there is no die in {NAMES[cell]}"
        return die

    def _showing(self, cell: int, face: int) -> Position:
        """This position with a new face on the die in `cell`."""
        board = list(self.board)
        board[cell] = self._die(cell)._replace(face=face)
        return Position(tuple(board), self.turn, self.quiet, cell if face == 0 else None)
