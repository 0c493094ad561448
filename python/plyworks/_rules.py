"""Games written in Python."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from . import _native

Result = TypeVar("Result")

NAME = re.compile(r"[a-z][a-z0-9-]*")
MOVE = re.compile(r"[^\s,]+")
STRING = re.compile(r"""(['"])(?:\\.|(?!\1).)*\1""")


class Rules(Protocol):
    """The rules of a game without dice. A state is any value that its `repr` describes in full, such as a tuple.

    They may also have `players`, which is 2 by default; `estimate(state, seat)`, the worth of an unfinished game to a
    seat; and `show(state)`, the board as text.
    """

    name: str
    """The game's name in specs: lower-case letters, digits and hyphens."""

    def start(self) -> Any:  # noqa: ANN401
        """The first state."""

    def turn(self, state: Any) -> int | None:  # noqa: ANN401
        """The seat to move, from 1, or None once the game is over. Every game must end."""

    def moves(self, state: Any) -> Iterable[Any]:  # noqa: ANN401
        """The legal moves, at least one. Each is written as its `str`, and a tuple with hyphens between its parts."""

    def play(self, state: Any, move: Any) -> Any:  # noqa: ANN401
        """The state after `move`. `state` itself must not change."""

    def scores(self, state: Any) -> Sequence[float]:  # noqa: ANN401
        """A number for each seat of a finished game. The highest wins."""


@dataclass(slots=True)
class Node:
    state: Any
    identity: str
    moves: dict[str, Any] | None = None
    """By their text, once they have been asked for."""


Position = tuple[Node, str, int]
"""A node, its identity, and the seat to move or 0."""


def spelled(move: object) -> str:
    return "-".join(map(spelled, move)) if isinstance(move, tuple | list) else str(move)


class Adapter:
    """The rules as the searches call them. Each answer is checked, so that a slip is named where it happens."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.players: int = getattr(rules, "players", 2)

    def fault(self, node: Node, text: str) -> ValueError:
        return ValueError(f"{self.rules.name}: {text}, at {node.identity:.200}")

    def position(self, state: object) -> Position:
        node, seat = Node(state, repr(state)), self.rules.turn(state)
        if " object at 0x" in node.identity:
            raise self.fault(node, "a state needs a repr that shows all of it, as a tuple or a dataclass has")
        if seat is not None and seat not in range(1, self.players + 1):
            raise self.fault(node, f"turn must give a seat from 1 to {self.players} or None, not {seat!r}")
        return node, node.identity, int(seat or 0)

    def start(self) -> Position:
        return self.position(self.rules.start())

    def by_text(self, node: Node) -> dict[str, Any]:
        if node.moves is None:
            moves = list(self.rules.moves(node.state))
            by_text = {spelled(move): move for move in moves}
            if not moves:
                raise self.fault(node, "there is no move, although turn does not give None")
            if len({text.lower() for text in by_text}) < len(moves) or not all(map(MOVE.fullmatch, by_text)):
                raise self.fault(node, f"each move must be one word of its own, with no comma, unlike {moves!r:.200}")
            node.moves = by_text
        return node.moves

    def moves(self, node: Node) -> list[str]:
        return list(self.by_text(node))

    def play(self, node: Node, move: str) -> Position:
        state = self.rules.play(node.state, self.by_text(node)[move])
        if state is None or repr(node.state) != node.identity:
            raise self.fault(node, "play must return a new state, and leave the old one as it was")
        return self.position(state)

    def scores(self, node: Node) -> list[float]:
        # After a forfeit among three or more, the others rank alike.
        if self.rules.turn(node.state) is not None:
            return [0.0] * self.players
        scores = [float(score) for score in self.rules.scores(node.state)]
        if len(scores) != self.players or not all(map(math.isfinite, scores)):
            raise self.fault(node, f"scores must give a number for each of the {self.players} seats, not {scores}")
        return scores

    def estimate(self, node: Node, seat: int) -> float:
        value = float(getattr(self.rules, "estimate", lambda state, seat: 0)(node.state, seat))
        if math.isnan(value):
            raise self.fault(node, "estimate gave NaN")
        return value

    def show(self, node: Node) -> str:
        return str(getattr(self.rules, "show", repr)(node.state))

    def spell(self, node: Node) -> str:
        """The state as a Python literal. Spaces in its strings are escaped, since reading a position tidies them."""
        return STRING.sub(lambda string: string[0].replace(" ", r"\x20"), node.identity)

    def parse(self, text: str) -> Position:
        try:
            state = ast.literal_eval(text)
        except (SyntaxError, ValueError):
            raise ValueError(f"write the state as a Python literal, such as {self.spell(self.start()[0])}") from None
        return self.position(state)


REGISTERED: dict[str, Rules] = {}
Registrable = TypeVar("Registrable", bound="Rules | type[Rules]")


def register(rules: Registrable) -> Registrable:
    """Add a game, so that its name serves as a spec. `rules` is an object, or a class that this may decorate."""
    own: Any = rules() if isinstance(rules, type) else rules
    for part in ("name", "start", "turn", "moves", "play", "scores"):
        if not hasattr(own, part):
            raise TypeError(f"the rules of a game need {part}")
    if not isinstance(own.name, str) or not NAME.fullmatch(own.name):
        raise ValueError(f"a game's name must be of lower-case letters, digits and hyphens, not {own.name!r}")
    adapter = Adapter(own)
    _native.register(own.name, adapter.players, adapter)
    REGISTERED[own.name] = own
    return rules


def rules_of(spec: str) -> Rules | None:
    """The rules behind `spec`, if they are written in Python."""
    return REGISTERED.get(spec.partition(":")[0].strip().lower())


def with_rules(rules: Rules | None, work: Callable[..., Result], *arguments: object) -> Result:
    """Do `work` on a worker, which does not know a game written in Python until it is told."""
    if rules is not None:
        register(rules)
    return work(*arguments)
