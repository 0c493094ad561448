"""The rules of Cross Mancala.

            [N]
           4   3             The first player owns the north and south arms, the second the west and east.
           5   2             A move sows one hole either way round the outline. At each opposing Mancala the
   8   7   6   1  20  19     mover skips it or raids it. A last stone in one's own Mancala earns another move,
[W]                     [E]  so turns do not always alternate. A last stone in an empty hole of one's own
   9  10  11  16  17  18     captures a neighbour.
          12  15
          13  14             Players are counted from 0 here, and from 1 in a position's text.
            [S]
"""

from __future__ import annotations

from typing import NamedTuple

GAME = "cross-mancala"

# The board is a ring of cells, counter-clockwise: holes 1 2 3, N, holes 4 5, then the other three arms alike.
CELLS = 24
ARM = 6
MANCALAS = (3, 9, 15, 21)
# The game ends after this many moves in a row that put no stone in a Mancala.
QUIET_LIMIT = 100
# fmt: off
NEIGHBOURS = {
    1: (2, 6, 16, 20), 2: (1, 3, 5), 3: (2, 4), 4: (3, 5), 5: (2, 4, 6),
    6: (1, 5, 7, 11), 7: (6, 8, 10), 8: (7, 9), 9: (8, 10), 10: (7, 9, 11),
    11: (6, 10, 12, 16), 12: (11, 13, 15), 13: (12, 14), 14: (13, 15), 15: (12, 14, 16),
    16: (1, 11, 15, 17), 17: (16, 18, 20), 18: (17, 19), 19: (18, 20), 20: (1, 17, 19),
}
# fmt: on
CELL_OF = dict(enumerate((cell for cell in range(CELLS) if cell not in MANCALAS), start=1))
HOLE_AT = {cell: hole for hole, cell in CELL_OF.items()}


def owner(cell: int) -> int:
    return cell // ARM % 2


def next_cell(cell: int, clockwise: bool) -> int:
    return (cell + (-1 if clockwise else 1)) % CELLS


class Move(NamedTuple):
    hole: int
    clockwise: bool
    choices: str  # For each opposing Mancala on the way, "s" to skip it or "r" to raid it.
    capture: int = 0  # The hole that is captured, or 0.

    def __str__(self) -> str:
        text = f"{self.hole}:{'cw' if self.clockwise else 'ccw'}"
        if self.choices:
            text += f":{self.choices}"
        return f"{text}:x{self.capture}" if self.capture else text


