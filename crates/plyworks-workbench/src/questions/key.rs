//! The worked answer to a question: alpha-beta by hand, with either rule for cutting. Chance nodes are averaged and
//! vectors are backed up by max-n, both with no pruning.

use plyworks::{Player, Turn};
use plyworks_core::GivenTree;

use crate::Cut;
use crate::figure::{Figure, numeral};

type Window = (f64, f64);

const OPEN: Window = (f64::NEG_INFINITY, f64::INFINITY);

/// A node that the search has entered.
pub(super) struct Worked {
    /// By seat.
    pub values: Vec<f64>,
    /// On entry, if the search prunes.
    window: Option<Window>,
    /// The place of the best branch.
    pub best: Option<usize>,
    /// The children that were searched.
    children: Vec<Worked>,
    /// The cut-offs here and below that skipped something.
    pub cutoffs: usize,
    /// Those of them whose bound came from above the parent.
    pub deep: usize,
    /// The leaves that were evaluated.
    pub leaves: usize,
}

impl Worked {
    pub fn of(tree: &GivenTree, cut: Cut) -> Self {
        fn has_vectors(tree: &GivenTree) -> bool {
            tree.values.len() > 1 || tree.branches.iter().any(|branch| has_vectors(&branch.tree))
        }
        Self::search(tree, cut, (!has_vectors(tree)).then_some(OPEN), OPEN)
    }

    /// `near` is the part of the window that the parent has found by itself.
    fn search(tree: &GivenTree, cut: Cut, window: Option<Window>, near: Window) -> Self {
        let mut node = Self {
            values: Vec::new(),
            window,
            best: None,
            children: Vec::new(),
            cutoffs: 0,
            deep: 0,
            leaves: 0,
        };
        match tree.turn {
            Turn::Over => {
                node.values = Player::all(tree.players())
                    .map(|player| f64::from(tree.value(player)) / 1000.0)
                    .collect();
                node.leaves = 1;
            }
            Turn::Chance => {
                let total: f64 = tree.branches.iter().map(|branch| f64::from(branch.weight)).sum();
                node.values = vec![0.0; tree.players()];
                for branch in &tree.branches {
                    let child = Self::search(&branch.tree, cut, window.and(Some(OPEN)), OPEN);
                    let share = f64::from(branch.weight) / total;
                    node.values.iter_mut().zip(&child.values).for_each(|(sum, value)| *sum += share * value);
                    node.adopt(child);
                }
                // Equal averages must compare as equal.
                node.values.iter_mut().for_each(|value| *value = (*value * 1e9).round() / 1e9);
            }
            Turn::Player(player) => node.choose(tree, player, cut, near),
        }
        node
    }

    fn choose(&mut self, tree: &GivenTree, player: Player, cut: Cut, near: Window) {
        let (is_max, mut own) = (player == Player::FIRST, OPEN);
        for (place, branch) in tree.branches.iter().enumerate() {
            let window = self.window.map(|(alpha, beta)| (alpha.max(own.0), beta.min(own.1)));
            let child = Self::search(&branch.tree, cut, window, own);
            if self.values.get(player.index()).is_none_or(|&best| child.values[player.index()] > best) {
                (self.values, self.best) = (child.values.clone(), Some(place));
            }
            self.adopt(child);
            let value = self.values[0];
            own = if is_max { (value, OPEN.1) } else { (OPEN.0, value) };
            let closes = |(alpha, beta): Window| {
                if is_max { cut.closes(value, beta) } else { cut.closes(alpha, value) }
            };
            if self.window.is_some_and(closes) && place + 1 < tree.branches.len() {
                self.cutoffs += 1;
                self.deep += usize::from(!closes(near));
                break;
            }
        }
    }

    fn adopt(&mut self, child: Self) {
        self.cutoffs += child.cutoffs;
        self.deep += child.deep;
        self.leaves += child.leaves;
        self.children.push(child);
    }

    pub fn prunes(&self) -> bool {
        self.window.is_some()
    }

    pub fn value_text(&self) -> String {
        match self.window {
            Some(_) => numeral(self.values[0]),
            None => format!("({})", Vec::from_iter(self.values.iter().copied().map(numeral)).join(",")),
        }
    }

    /// Writes the search into the blank `figure`, whose root is on the best line if `on_line`.
    pub fn fill(&self, figure: &mut Figure, on_line: bool) {
        if !figure.children.is_empty() {
            figure.value = self.value_text();
        }
        if let (Some((alpha, beta)), Some(_)) = (self.window, self.best) {
            figure.note = format!("[{}, {}]", numeral(alpha), numeral(beta));
        }
        for (place, child) in figure.children.iter_mut().enumerate() {
            child.best = on_line && self.best == Some(place);
            match self.children.get(place) {
                Some(worked) => worked.fill(child, child.best),
                None => child.skip(),
            }
        }
    }
}
