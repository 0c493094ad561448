//! A game of random trees, with loaded dice, extra turns, several players and endings at any depth. It reaches
//! cases that the real games seldom do, and with a fault built in it shows that the conformance suite can fail.

use plyworks::author::{Feature, Game, Heuristic, Kit, Notation, Options, View, Weighted, mix};
use plyworks::{Entry, Error, LiveGame, OptionDef, Outcome, Player, Proven, Registry, Scene, Turn};

use crate::setup::*;

const LAST_PLY: u64 = 12;

struct Trees<const MARGINS: bool> {
    players: usize,
    fault: String,
}

/// The hash of the path, and its length.
type Node = (u64, u64);

impl<const MARGINS: bool> Game for Trees<MARGINS> {
    type State = Node;
    type Move = u64;
    type Undo = Node;

    const CHANCE: bool = true;
    const MARGINS: bool = MARGINS;

    fn players(&self) -> usize {
        self.players
    }
    fn start(&self) -> Node {
        (8, 0)
    }
    fn turn(&self, &(hash, ply): &Node) -> Turn {
        match hash % 8 {
            _ if ply >= LAST_PLY && self.fault != "endless" => Turn::Over,
            6 | 7 if ply > 3 && self.fault != "endless" => Turn::Over,
            4 | 5 => Turn::Chance,
            _ => Turn::Player(Player::new((hash >> 8) as usize % self.players)),
        }
    }
    fn moves(&self, node: &Node, out: &mut Vec<u64>) {
        out.extend(0..=(node.0 >> 16) % 3 + u64::from(node.1 < 2));
    }
    fn weight(&self, node: &Node, face: u64) -> u16 {
        1 + (mix(node.0 ^ face) % 5) as u16
    }
    fn play(&self, node: &mut Node, mv: u64) -> Node {
        std::mem::replace(node, (mix(node.0.wrapping_add(mv)), node.1 + 1))
    }
    fn undo(&self, node: &mut Node, _: u64, before: Node) {
        *node = (before.0, before.1 + u64::from(self.fault == "undo"));
    }
    fn outcome(&self, node: &Node, player: Player) -> Outcome {
        let winner = (node.0 >> 24) as usize % (self.players + 1);
        let rank = if winner == self.players || winner == player.index() { 1 } else { 2 };
        let lead = if winner == player.index() { 1 + (node.0 >> 32) % 9 } else { 0 };
        Outcome { rank: rank + u8::from(self.fault == "rank"), score: lead as f32 }
    }
    fn key(&self, node: &Node) -> u64 {
        if self.fault == "key" { node.1 / 2 } else { node.0 }
    }
    fn code(&self, mv: u64) -> u16 {
        mv as u16 / 2
    }
}

impl<const MARGINS: bool> Notation for Trees<MARGINS> {
    fn move_text(&self, mv: u64) -> String {
        if self.fault == "spelling" { "same".into() } else { mv.to_string() }
    }
    fn position_text(&self, node: &Node) -> String {
        format!("{} {}", node.0, node.1)
    }
    fn parse_position(&self, text: &str) -> Result<Node, Error> {
        let (hash, ply) = text.split_once(' ').unwrap();
        Ok((hash.parse().unwrap(), ply.parse::<u64>().unwrap() + u64::from(self.fault == "text")))
    }
}

impl<const MARGINS: bool> View for Trees<MARGINS> {
    fn scene(&self, _: &Node, _: Option<(&Node, u64)>) -> Scene {
        Scene::default()
    }
}

fn open(spec: &str) -> LiveGame {
    fn build<const MARGINS: bool>(options: &Options) -> Result<LiveGame, Error> {
        // The smallest weight there is, so that every rounding of a window or an average shows.
        const HEURISTICS: &[Heuristic] = &[Heuristic::new("noise", "", &[("noise", 0.001)])];
        let game =
            Trees::<MARGINS> { players: options.require("players")?, fault: options.require("fault")? };
        let limit = if game.fault == "limit" { 2 } else { 7 };
        let noise = Feature::new("noise", "", |_, node: &Node, player| {
            (mix(node.0 ^ player.index() as u64) % 15) as i32 - 7
        });
        Ok(Kit::new(game, vec![noise.within(limit)], HEURISTICS)?.start(options))
    }
    const OPTIONS: &[OptionDef] =
        &[OptionDef::count("players", 2, 6, "").or("2"), OptionDef::named("fault", "").or("none")];
    let entries = [Entry::new("trees", "", build::<false>), Entry::new("margins", "", build::<true>)];
    let entries = entries.into_iter().map(|entry| entry.with_options(OPTIONS));
    entries.fold(Registry::default(), Registry::with).open(spec).unwrap()
}

