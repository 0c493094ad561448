def search(node, depth, alpha=-99999999, beta=99999999):
    if node.is_over():
        return node.result(), None
    elif depth == 0:
        return node.estimate(), None
    moves = node.moves()
    best = 0
    index = 0
    i = 0
    while i < len(moves) and alpha < beta:
        v = search(node.play(moves[i]), depth - 1, alpha, beta)[0]
        if node.is_max and v > best or not node.is_max and v < best:
            best = v
            index = i
        if node.is_max:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        i = i + 1
    return best, moves[index]
