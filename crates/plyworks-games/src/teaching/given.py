"""Hand-made trees for two players without chance. Player 0 is the tree's MAX, and player 1 its MIN."""

from __future__ import annotations

import re


class Position:
    """A node: who moves, its value or estimate for player 0, and its children by their moves."""

    def __init__(self, mover: int, value: float, children: dict[str, Position]) -> None:
        self.mover, self.value, self.children = mover, value, children

    @staticmethod
    def read(text: str, options: dict[str, str]) -> Position:
        """Read a tree such as "[[3,12,8],right: max ~4 [2,4,6]]"."""
        words = re.findall(r"[][,:~]|[^][,:~\s]+", text)[::-1]

        def node(mover: int) -> Position:
            if words[-1] in ("max", "min"):
                mover = ("max", "min").index(words.pop())
            if words[-1] not in ("~", "["):
                return Position(mover, float(words.pop()), {})
            tree = Position(mover, 0, {})
            if words[-1] == "~":
                words.pop()
                tree.value = float(words.pop())
            while words.pop() != "]":
                move = str(len(tree.children) + 1)
                if words[-2] == ":":
                    move, _ = words.pop(), words.pop()
                tree.children[move] = node(1 - mover)
            return tree

        return node(0)

    def moves(self) -> list[str]:
        return list(self.children)

    def play(self, move: str) -> Position:
        return self.children[move]

    def margin(self, player: int) -> float:
        """What a leaf is worth to `player`."""
        return -self.value if player else self.value

    def feature(self, name: str, player: int) -> float:
        """The one feature, "thousandths": the node's estimate, in thousandths."""
        return 1000 * self.margin(player)
