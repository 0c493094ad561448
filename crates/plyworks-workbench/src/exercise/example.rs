//! The smallest tree on which a mistake shows, and small random trees in general.

use std::sync::Arc;

use plyworks::{LiveGame, Player, Turn};
use plyworks_core::{GivenTree, Rng, Score};
use plyworks_search::Misplay;

use super::conventions::{Order, Win};
use super::course::{Course, Manner, Scale, WHOLE_TREE};
use super::feedback::{Example, Panel};
use super::field::Field;
use super::mistakes::{Side, Slip, Suspect};
use super::model::{Model, Run, Seen};
use super::sketch::{Sketch, worth};
use crate::{Cut, board_text};

/// So many trees of each kind are tried, and so many of those that show a mistake are trimmed.
const TRIES: usize = 150;
const TRIMMED: usize = 12;

/// A kind of random tree.
#[derive(Clone, Copy)]
pub(super) struct Species {
    pub height: usize,
    /// Whether a player now and then moves twice.
    pub extra_turns: bool,
    /// Whether inner nodes have estimates.
    pub estimates: bool,
}

impl Species {
    pub fn grow(self, rng: &mut Rng) -> GivenTree {
        self.node(Player::FIRST, 0, rng)
    }

    fn node(self, mover: Player, level: usize, rng: &mut Rng) -> GivenTree {
        let value = rng.below(25) as i32 - 9;
        if level == self.height || level > 0 && rng.below(7) == 0 {
            return GivenTree::leaf(value);
        }
        let branches = 2 + usize::from(level < 4 && rng.below(self.height + level) < 2);
        let child = |_| {
            let again = self.extra_turns && rng.below(6) == 0;
            self.node(if again { mover } else { mover.other() }, level + 1, rng)
        };
        let values = Vec::from_iter((self.estimates && level > 0).then_some(value * Score::UNIT));
        GivenTree { values, ..GivenTree::inner(Turn::Player(mover), (0..branches).map(child).collect()) }
    }
}

fn size(tree: &GivenTree) -> usize {
    1 + tree.branches.iter().map(|branch| size(&branch.tree)).sum::<usize>()
}

/// Every tree that is one step smaller: with a branch less, or with a leaf for a subtree.
fn smaller(tree: &GivenTree) -> Vec<GivenTree> {
    let children =
        Vec::from_iter(tree.branches.iter().map(|branch| Arc::unwrap_or_clone(branch.tree.clone())));
    let mut all = Vec::new();
    for (place, child) in children.iter().enumerate() {
        let leaves = child
            .branches
            .iter()
            .filter(|below| below.tree.turn == Turn::Over)
            .map(|below| (*below.tree).clone());
        let gone = (children.len() > 1).then_some(None);
        for change in gone.into_iter().chain(leaves.chain(smaller(child)).map(Some)) {
            let mut changed = children.clone();
            changed.splice(place..=place, change);
            all.push(GivenTree { values: tree.values.clone(), ..GivenTree::inner(tree.turn, changed) });
        }
    }
    all
}

/// A right and a wrong search, to be told apart.
struct Contrast {
    course: Course,
    searches: [(Manner, Slip); 2],
}

impl Contrast {
    fn search(&self, field: &mut Field) -> [(Run, Vec<Seen>); 2] {
        self.searches.map(|(manner, slip)| {
            let mut model = Model::new(&self.course, field, manner, slip);
            model.seen = Some(Vec::new());
            (model.search().unwrap_or_default(), model.seen.unwrap_or_default())
        })
    }

    /// With `by_result`, only another value or a worse move counts.
    fn shows(&self, tree: &GivenTree, by_result: bool) -> bool {
        let mut field = Field::of_tree(tree);
        let [(right, _), (wrong, _)] = self.search(&mut field);
        let mut chosen = Model::new(&self.course, &mut field, self.searches[0].0, Slip::None);
        chosen.only = Some(wrong.best);
        right.value != wrong.value
            || chosen.search().is_ok_and(|chosen| chosen.value != right.value)
            || !by_result && right.nodes != wrong.nodes
    }

    fn smallest(&self, species: Species, by_result: bool) -> Option<GivenTree> {
        let mut rng = Rng::new(1);
        let showing = (0..TRIES).map(|_| species.grow(&mut rng)).filter(|tree| self.shows(tree, by_result));
        let trim = |tree| {
            let step = |tree: &GivenTree| smaller(tree).into_iter().find(|tree| self.shows(tree, by_result));
            std::iter::successors(Some(tree), step).last()
        };
        showing.take(TRIMMED).filter_map(trim).min_by_key(size)
    }

