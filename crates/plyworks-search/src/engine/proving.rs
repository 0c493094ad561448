//! The engine's use of a game's prover, between iterations: to find a win, and to see that its move does not lose.

use plyworks_core::{Attack, Attacker, Game, Prover, Score, Tactics, Turn};

use super::worker::{Node, Worker};
use crate::outlined;

/// The prover gets one part in this many of the memory for tables.
pub(super) const MEMORY_SHARE: usize = 4;
/// Its nodes for each hundred of the search's, for a player who is behind and for one who is far ahead or
/// whose attack is promising.
const LEAST_SHARE: i64 = 10;
const GREATEST_SHARE: i64 = 200;
/// To see whether the best move loses, it gets the opponent's share, but no more than this.
const GREATEST_DEFENCE: u64 = 30;
/// The share grows from the first of these scores to the second, in grains.
const LEADS: (i64, i64) = (1, 8);

/// The prover's search for one player's win.
#[derive(Default)]
struct Effort {
    /// The nodes that it has been given and has not used.
    credit: u64,
    failed: bool,
    promising: bool,
}

/// What the first thread knows of the prover's work on one root.
pub(super) struct Proving<'a, G: Game> {
    prover: &'a mut dyn Prover<G>,
    /// The nodes of the whole search when the prover last had its turn.
    nodes: u64,
    attack: Effort,
    defence: Effort,
    /// The move that the defence is about.
    defended: Option<G::Move>,
}

impl<'a, G: Game> Proving<'a, G> {
    pub fn new(prover: &'a mut dyn Prover<G>, nodes: u64) -> Self {
        Self { prover, nodes, attack: Effort::default(), defence: Effort::default(), defended: None }
    }
}

/// What a turn of the prover has shown.
pub(super) enum Finding<M> {
    /// The root is won, with this line.
    Win(Score, Vec<M>),
    /// The best move loses. It is now among the worker's refuted moves.
    Refutation,
}

/// The prover's share, for a player whose `score` this is.
fn share(score: Score, grain: i32) -> u64 {
    let (from, to) = (LEADS.0 * i64::from(grain), LEADS.1 * i64::from(grain));
    let lead = i64::from(score.raw()).clamp(from, to) - from;
    (LEAST_SHARE + (GREATEST_SHARE - LEAST_SHARE) * lead / (to - from).max(1)) as u64
}

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// Gives the prover its share of the nodes searched since its last turn. The search has found `score` and `best`.
    pub(super) fn prove(
        &mut self,
        proving: &mut Proving<G>,
        score: Score,
        best: G::Move,
    ) -> Option<Finding<G::Move>> {
        let searched = (self.watch.nodes() - proving.nodes) / self.style.threads as u64;
        let attack = if proving.attack.promising {
            GREATEST_SHARE as u64
        } else {
            share(score, self.style.tuning.grain)
        };
        proving.attack.credit += searched * attack / 100;
        proving.defence.credit +=
            searched * share(-score, self.style.tuning.grain).min(GREATEST_DEFENCE) / 100;
        let root = self.state.clone();
        let finding = match self.attack(proving.prover, &mut proving.attack, &root) {
            Some((score, line)) => Some(Finding::Win(score, line)),
            None => self.defend(proving, best),
        };
        proving.nodes = self.watch.nodes();
        finding
    }

    /// Looks for the opponent's win after `best`, unless there is no choice.
    fn defend(&mut self, proving: &mut Proving<G>, best: G::Move) -> Option<Finding<G::Move>> {
        if proving.defended.replace(best) != Some(best) {
            proving.defence.failed = false;
        }
        let next = outlined::after(self.game, &self.state, best);
        let opponent_moves =
            matches!(self.game.turn(&next), Turn::Player(player) if player != self.root_player);
        if !opponent_moves || outlined::forced(self.game, &self.state, self.tactics).is_some() {
            return None;
        }
        let (score, _) = self.attack(proving.prover, &mut proving.defence, &next)?;
        self.refuted.push((best, -score.delayed(1)));
        Some(Finding::Refutation)
    }

    /// The mover's win in `state`, if the prover finds one with the credit that is left.
    fn attack(
        &mut self,
        prover: &mut dyn Prover<G>,
        effort: &mut Effort,
        state: &G::State,
    ) -> Option<(Score, Vec<G::Move>)> {
        if effort.failed || effort.credit == 0 {
            return None;
        }
        let mut proceed = || {
            effort.credit = effort.credit.saturating_sub(1);
            effort.credit > 0 && self.watch.tick().is_ok()
        };
        match prover.attack(self.game, state, Attacker::Mover, &mut proceed) {
            Attack::Won { plies, line } => return Some((Score::win(0, plies), line)),
            Attack::Failed => effort.failed = true,
            Attack::Open { promising } => effort.promising = promising,
        }
        None
    }

    /// The score of a move of the root that the prover has shown to lose.
    #[inline(always)]
    pub(super) fn refutation(&mut self, node: Node, mv: G::Move) -> Option<Score> {
        if node.ply > 0 {
            return None;
        }
        let &(_, score) = self.refuted.iter().find(|&&(refuted, _)| refuted == mv)?;
        // The loss is certain, but may come sooner.
        self.guesses += 1;
        self.lines.clear(1);
        Some(score)
    }
}
