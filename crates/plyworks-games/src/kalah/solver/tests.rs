//! The solver against plain minimax over the stone-by-stone twin.

use std::collections::HashMap;

use plyworks_core::{Game, Rng};
use plyworks_search::{Limits, SolveOptions};

use super::endgame::Endgame;
use super::index::Index;
use super::position::{Position, Rules};
use super::row::Row;
use super::*;
use crate::kalah::MAX_PITS;
use crate::kalah::board::Narrow;
use crate::kalah::sowing::Capture;
use crate::kalah::twin::Twin;

struct Minimax {
    capture: Capture,
    known: HashMap<Twin, i32>,
}

impl Minimax {
    fn new(capture: Capture) -> Self {
        Self { capture, known: HashMap::new() }
    }

    /// The final store difference for the mover.
    fn value(&mut self, twin: &Twin) -> i32 {
        let lead = twin.stores[twin.mover] as i32 - twin.stores[1 - twin.mover] as i32;
        let bare = Twin { stores: [0, 0], ..twin.clone() };
        if !self.known.contains_key(&bare) {
            let best = bare.moves().into_iter().map(|pit| self.after(&bare, pit)).max().unwrap_or(0);
            self.known.insert(bare.clone(), best);
        }
        lead + self.known[&bare]
    }

    fn after(&mut self, twin: &Twin, pit: usize) -> i32 {
        let mut child = twin.clone();
        child.play(pit, self.capture);
        if child.mover == twin.mover { self.value(&child) } else { -self.value(&child) }
    }
}

/// Every way to put up to `stones` in `cells`.
fn fillings(cells: usize, stones: u32) -> Vec<Vec<u32>> {
    if cells == 0 {
        return vec![Vec::new()];
    }
    (0..=stones)
        .flat_map(|last| {
            fillings(cells - 1, stones - last).into_iter().map(move |rest| [rest, vec![last]].concat())
        })
        .collect()
}

fn whole_table_is_right<R: Row>(pits: usize, stones: u32) {
    for capture in Capture::ALL {
        let (rules, index) = (Rules::<R>::new(pits, capture, stones), Index::new(pits));
        let mut endgame = Endgame::new(pits, &index, stones + 1, 1 << 26, None);
        endgame.grow(&rules, &index, u64::MAX, 2, &Budget::new(&Limits::default()));
        let mut minimax = Minimax::new(capture);
        let mut seen = vec![false; index.below(stones + 1) as usize];
        for cells in fillings(2 * pits, stones) {
            let (own, other) = cells.split_at(pits);
            let position =
                Position { own: R::from_counts(own.to_vec()), other: R::from_counts(other.to_vec()) };
            let number = index.number(position) as usize;
            assert!(!std::mem::replace(&mut seen[number], true), "{cells:?} shares a number");
            let twin = Twin { rows: [own.into(), other.into()], stores: [0, 0], mover: 0 };
            let expected = if position.is_over() {
                position.own.sum() as i32
            } else {
                (minimax.value(&twin) + position.stones() as i32) / 2
            };
            let value = endgame.layers()[position.stones() as usize].at(index.address(position));
            assert_eq!(i32::from(*value), expected, "{cells:?} {capture:?}");
        }
        assert!(seen.iter().all(|&seen| seen));
    }
}

#[test]
fn every_endgame_entry_has_its_own_number_and_the_minimax_value() {
    for (pits, stones) in [(1, 24), (2, 20), (3, 14), (6, 8)] {
        whole_table_is_right::<Bytes<6>>(pits, stones);
    }
    whole_table_is_right::<Bytes<8>>(8, 5);
    whole_table_is_right::<Long>(3, 10);
    whole_table_is_right::<Long>(12, 4);
}

#[test]
fn the_solver_sows_like_the_twin_on_the_largest_boards() {
    fn check<R: Row>(pits: usize) {
        let (mut rng, total) = (Rng::new(5), 24 * pits as u32);
        for capture in Capture::ALL {
            let rules = Rules::<R>::new(pits, capture, total);
            let of = |twin: &Twin| Position {
                own: R::from_counts(twin.rows[twin.mover].clone()),
                other: R::from_counts(twin.rows[1 - twin.mover].clone()),
            };
            for _ in 0..200 {
                let mut twin = Twin::random(pits, total, total, &mut rng);
                while let moves @ [_, ..] = &twin.moves()[..] {
                    let (pit, mover) = (moves[rng.below(moves.len())], twin.mover);
                    let (after, again) = rules.play(of(&twin), pit);
                    twin.play(pit, capture);
                    assert_eq!((after.is_over(), again), (twin.moves().is_empty(), twin.mover == mover));
                    assert!(after.is_over() || after == of(&twin));
                }
            }
        }
    }
    check::<Bytes<6>>(6);
    check::<Bytes<8>>(8);
    check::<Long>(12);
}

