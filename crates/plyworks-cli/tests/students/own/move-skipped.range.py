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


def look(rows, player, trail, alpha, beta):
    print(*trail or ["root"])
    options = houses(rows, player)
    if len(trail) == 4 or not options:
        return rows[root][6] - rows[1 - root][6], None
    better = (lambda x, y: x > y) if player == root else (lambda x, y: x < y)
    best = None
    for k in range(max(1, len(options) - 1)):
        v, _ = look(*result(rows, player, options[k]), trail + [options[k] + 1], alpha, beta)
        if best is None or better(v, best[0]):
            best = v, options[k] + 1
        alpha, beta = (max(alpha, v), beta) if player == root else (alpha, min(beta, v))
        if not alpha < beta:
            break
    return best


for number, line in enumerate(sys.stdin, 1):
    rows, root = read(line)
    print("position", number)
    print("value {}\nmove {}".format(*look(rows, root, [], -1e3, 1e3)))
