"""Runs on a real Dask scheduler, with two worker processes on loopback."""

import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import plyworks
import pytest
from distributed import Client, LocalCluster

LADDER = """
game = "cross-mancala"
rounds = 12
nodes = 4000
seed = 1
player = [{agent = "engine:hash=1"}, {agent = "engine:level=4,hash=1"}, {agent = "alphabeta"}, {agent = "random"}]
"""


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_ladder_has_the_games_of_a_local_run_though_a_worker_is_killed(client):
    Path("ladder.toml").write_text(LADDER)
    (victim, pid), _ = client.run(os.getpid).items()
    ended, killed = threading.Event(), threading.Event()

    def kill_once_it_is_busy():
        while not ended.is_set() and not client.processing().get(victim):
            time.sleep(0.01)
        if not ended.is_set():
            os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            killed.set()

    threading.Thread(target=kill_once_it_is_busy).start()
    try:
        remote = plyworks.ladder("ladder.toml", db="remote.db", cluster=client)
    finally:
        ended.set()
    local = plyworks.ladder("ladder.toml")
    assert killed.is_set() and victim not in client.nthreads() and len(local.games) == 144
    assert (remote.games, remote.standings) == (local.games, local.standings)


@pytest.mark.skipif(os.name != "posix", reason="the build is a shell script")
def test_each_worker_builds_a_submission_once_and_keeps_no_copy(client):
    builds = Path("builds").absolute()
    Path("team").mkdir()
    Path("team/bot.toml").write_text(f"build = \"sh -c 'pwd >> {builds}'\"\nrun = 'false'")
    Path("class.toml").write_text("game = 'kalah'\nrounds = 40\nplayer = [{folder = 'team'}, {agent = 'random'}]")
    with ThreadPoolExecutor(2) as executor:
        for name, cluster, workers in [("dask.db", client, 2), ("threads.db", executor, 1)]:
            builds.write_text("")
            assert len(plyworks.ladder("class.toml", db=name, sandbox=False, cluster=cluster).games) == 80
            copies = builds.read_text().splitlines()
            assert 1 <= len(copies) <= workers and not any(Path(copy).exists() for copy in copies)


def test_an_sprt_ends_at_the_same_game_anywhere(client):
    def test(cluster):
        result = plyworks.match("kalah", "alphabeta:depth=4", "greedy", sprt=(0, 50), seed=1, cluster=cluster)
        return result.sprt, result.games

    with ThreadPoolExecutor(2) as executor:
        assert test(client) == test(executor) == test(None)
    assert test(None)[0]["passed"]


def test_tuning_gives_the_same_weights_anywhere(client):
    for out, cluster in [("remote", client), ("local", None)]:
        plyworks.tune("kalah:pits=4", out=out, rounds=2, games=60, nodes=100, spsa=2, seed=1, cluster=cluster)
    assert Path("remote/engine.weights").read_bytes() == Path("local/engine.weights").read_bytes()


def test_a_python_player_cannot_be_sent(client):
    with pytest.raises(ValueError, match="only specs"):
        plyworks.match("kalah", plyworks.Searcher("minimax", max), "random", cluster=client)


def test_a_solve_in_jobs_finds_the_values_of_a_local_one(client):
    game = plyworks.Game("kalah:pits=4,stones=4")
    local = game.solve(all_moves=True, cache=False)
    remote = game.solve(all_moves=True, cache=False, threads=1, cluster=client)
    assert (remote.value, remote.proven, remote.moves) == (local.value, local.proven, local.moves)
    assert local.moves[remote.move] == local.value and remote.nodes > 0


@pytest.mark.parametrize(
    ("spec", "moves"),
    [
        ("kalah:pits=1,stones=1", ""),
        ("kalah:pits=2,stones=2", ""),
        ("kalah:pits=3,stones=3,swap=true", ""),
        ("gomoku:size=5", "a1 a2 b1 b2 c1 c2 e1 e2 a4 a3 b4 b3 c4 c3 d5 e3 c5 e4 a5 b5"),
    ],
)
@pytest.mark.parametrize("split", [1, 4])
def test_jobs_agree_however_the_game_is_split(spec, moves, split):
    game = plyworks.Game(spec, moves=moves)
    with ThreadPoolExecutor(2) as executor:
        remote = game.solve(all_moves=True, cache=False, hash=16, threads=1, cluster=executor, split=split)
    local = game.solve(all_moves=True, cache=False)
    assert (remote.value, remote.proven, remote.moves) == (local.value, local.proven, local.moves)


def test_a_solve_in_jobs_keeps_to_its_time_and_refuses_what_cannot_be_solved():
    with ThreadPoolExecutor(1) as executor:
        cut = plyworks.Game("kalah:stones=9").solve(time="10ms", cache=False, hash=16, cluster=executor, split=1)
        assert cut.value is None and cut.move in "123456"
        with pytest.raises(ValueError, match="without dice"):
            plyworks.Game("knockabout").solve(cluster=executor)
        with pytest.raises(ValueError, match="more than 20000 positions"):
            plyworks.Game("gomoku").solve(cluster=executor)
        with pytest.raises(ValueError, match="at least 1"):
            plyworks.Game("kalah").solve(cluster=executor, split=0)