/// The tree with this seed, in which a player is to move and at most so many `plies` are left.
fn tree(spec: &str, seed: u64, plies: u64) -> LiveGame {
    let mut game = open(spec);
    game.set_position(&format!("{} {}", mix(seed) / 8 * 8, LAST_PLY - plies)).unwrap();
    game
}

#[test]
fn what_is_proven_through_rolls_is_true_with_and_without_margins() {
    for spec in ["margins", "trees", "trees:players=3"] {
        let trees = (0..150).map(|seed| tree(spec, seed, 2 + seed % 5));
        assert!(crate::proofs::check_all(trees, &[]) > 300, "{spec}");
    }
}

#[test]
fn a_win_on_every_face_has_the_margin_of_the_worst() {
    let mut through_rolls = 0;
    for seed in 0..2000 {
        let mut game = tree("margins", seed, 2 + seed % 3);
        let plain = search(&game, "minimax:depth=4");
        for agent in ["alphabeta:depth=4", "engine:depth=4,selective=false,hash=1"] {
            assert_eq!(search(&game, agent).value, plain.value, "{agent} {game:?}");
        }
        if plain.proven == Some(Proven::Win) {
            let Turn::Player(mover) = game.turn() else { unreachable!() };
            assert_eq!(
                plain.value,
                Some(crate::proofs::by_trying_all(&mut game, mover).lower.into()),
                "{game:?}"
            );
            game.play(&plain.best).unwrap();
            through_rolls += usize::from(game.turn() == Turn::Chance);
        }
    }
    assert!(through_rolls > 20, "{through_rolls}");
}

#[test]
fn a_weight_beyond_the_limit_is_refused_and_not_clamped() {
    let weighted =
        |weight| Weighted::<Trees<false>>::new(&[Feature::new("one", "", |_, _, _| 1)], &[("one", weight)]);
    assert!(weighted(-100_000.0).is_ok());
    for weight in [100_000.5, -1e9, f64::NAN] {
        assert!(matches!(weighted(weight), Err(Error::Input(message)) if message.contains("weight of one")));
    }
}

#[test]
fn star1_and_the_engine_agree_with_expectiminimax_on_thousands_of_trees() {
    let (mut saved, mut proofs) = (0, 0);
    for seed in 0..4000 {
        let mut game = open(&format!("trees:players={}", 2 + seed % 2));
        game.set_position(&format!("{} {}", mix(seed) / 8 * 8, seed % 7)).unwrap();
        let depth = 1 + seed % 5;
        let (plain, pruned) = (
            search(&game, &format!("minimax:depth={depth}")),
            search(&game, &format!("alphabeta:depth={depth}")),
        );
        let engine = search(&game, &format!("engine:depth={depth},selective=false,hash=1"));
        assert_eq!(
            (pruned.value, &pruned.best, engine.value),
            (plain.value, &plain.best, plain.value),
            "{game:?} {depth}"
        );
        saved += plain.nodes - pruned.nodes;

        // With its sampling and skipping on, the engine may miss a win but must never make one up.
        if search(&game, &format!("engine:depth={depth},hash=1")).proven == Some(Proven::Win) {
            assert_eq!(search(&game, "alphabeta:depth=12").proven, Some(Proven::Win), "{game:?} {depth}");
            proofs += 1;
        }
    }
    assert!(saved > 10_000 && proofs > 100, "{saved} {proofs}");
}

#[test]
fn the_conformance_suite_passes_a_sound_game_and_names_each_fault() {
    open("trees").check(200, 1).unwrap();
    for (fault, finding) in [
        ("undo", "does not restore"),
        ("key", "same key"),
        ("text", "another position"),
        ("spelling", "one word of its own"),
        ("rank", "a rank is not"),
        ("limit", "bound"),
        ("endless", "did not end"),
    ] {
        let message = open(&format!("trees:fault={fault}")).check(20, 1).unwrap_err().to_string();
        assert!(message.contains(finding), "{fault}: {message}");
    }
}
