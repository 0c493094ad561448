def search(node, depth, alpha=-1e12, beta=1e12):
    side = 1 if node.is_max else -1
    if node.is_over():
        return side * node.result(), None
    if depth == 0:
        return side * node.estimate(), None
    best, move = -1e12, None
    for m in node.moves():
        child = node.play(m)
        if child.is_max == node.is_max:
            v = search(child, depth - 1, alpha, beta)[0]
        else:
            v = -search(child, depth - 1, alpha, beta)[0]
        if v > best:
            best, move = v, m
        alpha = max(alpha, v)
        if alpha >= beta:
            break
    return best, move
