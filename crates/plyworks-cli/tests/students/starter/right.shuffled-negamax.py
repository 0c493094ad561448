import random

dice = random.Random(7)


def colour(node):
    return 1 if node.is_max else -1


def negamax(node, depth, alpha, beta):
    if node.is_over():
        return colour(node) * node.result(), None
    if depth == 0:
        return colour(node) * node.estimate(), None
    options = node.moves()
    dice.shuffle(options)
    top = (-1e18, None)
    for option in options:
        child = node.play(option)
        if colour(child) == colour(node):
            got = negamax(child, depth - 1, alpha, beta)[0]
        else:
            got = -negamax(child, depth - 1, -beta, -alpha)[0]
        if got > top[0]:
            top = (got, option)
        alpha = max(alpha, got)
        if alpha >= beta:
            break
    return top


def search(node, depth):
    return negamax(node, depth, -1e18, 1e18)
