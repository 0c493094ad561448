INF = float("inf")


def value(state, ply, alpha, beta):
    if state.is_over():
        return state.result()
    if ply == 0:
        return state.estimate()
    if state.is_max:
        v = -INF
        for a in state.moves():
            v = max(v, value(state.play(a), ply - 1, alpha, beta))
            if v > beta:
                return v
            alpha = max(alpha, v)
        return v
    v = INF
    for a in state.moves():
        v = min(v, value(state.play(a), ply - 1, alpha, beta))
        if v < alpha:
            return v
        beta = min(beta, v)
    return v


def search(node, depth):
    table = {a: value(node.play(a), depth - 1, -INF, INF) for a in node.moves()}
    action = max(table, key=table.get)
    return table[action], action