class Position(NamedTuple):
    """A position never changes, so it can be the key of a dictionary."""

    cells: tuple[int, ...]  # The stones in each cell of the ring.
    turn: int  # The player to move.
    quiet: int  # The moves since a stone last went into a Mancala.

    @staticmethod
    def start(spec: str = GAME) -> Position:
        """The start of the game that a spec such as "cross-mancala:stones=4" names."""
        options = dict(option.split("=") for option in spec.partition(":")[2].split(",") if option)
        stones = int(options.get("stones", 4))
        return Position(tuple(0 if cell in MANCALAS else stones for cell in range(CELLS)), 0, 0)

    @staticmethod
    def parse(spec: str, text: str) -> Position:
        """Read the holes arm by arm, the Mancalas N, W, S and E, the player to move, and any quiet moves.

        For example: "4,4,4,4,4/4,4,4,4,4/4,4,4,4,4/4,4,4,4,4 0,0,0,0 1".
        """
        arms, mancalas, player, *quiet = text.split()
        cells = [0] * CELLS
        for hole, stones in enumerate(arms.replace("/", ",").split(","), start=1):
            cells[CELL_OF[hole]] = int(stones)
        for arm, stones in enumerate(mancalas.split(",")):
            cells[MANCALAS[arm]] = int(stones)
        return Position(tuple(cells), int(player) - 1, int(quiet[0]) if quiet else 0)

    def is_over(self) -> bool:
        return self.quiet >= QUIET_LIMIT or self.in_holes(0) == 0 or self.in_holes(1) == 0

    def is_chance(self) -> bool:
        """Whether a die is rolled next, which never happens in this game."""
        return False

    def legal_moves(self) -> list[Move]:
        """The moves of the player to move; none once the game is over."""
        if self.is_over():
            return []
        moves = []
        for hole, cell in CELL_OF.items():
            if owner(cell) == self.turn and self.cells[cell] > 0:
                for clockwise in (True, False):
                    for choices in self._choices(cell, clockwise, self.cells[cell]):
                        moves += self._with_captures(Move(hole, clockwise, choices))
        return moves

    def play(self, move: Move) -> Position:
        """The position after a legal move."""
        cells, last = self._sow(move)
        if move.capture:
            cells[MANCALAS[last // ARM]] += cells[CELL_OF[move.capture]]
            cells[CELL_OF[move.capture]] = 0
        again = last in MANCALAS and owner(last) == self.turn
        scored = any(cells[mancala] > self.cells[mancala] for mancala in MANCALAS)
        return Position(tuple(cells), self.turn if again else 1 - self.turn, 0 if scored else self.quiet + 1)

    def score(self, player: int) -> float:
        """The stones in a player's Mancalas and holes."""
        return self.in_mancalas(player) + self.in_holes(player)

    def rank(self, player: int) -> int:
        """A player's place once the game is over: 1 for a win or a draw, 2 for a loss."""
        return 2 if self.score(player) < self.score(1 - player) else 1

    def in_mancalas(self, player: int) -> int:
        return self.cells[MANCALAS[player]] + self.cells[MANCALAS[player + 2]]

    def in_holes(self, player: int) -> int:
        return sum(self.cells[cell] for cell in HOLE_AT if owner(cell) == player)

    def __str__(self) -> str:
        holes = [str(self.cells[cell]) for cell in HOLE_AT]
        arms = "/".join(",".join(holes[first : first + 5]) for first in range(0, len(holes), 5))
        mancalas = ",".join(str(self.cells[cell]) for cell in MANCALAS)
        return f"{arms} {mancalas} {self.turn + 1}" + (f" {self.quiet}" if self.quiet else "")

    def _is_opposing_mancala(self, cell: int) -> bool:
        return cell in MANCALAS and owner(cell) != self.turn

    def _choices(self, at: int, clockwise: bool, hand: int) -> list[str]:
        """Every way to skip and raid while sowing `hand` stones onwards from the cell `at`."""
        for left in range(hand, 0, -1):
            at = next_cell(at, clockwise)
            if self._is_opposing_mancala(at):
                skips = ["s" + rest for rest in self._choices(at, clockwise, left)]
                raids = ["r" + rest for rest in self._choices(at, clockwise, left - 1)]
                return skips + raids
        return [""]

    def _with_captures(self, move: Move) -> list[Move]:
        """The move with each capture that it can make, or the move alone if there is none."""
        cells, last = self._sow(move)
        if last in MANCALAS or owner(last) != self.turn or cells[last] != 1:
            return [move]
        targets = [hole for hole in NEIGHBOURS[HOLE_AT[last]] if cells[CELL_OF[hole]] > 0]
        return [move._replace(capture=hole) for hole in targets] or [move]

    def _sow(self, move: Move) -> tuple[list[int], int]:
        """The cells after the sowing, before any capture, and the cell of the last stone."""
        cells, at, choices = list(self.cells), CELL_OF[move.hole], iter(move.choices)
        hand, cells[at] = cells[at], 0
        while hand > 0:
            at = next_cell(at, move.clockwise)
            opposing = self._is_opposing_mancala(at)
            if opposing and next(choices) == "s":
                continue
            cells[at] += 1
            hand -= 1
            if opposing:
                # A raid takes up to two stones to the next Mancala clockwise.
                taken = min(cells[at], 2)
                cells[at] -= taken
                cells[(at - ARM) % CELLS] += taken
        return cells, at
