import concurrent.futures
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import plyworks
import pytest

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Noughts:
    name = "noughts"

    def start(self):
        return " " * 9

    def won(self, board, mark):
        return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)

    def turn(self, board):
        over = " " not in board or self.won(board, "X") or self.won(board, "O")
        return None if over else 2 - board.count(" ") % 2

    def moves(self, board):
        return [square + 1 for square in range(9) if board[square] == " "]

    def play(self, board, move):
        return board[: move - 1] + "OX"[board.count(" ") % 2] + board[move:]

    def scores(self, board):
        return [self.won(board, "X"), self.won(board, "O")]

    def estimate(self, board, seat):
        lead = sum(all(board[i] != "O" for i in line) - all(board[i] != "X" for i in line) for line in LINES)
        return lead if seat == 1 else -lead

    def show(self, board):
        return "\n".join("<" + board[row : row + 3] + ">" for row in (0, 3, 6))


plyworks.register(Noughts)


def test_it_searches_the_same_tree_as_the_built_in_game():
    own, built_in = plyworks.Game("noughts", moves=5), plyworks.Game("tic-tac-toe", moves=5)
    for agent in ["minimax:depth=3", "alphabeta:depth=8", "alphabeta:depth=5,order=sort+killer,table=true"]:
        reports = [game.search(agent) for game in (own, built_in)]
        assert len({(report.move, report.value, report.nodes) for report in reports}) == 1
    assert list(own.tree("alphabeta:depth=2").nodes) == list(built_in.tree("alphabeta:depth=2").nodes)
    assert own.solve().value == 0 and own.perft(3) == built_in.perft(3)
    assert plyworks.Game("noughts", moves="1 4 2 5").search("mcts:playouts=200", seed=1).move == "3"


def test_positions_keep_their_spaces_and_pictures_their_text():
    game = plyworks.Game("noughts", moves="1 9")
    assert str(plyworks.Game("noughts", game.position)) == str(game)
    assert "<X  >" in str(game) and "&lt;" in game.svg()
    with pytest.raises(ValueError, match="Python literal"):
        plyworks.Game("noughts", "exit()")


def test_a_match_is_the_same_here_and_on_workers():
    terms = {"games": 8, "seed": 1}
    here = plyworks.match("noughts", "alphabeta:depth=4", "random", **terms)
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        there = plyworks.match("noughts", "alphabeta:depth=4", "random", cluster=pool, **terms)
    assert here.wins > here.losses and [game["moves"] for game in here.games] == [game["moves"] for game in there.games]


def test_an_exception_in_the_rules_comes_back_as_it_is():
    class Faulty(Noughts):
        name = "faulty"

        def play(self, board, move):
            if board.count(" ") == 5:
                raise KeyError("mine")
            return super().play(board, move)

    plyworks.register(Faulty)
    game = plyworks.Game("faulty")
    for call in [
        lambda: game.play("1 2 3 4 5"),
        lambda: game.search("mcts"),
        lambda: game.search("engine:threads=2"),
        lambda: game.search("alphabeta:depth=6", heuristic=lambda board, seat: 0),
        lambda: game.solve(),
        lambda: plyworks.match("faulty", "random", "random", games=4),
        lambda: plyworks.match("faulty", "random", "random", games=4, openings="none", jobs=2, move_time="1s"),
    ]:
        with pytest.raises(KeyError, match="mine"):
            call()
    assert game.moves == [] and game.search("minimax:depth=2").nodes == 82


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"turn": lambda self, board: 0}, "seat from 1 to 2"),
        ({"moves": lambda self, board: []}, "no move"),
        ({"moves": lambda self, board: ["a b"]}, "one word"),
        ({"scores": lambda self, board: [1]}, "each of the 2 seats"),
        ({"estimate": lambda self, board, seat: float("nan")}, "NaN"),
        ({"start": lambda self: [" "] * 9, "play": lambda self, board, move: board.reverse()}, "new state"),
        ({"start": lambda self: object(), "turn": lambda self, board: 1}, "repr"),
        ({"name": "Kalah!"}, "lower-case"),
        ({"name": "kalah"}, "built-in"),
        ({"players": 1}, "from 2 to 6"),
    ],
)
def test_slips_are_named(slip, cause):
    with pytest.raises(ValueError, match=cause):
        plyworks.register(type("Slip", (Noughts,), {"name": "slip", **slip}))
        plyworks.Game("slip").search("alphabeta:depth=6")


def test_an_installed_crate_brings_its_game_to_workers_too(tmp_path):
    built = Path(__file__).parents[2] / "target/debug"
    libraries = [path for ending in ("so", "dylib") for path in built.glob(f"libplyworks_oware.{ending}")]
    if not libraries:
        pytest.skip("examples/oware/python has not been built")
    (tmp_path / "plyworks_oware.abi3.so").symlink_to(libraries[0])
    (about := tmp_path / "plyworks_oware-0.1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Name: plyworks-oware\nVersion: 0.1.0\n")
    (about / "entry_points.txt").write_text("[plyworks.native]\noware = plyworks_oware\n")
    script = """if True:
        import concurrent.futures, multiprocessing, plyworks
        print(plyworks.Game("oware").perft(3), plyworks.Game("kalah").perft(1))
        with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            print(plyworks.match("oware", "engine:nodes=500", "random", games=4, seed=1, cluster=pool).wins)
    """

    def run(**settings):
        paths = os.pathsep.join([str(tmp_path), *sys.path])
        environment = {**os.environ, "PYTHONPATH": paths, **settings}
        return subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)

    assert run().stdout.split() == ["190", "6", "4"]
    assert "unknown game" in run(PLYWORKS_NATIVE="none").stderr
    assert "oware or none" in run(PLYWORKS_NATIVE="awari").stderr
