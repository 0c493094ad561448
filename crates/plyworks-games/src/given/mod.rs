//! The game whose position is a hand-made tree. A move leads to one of its subtrees.

mod view;

use std::sync::Arc;

use plyworks_core::{
    Error, Feature, Game, GivenTree, Heuristic, MAX_PLAYERS, Notation, OptionDef, Options, Outcome, Player,
    Score, Turn, mix,
};
use plyworks_search::{Entry, Kit, LiveGame};

const OPTIONS: &[OptionDef] = &[OptionDef::count(
    "players",
    2,
    MAX_PLAYERS as u64,
    "Players; with more than two, each leaf is a vector",
)
.or("2")];

const RULES: &str = "The position is a tree, such as [[3,12,8],[2,4,6],[14,5,2]]. Choose a branch by its number or its \
    label. Player 1, MAX, wants to reach a large leaf, and player 2, MIN, a small one. Where the leaves are vectors, \
    each player wants their own entry to be large.";

pub(crate) const ENTRY: Entry = Entry::new("given", "A hand-made tree, given as the position", open)
    .with_options(OPTIONS)
    .with_rules(RULES);

/// The start for two players: the first example of Russell and Norvig.
const TEXTBOOK: &str = "[[3,12,8],[2,4,6],[14,5,2]]";

fn open(options: &Options) -> Result<LiveGame, Error> {
    // A feature counts in whole numbers, and an estimate has three decimals.
    const HEURISTICS: &[Heuristic] =
        &[Heuristic::new("estimate", "The estimate written at the node, or 0", &[("thousandths", 0.001)])];
    let estimate = |_: &Given, tree: &Arc<GivenTree>, player| tree.value(player);
    let features = vec![Feature::new("thousandths", "The node's estimate, in thousandths", estimate)];
    let players = options.require("players")?;
    let start = if players == 2 { GivenTree::parse(TEXTBOOK, 2)? } else { one_round(players, 0, 1) };
    Ok(Kit::new(Given { players, start: start.into() }, features, HEURISTICS)?
        .depth(usize::MAX)
        .start(options))
}

/// The start for more players: each chooses once between two moves. `path` numbers the node.
fn one_round(players: usize, mover: usize, path: u64) -> GivenTree {
    if mover == players {
        let value = |seat| (mix(path << 3 | seat) % 10) as i32 * Score::UNIT;
        return GivenTree { values: (0..players as u64).map(value).collect(), ..GivenTree::leaf(0) };
    }
    let children = [0, 1].map(|branch| one_round(players, mover + 1, 2 * path + branch));
    GivenTree::inner(Turn::Player(Player::new(mover)), children.into())
}

struct Given {
    players: usize,
    start: Arc<GivenTree>,
}

/// A branch. It carries its label, since a move is spelled without its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    place: u16,
    label: [u8; GivenTree::LONGEST_LABEL],
}

impl Game for Given {
    type State = Arc<GivenTree>;
    type Move = Move;
    type Undo = Arc<GivenTree>;

    const CHANCE: bool = true;
    const GIVEN: bool = true;

    fn players(&self) -> usize {
        self.players
    }

    fn start(&self) -> Self::State {
        self.start.clone()
    }

    fn turn(&self, tree: &Self::State) -> Turn {
        tree.turn
    }

    #[inline(never)]
    fn moves(&self, tree: &Self::State, out: &mut Vec<Move>) {
        for (place, branch) in (0..).zip(&tree.branches) {
            let mut label = [0; GivenTree::LONGEST_LABEL];
            label[..branch.label.len()].copy_from_slice(branch.label.as_bytes());
            out.push(Move { place, label });
        }
    }

    fn weight(&self, tree: &Self::State, roll: Move) -> u16 {
        tree.branches[usize::from(roll.place)].weight
    }

    fn play(&self, tree: &mut Self::State, mv: Move) -> Self::Undo {
        let child = tree.branches[usize::from(mv.place)].tree.clone();
        std::mem::replace(tree, child)
    }

    fn undo(&self, tree: &mut Self::State, _: Move, before: Self::Undo) {
        *tree = before;
    }

    fn score_range(&self) -> (f32, f32) {
        (-100_000.0, 100_000.0)
    }

    #[inline(never)]
    fn outcome(&self, tree: &Self::State, player: Player) -> Outcome {
        let better = Player::all(self.players).filter(|&other| tree.value(other) > tree.value(player));
        Outcome { rank: 1 + better.count() as u8, score: tree.value(player) as f32 / Score::UNIT as f32 }
    }

    fn payoff(&self, tree: &Self::State, player: Player) -> Score {
        Score::estimate(tree.value(player).into())
    }

    fn height(&self, tree: &Self::State) -> usize {
        tree.height()
    }

    #[inline(never)]
    fn key(&self, tree: &Self::State) -> u64 {
        tree.to_string().bytes().fold(0, |key, byte| mix(key ^ u64::from(byte)))
    }

    fn code(&self, mv: Move) -> u16 {
        mv.place
    }
}

impl Notation for Given {
    fn move_text(&self, mv: Move) -> String {
        String::from_utf8_lossy(&mv.label).trim_end_matches('\0').into()
    }

    fn position_text(&self, tree: &Self::State) -> String {
        tree.to_string()
    }

    fn parse_position(&self, text: &str) -> Result<Self::State, Error> {
        GivenTree::parse(text, self.players).map(Arc::new)
    }
}
