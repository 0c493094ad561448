def search(node, depth, a=-1e30, b=1e30):
    if node.is_over() or depth == 0:
        return node.result() if node.is_over() else node.estimate(), None
    kept = [-1e30 if node.is_max else 1e30, None]
    for m in node.moves():
        v = search(node.play(m), depth - 1, a, b)[0]
        if v >= b if node.is_max else v <= a:
            break
        if node.is_max and v > kept[0]:
            kept, a = [v, m], max(a, v)
        elif not node.is_max and v < kept[0]:
            kept, b = [v, m], min(b, v)
    return kept
