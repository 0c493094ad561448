"""Studies and tuning."""

import html
import json
import os
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from . import _native
from ._arguments import Path, threads, whole
from ._cluster import Cluster, play_job, spread
from ._results import Table
from ._rules import rules_of, with_rules


@dataclass(frozen=True)
class Findings:
    """What a study found. It shows its report in a notebook."""

    title: str
    seed: int
    tables: dict[str, Table]
    """The rows of each part, by its title; a title that is taken gets the part's number after it."""
    html: str = field(repr=False)
    """The report, as one page."""

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles away from the notebook's.
        return f'<iframe sandbox srcdoc="{html.escape(self.html)}" style="width:100%;height:40rem;border:0"></iframe>'


@dataclass(frozen=True)
class Tuning:
    """The result of `tune`."""

    fits: Table
    """How well each round that this call fitted does on games kept out of its fit."""
    files: list[str]
    """The engine's weights, and then any fitted heuristic."""
    tuning: str | None
    """The parameters that SPSA ended with."""


def study(name: Path, out: Path | None = None, *, seed: int | None = None, jobs: int | None = None) -> Findings:
    """Run a built-in study or the one in a TOML file, and write its files into the folder `out` if given."""
    whole(seed=seed)
    text, page = _native.study(os.fspath(name), out, seed, threads(jobs))
    keys = json.loads(text)
    tables: dict[str, Table] = {}
    for number, part in enumerate(keys["parts"], 1):
        tables[f"{part['title']} {number}" if part["title"] in tables else part["title"]] = Table(part["rows"])
    return Findings(keys["title"], keys["seed"], tables, page)


def tune(
    *specs: str,
    out: Path,
    rounds: int = 4,
    games: int = 1000,
    nodes: int = 2000,
    spsa: int = 0,
    eval: str | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: Cluster | None = None,
) -> Tuning:
    """Fit the engine's weights by self-play. The keywords are the flags of `plyworks tune`.

    `cluster` is a Dask client or an executor for the games; the fits are made here.
    """
    whole(rounds=rounds, games=games, nodes=nodes, spsa=spsa, seed=seed)
    settings = {
        "games": specs,
        "folder": os.fspath(out),
        "rounds": rounds,
        "round_games": games,
        "nodes": nodes,
        "spsa": spsa,
        "eval": eval,
        "seed": secrets.randbits(53) if seed is None else seed,
        "seed_is_given": seed is not None,
        "threads": threads(jobs),
    }

    def elsewhere(texts: list[str], weights: bytes | None) -> Iterator[tuple[int, str] | None]:
        assert cluster is not None
        return spread(cluster, partial(with_rules, rules_of(specs[0]), play_job), ((text, weights) for text in texts))

    keys = json.loads(_native.tune(json.dumps(settings), None if cluster is None else elsewhere))
    return Tuning(Table(keys["fits"]), keys["files"], keys["tuning"])
