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
