def search(node, depth, alpha=-1e9, beta=1e9):
    if depth == 0 or node.is_over():
        return node.estimate()
    best = None
    for move in node.moves():
        value, _ = search(node.play(move), depth - 1, alpha, beta)
        if best is None or value > best[0]:
            best = value, move
    return best
