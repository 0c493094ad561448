//! Whatever any search calls proven is true: the result, the margin as a bound, and the move that is to secure it.

use plyworks::author::Rng;
use plyworks::{Bounds, LiveGame, Player, Proven, Report, Turn};

use crate::setup::*;

const AGENTS: &[&str] = &[
    "greedy",
    "minimax:depth=2",
    "minimax:depth=2,multi=maxn",
    "alphabeta:depth=3,shortest=false",
    "alphabeta:depth=3,deepen=true,table=true,order=pv+killer+sort",
    "mcts:playouts=300",
    "engine:hash=1,depth=1",
    "engine:hash=1,depth=3",
    "engine:hash=1,depth=8",
    "engine:hash=1,depth=8,threads=3",
    "engine:hash=1,depth=5,weights=none,multi=paranoid",
    "engine:hash=1,depth=3,selective=false",
    "engine:hash=1,depth=6,tuning=futility*1+razor*1+skip_after*1+skip_growth*0+reduce_after*1+singular*1+face_spread*1+sampled_depth*9",
    "engine:hash=1,level=4",
    // Stopped within an iteration; and in Kalah, with room for the solver to take over.
    "engine:hash=1,nodes=70",
    "engine:hash=1,nodes=30000",
];

/// The final margin for `player` when all others play against them, or 1, 0 or -1 in a game without margins. The lower
/// bound holds if every roll is the worst for them, and the upper if every roll is the best.
pub fn by_trying_all(game: &mut LiveGame, player: Player) -> Bounds {
    if let Some(outcomes) = game.outcomes() {
        let own = outcomes[player.index()];
        let firsts = outcomes.iter().filter(|outcome| outcome.rank == 1).count();
        return Bounds::exactly(match own.rank {
            _ if game.catalogue().margins => (own.score - outcomes[player.other().index()].score) as i32,
            1 => i32::from(firsts == 1),
            _ => -1,
        });
    }
    let turn = game.turn();
    let values = game.legal().into_iter().map(|mv| {
        game.play(&mv).unwrap();
        let value = by_trying_all(game, player);
        game.undo();
        value
    });
    let combine = |a: Bounds, b: Bounds| match turn {
        Turn::Chance => Bounds { lower: a.lower.min(b.lower), upper: a.upper.max(b.upper) },
        _ if turn == Turn::Player(player) => {
            Bounds { lower: a.lower.max(b.lower), upper: a.upper.max(b.upper) }
        }
        _ => Bounds { lower: a.lower.min(b.lower), upper: a.upper.min(b.upper) },
    };
    values.reduce(combine).unwrap()
}

/// The true value of each move: from the solver where there is one, and otherwise by trying everything.
fn truth(game: &LiveGame) -> Vec<(String, Bounds)> {
    let Turn::Player(mover) = game.turn() else { unreachable!() };
    if game.players() == 2 && !game.catalogue().chance {
        let solution = solve(game, |options| options.all_moves = true);
        assert_eq!(solution.shortfall, None, "{game:?}");
        return solution.moves;
    }
    let value = |mv: String| {
        let mut child = game.clone();
        child.play(&mv).unwrap();
        (mv, by_trying_all(&mut child, mover))
    };
    game.legal().into_iter().map(value).collect()
}

fn is_true(report: &Report, margins: bool, truth: &[(String, Bounds)]) -> bool {
    let secured = truth.iter().find(|(mv, _)| *mv == report.best).unwrap().1.lower;
    let attainable = truth.iter().map(|(_, bounds)| bounds.upper).max().unwrap();
    let value = report.value.unwrap_or_default() as i32;
    let claimed = if margins { value } else { value.signum() };
    let holds = match report.proven {
        None => !report.exact,
        Some(Proven::Win) => claimed > 0 && secured >= claimed,
        Some(Proven::Loss) => claimed < 0 && attainable <= claimed,
        Some(Proven::Draw) => (claimed, secured, attainable) == (0, 0, 0),
    };
    holds && (!report.exact || (secured, attainable) == (claimed, claimed))
}

