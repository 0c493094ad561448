BIG = 10**9


def ab(n, d, alpha, beta):
    if n.is_over():
        return n.result()
    if d == 0:
        return n.estimate()
    for m in sorted(n.moves(), key=n.peek, reverse=n.is_max):
        score = ab(n.play(m), d - 1, alpha, beta)
        if n.is_max:
            if score >= beta:
                return beta
            alpha = max(alpha, score)
        else:
            if score <= alpha:
                return alpha
            beta = min(beta, score)
    return alpha if n.is_max else beta


def search(node, depth):
    alpha, pick = -BIG, None
    for m in sorted(node.moves(), key=node.peek, reverse=True):
        score = ab(node.play(m), depth - 1, alpha, BIG)
        print("tried", m, "and got", score)
        if score > alpha:
            alpha, pick = score, m
    return alpha, pick
