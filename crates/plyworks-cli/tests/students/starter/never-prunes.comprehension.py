def search(node, depth, alpha=-9e9, beta=9e9):
    if node.is_over():
        return node.result(), None
    if depth == 0:
        return node.estimate(), None
    results = [(search(node.play(m), depth - 1, alpha, beta)[0], m) for m in node.moves()]
    best = results[0]
    for result in results:
        if (result[0] > best[0]) if node.is_max else (result[0] < best[0]):
            best = result
        alpha, beta = (max(alpha, best[0]), beta) if node.is_max else (alpha, min(beta, best[0]))
        if beta <= alpha:
            break
    return best