    fn draw(&self, tree: &GivenTree) -> Example {
        let mut field = Field::of_tree(tree);
        let searches = self.search(&mut field);
        let sketches = searches.each_ref().map(|(_, seen)| Sketch::of_model(seen, self.course.prunes));
        let panel = |(side, name): (usize, &str)| {
            let run = searches[side].0;
            let figure =
                sketches[side].figure(&mut field, WHOLE_TREE as usize, Some(run.best), &sketches[1 - side]);
            Panel::of(
                format!(
                    "{name}: move {}, value {}, {} nodes",
                    field.mv(run.best),
                    worth(run.value),
                    run.nodes
                ),
                &figure,
            )
        };
        let depth = Some(self.course.depth).filter(|&depth| depth < WHOLE_TREE);
        Example {
            caption: format!(
                "The tree {tree}{}.",
                depth.map_or(String::new(), |depth| format!(", to depth {depth}"))
            ),
            panels: [(0, "Right"), (1, "With this mistake")].map(panel).into(),
        }
    }
}

/// The example of a suspect, if a hand-made tree can show it.
pub(super) fn on_tree(course: &Course, suspect: &Suspect) -> Option<Example> {
    let (stated, right) = (course.conventions, Manner { order: Order::Listed, ..course.reference() });
    let wrong = match suspect.slip {
        Slip::None if suspect.conventions.cut != stated.cut => (
            Manner { cut: if right.cut == Cut::OnTies { Cut::Strictly } else { Cut::OnTies }, ..right },
            Slip::None,
        ),
        Slip::None | Slip::Rules(_) => return None,
        // Seen from a root of player 2's, that is what it comes to.
        Slip::View { side: Side::First, ends } => (right, Slip::View { side: Side::Min, ends }),
        slip => (right, slip),
    };
    let course = Course { scales: vec![Scale::Worth(Win::MARGIN)], ..course.clone() };
    let mut contrast = Contrast { course, searches: [(right, Slip::None), wrong] };
    let is_of_depth = matches!(
        wrong.1,
        Slip::Depth(_) | Slip::DepthInRounds | Slip::FreeExtraTurn | Slip::View { ends: false, .. }
    );
    let extra_turns = matches!(wrong.1, Slip::Alternates { .. } | Slip::FreeExtraTurn);
    // A wrong result teaches more than a wrong count, but some mistakes only cost nodes.
    let kinds =
        [true, false].into_iter().flat_map(|by_result| (1..=4).map(move |height| (by_result, height)));
    for (by_result, height) in kinds.filter(|&(by_result, height)| !by_result || height < 4) {
        contrast.course.depth = if is_of_depth { height as i32 } else { WHOLE_TREE };
        let species =
            Species { height: height + usize::from(is_of_depth), extra_turns, estimates: is_of_depth };
        if let Some(tree) = contrast.smallest(species, by_result) {
            return Some(contrast.draw(&tree));
        }
    }
    None
}

/// The example of a misreading of the rules: a move, and what it leads to.
pub(super) fn on_board((before, mv, misplay): &(LiveGame, String, Misplay)) -> Option<Example> {
    let panel = |title: String, game: &LiveGame| Panel {
        title,
        svg: game.picture().svg(),
        text: board_text(&game.scene()),
    };
    let (mut right, mut wrong) = (before.clone(), before.clone());
    right.play(mv).ok()?;
    let result = |margin: f32| format!("The game ends with player 1's margin at {margin}.");
    let ending =
        right.outcomes().map_or(String::new(), |ends| format!(" {}", result(ends[0].score - ends[1].score)));
    let mut panels = vec![panel("Before".into(), before), panel(format!("After {mv}"), &right)];
    let caption = format!("The move {mv} in the position {}.{ending}", before.position());
    Some(match misplay {
        Misplay::Margin(margin) => {
            Example { caption: format!("{caption} With this mistake it is {margin}."), panels }
        }
        Misplay::Position(text) => {
            wrong.set_position(text).ok()?;
            panels.push(panel("With this mistake".into(), &wrong));
            Example { caption, panels }
        }
    })
}
