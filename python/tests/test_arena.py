import traceback
from pathlib import Path

import nbclient
import nbformat
import plyworks
import pytest
from plyworks import Searcher


def store(board, seat):
    return (board[6] - board[13]) * (1 if seat == 1 else -1)


class Deep:
    def choose(self, game):
        return game.search("alphabeta:depth=4,eval=store")


@pytest.mark.parametrize("player", [Deep, Deep(), Searcher("alphabeta:depth=4", store)])
def test_a_python_player_plays_and_counts_as_the_built_in_one(player):
    own, built_in = (
        plyworks.match("kalah", first, "minimax:depth=2", games=6, seed=1)
        for first in [player, "alphabeta:depth=4,eval=store"]
    )
    assert [game["moves"] for game in own.games] == [game["moves"] for game in built_in.games]
    assert own.usage[0]["total_nodes"] == built_in.usage[0]["total_nodes"] > 0
    assert own.wins + own.draws + own.losses == len(own.games.to_pandas()) == 6


def test_an_illegal_move_loses_and_an_exception_ends_the_match():
    class Wild:
        name = "<b>"

        def choose(self, game):
            return 9

    class Broken:
        def choose(self, game):
            raise KeyError("mine")

    result = plyworks.match("kalah", Wild, "random")
    assert [game["ending"] for game in result.games] == ["illegal"] * 2 and "<b>" not in result._repr_html_()
    with pytest.raises(KeyError, match="mine") as caught:
        plyworks.match("kalah", Broken, "random")
    assert traceback.extract_tb(caught.tb)[-1].name == "choose"


def test_a_study_gives_its_tables():
    Path("s.toml").write_text("game = 'kalah'\nagents = ['minimax:eval=store']\ndepths = [2]\npositions = 1\nafter = 0")
    assert plyworks.study("s.toml", "out").tables["Results"][0]["nodes"] == 42
    assert Path("out/report.html").exists()


def test_the_notebook_runs():
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/cross-mancala.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=600).execute()
    shown = {kind for cell in notebook.cells for output in cell.get("outputs", []) for kind in output.get("data", {})}
    assert {"image/svg+xml", "text/html"} <= shown


def test_repeats_are_one_piece_of_evidence(caplog):
    two, many = (
        plyworks.match("kalah", "minimax:depth=2", "minimax:depth=1", games=n, openings="none") for n in (2, 40)
    )
    assert (many.score, many.distinct, len(many.games)) == (two.score, 2, 40)
    assert "Only 2 of the 40 games are distinct" in caplog.text


def test_a_database_is_not_replaced():
    def play(seed, **more):
        return plyworks.match("kalah", "greedy", "random", seed=seed, db="games.json", **more)

    first = play(1)
    with pytest.raises(ValueError, match="seed 1"):
        play(2)
    with pytest.raises(ValueError, match="database"):
        plyworks.Game("kalah").tree("minimax:depth=1").save("games.json")
    assert play(1).games == first.games != play(2, reschedule=True).games
