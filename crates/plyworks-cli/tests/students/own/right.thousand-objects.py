import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Kalah:
    mine: tuple
    theirs: tuple
    root_moves: bool

    def legal(self):
        return [n for n in range(6) if self.mine[n]] if sum(self.theirs[:6]) else []

    def after(self, n):
        track = list(self.mine + self.theirs[:6])
        seeds, track[n] = track[n], 0
        for k in range(1, seeds + 1):
            track[(n + k) % 13] += 1
        last = (n + seeds) % 13
        if last < 6 and track[last] == 1 and track[12 - last] > 0:
            track[6] += 1 + track[12 - last]
            track[last], track[12 - last] = 0, 0
        mine, theirs = tuple(track[:7]), tuple(track[7:]) + self.theirs[6:]
        return Kalah(mine, theirs, self.root_moves) if last == 6 else Kalah(theirs, mine, not self.root_moves)

    def score(self):
        sign = 1 if self.root_moves else -1
        if self.legal():
            return sign * (self.mine[6] - self.theirs[6])
        lead = sign * (sum(self.mine) - sum(self.theirs))
        return lead + 1000 * ((lead > 0) - (lead < 0))


def visit(state, path, alpha, beta):
    name = " ".join(path) or "-"
    print(name)
    best, move = state.score(), None
    for n in state.legal() if len(path) < 4 else []:
        v, _ = visit(state.after(n), path + [str(n + 1)], alpha, beta)
        if move is None or (v > best if state.root_moves else v < best):
            best, move = v, n + 1
        alpha, beta = (max(alpha, best), beta) if state.root_moves else (alpha, min(beta, best))
        if alpha >= beta:
            break
    print(f"{name} = {best}")
    return best, move


for number, text in enumerate(sys.stdin.read().splitlines(), 1):
    rows, stores, seat = text.split(" ")
    sides = [tuple(map(int, row.split(","))) + (int(store),) for row, store in zip(rows.split("/"), stores.split("-"))]
    print(f"Position {number}:")
    value, move = visit(Kalah(*(sides if seat == "1" else sides[::-1]), True), [], -5000, 5000)
    print(f"Move: {move}\nValue: {value:.1f}")
