//! The arithmetic of tuning: fits of the network, the policy and a heuristic's weights. It does no I/O, and is apart
//! from `plyworks-tune` so that only these loops need be fully optimised.
//!
//! This crate is a part of `plyworks`, and has no supported API of its own.

mod adam;
pub mod features;
pub mod policy;
pub mod value;

/// What was made of a position, and the mover's chance of winning that is to be learned for it.
pub type Sample<T> = (T, f32);

/// The chance that has these logarithmic odds.
#[inline]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The loss of predicting the chance `found` where it is `target`: how much worse it does than `target` itself.
fn divergence(target: f32, found: f32) -> f32 {
    let part = |target: f32, found: f32| target * (target.max(1e-6) / found.max(1e-6)).ln();
    part(target, found) + part(1.0 - target, 1.0 - found)
}
