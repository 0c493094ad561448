"""A solve as jobs: the first plies are searched here, and each job settles one question about one position below."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING, Any, cast

from ._arguments import duration
from ._cluster import Cluster, spread
from ._results import Proven, Solution

if TYPE_CHECKING:
    from ._game import Game

MOST_LEAVES = 20_000
LEAST_SECONDS = 0.001
# A better guess of each leaf's value means fewer jobs that prove the wrong thing.
GUESSER = "engine:nodes=100000,hash=4,cache=false"


@dataclass(frozen=True)
class Settings:
    """What each job may use."""

    threads: int | None
    hash: int | None
    cache: bool


def ask(game: Game, least: int, settings: Settings, seconds: float | None) -> dict[str, Any]:
    """A job: find out whether the value of `game` is at least `least`."""
    answer = game._native.solve(settings.threads, settings.hash, duration(seconds), settings.cache, False, least)
    return dict(json.loads(answer))


@dataclass(eq=False)
class Node:
    """A position of the first plies. Its numbers are for `seat`, who moves in it unless the game is over."""

    game: Game
    seat: int
    children: dict[str, Node] = field(default_factory=dict)
    guess: float = 0
    lower: float = -math.inf
    upper: float = math.inf
    move: str = ""
    """Above the leaves, a move that secures `lower`."""

    def seen_by(self, parent: Node) -> tuple[float, float, float]:
        """The lower bound, the guess and the upper bound for the mover in `parent`."""
        same = self.seat == parent.seat
        return (self.lower, self.guess, self.upper) if same else (-self.upper, -self.guess, -self.lower)

    def learn(self, answer: dict[str, Any]) -> None:
        """Take in what a job has found."""
        if answer["lower"] is not None:
            self.lower = max(self.lower, answer["lower"])
        if answer["upper"] is not None:
            self.upper = min(self.upper, answer["upper"])

    def back_up(self) -> None:
        """Take in what the leaves below know."""
        for child in self.children.values():
            child.back_up()
        if views := {move: child.seen_by(self) for move, child in self.children.items()}:
            self.move = max(views, key=views.__getitem__)
            self.lower, self.guess, self.upper = (max(numbers) for numbers in zip(*views.values(), strict=True))
        self.guess = min(max(self.guess, self.lower), self.upper)

    def questions(self, least: int) -> Iterator[tuple[Node, int]]:
        """The jobs that settle whether the value is at least `least`, if the guesses are right."""
        if not self.lower < least <= self.upper:
            return
        if not self.children:
            yield self, least
            return
        children = list(self.children.values())
        if self.guess >= least:
            children = [max(children, key=lambda child: child.seen_by(self)[1])]
        for child in children:
            yield from child.questions(least if child.seat == self.seat else 1 - least)


def final_value(game: Game, seat: int) -> int:
    """What a solver makes of a finished game for `seat`."""
    own, other = (game.scores or [])[:: 1 if seat == 1 else -1]
    return round(own - other) if game._native.has_margins() else (own > other) - (own < other)


def grow(game: Game, plies: int) -> Node:
    """The tree of `plies`, in which transpositions share a node."""
    level = [root := Node(game.copy(), cast("int", game.turn))]
    for _ in range(plies):
        following: dict[str, Node] = {}
        for node in level:
            for move in node.game.legal:
                child = node.game.copy()
                child.play(move)
                if child.over:
                    value = final_value(child, node.seat)
                    node.children[move] = Node(child, node.seat, lower=value, upper=value)
                else:
                    node.children[move] = following.setdefault(child.position, Node(child, cast("int", child.turn)))
            if len(following) > MOST_LEAVES:
                raise ValueError(f"split={plies} gives more than {MOST_LEAVES} positions; choose fewer plies")
        level = list(following.values())
    for leaf in level:
        leaf.guess = round(leaf.game.search(GUESSER).value or 0)
    return root


class Run:
    """One solve on a cluster."""

    def __init__(self, cluster: Cluster, settings: Settings, seconds: float | None) -> None:
        self.cluster, self.settings, self.seconds = cluster, settings, seconds
        self.start, self.nodes = monotonic(), 0

    def time_left(self) -> float | None:
        return None if self.seconds is None else max(self.start + self.seconds - monotonic(), LEAST_SECONDS)

    def answer(self, asked: list[tuple[Node, int]]) -> bool:
        """Run one round of jobs, and tell whether they all had enough time and memory."""
        jobs = ((leaf.game, least, self.settings, self.time_left()) for leaf, least in asked)
        with closing(spread(self.cluster, ask, jobs)) as results:
            for result in results:
                if result is not None:
                    (leaf, least), answer = asked[result[0]], result[1]
                    self.nodes += answer["nodes"]
                    leaf.learn(answer)
                    if leaf.lower < least <= leaf.upper:
                        return False
                if self.time_left() == LEAST_SECONDS:
                    return False
        return True

    def settle(self, node: Node) -> bool:
        """Narrow the bounds of `node`, a round for each, and tell whether they have met."""
        going = True
        node.back_up()
        while going and node.lower < node.upper:
            going = self.answer(list(dict.fromkeys(node.questions(int(max(node.guess, node.lower + 1))))))
            node.back_up()
        return going

    def solve(self, root: Node, all_moves: bool) -> Solution:
        """The result, or what is known when a job runs out of time or memory."""
        if self.settle(root) and all_moves:
            all(map(self.settle, root.children.values()))
        root.back_up()
        results: dict[tuple[bool, bool, bool], Proven] = {
            (True, False, False): "win",
            (False, True, False): "draw",
            (False, False, True): "loss",
        }
        views = {move: child.seen_by(root) for move, child in root.children.items()}
        return Solution(
            value=exact(root.lower, root.upper),
            proven=results.get((root.lower > 0, root.lower == root.upper == 0, root.upper < 0)),
            lower=int(root.lower) if math.isfinite(root.lower) else None,
            upper=int(root.upper) if math.isfinite(root.upper) else None,
            move=root.move,
            nodes=self.nodes,
            seconds=monotonic() - self.start,
            moves={move: exact(lower, upper) for move, (lower, _, upper) in views.items()} if all_moves else None,
        )


def exact(lower: float, upper: float) -> int | None:
    return int(lower) if lower == upper else None
