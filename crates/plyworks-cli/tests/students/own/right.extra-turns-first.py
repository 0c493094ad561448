import re
import sys

expanded = [0]


def successors(cells):
    """The mover's pits are 0 to 5. Yields the pit, the cells, and whether the board was turned round."""
    for pit in sorted(range(6), key=lambda p: (cells[p] != 6 - p, -p)):
        if cells[pit]:
            c, at = list(cells), pit
            c[pit] = 0
            for _ in range(cells[pit]):
                at = 0 if at == 12 else at + 1
                c[at] += 1
            if at < 6 and c[at] == 1 and c[12 - at] != 0:
                c[6], c[at], c[12 - at] = c[6] + 1 + c[12 - at], 0, 0
            yield (pit, c, False) if at == 6 else (pit, c[7:] + c[:7], True)


def nega(cells, depth, alpha, beta):
    if max(cells[:6]) == 0 or max(cells[7:13]) == 0:
        diff = sum(cells[:7]) - sum(cells[7:])
        return (0 if diff == 0 else 500 + depth if diff > 0 else -500 - depth), None
    if depth == 0:
        return cells[6] - cells[13], None
    answer = -10000, None
    for pit, c, turned in successors(cells):
        expanded[0] += 1
        v = -nega(c, depth - 1, -beta, -alpha)[0] if turned else nega(c, depth - 1, alpha, beta)[0]
        if v > answer[0]:
            answer = v, pit + 1
            alpha = max(alpha, v)
        if alpha >= beta:
            break
    return answer


for i, row in enumerate(sys.stdin):
    n = list(map(int, re.findall(r"\d+", row)))
    one, two = n[:6] + [n[12]], n[6:12] + [n[13]]
    expanded[0] = 0
    v, m = nega(one + two if n[14] == 1 else two + one, 4, -10000, 10000)
    print(f"position {i + 1}\nvalue {v}\nmove {m}\nnodes {expanded[0]}")
