def search(node, depth, lo=float("-inf"), hi=float("inf")):
    if node.is_over():
        return node.result(), None
    if depth == 0:
        return node.estimate(), None
    pairs = []
    for m in node.moves():
        pairs += [(search(node.play(m), depth - 1, lo, hi)[0], m)]
        if node.is_max:
            lo = max(lo, pairs[-1][0])
        else:
            hi = min(hi, pairs[-1][0])
        if lo >= hi:
            break
    return max(pairs) if node.is_max else min(pairs)
