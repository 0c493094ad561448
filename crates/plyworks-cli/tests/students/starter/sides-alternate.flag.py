def minimax(position, depth, alpha, beta, maximizingPlayer):
    if position.is_over():
        return position.result(), None
    if depth == 0:
        return position.estimate(), None
    chosen = None
    if maximizingPlayer:
        maxEval = -1e99
        for m in position.moves():
            e = minimax(position.play(m), depth - 1, alpha, beta, False)[0]
            if e > maxEval:
                maxEval, chosen = e, m
            alpha = max(alpha, e)
            if beta <= alpha:
                break
        return maxEval, chosen
    minEval = 1e99
    for m in position.moves():
        e = minimax(position.play(m), depth - 1, alpha, beta, True)[0]
        minEval = min(minEval, e)
        beta = min(beta, e)
        if beta <= alpha:
            break
    return minEval, chosen


def search(node, depth):
    return minimax(node, depth, -1e99, 1e99, True)
