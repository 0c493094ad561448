//! Which moves the engine's threads are searching right now, and which they have just found wanting.
//!
//! All threads walk the same tree. One that meets a move claimed by another puts it off, and by the time it comes
//! back the answer is usually known (ABDADA: Weill, 1996). The table alone would not tell it: most late moves are
//! reduced or pruned, and leave no entry. A claim that is lost in a race only costs time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks_core::{Score, mix};

/// Only recent claims matter.
const SLOTS: usize = 1 << 13;
/// No move fails with this score.
const TAKEN: Score = Score::INFINITY;

/// Each slot holds half of a key, above a score.
pub(super) struct Claims(Box<[AtomicU64; SLOTS]>);

/// The claims on the moves of one node.
#[derive(Clone, Copy)]
pub(super) struct NodeClaims<'a> {
    slots: &'a [AtomicU64; SLOTS],
    key: u64,
}

/// The claim on one move.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    slot: &'a AtomicU64,
    check: u64,
}

impl Claims {
    pub fn new() -> Self {
        Self(Box::new([const { AtomicU64::new(0) }; SLOTS]))
    }

    /// Forgets the claims that a stopped search left behind.
    pub fn clear(&mut self) {
        self.0.fill_with(AtomicU64::default);
    }

    #[inline(always)]
    pub fn node(&self, key: u64, depth: i32) -> NodeClaims<'_> {
        NodeClaims { slots: &self.0, key: key ^ mix(depth as u64) }
    }
}

impl<'a> NodeClaims<'a> {
    #[inline(always)]
    pub fn on(self, code: u16) -> Claim<'a> {
        let slot = &self.slots[(self.key as usize).wrapping_add(code.into()) % SLOTS];
        // The top bit tells every claim from an empty slot.
        Claim { slot, check: (self.key >> 32 ^ u64::from(code) | 1 << 31) << 32 }
    }
}

impl Claim<'_> {
    #[inline(always)]
    fn read(self) -> Option<Score> {
        u32::try_from(self.slot.load(Relaxed) ^ self.check).ok().map(|raw| Score::from_raw(raw as i32))
    }

    #[inline(always)]
    pub fn is_taken(self) -> bool {
        self.read() == Some(TAKEN)
    }

    /// The score with which the move has failed, if that is no more than `alpha`.
    #[inline(always)]
    pub fn failure(self, alpha: Score) -> Option<Score> {
        self.read().filter(|&score| score <= alpha)
    }

    #[inline(always)]
    pub fn take(self) {
        self.release(Some(TAKEN));
    }

    /// Ends the claim, and leaves any `failure` for the other threads to read.
    #[inline(always)]
    pub fn release(self, failure: Option<Score>) {
        self.slot.store(failure.map_or(0, |score| self.check | u64::from(score.raw() as u32)), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_speaks_only_of_its_own_move_node_and_depth() {
        let claims = Claims::new();
        let (claim, score) = (claims.node(mix(1), 5).on(7), Score::estimate(-40));
        let others = [(1, 5, 8), (1, 5, 7 + SLOTS as u16), (1, 6, 7), (2, 5, 7)]
            .map(|(key, depth, code)| claims.node(mix(key), depth).on(code));
        claim.take();
        assert!(claim.is_taken() && claim.failure(Score::ZERO).is_none());
        assert!(others.iter().all(|other| !other.is_taken()));
        claim.release(Some(score));
        assert_eq!(
            (claim.is_taken(), claim.failure(score), claim.failure(score - 1)),
            (false, Some(score), None)
        );
        assert!(others.iter().all(|other| other.failure(Score::ZERO).is_none()));
    }
}
