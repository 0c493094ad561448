//! The solver's claims, against every legal defence. Fouls are judged by the twin.

use std::collections::HashSet;

use plyworks_core::{Notation, Rng};

use super::sketch::four_points;
use super::zone::zone;
use super::*;
use crate::gomoku::rules::Rule;
use crate::gomoku::twin::is_forbidden;

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

fn after(game: &Gomoku, state: &State, point: Point) -> State {
    let mut state = state.clone();
    game.play(&mut state, point);
    state
}

fn fives(game: &Gomoku, state: &State, player: Player) -> Vec<Point> {
    game.empty(state).iter().filter(|&point| game.makes_five(state.stones(player), player, point)).collect()
}

fn attack(
    solver: &mut ThreatSolver,
    game: &Gomoku,
    state: &State,
    attacker: Attacker,
    nodes: usize,
) -> Attack<Point> {
    let mut nodes = 0..nodes;
    solver.attack(game, state, attacker, &mut || nodes.next().is_some())
}

/// Gives `check` the positions without a four of games whose stones crowd together, so that threats and fouls are common.
fn each_position(game: &Gomoku, games: usize, mut check: impl FnMut(&State)) {
    let mut rng = Rng::new(game.size as u64);
    for _ in 0..games {
        let (mut state, mut moves) = (game.start(), Vec::new());
        let centre = game.random_move(&state, &mut rng, &mut moves);
        for _ in 0..game.size * game.size / 2 {
            let distance = |point: &Point| {
                point.column().abs_diff(centre.column()).max(point.row().abs_diff(centre.row()))
            };
            let draws = if state.mover() == Player::FIRST { 4 } else { 2 };
            let point =
                (0..draws).map(|_| game.random_move(&state, &mut rng, &mut moves)).min_by_key(distance);
            let next = after(game, &state, point.unwrap());
            if game.turn(&next) != Turn::Over && fives(game, &next, state.mover()).is_empty() {
                state = next;
                check(&state);
            }
        }
    }
}

/// Checks a proof. It takes only the attacker's moves from the solver, and tries every move of the defender.
struct Referee<'a> {
    game: &'a Gomoku,
    solver: &'a mut ThreatSolver,
    attacker: Player,
    won: HashSet<String>,
}

impl Referee<'_> {
    fn is_legal(&self, state: &State, point: Point) -> bool {
        let forbidden = self.game.rule.restricts(state.mover()) && is_forbidden(self.game, state, point);
        self.game.empty(state).has(point) && !forbidden
    }

    fn confirm(&mut self, state: &State) {
        let (game, mover, text) = (self.game, state.mover(), self.game.position_text(state));
        if game.turn(state) == Turn::Over {
            return assert_eq!(game.outcome(state, self.attacker).score, 1.0, "{text}");
        } else if !fives(game, state, mover).is_empty() {
            return assert_eq!(mover, self.attacker, "{text}");
        } else if !self.won.insert(text.clone()) {
            return;
        }
        if mover == self.attacker {
            let Attack::Won { line, .. } = attack(self.solver, game, state, Attacker::Mover, 2_000_000)
            else {
                panic!("no win is left in {text}");
            };
            assert!(self.is_legal(state, line[0]), "{text}");
            return self.confirm(&after(game, state, line[0]));
        }
        // A stone elsewhere does not stop a five.
        let blocks = fives(game, state, self.attacker);
        for point in if blocks.is_empty() { game.empty(state).iter().collect() } else { blocks } {
            if self.is_legal(state, point) {
                self.confirm(&after(game, state, point));
            }
        }
    }
}

/// Checks a win's line and all of its proof.
fn confirm(solver: &mut ThreatSolver, game: &Gomoku, state: &State, attacker: Player, line: &[Point]) {
    let mut referee = Referee { game, solver, attacker, won: HashSet::new() };
    let end = line.iter().fold(state.clone(), |state, &point| {
        assert!(game.turn(&state) != Turn::Over && referee.is_legal(&state, point));
        after(game, &state, point)
    });
    assert!(game.turn(&end) == Turn::Over && game.outcome(&end, attacker).score == 1.0);
    referee.confirm(state);
}

