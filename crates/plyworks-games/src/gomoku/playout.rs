//! A random playout that keeps each colour's stones as one word for each line, so that a five is found by four shifts.

use plyworks_core::{Player, Rng};

use super::board::{MAX_SIZE, Point};
use super::rules::{Gomoku, State};
use super::swap2::Stage;

/// The lines of one colour: by direction, and then by where they lie.
type Lines = [[u32; 64]; 4];

/// Adds a stone, and tells whether it makes five; if `exact`, no more than five.
#[inline(always)]
fn add(lines: &mut Lines, point: Point, exact: bool) -> bool {
    let (column, row, mut fives) = (point.column(), point.row(), 0);
    let places = [(column, row), (row, column), (column + MAX_SIZE - row, column), (column + row, column)];
    for (lines, (line, place)) in lines.iter_mut().zip(places) {
        let stones = lines[line % 64] | 1 << (place % 32);
        lines[line % 64] = stones;
        let pairs = stones & stones >> 1;
        let longer = if exact { stones << 1 | stones >> 5 } else { 0 };
        fives |= pairs & pairs >> 2 & stones >> 4 & !longer;
    }
    fives != 0
}

impl Gomoku {
    /// Whether every empty point is a move from `state` on, and every five wins.
    pub(super) fn has_simple_playouts(&self, state: &State) -> bool {
        let restricted = Player::all(2).any(|colour| self.rule.restricts(colour));
        state.stage() == Stage::Play && !self.passes && !restricted && !self.rule.is_caro()
    }

    /// The seat that wins a game of random moves from such a `state`. `points` are those of the board, in any order.
    #[inline(always)]
    pub(super) fn playout(&self, state: &State, points: &mut [Point], rng: &mut Rng) -> Option<Player> {
        let (mut lines, mut colour) = ([[[0; 64]; 4]; 2], state.mover());
        for player in Player::all(2) {
            state.stones(player).iter().for_each(|point| _ = add(&mut lines[player.index()], point, false));
        }
        let (taken, exact) = (state.occupied(), self.rule.is_exact(colour));
        for left in (0..points.len()).rev() {
            points.swap(left, rng.below(left + 1));
            if !taken.has(points[left]) {
                if add(&mut lines[colour.index() % 2], points[left], exact) {
                    return Some(if colour == state.mover() { state.seat() } else { state.seat().other() });
                }
                colour = colour.other();
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use plyworks_core::{Game, Turn};

    use super::*;
    use crate::gomoku::rules::Rule;

    #[test]
    fn it_ends_as_the_same_moves_would_by_the_rules() {
        let mut seen = [0; 3];
        for seed in 0..600 {
            let rng = &mut Rng::new(seed);
            let mut game = Gomoku::rectangular(
                5 + rng.below(18),
                5 + rng.below(3).pow(4),
                [Rule::Freestyle, Rule::Standard][rng.below(2)],
            );
            game.swap2 = seed % 3 == 0;
            let mut state = game.start();
            while !game.has_simple_playouts(&state) || (state.filled() < 7 && rng.below(5) > 0) {
                let mv = game.random_move(&state, rng, &mut Vec::new());
                game.play(&mut state, mv);
            }
            let mut points: Vec<Point> = game.board.iter().collect();
            let winner = game.playout(&state, &mut points, rng);
            // It leaves the points that it has drawn at the end of the list, the first one last.
            while game.turn(&state) != Turn::Over {
                let point = points.pop().unwrap();
                if state.owner(point).is_none() {
                    game.play(&mut state, point);
                }
            }
            assert_eq!(winner, Player::all(2).find(|player| game.outcome(&state, player.other()).rank == 2));
            seen[winner.map_or(2, Player::index)] += 1;
        }
        assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
    }
}
