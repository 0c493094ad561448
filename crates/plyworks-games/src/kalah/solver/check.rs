//! An independent check of a result, which trusts as little of the first solve as it can.
//!
//! 1. The top of each bound's proof is replayed by the rules of the [`Twin`]. The first solve only suggests moves.
//! 2. Random entries of every endgame layer must be the best of their moves under those rules.
//! 3. The leaves are proven again from empty tables of other sizes, with the moves in another order.

use std::collections::HashSet;

use plyworks_core::{Error, Rng};
use plyworks_search::{Budget, Proof};

use super::position::Position;
use super::prover::Prover;
use super::row::Row;
use crate::kalah::rules::Pit;
use crate::kalah::twin::Twin;

/// The plies that are replayed.
const PLIES: usize = 6;
/// The entries that are tried in each layer.
const SAMPLES: usize = 2000;

/// That `player` can end at least `margin` ahead.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Claim {
    player: usize,
    margin: i32,
}

fn position<R: Row>(twin: &Twin) -> Position<R> {
    let row = |side: usize| R::from_counts(twin.rows[side].iter().copied());
    Position { own: row(twin.mover), other: row(1 - twin.mover) }
}

fn lead(twin: &Twin, player: usize) -> i32 {
    twin.stores[player] as i32 - twin.stores[1 - player] as i32
}

fn failure(twin: &Twin, fault: &str) -> Error {
    Error::Failed(format!("the check failed, so the result cannot be trusted: in '{}', {fault}", twin.text()))
}

impl<R: Row> Prover<R> {
    /// Checks `proof` of `root`, and gives the number of leaves; or `None` if the budget ran out.
    pub fn check_proof(
        &mut self,
        root: &Twin,
        proof: &Proof<Pit>,
        budget: &Budget,
    ) -> Result<Option<usize>, Error> {
        let mut level = vec![
            (self.after(root, proof.best.into()), Claim { player: root.mover, margin: proof.bounds.lower }),
            (root.clone(), Claim { player: 1 - root.mover, margin: -proof.bounds.upper }),
        ];
        for _ in 0..PLIES {
            let mut next = Vec::new();
            for (twin, claim) in level {
                let mut pits = twin.moves();
                if pits.is_empty() {
                    next.push((twin.clone(), claim));
                } else if twin.mover == claim.player {
                    let Some(pit) = self.uphold(&twin, claim, budget)? else { return Ok(None) };
                    pits.retain(|&legal| legal == pit.into());
                    if pits.is_empty() {
                        return Err(failure(&twin, "the proof has an illegal move"));
                    }
                }
                next.extend(pits.into_iter().map(|pit| (self.after(&twin, pit), claim)));
            }
            let mut seen = HashSet::new();
            next.retain(|leaf| seen.insert(leaf.clone()));
            level = next;
        }
        self.check_endgame()?;
        self.start_afresh()?;
        for (twin, claim) in &level {
            if self.uphold(twin, *claim, budget)?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(level.len()))
    }

    fn after(&self, twin: &Twin, pit: usize) -> Twin {
        let mut child = twin.clone();
        child.play(pit, self.rules.capture);
        child
    }

    /// Proves `claim`, and gives a pit that keeps it if its player is to move. `None` if the budget ran out.
    fn uphold(&mut self, twin: &Twin, claim: Claim, budget: &Budget) -> Result<Option<Pit>, Error> {
        let (position, is_own) = (position::<R>(twin), twin.mover == claim.player);
        let (holds, pit) = if twin.moves().is_empty() {
            (lead(twin, claim.player) >= claim.margin, 0)
        } else {
            // The opponent must fail to do better than the claim leaves them.
            let margin = if is_own { claim.margin } else { 1 - claim.margin };
            let need = (margin - lead(twin, twin.mover) + position.stones() as i32 + 1).div_euclid(2);
            let Some((gain, pit)) = self.test(position, need, budget, &mut || {}) else { return Ok(None) };
            ((gain >= need) == is_own, pit)
        };
        let fault = format!("player {} cannot force a margin of {:+}", claim.player + 1, claim.margin);
        if holds { Ok(Some(pit)) } else { Err(failure(twin, &fault)) }
    }

    fn check_endgame(&self) -> Result<(), Error> {
        let margin = |twin: &Twin, player: usize| {
            let position = position::<R>(twin);
            let gain = *self.endgame.layers()[position.stones() as usize].at(self.index.address(position));
            let margin = lead(twin, twin.mover) + 2 * i32::from(gain) - position.stones() as i32;
            if twin.mover == player { margin } else { -margin }
        };
        let mut rng = Rng::new(1);
        for stones in 2..self.endgame.layers().len() as u32 {
            for twin in (0..SAMPLES).map(|_| Twin::random(self.rules.pits, stones, stones, &mut rng)) {
                let best =
                    twin.moves().into_iter().map(|pit| margin(&self.after(&twin, pit), twin.mover)).max();
                if best != Some(margin(&twin, twin.mover)) {
                    return Err(failure(&twin, "the endgame table disagrees with the rules"));
                }
            }
        }
        Ok(())
    }
}
