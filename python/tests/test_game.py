import copy
import dataclasses
import doctest
import json
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path
from xml.etree import ElementTree

import plyworks
import pytest
from plyworks import Game


def store(board, seat):
    return (board[6] - board[13]) * (1 if seat == 1 else -1)


def command(*words):
    return subprocess.run([sys.executable, "-m", "plyworks", *words], capture_output=True, text=True)


@pytest.mark.parametrize("module", [plyworks, plyworks._game, plyworks._arena])
def test_the_examples_hold(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize("name", plyworks.games())
def test_every_game_is_played_copied_drawn_and_taken_back(name):
    game = Game(name)
    start = game.position
    while not game.over:
        game.roll(len(game.moves)) if game.turn == "chance" else game.play(game.search("greedy", seed=1).move)
    assert game.legal == [] and 1 in game.ranks and len(game.scores) == game.players
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg") and "\x1b" not in str(game)
    twins = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    for _ in game.moves:
        game.undo()
    assert game.position == start and all(twin.over for twin in twins)


def test_a_report_has_the_keys_of_the_command():
    printed = json.loads(command("search", "kalah", "alphabeta", "--json").stdout)
    own = dataclasses.asdict(Game("kalah").search("alphabeta"))
    assert own | {"seconds": 0, "seed": None} == printed | {"seconds": 0}
    assert command("show", "chess").returncode == 2


def test_solve_perft_and_explain():
    solution = Game("kalah:pits=4,stones=3").solve(all_moves=True)
    assert solution.value == max(solution.moves.values()) == solution.moves[solution.move] == 6
    assert Game("kalah").perft(2) == 35
    assert sum(term["value"] for term in Game("kalah", moves=3).explain("store")) == 1


@pytest.mark.parametrize("agent", ["minimax:depth=4", "alphabeta:depth=6,order=sort+killer,table=true,deepen=true"])
def test_a_python_heuristic_searches_the_same_tree(agent):
    game = Game("kalah", moves=[1])
    own, built_in = game.search(agent, heuristic=store), game.search(f"{agent},eval=store")
    assert dataclasses.replace(own, seconds=0) == dataclasses.replace(built_in, seconds=0)


def test_a_tree_shows_every_node():
    tree = Game("kalah").tree("alphabeta:depth=2", heuristic=store)
    assert len(tree.nodes.to_pandas()) == tree.report.nodes == tree._repr_svg_().count('class="node"') == 24
    tree.save("tree.dot")
    assert Path("tree.dot").read_text(encoding="utf-8").startswith("digraph")


def test_an_exception_in_a_heuristic_ends_the_search_with_its_traceback():
    def broken(board, seat):
        return board[99]

    with pytest.raises(IndexError) as caught:
        Game("kalah").search("minimax:depth=40", heuristic=broken)
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"


@pytest.mark.parametrize(
    "call, kind, cause",
    [
        (lambda: Game("kalha"), ValueError, "did you mean 'kalah'"),
        (lambda: Game("kalah", moves="1 9"), ValueError, "move 2"),
        (lambda: Game("kalah").undo(), ValueError, "no move"),
        (lambda: Game("kalah").perft(-1), ValueError, "depth must be"),
        (lambda: Game("kalah").explain(seat=9), ValueError, "no player 9"),
        (lambda: Game("kalah").search("engine", heuristic=store), ValueError, "only minimax and alphabeta"),
        (lambda: Game("kalah").search("minimax", heuristic=lambda *_: None), TypeError, "not None"),
        (lambda: Game("kalah").search("minimax", heuristic=lambda *_: float("nan")), ValueError, "NaN"),
    ],
)
def test_bad_input_names_its_cause(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


@pytest.mark.parametrize(
    "endless",
    [
        lambda: Game("kalah").search("minimax:depth=40"),
        lambda: Game("kalah").search("minimax:depth=40", heuristic=store),
        lambda: Game("gomoku").perft(20),
        lambda: plyworks.match("kalah", "minimax:depth=40", plyworks.Searcher("minimax:depth=40", store)),
    ],
)
def test_other_threads_run_during_a_search_and_ctrl_c_ends_it(endless):
    def interrupt():
        time.sleep(0.3)
        signal.raise_signal(signal.SIGINT)

    # A shell starts its background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_analysis_and_review_agree_with_the_command_line():
    game = Game("gomoku:size=9", moves="e5 a1 f5 a3 g5 a5 d5")
    analysis = Game("cross-mancala").analyse(nodes=2000)
    printed = json.loads(command("analyse", "cross-mancala", "--nodes", "2000", "--json").stdout)
    assert (analysis.nodes, analysis.moves) == (printed["nodes"], printed["moves"])
    assert sorted(row["move"] for row in analysis.moves) == sorted(Game("cross-mancala").legal)

    Path("game.pos").write_text("".join(game.moves))
    marked = command("replay", "game.pos", "--game", game.spec, "--analyse=engine:nodes=2000", "--json")
    mistakes = [(row["ply"], row["best"], row["loss"]) for row in game.review("engine:nodes=2000") if row["mistake"]]
    assert mistakes == [(row["ply"], row["better"], row["loss"]) for row in json.loads(marked.stdout)["mistakes"]]
    assert mistakes


def test_puzzles_agree_with_the_command_line():
    puzzles = Game("tic-tac-toe").puzzles(2, seed=1)
    printed = json.loads(command("puzzles", "tic-tac-toe", "--count", "2", "--seed", "1", "--json").stdout)
    assert len(puzzles) == 2 and puzzles == printed["puzzles"]
    assert Game("tic-tac-toe", moves="1 5 9 3").puzzles()[0]["solution"][0] == "7"


def test_a_hand_made_tree_is_searched_and_drawn():
    game = Game("given", position="[[3,12,8],[2,4,6],[14,5,2]]")
    report = game.search("alphabeta")
    assert (report.value, report.nodes) == (3, 11)
    assert game.tree("alphabeta")._repr_svg_().count('class="node"') == 13
