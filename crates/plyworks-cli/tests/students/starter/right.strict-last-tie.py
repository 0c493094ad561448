def search(node, depth, lo=float("-inf"), hi=float("inf")):
    if node.is_over() or not depth:
        return (node.result() if node.is_over() else node.estimate()), None
    scored = []
    for m in node.moves():
        s = search(node.play(m), depth - 1, lo, hi)[0]
        scored.append((s, m))
        if node.is_max:
            lo = max(lo, s)
        else:
            hi = min(hi, s)
        if lo > hi:
            break
    return max(scored) if node.is_max else min(scored)
