def search(node, depth, alpha=-1e9, beta=1e9):
    if node.is_over() or depth == 0:
        return node.estimate(), None
    moves, i, best = node.moves(), 0, None
    child = node.play(moves[0])
    value = search(child, depth - 1, alpha, beta)[0]
    while i < len(moves):
        if best is None or value > best[0]:
            best = value, moves[i]
            i += 1
    return best
