"""Matches and ladders."""

from __future__ import annotations

import json
import logging
import os
import pathlib
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from . import _native
from ._arguments import Duration, Path, duration, threads, whole
from ._cluster import Cluster, play_batch, spread, tidy
from ._game import Game, Heuristic
from ._results import Report, Table, build
from ._rules import rules_of, with_rules

TEST_GAMES = 100_000
TABLES_IN_A_BATCH = 4


class Agent(Protocol):
    """A player written in Python. Give `match` the class, for a fresh instance in each game, or an instance."""

    def choose(self, game: Game) -> str | int | Report:
        """A legal move in `game`, which is a copy. Return a search's report to have its nodes counted."""


@dataclass(frozen=True)
class Searcher:
    """The textbook search of `spec` with a Python function as its heuristic, as a player in a match."""

    spec: str
    heuristic: Heuristic
    name: str | None = None


Player = str | Searcher | Agent | type[Agent]
Chooser = Callable[[_native.Game], tuple[str, int]]


@dataclass(frozen=True)
class LadderResult:
    """The attributes are the keys of `plyworks ladder --json`."""

    game: str
    seed: int
    standings: Table
    cross_table: list[list[list[float]]] = field(repr=False)
    games: Table = field(repr=False)
    usage: Table = field(repr=False)
    """Each player's nodes and time, in the games that this call played on this machine."""
    distinct: int = field(default=0, kw_only=True)
    """The games that repeat no earlier one. Only they count towards ratings, intervals and tests."""
    void: int = field(default=0, kw_only=True)
    """The forfeited games that count against the offenders alone."""
    rejected: Table = field(default_factory=Table, kw_only=True, repr=False)
    """The work that could not enter, each with its `source` and `reason`."""

    def to_pandas(self) -> Any:  # noqa: ANN401
        """The standings as a data frame; `games.to_pandas()` gives the games."""
        return self.standings.to_pandas()

    def _repr_html_(self) -> str:
        return self.standings._repr_html_()


@dataclass(frozen=True)
class MatchResult(LadderResult):
    """As a ladder's result, and how the first player did. `score` and `elo` have `value`, `low` and `high`."""

    wins: int
    draws: int
    losses: int
    score: dict[str, float]
    elo: dict[str, float]
    sprt: dict[str, Any] | None


def entrant(player: Player) -> tuple[str, Callable[[int], Chooser] | None]:
    """The name of a player and, unless that is its spec, what makes its chooser for one game from a seed."""
    if isinstance(player, str):
        return player, None
    if not isinstance(player, Searcher) and not hasattr(player, "choose"):
        raise TypeError(f"a player is a spec, a Searcher, or has a choose method; {player!r} is none of these")

    def factory(seed: int) -> Chooser:
        agent = player() if isinstance(player, type) else player

        def choose(native: _native.Game) -> tuple[str, int]:
            game = Game._of(native)
            if isinstance(agent, Searcher):
                answer: object = game.search(agent.spec, heuristic=agent.heuristic, seed=seed ^ len(game.moves))
            else:
                answer = agent.choose(game)
            return (answer.move, answer.nodes) if isinstance(answer, Report) else (str(answer), 0)

        return choose

    named = player.heuristic if isinstance(player, Searcher) else player
    return str(getattr(player, "name", None) or getattr(named, "__name__", type(named).__name__)), factory


def play(tournament: _native.Tournament, jobs: int, cluster: Cluster | None) -> dict[str, Any]:
    usage = []
    with ExitStack() as stack:
        stack.callback(tournament.release)
        if cluster is None:
            usage = json.loads(tournament.run(jobs))
        else:
            stack.callback(tidy, cluster)
            numbers, seats, game = tournament.pending()
            work = partial(with_rules, rules_of(game), play_batch)
            size = seats * TABLES_IN_A_BATCH
            batches = ((tournament.batch(numbers[first : first + size]),) for first in range(0, len(numbers), size))
            for _, games in filter(None, stack.enter_context(closing(spread(cluster, work, batches)))):
                if tournament.accept(games):
                    break
    keys: dict[str, Any] = json.loads(tournament.results())
    for caveat in keys["caveats"]:
        logging.getLogger("plyworks").warning(caveat)
    return keys | {key: Table(keys[key]) for key in ("standings", "games", "rejected")} | {"usage": Table(usage)}


def match(
    game: str,
    *players: Player,
    games: int | None = None,
    seed: int | None = None,
    clock: Duration | None = None,
    move_time: Duration | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    openings: Path | None = None,
    sprt: tuple[float, float] | None = None,
    db: Path | None = None,
    reschedule: bool = False,
    jobs: int | None = None,
    cluster: Cluster | None = None,
) -> MatchResult:
    """Play a series, rotating the seats. The keywords are the flags of `plyworks match`.

    With a player or a game in Python, games are played one at a time unless `jobs` says otherwise, and an exception
    in it ends the match. `cluster` is a Dask client or an executor to play on; its players must be specs.

    >>> match("kalah", "alphabeta:depth=4", "random", games=10, seed=1).wins >= 9
    True
    """
    whole(games=games, seed=seed, nodes=nodes, depth=depth)
    entrants = [entrant(player) for player in players]
    terms = {
        "game": game,
        "games": games if games is not None else TEST_GAMES if sprt else Game(game).players,
        "sprt": ",".join(map(str, sprt)) if sprt else None,
        "seed": seed,
        "openings": None if openings is None else os.fspath(openings),
        "clock": duration(clock),
        "move_time": duration(move_time),
        "nodes": nodes,
        "depth": depth,
        "reschedule": reschedule,
    }
    in_python = rules_of(game) is not None or any(factory for _, factory in entrants)
    jobs = threads(1 if jobs is None and in_python else jobs)
    return build(MatchResult, play(_native.Tournament.of_match(json.dumps(terms), entrants, db), jobs, cluster))


def ladder(
    file: Path,
    *,
    db: Path | None = None,
    seed: int | None = None,
    reschedule: bool = False,
    sandbox: bool = True,
    jobs: int | None = None,
    cluster: Cluster | None = None,
) -> LadderResult:
    """Run or resume the round-robin in a TOML file. Its games are kept in `db`, by default beside the file.

    `cluster` is a Dask client or an executor to play on. Its workers must see any programs at the same paths.
    """
    whole(seed=seed)
    jobs = threads(jobs)
    db = db or pathlib.Path(file).with_suffix(".db")
    tournament = _native.Tournament.of_ladder(file, db, seed, sandbox, reschedule)
    return build(LadderResult, play(tournament, jobs, cluster))
