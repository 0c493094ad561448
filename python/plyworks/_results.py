"""What searches answer, and tables of results."""

from __future__ import annotations

import dataclasses
import html
import json
import pathlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from . import _native
from ._arguments import Path

if TYPE_CHECKING:
    import pandas
    from _typeshed import DataclassInstance

Proven = Literal["win", "draw", "loss"]
Record = TypeVar("Record", bound="DataclassInstance")

SHOWN_ROWS = 40
SHOWN_LETTERS = 60


def build(kind: type[Record], keys: dict[str, Any]) -> Record:
    """A record from those of `keys` that it has."""
    return kind(**{field.name: keys.get(field.name) for field in dataclasses.fields(kind)})


class Table(list[dict[str, Any]]):
    """A list of rows, each a dict, that draws itself in a notebook."""

    def to_pandas(self) -> pandas.DataFrame:
        """The rows as a data frame. Only this needs pandas."""
        import pandas

        return pandas.DataFrame(self)

    def _repr_html_(self) -> str:
        def cell(value: object) -> str:
            text = str(round(value, 3) if isinstance(value, float) else value)
            return html.escape(text if len(text) <= SHOWN_LETTERS else text[:SHOWN_LETTERS] + "…")

        columns = list(self[0]) if self else []
        head = "".join(f"<th>{cell(name)}</th>" for name in columns)
        rows = ("".join(f"<td>{cell(row.get(name))}</td>" for name in columns) for row in self[:SHOWN_ROWS])
        more = f"<p>{len(self) - SHOWN_ROWS} more rows</p>" if len(self) > SHOWN_ROWS else ""
        return f"<table><tr>{head}</tr>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>{more}"


@dataclass(frozen=True)
class Report:
    """A chosen move and what is known about it. The attributes are the keys of `plyworks search --json`."""

    move: str
    value: float | None
    """For the player to move, in the heuristic's units."""
    proven: Proven | None
    exact: bool
    plies: int | None
    depth: int
    nodes: int
    ordering_nodes: int
    leaves: int | None
    cutoffs: int | None
    table_hits: int | None
    branching: float | None
    nodes_by_ply: list[int] | None
    seconds: float
    pv: list[str]
    book: bool = dataclasses.field(default=False, kw_only=True)
    """Whether the move came from an opening book."""


@dataclass(frozen=True)
class Analysis(Report):
    """The search of a position, and of each of its moves."""

    moves: Table
    """From the best down: each `move` with its `value`, whether that is `exact`, any `proven` result and its
    `plies`, the mover's `chance` from 0 to 1, and its `pv`."""


@dataclass(frozen=True)
class Solution:
    """The result of a solve. If it ran out of time or memory, `value` is None and the bounds say what is known."""

    value: int | None
    proven: Proven | None
    lower: int | None
    upper: int | None
    move: str
    nodes: int
    seconds: float
    moves: dict[str, int | None] | None
    """The value of each move, if that was asked for."""
    line: list[str] | None = None
    """The winning line of a position that is won or lost, in Gomoku."""
    plies: int | None = None
    """How long a win or a loss takes with the best play, in a game without margins."""


class Tree:
    """The tree that a search visited. It draws itself in a notebook, and prints as an outline."""

    report: Report
    """What the search answered."""
    nodes: Table
    """The nodes that are shown, in the order in which they were entered."""

    def __init__(self, native: _native.Tree) -> None:
        keys = json.loads(native.write("json"))
        self._native, self.report, self.nodes = native, build(Report, keys), Table(keys["tree"])

    def svg(self) -> str:
        """The picture."""
        return self._native.write("svg")

    def save(self, path: Path) -> None:
        """Write the tree in the format of the file's extension: txt, svg, dot or json."""
        file = pathlib.Path(path)
        _native.check_output(file)
        file.write_text(self._native.write(file.suffix[1:] or "txt"), encoding="utf-8")

    def __repr__(self) -> str:
        return self._native.write("txt")

    def _repr_svg_(self) -> str:
        return self.svg()