/// Checks the usual agents and some `more` on each position, and counts the proofs that they claimed.
pub fn check_all(positions: impl IntoIterator<Item = LiveGame>, more: &[&str]) -> usize {
    let mut proofs = 0;
    for game in positions {
        let truth = truth(&game);
        for agent in AGENTS.iter().chain(more) {
            let report = search(&game, agent);
            assert!(
                is_true(&report, game.catalogue().margins, &truth),
                "{agent} {game:?}\n{report:?}\n{truth:?}"
            );
            proofs += usize::from(report.proven.is_some());
        }
    }
    proofs
}

/// The first `count` random positions that are `small`.
fn endings(spec: &str, count: usize, small: impl Fn(&LiveGame) -> bool) -> Vec<LiveGame> {
    let found: Vec<_> = random_positions(spec, 40 * count).into_iter().filter(small).take(count).collect();
    assert_eq!(found.len(), count, "{spec}");
    found
}

/// The stones in the pits or holes of a mancala game.
fn stones_in_play(game: &LiveGame) -> u32 {
    let position = game.position();
    position.split(' ').next().unwrap().split([',', '/']).map(|count| count.parse::<u32>().unwrap()).sum()
}

#[test]
fn a_lead_that_is_only_likely_is_not_proven() {
    let game = at("kalah", "2,0,0,4,1,1/1,3,3,0,2,1 25-5 1");
    assert_eq!(solve(&game, |_| {}).bounds, Bounds::exactly(14));
    let report = search(&game, "engine:depth=8");
    assert_eq!(report.proven, Some(Proven::Win));
    assert!((2.0..=14.0).contains(&report.value.unwrap()), "{report:?}");
}

#[test]
fn in_kalah() {
    for spec in ["kalah", "kalah:pits=4,capture=empty", "kalah:pits=8,stones=2,capture=opposite"] {
        let positions = endings(spec, 40, |game| stones_in_play(game) <= 18);
        assert!(check_all(positions, &["alphabeta:depth=9"]) > 150, "{spec}");
    }
}

#[test]
fn in_cross_mancala() {
    let positions = endings("cross-mancala:stones=1", 15, |game| stones_in_play(game) <= 4);
    assert!(check_all(positions, &["alphabeta:depth=7"]) > 40);
}

#[test]
fn in_gomoku() {
    for spec in ["gomoku:size=5", "gomoku:size=6,rule=standard", "gomoku:size=6,rule=renju"] {
        let positions = endings(spec, 15, |game| game.legal().len() <= 11);
        assert!(check_all(positions, &["alphabeta:depth=4,moves=adjacent"]) > 60, "{spec}");
    }
}

#[test]
fn in_chinese_checkers() {
    for (spec, plies) in [("chinese-checkers:rounds=5", 7), ("chinese-checkers:rounds=2,players=3", 4)] {
        let positions = endings(spec, 12, |game| game.plies() >= plies);
        assert!(check_all(positions, &["alphabeta:depth=3,moves=forward"]) > 25, "{spec}");
    }
}

/// Each player has lost four dice, so the next to fall ends the game; and the draw is at most three moves away.
#[test]
fn in_knockabout() {
    let mut rng = Rng::new(3);
    let gutter = |row| format!("{row}1=d4/1,{row}3=d4/1,{row}5=d4/1,{row}7=d4/1");
    let positions = (0..24).map(|round| {
        let mut cells: Vec<usize> = (2..=12).collect();
        rng.shuffle(&mut cells);
        let [first, second] = [cells[0], cells[1]].map(|cell| format!("g{cell}=d6/{}", 1 + rng.below(6)));
        let quiet = if round % 6 == 0 { 197 } else { 198 };
        at("knockabout", &format!("1:{},{first} 2:{},{second} 1 {quiet}", gutter('a'), gutter('m')))
    });
    assert!(check_all(positions, &["average"]) > 40);
}
