import sys


def parse(line):
    rows, stores, who = line.split()
    south, north = ([int(x) for x in row.split(",")] for row in rows.split("/"))
    s, n = map(int, stores.split("-"))
    return south + [s] + north + [n], int(who) - 1


def step(board, side, pit):
    b, base = board[:], 7 * side
    i, hand = base + pit, b[base + pit]
    b[i] = 0
    while hand:
        i = (i + 1) % 14
        if i != 13 - base:
            b[i] += 1
            hand -= 1
    if base <= i < base + 6 and b[i] == 1 and b[12 - i]:
        b[base + 6] += b[12 - i] + 1
        b[i] = b[12 - i] = 0
    if not any(b[:6]) or not any(b[7:13]):
        b = [0] * 6 + [sum(b[:7])] + [0] * 6 + [sum(b[7:])]
    return b, side if i == base + 6 else 1 - side


def ab(b, side, me, depth, alpha, beta):
    global count
    count += 1
    pits = [p for p in range(6) if b[7 * side + p]]
    if depth == 0 or not pits:
        return b[7 * me + 6] - b[13 - 7 * me], None
    best, move = (-999 if side == me else 999), None
    for p in pits:
        v = ab(*step(b, side, p), me, depth - 1, alpha, beta)[0]
        if (v > best) if side == me else (v < best):
            best, move = v, p + 1
        if side == me:
            alpha = max(alpha, v)
        else:
            beta = min(beta, v)
        if alpha >= beta:
            break
    return best, move


for k, line in enumerate(sys.stdin, 1):
    board, side = parse(line)
    count = 0
    value, move = ab(board, side, side, 4, -999, 999)
    print("position", k)
    print("DEBUG board is", board)
    print("move", move)
    print("value", value)
    print("nodes", count)
