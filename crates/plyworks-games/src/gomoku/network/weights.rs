//! The network's weights and their file. docs/formats.md has its layout.

use std::sync::{Arc, OnceLock};

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};
use plyworks_core::{Error, Player};
use plyworks_search::{is_sealed_as, unseal};

use super::lines::PATTERNS;
use crate::gomoku::rules::Rule;

pub const LABEL: &str = "network 1 of gomoku";

/// The channels of a point; those of them that are mixed with its neighbours'; and both together.
pub const CHANNELS: usize = 64;
pub const MIXED: usize = 32;
pub const FEATURES: usize = CHANNELS + MIXED;
/// The units of the two hidden layers.
pub const FIRST: usize = 64;
pub const SECOND: usize = 32;

/// Freestyle, standard, and renju with black and with white to move.
pub const ROLES: usize = 4;

/// Keeps a row of weights or sums from straddling cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// A fully connected layer.
pub struct Dense<const INPUTS: usize, const OUTPUTS: usize> {
    /// For each pair of inputs and each output, the two weights.
    pub weights: Vec<Aligned<[[i16; 2]; OUTPUTS]>>,
    pub bias: [i32; OUTPUTS],
}

impl<const INPUTS: usize, const OUTPUTS: usize> Dense<INPUTS, OUTPUTS> {
    /// The outputs are worked out this many vectors at a time, which all stay in registers.
    const VECTORS: usize = 2;

    /// The weighted sums on top of `bias`, shifted down and held to 16 bits.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        inputs: &[i16; INPUTS],
        bias: &[i32; OUTPUTS],
        shift: u32,
    ) -> [i16; OUTPUTS] {
        const { assert!(OUTPUTS.is_multiple_of(16 * Self::VECTORS)) };
        let mut outputs = [0; OUTPUTS];
        for start in (0..OUTPUTS).step_by(16 * Self::VECTORS) {
            let mut sums = [i32x16::splat(simd, 0); 2];
            for (sum, bias) in sums.iter_mut().zip(bias[start..].as_chunks().0) {
                *sum = i32x16::load_array_ref(simd, bias);
            }
            for (&[low, high], row) in inputs.as_chunks().0.iter().zip(&self.weights[..INPUTS / 2]) {
                let pair: i16x32<S> =
                    i32x16::splat(simd, i32::from(low as u16) | i32::from(high) << 16).bitcast();
                for (sum, weights) in sums.iter_mut().zip(row.0[start..].as_flattened().as_chunks().0) {
                    *sum += pair.pairwise_dot_product(i16x32::load_array_ref(simd, weights));
                }
            }
            for (&[low, high], outputs) in sums.as_chunks().0.iter().zip(outputs[start..].as_chunks_mut().0) {
                (low >> shift).saturating_narrow(high >> shift).store_array(outputs);
            }
        }
        outputs
    }
}

/// For straight lines and then for diagonals, by pattern: what a line adds to the channels of its point. All roles share it.
type Codebook = Arc<[Aligned<[i8; CHANNELS]>]>;

/// The weights for one rule, or under renju for one colour to move.
pub struct Weights {
    pub codebook: Codebook,
    /// What a point's channels start from.
    pub bias: [i16; CHANNELS],
    /// What a point's channels count for in the mix of the point itself, of its sides and of its corners.
    pub kernel: [[i16; MIXED]; 3],
    pub kernel_bias: [i16; MIXED],
    pub first: Dense<FEATURES, FIRST>,
    /// What each point by which the board is wider than 15 adds to the first layer's bias.
    pub growth: [i32; FIRST],
    pub second: Dense<FIRST, SECOND>,
    pub value: [i16; SECOND],
    pub value_bias: i32,
    /// For the policy: what is added to each feature of a point before it is rectified, and what it then counts for.
    pub gates: Dense<SECOND, FEATURES>,
    pub votes: Dense<SECOND, FEATURES>,
}

/// A file's weights, by role.
pub struct File(Vec<Arc<Weights>>);

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn numbers<T, const BYTES: usize, const COUNT: usize>(
        &mut self,
        read: fn([u8; BYTES]) -> T,
    ) -> Option<[T; COUNT]> {
        let numbers: &[[u8; BYTES]] = self.0.split_off(..BYTES * COUNT)?.as_chunks().0;
        Some(std::array::from_fn(|index| read(numbers[index])))
    }

    fn dense<const INPUTS: usize, const OUTPUTS: usize>(&mut self) -> Option<Dense<INPUTS, OUTPUTS>> {
        let pair = |[a, b, c, d]: [u8; 4]| [i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d])];
        let weights = (0..INPUTS / 2).map(|_| self.numbers(pair).map(Aligned)).collect::<Option<_>>()?;
        Some(Dense { weights, bias: self.numbers(i32::from_le_bytes)? })
    }

    fn file(&mut self) -> Option<File> {
        let rows: &[[u8; CHANNELS]] = self.0.split_off(..2 * PATTERNS * CHANNELS)?.as_chunks().0;
        let codebook: Codebook = rows.iter().map(|row| Aligned(row.map(u8::cast_signed))).collect();
        let roles =
            (0..ROLES).map(|_| self.weights(codebook.clone()).map(Arc::new)).collect::<Option<_>>()?;
        self.0.is_empty().then_some(File(roles))
    }

    fn weights(&mut self, codebook: Codebook) -> Option<Weights> {
        let bias = self.numbers(i16::from_le_bytes)?;
        let mut mixed = || self.numbers(i16::from_le_bytes);
        Some(Weights {
            codebook,
            bias,
            kernel: [mixed()?, mixed()?, mixed()?],
            kernel_bias: mixed()?,
            first: self.dense()?,
            growth: self.numbers(i32::from_le_bytes)?,
            second: self.dense()?,
            value: self.numbers(i16::from_le_bytes)?,
            value_bias: self.numbers(i32::from_le_bytes).map(|[bias]| bias)?,
            gates: self.dense()?,
            votes: self.dense()?,
        })
    }
}

impl File {
    /// The network in these bytes, unless they are a file of another kind.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, Error> {
        if !is_sealed_as(bytes, LABEL) {
            return Ok(None);
        }
        let data = unseal(bytes, LABEL).map_err(|error| Error::input(error.to_string()))?;
        Reader(&data).file().map(Some).ok_or_else(|| Error::input("it holds the wrong number of weights"))
    }

    /// The network that comes with the game for this rule, which is read once. Freestyle and renju have their own.
    pub fn shipped(rule: Rule) -> Result<&'static Self, Error> {
        static FILES: [OnceLock<Result<File, Error>>; 3] = [const { OnceLock::new() }; 3];
        let (file, bytes): (_, fn() -> &'static [u8]) = match rule {
            Rule::Freestyle => (&FILES[0], || shipped!("gomoku/network/freestyle.network")),
            Rule::Renju => (&FILES[1], || shipped!("gomoku/network/renju.network")),
            Rule::Standard | Rule::Caro | Rule::Caro6 => {
                (&FILES[2], || shipped!("gomoku/network/gomoku.network"))
            }
        };
        let read = || Self::read(bytes())?.ok_or_else(|| Error::Failed("no network is built in".into()));
        file.get_or_init(read).as_ref().map_err(Error::clone)
    }

    #[cfg(any(test, feature = "training"))]
    pub fn roles(&self) -> &[Arc<Weights>] {
        &self.0
    }

    pub fn weights(&self, rule: Rule, mover: Player) -> Arc<Weights> {
        self.0[super::role(rule, mover)].clone()
    }
}
