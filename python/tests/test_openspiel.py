"""Our rules against OpenSpiel's, along seeded games that are played to a win."""

import random

import pytest
from plyworks import Game

pyspiel = pytest.importorskip("pyspiel")

ROWS = zip("abcdefghijklmnopq", [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1], strict=True)
STAR = [f"{row}{number + 1}" for row, length in ROWS for number in range(length)]


def kalah_moves(state):
    return {str((action - 1) % 7 + 1): state.child(action) for action in state.legal_actions()}


def gomoku_moves(state):
    return {f"{chr(ord('a') + action // 15)}{action % 15 + 1}": state.child(action) for action in state.legal_actions()}


def checkers_moves(state):
    """OpenSpiel takes a chain one hop at a time, so every way to end the turn is followed."""

    def holes(state):
        board = state.observation_tensor(0)
        return {hole for hole in range(len(STAR)) if board[mover * len(STAR) + hole]}

    mover, found = state.current_player(), {}
    before, waiting, seen = holes(state), [state], set()
    for partial in waiting:
        for action in partial.legal_actions():
            child = partial.child(action)
            after = holes(child)
            if child.current_player() != mover and after != before:
                found[f"{STAR[min(before - after)]}-{STAR[min(after - before)]}"] = child
            elif child.current_player() == mover and frozenset(after) not in seen:
                seen.add(frozenset(after))
                waiting.append(child)
    return found


@pytest.mark.parametrize(
    "ours, theirs, moves_of, guide, games",
    [
        ("kalah", "mancala", kalah_moves, "random", 100),
        ("gomoku", "gomoku", gomoku_moves, "random", 10),
        ("chinese-checkers:goal=own", "chinese_checkers", checkers_moves, "engine:nodes=300,hash=1", 4),
    ],
)
def test_legal_moves_and_winners_agree(ours, theirs, moves_of, guide, games):
    chance, wins = random.Random(1), 0
    for _ in range(games):
        game, state = Game(ours), pyspiel.load_game(theirs).new_initial_state()
        while not game.over:
            children = moves_of(state)
            assert (game.turn, set(game.legal)) == (state.current_player() + 1, set(children)), game
            move = game.search("random" if chance.random() < 0.1 else guide, seed=chance.getrandbits(32)).move
            game.play(move)
            state = children[move]
        assert state.is_terminal() and game.ranks == [1 + (value < 0) for value in state.returns()], game
        wins += 2 in game.ranks
    assert wins > 0.8 * games
