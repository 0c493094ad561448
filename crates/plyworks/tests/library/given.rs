//! Hand-made trees, against a plain reference; and tic-tac-toe.

use plyworks::author::Rng;
use plyworks::{AgentSetup, Limits, LiveGame, Proven, Report, Signal, SolveOptions};

fn open(spec: &str, position: &str) -> LiveGame {
    let mut game = plyworks::open(spec).unwrap();
    game.set_position(position).unwrap();
    game
}

fn search(game: &LiveGame, agent: &str) -> Report {
    game.agent(agent, 1).unwrap().choose(game, &Limits::default(), &mut |_| {}).unwrap()
}

#[test]
fn the_tree_of_russell_and_norvig_is_worth_3_and_loses_two_leaves() {
    let game = open("given", "[[3,12,8],[2,4,6],[14,5,2]]");
    let trace = game.trace("alphabeta", &AgentSetup::new(0), &Limits::default(), 100).unwrap();
    let report = trace.report;
    assert_eq!((report.value, report.best.as_str(), report.nodes, report.depth), (Some(3.0), "1", 11, 2));
    assert_eq!((report.exact, report.proven), (true, None));
    assert_eq!(trace.visits.iter().flat_map(|visit| &visit.pruned).collect::<Vec<_>>(), ["2", "3"]);
    assert_eq!(search(&game, "minimax").nodes, 13);
    assert_eq!(search(&game, "engine").value, Some(3.0));
}

/// A node with a value or an estimate for each player. It has no mover if it is a chance node or a leaf.
struct Node {
    mover: Option<usize>,
    values: Vec<f64>,
    children: Vec<(f64, Node)>,
}

/// A random tree and its text. Anyone may move at any node, so players often move twice.
fn grow(rng: &mut Rng, players: usize, level: usize) -> (Node, String) {
    let mut values: Vec<f64> = (0..players).map(|_| rng.below(19) as f64 - 9.0).collect();
    let written = if players == 2 {
        values[0].to_string()
    } else {
        format!("{values:?}").replace('[', "(").replace(']', ")")
    };
    if players == 2 {
        values[1] = -values[0];
    }
    if level == 4 || level > 0 && rng.below(6) == 0 {
        return (Node { mover: None, values, children: Vec::new() }, written);
    }
    let mover = (level == 0 || rng.below(4) > 0).then(|| rng.below(players));
    // Halves keep every average of three levels exact in thousandths, so ties are the same for both searches.
    let count = if mover.is_some() { 1 + rng.below(3) } else { 2 };
    let odds = if level == 3 && rng.below(2) == 0 { [0.2, 0.8, 0.0] } else { [0.5, 0.5, 0.0] };
    let (mut children, mut texts) = (Vec::new(), Vec::new());
    for (place, odds) in odds.into_iter().enumerate().take(count) {
        let (child, text) = grow(rng, players, level + 1);
        texts.push(if mover.is_some() { format!("m{place}: {text}") } else { format!("{odds}: {text}") });
        children.push((odds, child));
    }
    let head = mover.map_or("chance".into(), |mover| format!("p{}", mover + 1));
    (Node { mover, values, children }, format!("{head} ~{written} [\n{}]", texts.join(", ")))
}

/// Max-n; or with a `paranoid` player, the search in which all others play against that one.
fn reference(node: &Node, depth: usize, paranoid: Option<usize>) -> Vec<f64> {
    match node.mover {
        _ if node.children.is_empty() => node.values.clone(),
        Some(_) if depth == 0 => node.values.clone(),
        Some(mover) => {
            let liking = |values: &[f64]| {
                paranoid.filter(|&max| max != mover).map_or(values[mover], |max| -values[max])
            };
            let all = node.children.iter().map(|(_, child)| reference(child, depth - 1, paranoid));
            all.reduce(|best, next| if liking(&next) > liking(&best) + 1e-9 { next } else { best }).unwrap()
        }
        None => {
            let faces: Vec<_> =
                node.children.iter().map(|(odds, child)| (odds, reference(child, depth, paranoid))).collect();
            (0..node.values.len())
                .map(|seat| faces.iter().map(|(odds, face)| *odds * face[seat]).sum())
                .collect()
        }
    }
}

#[test]
fn random_trees_agree_with_a_plain_reference_with_chance_and_with_three_players() {
    let mut rng = Rng::new(1);
    for round in 0..600 {
        let (players, depth) = (2 + round % 2, [1, 2, 3, 250][rng.below(4)]);
        let (tree, text) = grow(&mut rng, players, 0);
        let (game, max) = (open(&format!("given:players={players}"), &text), tree.mover.unwrap());
        for (agent, paranoid) in [
            ("minimax:multi=maxn", None),
            ("minimax:multi=paranoid", Some(max)),
            ("alphabeta:order=none", Some(max)),
            ("alphabeta:order=sort+killer+pv,deepen=true,table=true", Some(max)),
        ] {
            let value = search(&game, &format!("{agent},depth={depth}")).value.unwrap();
            assert!(
                (value - reference(&tree, depth, paranoid)[max]).abs() < 1e-9,
                "{agent},depth={depth} on {text}"
            );
        }
        if round < 20 {
            game.check(4, 1).unwrap();
        }
    }
}

#[test]
fn tic_tac_toe_has_its_known_tree_and_is_a_draw() {
    let game = plyworks::open("tic-tac-toe").unwrap();
    assert_eq!(game.perft(9, &Signal::default()), Ok(Some(127_872)));
    assert_eq!(search(&game, "minimax").nodes, 549_946);
    assert_eq!(search(&game, "alphabeta").proven, Some(Proven::Draw));
    assert_eq!(game.solve(&SolveOptions::default(), &mut |_| {}).unwrap().bounds.value(), Some(0));
}
