"""The rules of Kalah. Players are 0 and 1."""

from __future__ import annotations


class Position:
    """Each player's row of pits, in the order of sowing, and their store."""

    def __init__(self, rows: list[list[int]], stores: list[int], mover: int, capture: str) -> None:
        self.rows, self.stores, self.mover, self.capture = rows, stores, mover, capture

    @staticmethod
    def read(text: str, options: dict[str, str]) -> Position:
        """Read a position such as "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1"."""
        rows, stores, seat = text.split()[:3]
        pits = [[int(count) for count in row.split(",")] for row in rows.split("/")]
        return Position(pits, [int(count) for count in stores.split("-")], int(seat) - 1, options["capture"])

    def moves(self) -> list[str]:
        """The numbers of the mover's pits that hold stones; none once the game is over."""
        if not all(map(any, self.rows)):
            return []
        return [str(pit + 1) for pit, stones in enumerate(self.rows[self.mover]) if stones]

    def play(self, move: str) -> Position:
        rows, stores, mover, _ = self.sow(self.mover, int(move) - 1)
        if not all(map(any, rows)):
            stores = [store + sum(row) for store, row in zip(stores, rows, strict=True)]
            rows = [[0] * len(row) for row in rows]
        return Position(rows, stores, mover, self.capture)

    def sow(self, player: int, pit: int) -> tuple[list[list[int]], list[int], int, int]:
        """The rows, the stores, the next player and the stones captured, before any final sweep."""
        pits = len(self.rows[0])
        ring = [*self.rows[player], self.stores[player], *self.rows[1 - player]]
        stones, ring[pit] = ring[pit], 0
        for _ in range(stones):
            pit = (pit + 1) % len(ring)
            ring[pit] += 1
        captured = 0
        if pit < pits and ring[pit] == 1:
            facing = 2 * pits - pit
            if self.capture == "empty" or (self.capture == "standard" and ring[facing]):
                captured, ring[pit] = 1, 0
            captured, ring[facing] = captured + ring[facing], 0
        rows, stores = [ring[:pits], ring[pits + 1 :]], [ring[pits] + captured, self.stores[1 - player]]
        if player == 1:
            rows, stores = rows[::-1], stores[::-1]
        return rows, stores, player if pit == pits else 1 - player, captured

    def margin(self, player: int) -> float:
        """By how much `player` has won a finished game."""
        return self.stores[player] - self.stores[1 - player]

    def feature(self, name: str, player: int) -> float:
        """The count of "store", "side", "extra-turns" or "capture" for `player`, minus the opponent's."""
        return self.count(name, player) - self.count(name, 1 - player)

    def count(self, name: str, player: int) -> int:
        if name == "store":
            return self.stores[player]
        if name == "side":
            return sum(self.rows[player])
        sowings = [self.sow(player, pit) for pit, stones in enumerate(self.rows[player]) if stones]
        if name == "extra-turns":
            return sum(mover == player for _, _, mover, _ in sowings)
        if name == "capture":
            return max((captured for _, _, _, captured in sowings), default=0)
        raise ValueError(f"Kalah has no feature {name!r}")
