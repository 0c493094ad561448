"""A game-tree search engine and laboratory.

>>> game = Game("kalah")
>>> report = game.search("alphabeta:depth=6,eval=store")
>>> report.value, report.nodes
(3, 3786)
>>> game.play(report.move)

Games and agents are named by the same specs as on the command line. Bad input raises ValueError.
"""

from . import _extension, _native  # noqa: F401
from ._arena import Agent, LadderResult, MatchResult, Searcher, ladder, match
from ._game import Game, Heuristic
from ._results import Analysis, Report, Solution, Table, Tree
from ._rules import Rules, register
from ._runs import Findings, Tuning, study, tune

__version__ = _native.VERSION
__all__ = [
    "Agent",
    "Analysis",
    "Findings",
    "Game",
    "Heuristic",
    "LadderResult",
    "MatchResult",
    "Report",
    "Rules",
    "Searcher",
    "Solution",
    "Table",
    "Tree",
    "Tuning",
    "games",
    "ladder",
    "match",
    "register",
    "study",
    "tune",
]


def games() -> list[str]:
    """The names of the games."""
    return _native.games()
