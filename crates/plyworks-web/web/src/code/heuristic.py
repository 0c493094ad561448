from support import Node, Position  # Filled in.


def evaluate(position: Position, player: int) -> float:
    """How good an unfinished game is for `player`, who is 0 or 1."""
    return 0


# Filled in.
def search(node: Node, depth: int, alpha: float = -1e99, beta: float = 1e99) -> tuple[float, str | None]:
    """Alpha-beta, with your heuristic."""
    if node.is_over():
        return node.result(), None
    if depth == 0:
        return evaluate(node.position, node.player), None
    choice = None
    for move in node.moves():
        value = search(node.play(move), depth - 1, alpha, beta)[0]
        if node.is_max and value > alpha:
            alpha, choice = value, move
        elif not node.is_max and value < beta:
            beta, choice = value, move
        if alpha >= beta:
            break
    return alpha if node.is_max else beta, choice