#[test]
fn every_move_of_random_positions_has_the_minimax_value() {
    let mut rng = Rng::new(2);
    for pits in 1..=MAX_PITS {
        for capture in Capture::ALL {
            let mut minimax = Minimax::new(capture);
            let mut game = crate::registry()
                .open(&format!("kalah:pits={pits},stones=12,capture={}", capture.name()))
                .unwrap();
            for round in 0..6 {
                let most = [24, 40, 22, 15, 12, 11, 9, 8, 7, 7, 6, 6][pits - 1];
                let twin = Twin::random(pits, most - round % 3, 24 * pits as u32, &mut rng);
                game.set_position(&twin.text()).unwrap();
                let mut options = SolveOptions::default();
                (options.cache, options.all_moves, options.hash) = (false, true, Some(1));
                let solution = game.solve(&options, &mut |_| {}).unwrap();
                let values = twin
                    .moves()
                    .into_iter()
                    .map(|pit| ((pit + 1).to_string(), Bounds::exactly(minimax.after(&twin, pit))));
                assert_eq!(solution.moves, values.collect::<Vec<_>>(), "{} {capture:?}", twin.text());
                assert_eq!(solution.bounds.value(), Some(minimax.value(&twin)));
                assert!(solution.moves.contains(&(solution.best, solution.bounds)));
            }
        }
    }
}

#[test]
fn a_position_too_large_for_a_key_is_still_solved() {
    // Pit 11 captures the 280 stones that face pit 12; the few that are left are for minimax.
    let rows = [[vec![1], vec![0; 9], vec![1, 0]].concat(), [vec![280], vec![0; 9], vec![2, 1]].concat()];
    let twin = Twin { rows, stores: [3, 0], mover: 0 };
    let mut game = crate::registry().open("kalah:pits=12,stones=12").unwrap();
    game.set_position(&twin.text()).unwrap();
    let mut options = SolveOptions::default();
    (options.cache, options.outcome_only) = (false, true);
    let solution = game.solve(&options, &mut |_| {}).unwrap();
    assert_eq!(solution.best, "11");
    assert!((1..=Minimax::new(Capture::Standard).after(&twin, 10)).contains(&solution.bounds.lower));
}

#[test]
fn the_check_upholds_a_true_proof_and_refutes_each_kind_of_false_one() {
    let budget = Budget::new(&Limits::default());
    for capture in Capture::ALL {
        let game = Kalah::<Narrow>::new(4, 4, capture);
        let mut options = SolveOptions::default();
        (options.cache, options.all_moves, options.check) = (false, true, true);
        let spec = format!("kalah:pits=4,stones=4,capture={}", capture.name());
        let solution = crate::registry().open(&spec).unwrap().solve(&options, &mut |_| {}).unwrap();
        assert!(solution.checked.is_some_and(|leaves| leaves > 4));

        let pit = |text: &str| text.parse::<Pit>().unwrap() - 1;
        let (value, best) = (solution.bounds.lower, pit(&solution.best));
        let worse = pit(&solution.moves.iter().find(|(_, bounds)| bounds.upper < value).unwrap().0);
        for (value, best) in [(value + 2, best), (value - 2, best), (value, worse)] {
            let mut prover = Prover::<Bytes<6>>::new(&game, &resources()).unwrap();
            let proof = Proof { bounds: Bounds::exactly(value), best };
            let error = prover.check_proof(&Twin::of(4, &game.start()), &proof, &budget).unwrap_err();
            assert!(error.to_string().contains("cannot force a margin"), "{error}");
        }
    }
}

#[test]
fn the_check_notices_an_endgame_table_of_other_rules() {
    let (game, budget) = (Kalah::<Narrow>::new(4, 4, Capture::Standard), Budget::new(&Limits::default()));
    let mut prover = Prover::<Bytes<6>>::new(&game, &resources()).unwrap();
    prover.endgame.grow(&Rules::new(4, Capture::Empty, 32), &prover.index, 10_000, 1, &budget);
    let proof = Proof { bounds: Bounds { lower: -32, upper: 32 }, best: 0 };
    let error = prover.check_proof(&Twin::of(4, &game.start()), &proof, &budget).unwrap_err();
    assert!(error.to_string().contains("endgame table disagrees"), "{error}");
}

#[test]
fn the_networks_for_large_tables_know_a_hopeless_need_from_an_easy_one() {
    let row = Bytes::<6>::from_counts([6; 6]);
    for capture in Capture::ALL {
        assert!(network::Network::large(6, capture, 20).is_none());
        let network = network::Network::large(6, capture, 32).unwrap();
        assert!((35..=41).contains(&network.expected_gain(Position { own: row, other: row })));
    }
}

#[test]
fn a_long_proof_estimates_what_is_left_of_it() {
    let mut options = SolveOptions::default();
    // With so little memory, the proof takes several stages.
    (options.cache, options.threads, options.hash) = (false, Some(1), Some(1));
    let mut guesses = Vec::new();
    let solution = crate::registry()
        .open("kalah:stones=3,capture=opposite")
        .unwrap()
        .solve(&options, &mut |so_far| guesses.extend(so_far.nodes_left.map(|left| so_far.nodes + left)))
        .unwrap();
    let last = *guesses.last().unwrap();
    assert!(last > solution.nodes / 2 && last < solution.nodes * 2, "{guesses:?} {}", solution.nodes);
    assert_eq!(solution.nodes_left, None);
}

fn resources() -> Resources {
    let mut options = SolveOptions::default();
    (options.cache, options.threads, options.hash) = (false, Some(1), Some(16));
    options.resources().unwrap()
}
