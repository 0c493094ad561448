"""Race the textbook alpha-beta and MCTS against OpenSpiel's. Run it with a Python that has `open-spiel`."""

import argparse
import json
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest import mock

import pyspiel
from open_spiel.python.algorithms import minimax

# OpenSpiel's game, ours, and the simulations that both run from the start.
MCTS_RACES = [("mancala", "kalah", 100_000), ("gomoku", "gomoku", 20_000)]
# Our default, doubled because OpenSpiel's rewards span twice the range.
EXPLORATION = 1.4


def search(plyworks: str, game: str, agent: str) -> dict[str, Any]:
    command = [plyworks, "search", game, agent, "--seed", "1", "--json"]
    report: dict[str, Any] = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return report


def store_lead(state: pyspiel.State) -> float:
    board = state.observation_tensor(0)
    return float(board[7] - board[0])


def their_alphabeta(depth: int) -> float:
    game = pyspiel.load_game("mancala")
    value, _ = minimax.alpha_beta_search(game, value_function=store_lead, maximum_depth=depth)
    return float(value)


def their_mcts(name: str, simulations: int) -> None:
    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), EXPLORATION, simulations, 4000, True, 1, False)
    if bot.mcts_search(game.new_initial_state()).explore_count != simulations:
        raise SystemExit("OpenSpiel did not run every simulation")


def race(title: str, ours: Callable[[], dict[str, Any]], theirs: Callable[[], object], rounds: int) -> None:
    """Both sides time the search alone, and take turns."""
    times = []
    for _ in range(rounds):
        report = ours()
        start = time.perf_counter()
        theirs()
        times.append((report["seconds"], time.perf_counter() - start))
    own, peer = (statistics.median(side) for side in zip(*times, strict=True))
    ratio = statistics.median(peer / own for own, peer in times)
    print(f"{title}, {report['nodes']:,} nodes: plyworks {own:.4f} s, OpenSpiel {peer:.3f} s, ratio {ratio:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plyworks", default="plyworks", help="the program to race")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--depth", type=int, default=10, help="of the alpha-beta searches")
    args = parser.parse_args()

    ours = partial(search, args.plyworks, "kalah", f"alphabeta:depth={args.depth},eval=store")
    # Its nodes are counted in a run of their own, since counting slows it down.
    with mock.patch.object(minimax, "_alpha_beta", wraps=minimax._alpha_beta) as counter:
        tree = (their_alphabeta(args.depth), counter.call_count)
    report = ours()
    if tree != (report["value"], report["nodes"]):
        raise SystemExit(f"the trees differ: OpenSpiel has value and nodes {tree}, plyworks {report}")
    race(f"alpha-beta to depth {args.depth}", ours, partial(their_alphabeta, args.depth), args.rounds)

    for theirs, game, simulations in MCTS_RACES:
        ours = partial(search, args.plyworks, game, f"mcts:playouts={simulations},guided=false")
        race(f"MCTS on {game}", ours, partial(their_mcts, theirs, simulations), args.rounds)


if __name__ == "__main__":
    main()
