def search(node, depth, alpha=float("-inf"), beta=float("inf")):
    if node.is_over():
        return node.result(), None
    if depth < 1:
        return node.estimate(), None
    bestScore = None
    bestMove = None
    for move in node.moves():
        score, _ = search(node.play(move), depth - 1, alpha, beta)
        if node.is_max:
            if bestScore is None or score > bestScore:
                bestScore, bestMove = score, move
            alpha = max(alpha, bestScore)
        else:
            if bestScore is None or score < bestScore:
                bestScore, bestMove = score, move
            beta = max(beta, bestScore)
        if beta <= alpha:
            break
    return bestScore, bestMove
