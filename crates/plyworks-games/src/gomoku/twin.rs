//! Gomoku judged point by point on a plain map, straight from the rules, and the tests that hold the bit tricks
//! and the engine's advice to it.

use std::collections::{BTreeSet, HashMap};

use plyworks_core::{Coverage, Evaluator, Game, Notation, Player, Rng, Tactics, Turn};
use plyworks_search::{Limits, Proven};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::board::Point;
use super::patterns::Patterns;
use super::rules::{BLACK, Gomoku, Rule, State};

type Spot = (i32, i32);

const STEPS: [Spot; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

fn along((x, y): Spot, (right, up): Spot, steps: i32) -> Spot {
    (x + right * steps, y + up * steps)
}

fn spot(point: Point) -> Spot {
    (point.column() as i32, point.row() as i32)
}

/// Every point of the board, with its stone.
struct Twin(HashMap<Spot, Option<Player>>);

impl Twin {
    fn new(game: &Gomoku, state: &State) -> Self {
        Self(game.board.iter().map(|point| (spot(point), state.owner(point))).collect())
    }

    fn is_empty(&self, at: Spot) -> bool {
        self.0.get(&at) == Some(&None)
    }

    fn with<T>(&mut self, at: Spot, player: Player, look: impl FnOnce(&mut Self) -> T) -> T {
        self.0.insert(at, Some(player));
        let result = look(self);
        self.0.insert(at, None);
        result
    }

    /// The run through the stone at `at`, as steps from it.
    fn run(&self, at: Spot, step: Spot) -> BTreeSet<i32> {
        let same = |steps: &i32| self.0.get(&along(at, step, *steps)) == self.0.get(&at);
        (0..).take_while(same).chain((1..).map(|steps| -steps).take_while(same)).collect()
    }

    fn has_run(&self, at: Spot, wanted: impl Fn(usize) -> bool) -> bool {
        STEPS.iter().any(|&step| wanted(self.run(at, step).len()))
    }

    /// The run through `at` once black has taken the point `steps` away, if that is empty and joins it.
    fn joined(&mut self, at: Spot, step: Spot, steps: i32) -> Option<BTreeSet<i32>> {
        let next = along(at, step, steps);
        self.is_empty(next)
            .then(|| self.with(next, BLACK, |twin| twin.run(at, step)))
            .filter(|run| run.contains(&steps))
    }

    fn is_forbidden(&mut self, at: Spot) -> bool {
        self.with(at, BLACK, |twin| {
            if twin.has_run(at, |length| length >= 5) {
                return !twin.has_run(at, |length| length == 5);
            }
            let mut fours = BTreeSet::new();
            for (step, steps) in STEPS.into_iter().flat_map(|step| (-4..=4).map(move |steps| (step, steps))) {
                if let Some(mut five) = twin.joined(at, step, steps).filter(|run| run.len() == 5) {
                    five.remove(&steps);
                    fours.insert((step, five));
                }
            }
            fours.len() >= 2
                || STEPS
                    .iter()
                    .filter(|&&step| (-3..=3).any(|steps| twin.opens_four(at, step, steps)))
                    .count()
                    >= 2
        })
    }

    fn opens_four(&mut self, at: Spot, step: Spot, steps: i32) -> bool {
        let Some(four) = self.joined(at, step, steps).filter(|run| run.len() == 4) else { return false };
        let (next, ends) = (along(at, step, steps), [four.first().unwrap() - 1, four.last().unwrap() + 1]);
        let open = self.with(next, BLACK, |twin| {
            !twin.has_run(next, |length| length == 5)
                && ends.iter().all(|&end| twin.joined(at, step, end).is_some_and(|run| run.len() == 5))
        });
        open && !self.is_forbidden(next)
    }
}

/// Whether renju forbids black to take `point`.
pub(super) fn is_forbidden(game: &Gomoku, state: &State, point: Point) -> bool {
    Twin::new(game, state).is_forbidden(spot(point))
}

fn legal(game: &Gomoku, state: &State) -> Vec<Point> {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    moves
}

fn after(game: &Gomoku, state: &State, point: Point) -> State {
    let mut state = state.clone();
    game.play(&mut state, point);
    state
}

/// The unfinished positions of random games on a crowded board, under each rule.
fn each_position(size: usize, games: usize, mut check: impl FnMut(&Gomoku, &State)) {
    let mut rng = Rng::new(size as u64);
    for game in Rule::ALL.map(|rule| Gomoku::new(size, rule)) {
        for _ in 0..games {
            let mut state = game.start();
            while game.turn(&state) != Turn::Over {
                check(&game, &state);
                state = after(&game, &state, game.random_move(&state, &mut rng, &mut Vec::new()));
            }
        }
    }
}

/// Checks every empty point for a five and for a foul, and counts the fouls.
fn compare_points(game: &Gomoku, state: &State) -> usize {
    let (mut twin, mover, moves) = (Twin::new(game, state), state.mover(), legal(game, state));
    let mut fouls = 0;
    for point in game.empty(state).iter() {
        let forbidden = game.rule.restricts(mover) && twin.is_forbidden(spot(point));
        let five = twin.with(spot(point), mover, |twin| {
            twin.has_run(spot(point), |run| run == 5 || (run > 5 && !game.rule.is_exact(mover)))
        });
        assert_eq!(moves.contains(&point), !forbidden, "{} {point:?}", game.position_text(state));
        assert_eq!(game.makes_five(state.stones(mover), mover, point), five);
        fouls += usize::from(forbidden);
    }
    fouls
}

#[test]
fn fives_and_fouls_agree_with_the_twin() {
    let mut fouls = 0;
    each_position(9, 12, |game, state| fouls += compare_points(game, state));
    assert!(fouls > 100, "{fouls}");
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    /// Black's stones crowd round one point, which may be on an edge, so that fives, sixes and fouls are common.
    #[test]
    fn any_crowd_of_stones_agrees_with_the_twin(
        (size, rule) in (5..=super::board::MAX_SIZE, select(&Rule::ALL)),
        centre: Index,
        picks in vec(any::<Index>(), 0..50),
    ) {
        let game = Gomoku::new(size, rule);
        let mut state = game.start();
        let (x, y) = spot(*centre.get(&legal(&game, &state)));
        for pick in picks {
            let mut moves = legal(&game, &state);
            if state.mover() == BLACK {
                moves.sort_by_key(|&point| (spot(point).0 - x).abs().max((spot(point).1 - y).abs()));
                moves.truncate(25);
            }
            let next = after(&game, &state, *pick.get(&moves));
            if game.turn(&next) != Turn::Over {
                state = next;
            }
        }
        compare_points(&game, &state);
    }
}

/// Whether `player` can force a win within `plies`, by trying everything.
fn wins(game: &Gomoku, state: &State, player: Player, plies: usize) -> bool {
    let onward = |&point: &Point| wins(game, &after(game, state, point), player, plies - 1);
    match game.turn(state) {
        Turn::Over => game.outcome(state, player).score == 1.0,
        _ if plies == 0 => false,
        Turn::Player(mover) if mover == player => legal(game, state).iter().any(onward),
        _ => legal(game, state).iter().all(onward),
    }
}

#[test]
fn the_advice_claims_only_what_trying_everything_confirms() {
    let (mut proofs, mut omissions) = (0, 0);
    each_position(7, 25, |game, state| {
        let (mut patterns, mover) = (Patterns::new(game), state.mover());
        patterns.reset(game, state);
        if let Some(score) = patterns.proven(game, state) {
            let winner = if score.is_win() { mover } else { mover.other() };
            assert!(wins(game, state, winner, score.plies().unwrap()), "{}", game.position_text(state));
            proofs += 1;
        } else if patterns.forced(game, state).is_none() {
            let mut candidates = Vec::new();
            if patterns.candidates(game, state, &mut candidates) == Coverage::Complete {
                for point in legal(game, state).into_iter().filter(|point| !candidates.contains(point)) {
                    assert!(
                        wins(game, &after(game, state, point), mover.other(), 3),
                        "{}",
                        game.position_text(state)
                    );
                    omissions += 1;
                }
            }
        }
    });
    assert!(proofs > 100 && omissions > 100, "{proofs} {omissions}");
}

/// The points at which `player` would make five.
fn fives(game: &Gomoku, state: &State, player: Player) -> Vec<Point> {
    game.empty(state).iter().filter(|&point| game.makes_five(state.stones(player), player, point)).collect()
}

/// Whether the mover wins with at most `fours` fours in a row and then a five.
fn wins_by_fours(game: &Gomoku, state: &State, fours: usize) -> bool {
    let mover = state.mover();
    let works = |&point: &Point| {
        let next = after(game, state, point);
        let near = (0..4).flat_map(|direction| (1..10).map(move |place| point.along(direction, place)));
        let mut threats = near.filter(|&at| {
            game.board.has(at) && next.owner(at).is_none() && game.makes_five(next.stones(mover), mover, at)
        });
        threats.next().is_some_and(|block| {
            fives(game, &next, mover.other()).is_empty()
                && (game.foul(&next, mover.other(), block).is_some() || {
                    let blocked = after(game, &next, block);
                    game.turn(&blocked) != Turn::Over && wins_by_fours(game, &blocked, fours - 1)
                })
        })
    };
    !fives(game, state, mover).is_empty() || (fours > 0 && legal(game, state).iter().any(works))
}

#[test]
fn the_engine_finds_every_five_forced_block_and_short_win_by_fours() {
    let (mut long_wins, mut blocks) = (0, 0);
    each_position(15, 8, |game, state| {
        let threats = fives(game, state, state.mover().other());
        let won = wins_by_fours(game, state, 5);
        if !won && (threats.len() != 1 || !legal(game, state).contains(&threats[0])) {
            return;
        }
        let mut live =
            crate::registry().open(&format!("gomoku:rule={}", Rule::NAMES[game.rule as usize])).unwrap();
        live.set_position(&game.position_text(state)).unwrap();
        // Fewer nodes than the engine searches in 100 ms.
        let report = live
            .agent("engine:nodes=30000,hash=1", 0)
            .unwrap()
            .choose(&live, &Limits::default(), &mut |_| {})
            .unwrap();
        if won {
            assert_eq!(report.proven, Some(Proven::Win), "{live:?}");
            long_wins += usize::from(!wins_by_fours(game, state, 2));
        } else {
            assert_eq!(report.best, game.move_text(threats[0]), "{live:?}");
            blocks += 1;
        }
    });
    assert!(long_wins > 30 && blocks > 30, "{long_wins} {blocks}");
}

#[test]
fn a_quick_win_is_one_that_trying_everything_confirms() {
    let (mut forks, mut chains) = (0, 0);
    each_position(7, 40, |game, state| {
        let mut patterns = Patterns::new(game);
        patterns.reset(game, state);
        if patterns.proven(game, state).is_some() || patterns.forced(game, state).is_some() {
            return;
        }
        let Some(plies) = patterns.quick_win(game, state, &mut || true).and_then(|score| score.plies())
        else {
            return;
        };
        if wins_by_fours(game, state, plies / 2) {
            chains += 1;
        } else {
            let fork = patterns.points(state.mover(), super::threats::Threat::Fork).iter().next().unwrap();
            let next = after(game, state, fork);
            let lost = |&reply: &Point| wins_by_fours(game, &after(game, &next, reply), 1);
            assert!(plies == 5 && legal(game, &next).iter().all(lost), "{}", game.position_text(state));
            forks += 1;
        }
    });
    assert!(forks > 5 && chains > 30, "{forks} {chains}");
}
