"""A game in progress."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import Any, Literal, cast

from . import _native
from ._arguments import Duration, duration, whole
from ._cluster import Cluster
from ._results import Analysis, Report, Solution, Table, Tree, build
from ._split import Run, Settings, grow

Heuristic = Callable[[list[int], int], float]
"""The worth of a board, as `Game.board` gives it, to the player in a seat. A finished game is never asked about."""

Moves = str | int | Iterable[str | int]

USUAL_ANALYSIS = "10s"


class Game:
    """The rules of a game, a position, and the moves that led to it. A call that fails changes nothing.

    >>> Game("kalah", moves="3").legal
    ['1', '2', '4', '5', '6']
    """

    def __init__(self, spec: str, position: str | None = None, moves: Moves = ()) -> None:
        """Start the game of `spec`, such as "gomoku:size=13", from `position` if given, and play `moves`."""
        self._native = _native.Game(spec, position)
        self._known: dict[str, Any] | None = None
        self.play(moves)

    @classmethod
    def _of(cls, native: _native.Game) -> Game:
        game = cls.__new__(cls)
        game._native, game._known = native, None
        return game

    @property
    def _state(self) -> dict[str, Any]:
        self._known = self._known or json.loads(self._native.state())
        return self._known

    @property
    def spec(self) -> str:
        """The game's spec, with every option spelled out."""
        return str(self._state["game"])

    @property
    def players(self) -> int:
        """The number of players."""
        return int(self._state["players"])

    @property
    def position(self) -> str:
        """The position, in the game's notation."""
        return str(self._state["position"])

    @property
    def board(self) -> list[int]:
        """One number for each cell; the manual gives the order for each game."""
        return list(self._state["board"])

    @property
    def turn(self) -> int | Literal["chance"] | None:
        """The seat to move, from 1; "chance" if a die is to be rolled; or None at the end."""
        return cast("int | Literal['chance'] | None", self._state["turn"])

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.turn is None

    @property
    def legal(self) -> list[str]:
        """The legal moves, or the rolls, in the order that the textbook search tries them."""
        return list(self._state["legal"])

    @property
    def moves(self) -> list[str]:
        """The moves and rolls played so far."""
        return self._native.moves()

    @property
    def ranks(self) -> list[int] | None:
        """At the end, by seat: 1 plus the number of players who did better."""
        return list(self._state["ranks"]) if self.over else None

    @property
    def scores(self) -> list[float] | None:
        """At the end, the score of each seat."""
        return list(self._state["scores"]) if self.over else None

    def play(self, moves: Moves) -> None:
        """Play a move, or several: all of them, or none if one is illegal."""
        self._known = None
        self._native.play(str(moves) if isinstance(moves, str | int) else " ".join(map(str, moves)))

    def undo(self) -> None:
        """Take back the last move or roll."""
        self._known = None
        if not self._native.undo():
            raise ValueError("there is no move to take back")

    def roll(self, seed: int | None = None) -> str:
        """Roll the die that is waiting, play the result, and give it."""
        whole(seed=seed)
        face = self._native.roll(seed)
        if face is None:
            raise ValueError("no die is to be rolled")
        self.play(face)
        return face

    def copy(self) -> Game:
        """An independent game with the same past."""
        return self._of(self._native.copy())

    def search(self, agent: str = "engine", *, heuristic: Heuristic | None = None, seed: int | None = None) -> Report:
        """Have `agent` choose a move, which is not played. `heuristic` replaces the eval of minimax or alphabeta."""
        whole(seed=seed)
        return build(Report, json.loads(self._native.search(agent, heuristic, seed)))

    def tree(
        self, agent: str, *, heuristic: Heuristic | None = None, seed: int | None = None, max_nodes: int = 400
    ) -> Tree:
        """As `search`, for minimax or alphabeta, keeping the tree. One of over `max_nodes` is folded."""
        whole(seed=seed, max_nodes=max_nodes)
        return Tree(self._native.tree(agent, heuristic, seed, max_nodes))

    def analyse(
        self,
        agent: str | None = None,
        *,
        time: Duration | None = None,
        nodes: int | None = None,
        lines: int | None = None,
    ) -> Analysis:
        """Give the value of every move. It ends when all are exact, after `time`, or after a search of `nodes`.

        With neither limit it takes at most 10 seconds. With `nodes` alone, every machine gives the same values.
        The best `lines` moves, 4 by default, get a deep search; with 1, no other move is looked at.
        """
        time = USUAL_ANALYSIS if time is None and nodes is None else time
        keys = self._task("analyse", agent, time, nodes=nodes, lines=lines)
        return build(Analysis, {**keys, "moves": Table(keys["moves"])})

    def review(self, agent: str | None = None, *, nodes: int | None = None) -> Table:
        """Judge each move played: its `ply`, `seat`, `move`, `value` for seat 1, `best`, `loss` and `mistake`.

        A mistake's `grade` is "inaccuracy", "mistake" or "blunder". `played` and `better` are the two moves as
        `analyse` gives them.
        """
        return Table(self._task("review", agent, None, nodes=nodes)["verdicts"])

    def puzzles(self, count: int | None = None, *, seed: int | None = None, nodes: int | None = None) -> Table:
        """Find positions in which only one move forces a win: those of this game, or `count` from self-play.

        Each has its `position`, the `moves` that led to it, the `seat` that wins, the `length` of the win in that
        seat's moves, and the `solution` to the end of the game. Self-play gives fewer if puzzles are too rare.
        """
        return Table(self._task("puzzles", None, None, count=count, seed=seed, nodes=nodes)["puzzles"])

    def _task(self, kind: str, agent: str | None, time: Duration | None, **numbers: int | None) -> dict[str, Any]:
        whole(**numbers)
        task = {"task": kind, "game": self.spec, "agent": agent, **numbers}
        return dict(json.loads(self._native.task(json.dumps(task), duration(time))))

    def solve(
        self,
        *,
        all_moves: bool = False,
        threads: int | None = None,
        hash: int | None = None,
        time: Duration | None = None,
        cache: bool = True,
        cluster: Cluster | None = None,
        split: int = 2,
    ) -> Solution:
        """Find the exact value, in a game for two without dice. `hash` is in MiB.

        With a `cluster`, the positions `split` plies on become its jobs, and `threads` and `hash` hold for each.
        """
        whole(threads=threads, hash=hash, split=split)
        if cluster is None:
            return build(
                Solution, json.loads(self._native.solve(threads, hash, duration(time), cache, all_moves, None))
            )
        if split == 0:
            raise ValueError("split must be at least 1")
        # The shortest of solves refuses here what no job could solve.
        self.solve(threads=threads, hash=1, time="1ms", cache=False)
        limit = duration(time)
        run = Run(cluster, Settings(threads, hash, cache), None if limit is None else _native.seconds(limit))
        return run.solve(grow(self, split), all_moves)

    def perft(self, depth: int) -> int:
        """Count the sequences of exactly `depth` plies."""
        whole(depth=depth)
        return self._native.perft(depth)

    def explain(self, eval: str | None = None, seat: int | None = None) -> Table:
        """A heuristic's value feature by feature, for `seat` or else the player to move."""
        whole(seat=seat)
        mover = self.turn if isinstance(self.turn, int) else 1
        return Table(json.loads(self._native.explain(eval, mover if seat is None else seat)))

    def svg(self) -> str:
        """A picture of the position."""
        return self._native.svg()

    def _repr_svg_(self) -> str:
        return self.svg().replace("<svg ", '<svg width="440" ', 1)

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"Game({self.spec!r}, position={self.position!r})"

    def __reduce__(self) -> tuple[type[Game], tuple[str, str | None, list[str]]]:
        return Game, (self.spec, self._state["start"], self.moves)
