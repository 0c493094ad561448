use std::collections::HashMap;

use plyworks::author::{Game, Notation, Rng};
use plyworks::{Limits, Proven, Registry, Report, Signal, SolveOptions, Turn};

use super::*;

fn at(position: &str) -> LiveGame {
    let mut game = Registry::default().with(ENTRY).open("oware").unwrap();
    game.set_position(position).unwrap();
    game
}

fn search(game: &LiveGame, agent: &str) -> Report {
    game.agent(agent, 1).unwrap().choose(game, &Limits::default(), &mut |_| {}).unwrap()
}

const START: &str = "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1";
/// Two seeds that chase each other round the board, with one move each time.
const CHASE: &str = "0,0,0,0,0,1/0,0,0,0,0,1 23-23 1";
const LAP: &str = "6 6 1 1 2 2 3 3 4 4 5 5";

#[test]
fn it_conforms() {
    at(START).check(20, 1).unwrap();
    at("0,1,0,0,1,0/0,0,1,0,0,1 22-22 1").check(40, 1).unwrap();
}

#[test]
fn it_has_the_known_tree() {
    let counts =
        [1, 2, 3, 4, 5, 6, 7, 8].map(|depth| at(START).perft(depth, &Signal::default()).unwrap().unwrap());
    assert_eq!(counts, [6, 36, 190, 1014, 5219, 27_332, 139_157, 711_414]);
}

#[test]
fn the_third_occurrence_is_a_draw_for_the_game_and_for_every_search() {
    let mut game = at(CHASE);
    assert_eq!([24, 25].map(|depth| game.perft(depth, &Signal::default()).unwrap()), [Some(1), Some(0)]);
    assert_eq!(search(&game, "minimax:depth=40").nodes, 25);
    for agent in ["minimax:depth=40", "alphabeta:depth=40", "engine:nodes=200000"] {
        assert_eq!(search(&game, agent).proven, Some(Proven::Draw), "{agent}");
    }
    assert_eq!(search(&game, "mcts:playouts=50").value, Some(0.0));
    game.play_all(&format!("{LAP} {LAP}")).unwrap();
    assert!(game.turn() == Turn::Over && game.outcomes().unwrap().iter().all(|outcome| outcome.rank == 1));
    game.undo();
    assert_eq!(search(&game, "mcts:playouts=50").proven, Some(Proven::Draw));
    assert!(game.agent("alphabeta:table=true", 0).is_err());
}

/// For each position that can follow `start`, who wins and in how many plies, worked back from the ends. Those that are
/// left out are draws, and so are the `drawn` ones.
fn retrograde(start: State, drawn: &[State]) -> HashMap<u64, (Player, usize)> {
    let (mut children, mut waiting, mut known) = (HashMap::new(), vec![start], HashMap::new());
    while let Some(state) = waiting.pop() {
        if Oware.turn(&state) == Turn::Over {
            let winner = Player::all(2).find(|player| Oware.outcome(&state, player.other()).rank == 2);
            known.extend(winner.map(|winner| (Oware.key(&state), (winner, 0))));
        } else if !children.contains_key(&Oware.key(&state)) && (state == start || !drawn.contains(&state)) {
            let (mut moves, first) = (Vec::new(), waiting.len());
            Oware.moves(&state, &mut moves);
            waiting.resize(first + moves.len(), state);
            waiting[first..].iter_mut().zip(moves).for_each(|(child, house)| _ = Oware.play(child, house));
            let keys: Vec<u64> = waiting[first..].iter().map(|child| Oware.key(child)).collect();
            children.insert(Oware.key(&state), (state.mover, keys));
        }
    }
    for plies in 1.. {
        let decided = children.iter().filter(|(key, _)| !known.contains_key(key)).filter_map(
            |(&key, (mover, keys))| {
                let winners: Vec<_> =
                    keys.iter().map(|key| known.get(key).map(|&(winner, _)| winner)).collect();
                let loses = winners.iter().all(|&winner| winner == Some(mover.other()));
                (loses || winners.contains(&Some(*mover)))
                    .then(|| (key, (if loses { mover.other() } else { *mover }, plies)))
            },
        );
        let decided: Vec<_> = decided.collect();
        if decided.is_empty() {
            break;
        }
        known.extend(decided);
    }
    known
}

#[test]
fn the_solver_agrees_with_retrograde_analysis_whatever_has_occurred_before() {
    let (mut rng, mut values, mut with_past) = (Rng::new(1), [0; 3], 0);
    for round in 0..150 {
        let mut state = State { houses: [0; 12], captured: [23, 23], mover: Player::new(round % 2) };
        for _ in 0..2 + round % 3 {
            state.houses[rng.below(12)] += 1;
        }
        state.captured[rng.below(2)] -= (round % 3) as u8 / 2;
        state.captured[rng.below(2)] -= (round % 3).min(1) as u8;
        let (mut game, mut past) = (at(&Oware.position_text(&state)), vec![state]);
        // Players who shun captures and the end soon repeat themselves.
        for _ in 0..rng.below(2) * 40 {
            let goes_on = |mv: &String| {
                let mut after = game.clone();
                after.play(mv).is_ok() && after.turn() != Turn::Over
            };
            let Some(mv) = game.legal().into_iter().find(goes_on) else { break };
            game.play(&mv).unwrap();
            past.push(Oware.parse_position(&game.position()).unwrap());
        }
        let Turn::Player(mover) = game.turn() else { continue };
        let twice: Vec<State> = past
            .iter()
            .copied()
            .filter(|state| past.iter().filter(|other| *other == state).count() > 1)
            .collect();
        let root = past[past.len() - 1];
        let truth = retrograde(root, &twice).get(&Oware.key(&root)).copied();
        let value = truth.map_or(0, |(winner, _)| if winner == mover { 1 } else { -1 });
        let mut options = SolveOptions::default();
        options.threads = Some(1 + round % 2);
        let solution = game.solve(&options, &mut |_| {}).unwrap();
        assert_eq!(
            (solution.bounds.value(), solution.plies),
            (Some(value), truth.map(|(_, plies)| plies)),
            "{game:?}"
        );
        values[(value + 1) as usize] += 1;
        with_past += usize::from(!twice.is_empty());
    }
    assert!(values.iter().all(|&count| count > 10) && with_past > 5, "{values:?} {with_past}");
}
