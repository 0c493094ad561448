import sys


def read(line):
    numbers = [int(x) for x in line.replace("/", ",").replace(" ", ",").replace("-", ",").split(",")]
    return (numbers[0:6] + numbers[12:13], numbers[6:12] + numbers[13:14]), numbers[14] - 1


def result(rows, player, house):
    own, other = list(rows[player]), list(rows[1 - player])
    row, i = own, house
    seeds, own[house] = own[house], 0
    while seeds > 0:
        i += 1
        if i == (7 if row is own else 6):
            row, i = (other if row is own else own), 0
        row[i] += 1
        seeds -= 1
    if row is own and i < 6 and own[i] == 1 and other[5 - i]:
        own[6] += own[i] + other[5 - i]
        own[i] = other[5 - i] = 0
    if sum(own[:6]) * sum(other[:6]) == 0:
        own, other = [0] * 6 + [sum(own)], [0] * 6 + [sum(other)]
    return ((other, own) if player else (own, other)), (player if i == 6 else 1 - player)


def houses(rows, player):
    return [h for h in range(6) if rows[player][h]]


def maxi(rows, depth, alpha, beta, log):
    log.append(1)
    if depth == 0 or not houses(rows, root):
        return rows[root][6] - rows[1 - root][6], None
    best = (-70, None)
    for h in houses(rows, root):
        v = mini(result(rows, root, h)[0], depth - 1, max(alpha, best[0]), beta, log)
        best = (v, h + 1) if v > best[0] else best
        if best[0] >= beta:
            break
    return best


def mini(rows, depth, alpha, beta, log):
    log.append(1)
    if depth == 0 or not houses(rows, 1 - root):
        return rows[root][6] - rows[1 - root][6]
    worst = 70
    for h in houses(rows, 1 - root):
        worst = min(worst, maxi(result(rows, 1 - root, h)[0], depth - 1, alpha, min(beta, worst), log)[0])
        if worst <= alpha:
            break
    return worst


for number, line in enumerate(sys.stdin, 1):
    rows, root = read(line)
    print("position", number)
    log = []
    value, move = maxi(rows, 4, -70, 70, log)
    print("move", move, "\nvalue", value, "\nnodes", len(log))
