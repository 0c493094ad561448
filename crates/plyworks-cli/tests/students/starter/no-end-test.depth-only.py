def search(node, depth):
    def walk(n, d, alpha, beta):
        if d == 0:
            return (n.result() if n.is_over() else n.estimate()), None
        best = (float("-inf") if n.is_max else float("inf")), None
        for m in n.moves():
            v = walk(n.play(m), d - 1, alpha, beta)[0]
            if best[1] is None or (v > best[0] if n.is_max else v < best[0]):
                best = v, m
            if n.is_max:
                alpha = max(alpha, v)
            else:
                beta = min(beta, v)
            if alpha >= beta:
                break
        return best

    return walk(node, depth, float("-inf"), float("inf"))
