"""The rules of Chinese Checkers, for two to six players.

A marble steps to an empty neighbour, or makes a chain of hops, each over one marble. The first player to fill the
opposite point of the star wins. Rows are lettered from the top and holes numbered from the left, so "a1" is the
northern tip. Here a hole is its index in reading order. Players are counted from 0 here, and from 1 in a position's
text.
"""

from __future__ import annotations

from typing import NamedTuple

GAME = "chinese-checkers"

EMPTY = -1
ROW_LENGTHS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
NAMES = [f"{chr(ord('a') + row)}{number + 1}" for row, length in enumerate(ROW_LENGTHS) for number in range(length)]
# Each hole's (x, y): half holes to the right of the middle, and rows from the top.
PLACES = [(2 * number + 1 - length, row) for row, length in enumerate(ROW_LENGTHS) for number in range(length)]
HOLE_AT = {place: hole for hole, place in enumerate(PLACES)}
DIRECTIONS = ((2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1))
# By hole and direction, the next hole, or None at the edge.
NEIGHBOURS = [[HOLE_AT.get((x + right, y + down)) for right, down in DIRECTIONS] for x, y in PLACES]


def steps(start: int, end: int) -> int:
    """The steps between two holes on an empty board."""
    across, down = abs(PLACES[start][0] - PLACES[end][0]), abs(PLACES[start][1] - PLACES[end][1])
    return max(down, (across + down) // 2)


# The six points of the star, clockwise from the north: the tip of each, and its ten holes.
TIPS = [NAMES.index(name) for name in ("a1", "e13", "m13", "q1", "m1", "e1")]
POINTS = [[hole for hole in range(len(NAMES)) if steps(hole, tip) <= 3] for tip in TIPS]
# By the number of players, the point on which each starts.
HOMES = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 5: (0, 1, 2, 3, 4), 6: (0, 1, 2, 3, 4, 5)}
# The steps to the tip, summed over a full point.
FULL_GOAL_STEPS = 20


class Rules(NamedTuple):
    players: int
    own_goal: bool  # Whether a winner needs ten marbles of their own in the goal, or only one in a full goal.
    rounds: int  # The game ends after this many moves by each player.

    @staticmethod
    def parse(spec: str) -> Rules:
        options = dict(option.split("=") for option in spec.partition(":")[2].split(",") if option)
        return Rules(int(options.get("players", 2)), options.get("goal") == "own", int(options.get("rounds", 150)))

    def goal(self, player: int) -> int:
        """The point that a player aims for."""
        return (HOMES[self.players][player] + 3) % 6


class Move(NamedTuple):
    start: int
    end: int

    def __str__(self) -> str:
        return "pass" if self == PASS else f"{NAMES[self.start]}-{NAMES[self.end]}"


PASS = Move(0, 0)


class Position(NamedTuple):
    """A position never changes, so it can be the key of a dictionary."""

    rules: Rules
    board: tuple[int, ...]  # For each hole, the player whose marble is in it, or EMPTY.
    turn: int  # The player to move.
    played: int  # The moves made so far.

    @staticmethod
    def start(spec: str = GAME) -> Position:
        """The start of the game that a spec such as "chinese-checkers:players=3" names."""
        rules, board = Rules.parse(spec), [EMPTY] * len(NAMES)
        for player, home in enumerate(HOMES[rules.players]):
            for hole in POINTS[home]:
                board[hole] = player
        return Position(rules, tuple(board), 0, 0)

    @staticmethod
    def parse(spec: str, text: str) -> Position:
        """Read a text such as "a1,b1,../n1,n2,.. 1 12": each player's holes, the player to move and any moves made."""
        armies, turn, *played = text.split()
        board = [EMPTY] * len(NAMES)
        for player, army in enumerate(armies.split("/")):
            for name in army.split(","):
                board[NAMES.index(name)] = player
        return Position(Rules.parse(spec), tuple(board), int(turn) - 1, int(played[0]) if played else 0)

    def is_over(self) -> bool:
        players = self.rules.players
        return self.played >= self.rules.rounds * players or any(map(self.has_won, range(players)))

    def is_chance(self) -> bool:
        """Whether a die is rolled next, which never happens in this game."""
        return False

    def legal_moves(self) -> list[Move]:
        """The moves of the player to move; none once the game is over."""
        if self.is_over():
            return []
        return [Move(start, end) for start in self.marbles(self.turn) for end in self._ends(start)] or [PASS]

    def play(self, move: Move) -> Position:
        """The position after a legal move."""
        board = list(self.board)
        board[move.start], board[move.end] = board[move.end], board[move.start]
        return Position(self.rules, tuple(board), (self.turn + 1) % self.rules.players, self.played + 1)

    def score(self, player: int) -> float:
        """Minus the steps that a player's marbles still have to go."""
        tip = TIPS[self.rules.goal(player)]
        return FULL_GOAL_STEPS - sum(steps(hole, tip) for hole in self.marbles(player))

    def rank(self, player: int) -> int:
        """A player's place once the game is over, from 1: any winner, then the others by score. Ties share one."""
        standings = [(self.has_won(other), self.score(other)) for other in range(self.rules.players)]
        return 1 + sum(standing > standings[player] for standing in standings)

    def marbles(self, player: int) -> list[int]:
        return [hole for hole, owner in enumerate(self.board) if owner == player]

    def has_won(self, player: int) -> bool:
        owners = [self.board[hole] for hole in POINTS[self.rules.goal(player)]]
        return EMPTY not in owners and owners.count(player) >= (len(owners) if self.rules.own_goal else 1)

    def __str__(self) -> str:
        armies = (",".join(NAMES[hole] for hole in self.marbles(player)) for player in range(self.rules.players))
        return f"{'/'.join(armies)} {self.turn + 1}" + (f" {self.played}" if self.played else "")

    def _ends(self, start: int) -> list[int]:
        """The holes that the marble in `start` can move to, in reading order."""
        ends = {hole for hole in NEIGHBOURS[start] if hole is not None and self.board[hole] == EMPTY}
        hop_from = [start]
        while hop_from:
            for direction, over in enumerate(NEIGHBOURS[hop_from.pop()]):
                if over is not None and self.board[over] != EMPTY:
                    landing = NEIGHBOURS[over][direction]
                    if landing is not None and self.board[landing] == EMPTY and landing not in ends:
                        ends.add(landing)
                        hop_from.append(landing)
        return sorted(ends)
