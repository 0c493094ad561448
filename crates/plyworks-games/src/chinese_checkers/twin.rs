//! Moves found hole by hole, straight from the rules, and the test that holds the bitboards to them.

use std::collections::BTreeSet;

use plyworks_core::{Game, Player, Rng, Turn};
use proptest::prelude::*;
use proptest::sample::Index;

use super::rules::{ChineseCheckers, Goal, Move, PASS};
use super::star::{MARBLES, STAR};
use crate::bits::{cells, set_of};

fn reach(from: usize, occupied: &BTreeSet<usize>) -> BTreeSet<usize> {
    let grid = &STAR.grid;
    let empty = |hole: &usize| *hole == from || !occupied.contains(hole);
    let (mut reached, mut todo) = (BTreeSet::from([from]), vec![from]);
    while let Some(hole) = todo.pop() {
        for direction in 0..6 {
            let over = grid.neighbour(hole, direction).filter(|over| !empty(over));
            let landing = over.and_then(|over| grid.neighbour(over, direction)).filter(empty);
            todo.extend(landing.filter(|&landing| reached.insert(landing)));
        }
    }
    reached.extend((0..6).filter_map(|direction| grid.neighbour(from, direction)).filter(empty));
    reached.remove(&from);
    reached
}

#[test]
fn bitboards_agree_with_the_twin_and_every_path_is_made_of_hops() {
    let mut rng = Rng::new(4);
    for _ in 0..300 {
        let occupied: BTreeSet<usize> = (0..20 + rng.below(60)).map(|_| rng.below(121)).collect();
        let set = set_of(occupied.iter().copied());
        for &from in &occupied {
            assert_eq!(cells(STAR.reach(from, set)).collect::<BTreeSet<_>>(), reach(from, &occupied));
            for to in cells(STAR.reach(from, set)) {
                let path = STAR.path(from, to, set);
                let next = |hole, direction| STAR.grid.neighbour(hole, direction);
                let is_step = path == [from, to] && (0..6).any(|direction| next(from, direction) == Some(to));
                let is_hop = |pair: &[usize]| {
                    let over = |direction| next(pair[0], direction).filter(|over| occupied.contains(over));
                    (0..6).any(|direction| {
                        over(direction).and_then(|over| next(over, direction)) == Some(pair[1])
                    })
                };
                assert!(is_step || path.windows(2).all(is_hop), "{path:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    /// The marbles stand anywhere, unless the first player's goal is made one marble short of full.
    #[test]
    fn any_position_has_the_moves_and_the_winner_of_the_twin(
        players in 2..=6_usize,
        mut holes in Just(Vec::from_iter(0..121)).prop_shuffle(),
        (own_only, nearly_home, mover) in any::<(bool, bool, Index)>(),
    ) {
        let game = ChineseCheckers::new(players, if own_only { Goal::Own } else { Goal::Filled }, 9);
        let goals: Vec<BTreeSet<usize>> = game.courses.iter().map(|course| cells(course.goal).collect()).collect();
        if nearly_home {
            let gap = *holes.iter().find(|hole| goals[0].contains(hole)).unwrap();
            let entry = *reach(gap, &goals[0]).first().unwrap_or(&60);
            holes.sort_by_key(|hole| (*hole == gap, !goals[0].contains(hole), *hole != entry));
        }
        let armies: Vec<BTreeSet<usize>> =
            holes.chunks(MARBLES).take(players).map(|army| army.iter().copied().collect()).collect();
        let mover = if nearly_home { 0 } else { mover.index(players) };
        let state = game.state(armies.iter().map(|army| set_of(army.iter().copied())), Player::new(mover), 0);
        prop_assume!(game.turn(&state) != Turn::Over);

        let occupied = |armies: &[BTreeSet<usize>]| armies.iter().flatten().copied().collect::<BTreeSet<_>>();
        let (mut moves, mut expected) = (Vec::new(), Vec::new());
        game.moves(&state, &mut moves);
        for &from in &armies[mover] {
            expected.extend(reach(from, &occupied(&armies)).into_iter().map(|to| Move { from: from as u8, to: to as u8 }));
        }
        prop_assert_eq!(&moves, &if expected.is_empty() { vec![PASS] } else { expected.clone() });
        for mv in expected {
            let (mut next, mut armies) = (state.clone(), armies.clone());
            game.play(&mut next, mv);
            armies[mover].remove(&mv.from.into());
            armies[mover].insert(mv.to.into());
            let all = occupied(&armies);
            let has_won = |&seat: &usize| {
                let own = goals[seat].intersection(&armies[seat]).count();
                goals[seat].is_subset(&all) && own >= if own_only { MARBLES } else { 1 }
            };
            let winner = (0..players).find(has_won).map(Player::new);
            let turn = if winner.is_some() { Turn::Over } else { Turn::Player(Player::new((mover + 1) % players)) };
            prop_assert_eq!((game.turn(&next), next.occupied()), (turn, set_of(all)));
            prop_assert!(winner.is_none_or(|winner| game.outcome(&next, winner).rank == 1));
            game.undo(&mut next, mv, ());
            prop_assert_eq!(&next, &state);
        }
    }
}
