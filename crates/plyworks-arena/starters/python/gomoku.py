"""The rules of Gomoku.

Black and white take turns to place a stone, and five in a row win: five or more under the rule "freestyle", and exactly
five under "standard". Under "renju", white wins with five or more, while black needs exactly five and has forbidden
points. Players are counted from 0 here, and from 1 in a position's text.
"""

from __future__ import annotations

from typing import NamedTuple

GAME = "gomoku"

BLACK, WHITE, EMPTY, OFF_BOARD = 0, 1, -1, -2
Direction = tuple[int, int]
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Move(NamedTuple):
    """A point of the board. Both numbers count from 0, so "h8" is Move(7, 7)."""

    column: int
    row: int

    def along(self, direction: Direction, steps: int) -> Move:
        return Move(self.column + direction[0] * steps, self.row + direction[1] * steps)

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"


class Position(NamedTuple):
    """A position never changes, so it can be the key of a dictionary."""

    size: int
    rule: str  # "freestyle", "standard" or "renju"
    board: tuple[int, ...]  # Column by column: BLACK, WHITE or EMPTY.
    turn: int  # The player to move.
    winner: int | None

    @staticmethod
    def start(spec: str = GAME) -> Position:
        """The start of the game that a spec such as "gomoku:size=15,rule=renju" names."""
        options = dict(option.split("=") for option in spec.partition(":")[2].split(",") if option)
        if "caro" in spec or options.keys() - {"size", "rule"}:
            raise ValueError("These rules lack caro, swap2, passes and rectangular boards")
        size = int(options.get("size", 15))
        return Position(size, options.get("rule", "freestyle"), (EMPTY,) * size**2, BLACK, None)

    @staticmethod
    def parse(spec: str, text: str) -> Position:
        """Read a text such as "h8,i9/g7 2" or "-/- 1": black's stones, white's and the player to move."""
        stones, turn = text.split()
        position = Position.start(spec)
        for player, names in enumerate(stones.split("/")):
            for name in names.split(",") if names != "-" else []:
                position = position._with_stone(Move(ord(name[0]) - ord("a"), int(name[1:]) - 1), player)
        position = position._replace(turn=int(turn) - 1)
        last = 1 - position.turn
        return position._judged(any(position.makes_five(point, last) for point in position.points(last)))

    def is_over(self) -> bool:
        return self.winner is not None or EMPTY not in self.board

    def is_chance(self) -> bool:
        """Whether a die is rolled next, which never happens in this game."""
        return False

    def legal_moves(self) -> list[Move]:
        """The moves of the player to move; none once the game is over."""
        if self.is_over():
            return []
        if self._is_restricted(self.turn):
            return [point for point in self.points(EMPTY) if not self._is_forbidden(point)]
        return self.points(EMPTY)

    def play(self, move: Move) -> Position:
        """The position after a legal move."""
        return self._with_stone(move, self.turn)._judged(self.makes_five(move, self.turn))

    def score(self, player: int) -> float:
        """1 for a win, 0 for a loss, and otherwise 0.5."""
        return 0.5 if self.winner is None else int(self.winner == player)

    def rank(self, player: int) -> int:
        """A player's place once the game is over: 1 for a win or a draw, 2 for a loss."""
        return 2 if self.score(player) == 0 else 1

    def stone(self, point: Move) -> int:
        """BLACK, WHITE, EMPTY or OFF_BOARD."""
        column, row = point
        return self.board[column * self.size + row] if 0 <= column < self.size and 0 <= row < self.size else OFF_BOARD

    def points(self, stone: int) -> list[Move]:
        """The points that are BLACK, WHITE or EMPTY, by column and then by row."""
        return [Move(*divmod(index, self.size)) for index, found in enumerate(self.board) if found == stone]

    def run(self, point: Move, direction: Direction, player: int) -> int:
        """The length of the unbroken line that a player's stone on `point` is, or would be, part of."""
        return self._reach(point, direction, -1, player) + 1 + self._reach(point, direction, 1, player)

    def makes_five(self, point: Move, player: int) -> bool:
        """Whether a player's stone on `point` wins."""
        runs = [self.run(point, direction, player) for direction in DIRECTIONS]
        return 5 in runs if self.rule == "standard" or self._is_restricted(player) else max(runs) >= 5

    def __str__(self) -> str:
        black, white = (",".join(map(str, self.points(player))) or "-" for player in (BLACK, WHITE))
        return f"{black}/{white} {self.turn + 1}"

    def _reach(self, point: Move, direction: Direction, sign: int, player: int) -> int:
        """How many of a player's stones follow `point` without a gap, forwards (1) or backwards (-1)."""
        count = 0
        while self.stone(point.along(direction, sign * (count + 1))) == player:
            count += 1
        return count

    def _with_stone(self, point: Move, player: int) -> Position:
        board = list(self.board)
        board[point.column * self.size + point.row] = player
        return Position(self.size, self.rule, tuple(board), 1 - player, None)

    def _judged(self, five: bool) -> Position:
        """The last mover has won if they made five, or if every empty point is forbidden to black."""
        stuck = (
            self._is_restricted(self.turn) and EMPTY in self.board and all(map(self._is_forbidden, self.points(EMPTY)))
        )
        return self._replace(winner=1 - self.turn) if five or stuck else self

    # The rest is renju's forbidden points.

    def _is_restricted(self, player: int) -> bool:
        return self.rule == "renju" and player == BLACK

    def _is_forbidden(self, point: Move) -> bool:
        """Whether black on this empty point makes no five, but six or more, two fours or two open threes."""
        # Each of those takes two black stones close by, which rules out most points quickly.
        near = [self.stone(point.along(direction, steps)) for direction in DIRECTIONS for steps in (-2, -1, 1, 2)]
        if near.count(BLACK) < 2 or self.makes_five(point, BLACK):
            return False
        after = self._with_stone(point, BLACK)
        return (
            any(after.run(point, direction, BLACK) > 5 for direction in DIRECTIONS)
            or sum(after._fours(point, direction) for direction in DIRECTIONS) >= 2
            or sum(after._has_three(point, direction) for direction in DIRECTIONS) >= 2
        )

    def _extensions(self, point: Move, direction: Direction, length: int) -> list[Move]:
        """The empty ends of black's line through `point` at which one more stone makes it exactly this long."""
        ends = [point.along(direction, sign * (self._reach(point, direction, sign, BLACK) + 1)) for sign in (-1, 1)]
        return [end for end in ends if self.stone(end) == EMPTY and self.run(end, direction, BLACK) == length]

    def _fours(self, point: Move, direction: Direction) -> int:
        """A four is one stone short of five. Both ends of .XXXX. complete the same four, but X.XXX.X holds two."""
        ways = len(self._extensions(point, direction, 5))
        return min(ways, 1) if self.run(point, direction, BLACK) == 4 else ways

    def _has_three(self, point: Move, direction: Direction) -> bool:
        """An open three can become .XXXX. by a move that is neither a five nor itself forbidden."""
        return any(
            len(self._with_stone(end, BLACK)._extensions(end, direction, 5)) == 2
            and not self.makes_five(end, BLACK)
            and not self._is_forbidden(end)
            for end in self._extensions(point, direction, 4)
        )
