//! Watching a textbook search. The observer `()` does nothing, and is compiled away.

use plyworks_core::{Game, Notation, Score};

use crate::outlined;
use crate::report::value_of;
use crate::trace::{Bound, Role, Visit, Worth};

pub(crate) trait Observer<G: Game> {
    /// Whether the search is the everyday one, which is worth a copy of the game's rules at each call.
    const IS_HOT: bool = false;

    /// A new search begins.
    fn begin(&mut self) {}

    /// `mv` was just played. If a node is entered next, that move led to it.
    #[inline(always)]
    fn play(&mut self, _mv: G::Move) {}

    #[inline(always)]
    fn enter(&mut self, _role: impl FnOnce() -> Role, _depth: usize, _window: Option<(Score, Score)>) {}

    /// The node's `moves` after `last` will not be searched.
    #[inline(always)]
    fn cut_off(&mut self, _moves: &[G::Move], _last: G::Move) {}

    /// Max-n is about to leave the node with these values, by seat.
    #[inline(always)]
    fn value_to_each(&mut self, _values: &[Score]) {}

    #[inline(always)]
    fn leave(&mut self, _value: Score, _from_table: bool) {}
}

impl<G: Game> Observer<G> for () {
    const IS_HOT: bool = true;
}

struct Step<M> {
    level: usize,
    mv: Option<M>,
    role: Role,
    depth: usize,
    window: Option<(Score, Score)>,
    value: Option<Score>,
    values: Vec<Score>,
    from_table: bool,
    pruned: Vec<M>,
    /// The nodes that had been entered before this one, and by the time that it was left.
    before: u64,
    after: Option<u64>,
}

/// Keeps the top of the tree: as many whole levels as fit in `most` nodes, and at least the roots.
pub(crate) struct Recorder<M> {
    most: usize,
    steps: Vec<Step<M>>,
    /// The places in `steps` of the recorded nodes on the current path.
    open: Vec<usize>,
    /// The nodes on the current path, recorded or not.
    level: usize,
    deepest: usize,
    entered: u64,
    played: Option<M>,
}

impl<M: Copy> Recorder<M> {
    pub fn new(most: usize) -> Self {
        Self {
            most,
            steps: Vec::new(),
            open: Vec::new(),
            level: 0,
            deepest: usize::MAX,
            entered: 0,
            played: None,
        }
    }

    /// The node that the search stands on, if it is recorded.
    fn current(&mut self) -> Option<&mut Step<M>> {
        self.open.get(self.level - 1).map(|&place| &mut self.steps[place])
    }

    fn drop_deepest_level(&mut self) {
        self.deepest = self.steps.iter().map(|step| step.level).max().unwrap_or(0).saturating_sub(1);
        self.steps.retain(|step| step.level <= self.deepest);
        self.open = (0..self.steps.len()).filter(|&place| self.steps[place].after.is_none()).collect();
    }

    pub fn visits<G: Notation<Move = M>>(self, game: &G) -> Vec<Visit> {
        let worth = |score: Score| {
            let open = score.max(-score) == Score::INFINITY;
            let value = if open { f64::INFINITY.copysign(score.raw().into()) } else { value_of::<G>(score) };
            Worth { value, decisive: score.is_decisive() && !open }
        };
        let visit = |step: Step<M>| Visit {
            level: step.level,
            mv: step.mv.map(|mv| game.move_text(mv)),
            role: step.role,
            depth: step.depth,
            window: step.window.map(|(alpha, beta)| [worth(alpha), worth(beta)]),
            value: step.value.map(worth),
            values: step.values.into_iter().map(worth).collect(),
            bound: match (step.role, step.value, step.window) {
                (Role::Horizon | Role::End, ..) => Bound::Exact,
                (_, Some(value), Some((_, beta))) if value >= beta => Bound::Lower,
                (_, Some(value), Some((alpha, _))) if value <= alpha => Bound::Upper,
                _ => Bound::Exact,
            },
            from_table: step.from_table,
            pruned: outlined::texts(game, &step.pruned),
            size: step.after.unwrap_or(self.entered) - step.before,
        };
        self.steps.into_iter().map(visit).collect()
    }
}

impl<G: Game> Observer<G> for Recorder<G::Move> {
    fn begin(&mut self) {
        *self = Self::new(self.most);
    }

    fn play(&mut self, mv: G::Move) {
        self.played = Some(mv);
    }

    fn enter(&mut self, role: impl FnOnce() -> Role, depth: usize, window: Option<(Score, Score)>) {
        let (level, before) = (self.level, self.entered);
        (self.level, self.entered) = (level + 1, before + 1);
        if level <= self.deepest {
            self.open.push(self.steps.len());
            self.steps.push(Step {
                level,
                mv: self.played.filter(|_| level > 0),
                role: role(),
                depth,
                window,
                value: None,
                values: Vec::new(),
                from_table: false,
                pruned: Vec::new(),
                before,
                after: None,
            });
            if self.steps.len() > self.most {
                self.drop_deepest_level();
            }
        }
    }

    fn cut_off(&mut self, moves: &[G::Move], last: G::Move) {
        if let Some(step) = self.current() {
            let searched = moves.iter().position(|&mv| mv == last).map_or(moves.len(), |place| place + 1);
            step.pruned = moves[searched..].to_vec();
        }
    }

    fn value_to_each(&mut self, values: &[Score]) {
        if let Some(step) = self.current() {
            step.values = values.to_vec();
        }
    }

    fn leave(&mut self, value: Score, from_table: bool) {
        let entered = self.entered;
        if let Some(step) = self.current() {
            (step.value, step.from_table, step.after) = (Some(value), from_table, Some(entered));
            self.open.pop();
        }
        self.level -= 1;
    }
}
