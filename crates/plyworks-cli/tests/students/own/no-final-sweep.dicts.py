import copy
import sys

stats = {"nodes": 0}


def make_move(g, hole):
    g = copy.deepcopy(g)
    p = g["turn"]
    cups = [(p, i) for i in range(7)] + [(1 - p, i) for i in range(6)]
    n = g["cups"][p][hole]
    g["cups"][p][hole] = 0
    for k in range(n):
        side, i = cups[(hole + 1 + k) % 13]
        g["cups"][side][i] += 1
    if (side, i) == (p, 6):
        return g
    if side == p and g["cups"][p][i] == 1 and g["cups"][1 - p][5 - i] > 0:
        g["cups"][p][6] += g["cups"][1 - p][5 - i] + 1
        g["cups"][p][i] = 0
        g["cups"][1 - p][5 - i] = 0
    g["turn"] = 1 - p
    return g


def alphabeta(g, player, depth, a, b):
    stats["nodes"] += 1
    if depth == 0 or sum(g["cups"][0][:6]) == 0 or sum(g["cups"][1][:6]) == 0:
        return g["cups"][player][6] - g["cups"][1 - player][6], -1
    sign = 1 if g["turn"] == player else -1
    best, where = -100 * sign, -1
    for hole in range(6):
        if g["cups"][g["turn"]][hole] > 0:
            v = alphabeta(make_move(g, hole), player, depth - 1, a, b)[0]
            if sign * v > sign * best:
                best, where = v, hole
            if sign == 1:
                a = max(a, v)
            else:
                b = min(b, v)
            if a >= b:
                break
    return best, where


for n, line in enumerate(sys.stdin):
    pits, stores, turn = line.split()
    cups = [eval("[" + r + "," + s + "]") for r, s in zip(pits.split("/"), stores.split("-"))]
    stats["nodes"] = 0
    v, hole = alphabeta({"cups": cups, "turn": int(turn) - 1}, int(turn) - 1, 4, -100, 100)
    print("position", n + 1, "\nmove", hole + 1, "\nvalue", v, "\nnodes", stats["nodes"])
