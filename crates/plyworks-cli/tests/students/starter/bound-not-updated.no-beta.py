from math import inf


def search(node, depth, window=(-inf, inf)):
    alpha, beta = window
    if node.is_over():
        return node.result(), None
    if depth == 0:
        return node.estimate(), None
    value, action = (-inf if node.is_max else inf), None
    for move in node.moves():
        child, _ = search(node.play(move), depth - 1, (alpha, beta))
        if node.is_max:
            if child > value:
                value, action = child, move
            if value >= beta:
                break
            alpha = max(alpha, value)
        else:
            value = min(value, child)
            if value <= alpha:
                break
    return value, action
