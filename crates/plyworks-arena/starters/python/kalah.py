"""The rules of Kalah.

A move sows the stones of one pit towards and through the mover's store. A last stone in that store earns another move,
so turns do not always alternate. Players are counted from 0 here, and from 1 in a position's text.
"""

from __future__ import annotations

from typing import NamedTuple

GAME = "kalah"


class Rules(NamedTuple):
    pits: int
    stones: int
    capture: str  # "standard", "empty" or "opposite"
    swap: bool  # Whether the second player may answer the first sowing by changing sides.
    majority: bool  # Whether a store with more than half of the stones ends the game.

    @staticmethod
    def parse(spec: str) -> Rules:
        options = dict(option.split("=") for option in spec.partition(":")[2].split(",") if option)
        return Rules(
            pits=int(options.get("pits", 6)),
            stones=int(options.get("stones", 4)),
            capture=options.get("capture", "standard"),
            swap=options.get("swap") == "true",
            majority=options.get("end") == "majority",
        )

    def store(self, player: int) -> int:
        """The cell of a player's store, which follows their pits."""
        return player * (self.pits + 1) + self.pits


class Move(NamedTuple):
    pit: int  # From 1, the farthest from the store.

    def __str__(self) -> str:
        return "swap" if self == SWAP else str(self.pit)


SWAP = Move(0)


class Position(NamedTuple):
    """A position never changes, so it can be the key of a dictionary."""

    rules: Rules
    cells: tuple[int, ...]  # In sowing order: the first player's pits and store, then the second's.
    turn: int  # The player to move.
    phase: str  # With the swap rule, "opening" before the first sowing and "swap" after it. Otherwise "".

    @staticmethod
    def start(spec: str = GAME) -> Position:
        """The start of the game that a spec such as "kalah:pits=6,stones=4" names."""
        rules = Rules.parse(spec)
        side = (rules.stones,) * rules.pits + (0,)
        return Position(rules, side + side, 0, "opening" if rules.swap else "")

    @staticmethod
    def parse(spec: str, text: str) -> Position:
        """Read a text such as "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1": both rows, the stores and the player to move."""
        rows, stores, player, *phase = text.split()
        cells: list[int] = []
        for side in (0, 1):
            cells += map(int, rows.split("/")[side].split(","))
            cells.append(int(stores.split("-")[side]))
        return Position(Rules.parse(spec), tuple(cells), int(player) - 1, "".join(phase))._swept_if_over()

    def is_over(self) -> bool:
        if self.rules.majority and 2 * max(self.score(0), self.score(1)) > sum(self.cells):
            return True
        return not any(self.row(0)) or not any(self.row(1))

    def is_chance(self) -> bool:
        """Whether a die is rolled next, which never happens in this game."""
        return False

    def legal_moves(self) -> list[Move]:
        """The moves of the player to move; none once the game is over."""
        moves = [Move(pit) for pit, stones in enumerate(self.row(self.turn), start=1) if stones > 0]
        return moves + [SWAP] if self.phase == "swap" else moves

    def play(self, move: Move) -> Position:
        """The position after a legal move."""
        rules = self.rules
        if move == SWAP:
            return Position(rules, self.cells[rules.pits + 1 :] + self.cells[: rules.pits + 1], 0, "")

        cells = list(self.cells)
        store, other_store = rules.store(self.turn), rules.store(1 - self.turn)
        first_pit = store - rules.pits
        at = first_pit + move.pit - 1
        hand, cells[at] = cells[at], 0
        while hand > 0:
            at = (at + 1) % len(cells)
            if at != other_store:
                cells[at] += 1
                hand -= 1

        # A last stone in an empty pit of one's own captures.
        if first_pit <= at < store and cells[at] == 1:
            opposite = 2 * rules.pits - at
            if cells[opposite] > 0 or rules.capture == "empty":
                cells[store] += cells[opposite]
                cells[opposite] = 0
                if rules.capture != "opposite":
                    cells[store] += 1
                    cells[at] = 0

        opening = self.phase == "opening"
        turn = self.turn if at == store and not opening else 1 - self.turn
        return Position(rules, tuple(cells), turn, "swap" if opening else "")._swept_if_over()

    def score(self, player: int) -> float:
        """The stones in a player's store. At the end, that includes those left in their row."""
        return self.cells[self.rules.store(player)]

    def rank(self, player: int) -> int:
        """A player's place once the game is over: 1 for a win or a draw, 2 for a loss."""
        return 2 if self.score(player) < self.score(1 - player) else 1

    def row(self, player: int) -> tuple[int, ...]:
        """The stones in a player's pits, from pit 1."""
        store = self.rules.store(player)
        return self.cells[store - self.rules.pits : store]

    def __str__(self) -> str:
        rows = "/".join(",".join(map(str, self.row(player))) for player in (0, 1))
        return f"{rows} {self.score(0)}-{self.score(1)} {self.turn + 1} {self.phase}".rstrip()

    def _swept_if_over(self) -> Position:
        """At the end, each row goes to its owner's store."""
        if not self.is_over():
            return self
        cells = [0] * len(self.cells)
        for player in (0, 1):
            store = self.rules.store(player)
            cells[store] = self.cells[store] + sum(self.row(player))
        return Position(self.rules, tuple(cells), self.turn, "")
