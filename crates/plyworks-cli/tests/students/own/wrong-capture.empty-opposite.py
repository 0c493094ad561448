import sys


def parse(line):
    rows, stores, who = line.split()
    south, north = ([int(x) for x in row.split(",")] for row in rows.split("/"))
    s, n = map(int, stores.split("-"))
    return south + [s] + north + [n], int(who) - 1


def play(old, who, pit):
    new = list(old)
    route = [i % 14 for i in range(7 * who + pit + 1, 80) if i % 14 != (13, 6)[who]][: old[7 * who + pit]]
    new[7 * who + pit] = 0
    for i in route:
        new[i] += 1
    end, home = route[-1], (6, 13)[who]
    if home - 6 <= end < home and new[end] == 1:
        new[home] += new[end] + new[12 - end]
        new[end] = new[12 - end] = 0
    return new, who if end == home else who ^ 1


def tree(b, who, me, path, alpha, beta):
    print(path or "-")
    if 0 in (sum(b[:6]), sum(b[7:13])):
        lead = (sum(b[:7]) - sum(b[7:])) * (1 - 2 * me)
        return (1000 if lead > 0 else -1000 if lead < 0 else 0), 0
    if len(path.split()) == 4:
        return (b[6] - b[13]) * (1 - 2 * me), 0
    best = None
    for pit in filter(lambda p: b[7 * who + p], range(6)):
        v = tree(*play(b, who, pit), me, f"{path} {pit + 1}".strip(), alpha, beta)[0]
        if best is None or (v > best[0] if who == me else v < best[0]):
            best = v, pit + 1
        alpha, beta = (max(alpha, v), beta) if who == me else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return best


for k, line in enumerate(sys.stdin, 1):
    b, who = parse(line)
    print("position", k)
    print("value %d\nmove %d" % tree(b, who, who, "", -2000, 2000))
