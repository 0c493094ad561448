import sys


def parse(line):
    rows, stores, who = line.split()
    south, north = ([int(x) for x in row.split(",")] for row in rows.split("/"))
    s, n = map(int, stores.split("-"))
    return south + [s] + north + [n], int(who) - 1


class Search:
    def __init__(self, me):
        self.me, self.visited = me, 0

    def children(self, board, player):
        for pit in range(7 * player, 7 * player + 6):
            if board[pit] == 0:
                continue
            child = board.copy()
            child[pit] = 0
            for offset in range(1, board[pit] + 1):
                child[(pit + offset) % 14] += 1
            last = (pit + board[pit]) % 14
            if last // 7 == player and last % 7 < 6 and child[last] == 1 and child[12 - last]:
                child[7 * player + 6] += child[12 - last] + 1
                child[last] = child[12 - last] = 0
            yield pit % 7 + 1, child, player if last == 7 * player + 6 else 1 - player

    def run(self, board, player, depth, alpha, beta):
        self.visited += 1
        over = not (any(board[0:6]) and any(board[7:13]))
        if over or depth == 0:
            totals = [sum(board[0:7]), sum(board[7:14])] if over else board[6::7]
            return totals[self.me] - totals[1 - self.me], None
        choice = None
        for name, child, following in self.children(board, player):
            v = self.run(child, following, depth - 1, alpha, beta)[0]
            if player == self.me and v > alpha:
                alpha, choice = v, name
            elif player != self.me and v < beta:
                beta = v
            if alpha >= beta:
                break
        return (alpha if player == self.me else beta), choice


for index, line in enumerate(sys.stdin, start=1):
    board, player = parse(line)
    search = Search(player)
    value, move = search.run(board, player, 4, -99, 99)
    print(f"position {index}", f"move {move}", f"value {value}", f"nodes {search.visited}", sep="\n")
