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


def plan(rows, player, turns, alpha, beta):
    global nodes
    nodes += 1
    if turns == 0 or len(houses(rows, player)) == 0:
        return {"score": rows[root][6] - rows[1 - root][6]}
    best = {"score": -49 if player == root else 49}
    for h in houses(rows, player):
        after, following = result(rows, player, h)
        score = plan(after, following, turns if following == player else turns - 1, alpha, beta)["score"]
        if player == root and score > best["score"]:
            best, alpha = {"score": score, "house": h + 1}, max(alpha, score)
        if player != root and score < best["score"]:
            best, beta = {"score": score, "house": h + 1}, min(beta, score)
        if beta <= alpha:
            break
    return best


for number, line in enumerate(sys.stdin, 1):
    rows, root = read(line)
    nodes = 0
    best = plan(rows, root, 4, -49, 49)
    print("position", number, "\nmove", best["house"], "\nvalue", best["score"], "\nnodes", nodes)
