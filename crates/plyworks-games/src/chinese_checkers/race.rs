//! The final race. Once the mover's marbles have passed all others, the fewest moves that fill the goal are a puzzle
//! for one, which iterative deepening (IDA*) solves exactly.

use std::collections::HashMap;

use super::rules::{ChineseCheckers, Move, State};
use super::star::{Course, Star};
use crate::bits::cells;

/// With more marbles than this outside the goal, the puzzle is too large to be worth starting.
const MOST_OUTSIDE: u32 = 6;

/// A shortest way to fill the goal, if the mover has passed everyone and it is found before `proceed` says no.
pub(super) fn shortest_finish(
    game: &ChineseCheckers,
    state: &State,
    proceed: &mut dyn FnMut() -> bool,
) -> Option<Vec<Move>> {
    let (course, own) = (game.course(state.mover), state.marbles(state.mover));
    let rear = cells(own).map(|hole| course.rows[hole]).min()?;
    let passed = cells(state.occupied() & !own).all(|hole| course.rows[hole] < rear - 1);
    let outside = (own & !course.goal).count_ones();
    if !passed || outside > MOST_OUTSIDE {
        return None;
    }
    let left = (game.most_moves - state.played).div_ceil(game.courses.len() as u32);
    let mut race = Race { star: game.star, course, rear, proceed, failed: HashMap::new(), line: Vec::new() };
    for moves in outside..=left {
        if race.finishes(own, moves)? {
            race.line.reverse();
            return Some(race.line);
        }
    }
    None
}

struct Race<'a> {
    star: &'a Star,
    course: &'a Course,
    /// No marble goes back beyond this row, so none can meet the others.
    rear: i32,
    proceed: &'a mut dyn FnMut() -> bool,
    /// For each set of marbles, the most moves that are known not to be enough.
    failed: HashMap<u128, u32>,
    /// The winning line, from its end.
    line: Vec<Move>,
}

impl Race<'_> {
    /// Whether so many `moves` fill the goal; `None` if the search was stopped.
    fn finishes(&mut self, marbles: u128, moves: u32) -> Option<bool> {
        let goal = self.course.goal;
        // Each marble outside needs a move of its own; the rest are spare.
        let spare = moves - (marbles & !goal).count_ones();
        if marbles == goal || self.failed.get(&marbles).is_some_and(|&failed| failed >= moves) {
            return Some(marbles == goal);
        }
        (self.proceed)().then_some(())?;
        for from in cells(if spare == 0 { marbles & !goal } else { marbles }) {
            for to in cells(self.star.reach(from, marbles)) {
                let next = marbles ^ 1 << from ^ 1 << to;
                let possible = (next & !goal).count_ones() < moves && self.course.rows[to] >= self.rear;
                if possible && self.finishes(next, moves - 1)? {
                    self.line.push(Move { from: from as u8, to: to as u8 });
                    return Some(true);
                }
            }
        }
        self.failed.insert(marbles, moves);
        Some(false)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use plyworks_core::{Player, Rng};

    use super::super::rules::Goal;
    use super::*;

    #[test]
    fn it_needs_as_many_moves_as_a_search_by_breadth() {
        let (game, mut rng) = (ChineseCheckers::new(2, Goal::Filled, 150), Rng::new(1));
        let (goal, star) = (game.course(Player::FIRST).goal, game.star);
        let after = |marbles: u128| {
            cells(marbles).flat_map(move |from| {
                cells(star.reach(from, marbles)).map(move |to| marbles ^ 1 << from ^ 1 << to)
            })
        };
        // Every move can be played backwards, so the distance from the goal is the distance to it.
        let (mut seen, mut level) = (HashSet::from([goal]), vec![goal]);
        for distance in 1..=4 {
            level = level.into_iter().flat_map(after).filter(|&next| seen.insert(next)).collect();
            for _ in 0..20 {
                let own = level[rng.below(level.len())];
                let state =
                    game.state([own, game.course(Player::FIRST).home << 1].into_iter(), Player::FIRST, 0);
                let line = shortest_finish(&game, &state, &mut || true).unwrap();
                assert_eq!(line.len(), distance);
                assert_eq!(line.iter().fold(own, |marbles, mv| marbles ^ 1 << mv.from ^ 1 << mv.to), goal);
            }
        }
    }
}
