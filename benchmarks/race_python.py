"""Time the Python package against the command, and with a heuristic in Python against OpenSpiel's alpha-beta."""

import argparse
import dataclasses
import statistics
import time
from typing import Any

import plyworks
from race_openspiel import race, search, their_alphabeta


def store_lead(board: list[int], seat: int) -> float:
    return (board[6] - board[13]) * (1 if seat == 1 else -1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plyworks", required=True, help="the program that cargo built")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()

    for game, agent in [("kalah", "alphabeta:depth=15,eval=store"), ("gomoku", "engine:nodes=200000")]:
        ratios = []
        for _ in range(args.rounds):
            start = time.perf_counter()
            plyworks.Game(game).search(agent)
            ratios.append((time.perf_counter() - start) / search(args.plyworks, game, agent)["seconds"])
        print(f"{agent} on {game}: the call takes {statistics.median(ratios):.3f} of the command's time")

    def ours() -> dict[str, Any]:
        return dataclasses.asdict(plyworks.Game("kalah").search("alphabeta:depth=10", heuristic=store_lead))

    race("alpha-beta to depth 10 with the heuristic in Python", ours, lambda: their_alphabeta(10), args.rounds)


if __name__ == "__main__":
    main()
