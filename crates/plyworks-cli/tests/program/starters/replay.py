"""Replays games on a starter's rules; see `Replay` in games.rs."""

import sys

from kalah import Position


def describe(position: Position, players: int) -> str:
    if position.is_over():
        turn = " ".join(f"{position.rank(player)}:{position.score(player):.1f}" for player in range(players))
    else:
        turn = "chance" if position.is_chance() else str(position.turn)
    return f"{position} | {turn} | {' '.join(map(str, position.legal_moves()))}"


for line in sys.stdin:
    spec, players, setup, moves = line.rstrip("\n").split("|")
    positions = [Position.parse(spec, setup) if setup else Position.start(spec)]
    for text in moves.split():
        positions.append(positions[-1].play(next(move for move in positions[-1].legal_moves() if str(move) == text)))
    for position in positions:
        print(describe(position, int(players)))
        print(describe(Position.parse(spec, str(position)), int(players)))