#[test]
fn a_win_holds_against_every_defence() {
    let boards = [7, 10].into_iter().flat_map(|size| RULES.map(|rule| (size, rule)));
    for ((size, rule), guided) in boards.flat_map(|board| [(board, false), (board, true)]) {
        let game = Gomoku::new(size, rule);
        let network = Network::open(&game, None).unwrap().filter(|_| guided).map(Box::new);
        let (mut solver, mut proofs) = (ThreatSolver::new(&game, 16 << 20).guided_by(network), 0);
        each_position(&game, 600 / size / size, |state| {
            for (who, attacker) in
                [(Attacker::Mover, state.mover()), (Attacker::Opponent, state.mover().other())]
            {
                if let Attack::Won { line, .. } = attack(&mut solver, &game, state, who, 300) {
                    confirm(&mut solver, &game, state, attacker, &line);
                    proofs += usize::from(fives(&game, &after(&game, state, line[0]), attacker).is_empty());
                }
            }
        });
        assert!(proofs > 5, "{size} {rule:?}: {proofs}");
    }
}

/// Whether the mover wins by playing their moves of `line`, each of which must be allowed and leave no choice.
fn line_wins(game: &Gomoku, state: &State, line: &[Point]) -> bool {
    let (attacker, defender) = (state.mover(), state.mover().other());
    if !game.empty(state).has(line[0]) || game.foul(state, attacker, line[0]).is_some() {
        return false;
    }
    let next = after(game, state, line[0]);
    fives(game, &next, defender).is_empty()
        && match fives(game, &next, attacker)[..] {
            [] => false,
            [block] if game.foul(&next, defender, block).is_none() => {
                line.get(1) == Some(&block) && line_wins(game, &after(game, &next, block), &line[2..])
            }
            _ => true,
        }
}

/// Checks the zone of the threat against the mover, if there is one, and gives its line.
fn check_zone(game: &Gomoku, state: &State) -> Option<Vec<Point>> {
    let (mut patterns, mut chains, attacker) =
        (Patterns::new(game), Chains::default(), state.mover().other());
    patterns.reset(game, state);
    let (fours, mut tries) = (four_points(&patterns, state.mover()), 0..200);
    let sketch = &mut Sketch::new(game, state, &mut patterns);
    if !chains.wins(sketch, attacker, Scope::ALL, || tries.next().is_some()) {
        return None;
    }
    let outside = game.empty(state).without(&zone(sketch, attacker, &chains.line)).without(&fours);
    for point in outside.iter().filter(|&point| game.foul(state, state.mover(), point).is_none()) {
        assert!(
            line_wins(game, &after(game, state, point), &chains.line),
            "{} {point:?}",
            game.position_text(state)
        );
    }
    Some(chains.line)
}

#[test]
fn no_stone_outside_the_zone_stops_a_threat() {
    for (size, rule, games) in
        [(9, Rule::Freestyle, 30), (9, Rule::Standard, 30), (9, Rule::Renju, 200), (15, Rule::Renju, 10)]
    {
        let (game, mut long) = (Gomoku::new(size, rule), 0);
        each_position(&game, games, |state| {
            long += usize::from(check_zone(&game, state).is_some_and(|line| line.len() > 3))
        });
        assert!(long > 0, "{size} {rule:?}");
    }
}

#[test]
fn a_proof_may_take_more_positions_than_the_memory_holds() {
    let game = Gomoku::new(15, Rule::Renju);
    let state = game.parse_position("h8,i9,j6,j10/f9,i8,j8,k11 1").unwrap();
    let [small, large] = [0, 64 << 20].map(|memory| {
        let mut solver = ThreatSolver::new(&game, memory);
        assert!(matches!(attack(&mut solver, &game, &state, Attacker::Mover, 1_000_000), Attack::Won { .. }));
        solver.graph.edges.len()
    });
    assert!(2 * small < large, "{small} {large}");
}

#[test]
fn nothing_is_claimed_in_caro() {
    let game = Gomoku::new(15, Rule::Caro);
    let state = game.parse_position("h8,i8,j8/a1,a15,m8 1").unwrap();
    let mut solver = ThreatSolver::new(&game, 0);
    assert_eq!(attack(&mut solver, &game, &state, Attacker::Mover, 1000), Attack::Failed);
}

#[test]
fn the_policy_does_not_hide_a_short_win() {
    let game = Gomoku::new(15, Rule::Renju);
    let text = "b3,b4,b8,c8,e7,f9,g4,h2,h8,h10,i10,k7,k9/a3,a6,b6,e8,g11,i9,j2,j4,j11,j12,k15,l1 2";
    let state = game.parse_position(text).unwrap();
    // The network is one that dislikes the first move.
    let network = Network::open(&game, Some(include_bytes!("../network/gomoku.network"))).unwrap();
    let solver = &mut ThreatSolver::new(&game, 1 << 20).guided_by(network.map(Box::new));
    assert!(matches!(attack(solver, &game, &state, Attacker::Mover, 4000), Attack::Won { .. }));
}
