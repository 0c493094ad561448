"""GOAL

MAX is the player who moves at the root, and all values are for MAX. A node offers:

    node.is_max       whether MAX is to move; a player may move twice in a row
    node.is_over()    whether the game has ended
    node.result()     the value of a game that has ended
    node.estimate()   the heuristic's value of one that has not
    node.moves()      the legal moves, as a list of strings
    node.play(move)   the node after a move; this node stays as it is
    node.peek(move)   the value of that node at a glance, for ordering moves
"""

from __future__ import annotations

from support import Node  # Filled in.


def search(node: Node, depth: int) -> tuple[float, str | None]:
    """Look `depth` moves ahead. Return the value of `node`, and its best move or None at a leaf."""
    raise NotImplementedError("write your search here")
