def search(node, depth, alpha=-1e10, beta=1e10):
    if node.is_over():
        return node.result(), None
    if depth == 0:
        return node.estimate(), None
    pick = max if node.is_max else min
    found = []
    for move in node.moves():
        found.append((search(node.play(move), depth - 1, alpha, beta)[0], move))
        so_far = pick(v for v, _ in found)
        if node.is_max:
            alpha = max(alpha, so_far)
        else:
            beta = min(beta, so_far)
        if alpha <= beta:
            break
    return pick(found, key=lambda pair: pair[0])
