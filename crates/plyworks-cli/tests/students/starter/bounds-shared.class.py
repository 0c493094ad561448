class Agent:
    def __init__(self):
        self.alpha = float("-inf")
        self.beta = float("inf")

    def think(self, node, depth):
        if node.is_over():
            return node.result(), None
        if depth == 0:
            return node.estimate(), None
        best = float("-inf") if node.is_max else float("inf")
        choice = None
        for move in node.moves():
            outcome = self.think(node.play(move), depth - 1)[0]
            if node.is_max:
                if outcome > best:
                    best, choice = outcome, move
                self.alpha = max(self.alpha, best)
            else:
                if outcome < best:
                    best, choice = outcome, move
                self.beta = min(self.beta, best)
            if self.alpha >= self.beta:
                break
        return best, choice


def search(node, depth):
    return Agent().think(node, depth)
