def go(node, left, parent_is_max, parent_best):
    if node.is_over():
        return node.result(), None
    if left == 0:
        return node.estimate(), None
    mine, how = (-1e12 if node.is_max else 1e12), None
    for move in node.moves():
        x, _ = go(node.play(move), left - 1, node.is_max, mine)
        if node.is_max and x > mine or not node.is_max and x < mine:
            mine, how = x, move
        if parent_is_max and not node.is_max and mine <= parent_best:
            break
        if not parent_is_max and node.is_max and mine >= parent_best:
            break
    return mine, how


def search(node, depth):
    return go(node, depth, True, -1e12)
