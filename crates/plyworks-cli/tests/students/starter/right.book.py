import math


def max_value(node, depth, a, b):
    if node.is_over():
        return node.result(), None
    if depth == 0:
        return node.estimate(), None
    v, move = -math.inf, None
    for action in node.moves():
        v2, _ = dispatch(node.play(action), depth - 1, a, b)
        if v2 > v:
            v, move = v2, action
            a = max(a, v)
        if v >= b:
            return v, move
    return v, move


def min_value(node, depth, a, b):
    if node.is_over():
        return node.result(), None
    if depth == 0:
        return node.estimate(), None
    v, move = math.inf, None
    for action in node.moves():
        v2, _ = dispatch(node.play(action), depth - 1, a, b)
        if v2 < v:
            v, move = v2, action
            b = min(b, v)
        if v <= a:
            return v, move
    return v, move


def dispatch(node, depth, a, b):
    return (max_value if node.is_max else min_value)(node, depth, a, b)


def search(node, depth):
    return dispatch(node, depth, -math.inf, math.inf)
