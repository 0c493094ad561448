//! The small network that corrects a game's estimate, in integers so that every processor agrees.
//!
//! Each input that is present adds its row to [`WIDTH`] sums, which a game can keep up to date move by move. The
//! sums, clipped to 0..1, feed [`HIDDEN`] clipped units, and those feed the value. The first sum is also added to
//! the value as it is, so the network holds a linear model too.

/// The number of sums.
pub const WIDTH: usize = 32;
/// The number of units between the sums and the value.
pub const HIDDEN: usize = 16;

/// The first layer of a [`Network`]: the sum of the rows of the inputs that are present. Sums wrap, so taking a row
/// away always undoes adding it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Accumulator(#[doc(hidden)] pub [i16; WIDTH]);

/// What a game shows to `plyworks tune`: the [inputs](crate::Tactics::inputs) of a position and the
/// [traits](crate::Tactics::traits) of a move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// Every input is below this.
    pub inputs: usize,
    /// Every trait is below this.
    pub traits: usize,
    /// The lead, in thousandths of the evaluator's unit, that makes the odds of winning e to 1.
    pub scale: i32,
    /// Any numbers that an input shares with inputs like it. A rare input then learns from the common ones.
    pub input_groups: fn(usize) -> Vec<u32>,
    /// The same for a trait.
    pub trait_groups: fn(usize) -> Vec<u32>,
    /// The numbers of inputs and traits that the game had before it gained more at the end. Files fitted to those
    /// are still read, with no weight for the rest.
    pub earlier: &'static [(usize, usize)],
}

impl Layout {
    /// A layout with no groups.
    pub const fn new(inputs: usize, traits: usize, scale: i32) -> Self {
        Self {
            inputs,
            traits,
            scale,
            input_groups: |_| Vec::new(),
            trait_groups: |_| Vec::new(),
            earlier: &[],
        }
    }
}

/// Fitted weights for the value of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// A row for each input.
    #[doc(hidden)]
    pub rows: Vec<Accumulator>,
    /// The bias of the sums; the weights of each hidden unit; and the units' biases, then their weights in the value.
    #[doc(hidden)]
    pub head: [Accumulator; HIDDEN + 2],
}

impl Network {
    /// Sums, biases and the value are in parts of this.
    #[doc(hidden)]
    pub const ONE: i32 = 1024;
    /// The weights above the sums are in parts of this.
    #[doc(hidden)]
    pub const WEIGHT_ONE: i32 = 256;

    /// The sums of a position with no inputs.
    #[inline(always)]
    pub fn blank(&self) -> Accumulator {
        self.head[0]
    }

    /// Adds the row of `input`.
    #[inline(always)]
    pub fn add(&self, sums: &mut Accumulator, input: usize) {
        let row = &self.rows[input].0;
        for (sum, &weight) in sums.0.iter_mut().zip(row) {
            *sum = sum.wrapping_add(weight);
        }
    }

    /// Takes away the row of `input`.
    #[inline(always)]
    pub fn remove(&self, sums: &mut Accumulator, input: usize) {
        let row = &self.rows[input].0;
        for (sum, &weight) in sums.0.iter_mut().zip(row) {
            *sum = sum.wrapping_sub(weight);
        }
    }

    /// The value for the mover, where [`ONE`](Self::ONE) is the layout's scale.
    #[doc(hidden)]
    #[inline(always)]
    pub fn value(&self, sums: &Accumulator) -> i32 {
        let mut clipped = sums.0;
        for sum in &mut clipped {
            *sum = (*sum).clamp(0, Self::ONE as i16);
        }
        let mut totals = [0; HIDDEN];
        for (total, weights) in totals.iter_mut().zip(&self.head[1..]) {
            // Hiding the row keeps the compiler from vectorising across the rows, which is several times slower.
            *total = dot(&clipped, &std::hint::black_box(weights).0);
        }
        let (biases, weights) = self.head[HIDDEN + 1].0.split_at(HIDDEN);
        let mut value = 0;
        for ((total, &bias), &weight) in totals.into_iter().zip(biases).zip(weights) {
            value += ((total >> Self::WEIGHT_ONE.ilog2()) + i32::from(bias)).clamp(0, Self::ONE)
                * i32::from(weight);
        }
        i32::from(sums.0[0]) + value / Self::WEIGHT_ONE
    }
}

/// The sum of the products, which wraps.
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline(always)]
pub fn dot<const N: usize>(left: &[i16; N], right: &[i16; N]) -> i32 {
    left.iter().zip(right).map(|(&a, &b)| i32::from(a) * i32::from(b)).fold(0, i32::wrapping_add)
}

/// The same for WebAssembly, whose instruction for it the compiler does not find.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
pub fn dot<const N: usize>(left: &[i16; N], right: &[i16; N]) -> i32 {
    use std::arch::wasm32::{i16x8, i32x4_add, i32x4_dot_i16x8, i32x4_extract_lane as lane, i32x4_splat};

    const { assert!(N.is_multiple_of(8)) };
    let vector = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
    let pairs = left.as_chunks().0.iter().zip(right.as_chunks().0);
    let sums =
        pairs.fold(i32x4_splat(0), |sums, (a, b)| i32x4_add(sums, i32x4_dot_i16x8(vector(a), vector(b))));
    [lane::<0>(sums), lane::<1>(sums), lane::<2>(sums), lane::<3>(sums)]
        .into_iter()
        .fold(0, i32::wrapping_add)
}
