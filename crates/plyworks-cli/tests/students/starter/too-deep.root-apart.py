def backed_up(n, d, a, b):
    if n.is_over():
        return n.result()
    if d <= 0:
        return n.estimate()
    for m in n.moves()[::-1]:
        v = backed_up(n.play(m), d - 1, a, b)
        a, b = (max(a, v), b) if n.is_max else (a, min(b, v))
        if a >= b:
            break
    return a if n.is_max else b


def search(node, depth):
    best, move = -1e15, None
    for m in node.moves()[::-1]:
        v = backed_up(node.play(m), depth, best, 1e15)
        if v > best:
            best, move = v, m
    return best, move
