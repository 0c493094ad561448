//! A small network that foresees a proof search: whether the mover will meet the need, and at what cost.
//!
//! It only orders moves and makes the first guess, so it affects speed but never a result. Each pit's count and
//! the need select a row of weights, the rows are added, and one layer of rectified units gives both answers.
//! All of it is in integers, so every processor searches the same tree.

use plyworks_core::dot;

use super::position::Position;
use super::row::Row;
use crate::kalah::sowing::Capture;

pub(super) const HIDDEN: usize = 128;
/// Counts from this one up share a row of weights.
const LARGEST_COUNT: usize = 23;
const COUNTS: usize = LARGEST_COUNT + 1;
/// The need is given as the margin that it amounts to, held within ± this.
const LARGEST_MARGIN: i32 = 40;
const MARGINS: usize = 2 * LARGEST_MARGIN as usize + 1;
/// A weight of 1 is stored as this, and so is one unit of a [`Forecast`].
pub(super) const ONE: i32 = 256;

/// What to expect of a search, in natural logarithms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Forecast {
    /// The odds that the mover meets the need.
    pub odds: i32,
    /// The nodes that it takes to find out.
    pub cost: i32,
}

/// The places of the rows of weights in a file, where each is `HIDDEN` 16-bit numbers. All their low bytes come first
/// and then all their high bytes, which compresses better in the static site.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub pits: usize,
}

impl Layout {
    #[inline(always)]
    pub fn margin(self, stones: i32, need: i32) -> usize {
        ((2 * need - stones).clamp(-LARGEST_MARGIN, LARGEST_MARGIN) + LARGEST_MARGIN) as usize
    }

    /// `side` is 0 for the mover.
    #[inline(always)]
    pub fn count(self, side: usize, pit: usize, count: u32) -> usize {
        MARGINS + (2 * pit + side) * COUNTS + (count as usize).min(LARGEST_COUNT)
    }

    pub fn rule(self, capture: Capture) -> usize {
        self.count(0, self.pits, 0) + capture as usize
    }

    /// The output weights of the odds, which those of the cost follow.
    pub fn outputs(self) -> usize {
        self.count(0, self.pits, 0) + Capture::ALL.len()
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Weights([i16; HIDDEN]);

/// The most pits of a board that has a network.
pub(super) const MOST_PITS: usize = 8;
const INPUTS: usize = MARGINS + 2 * MOST_PITS * COUNTS;

/// Six pits have a network for each capture rule that knows only positions beyond an endgame table of this many stones,
/// and the cost of reaching it. They serve from a table of one stone fewer.
pub(super) const LARGE_TABLE: u32 = 29;
const LARGE_SAVING: i32 = 700;

pub(super) struct Network {
    layout: Layout,
    /// The capture rule's row is added into those of the margins; pits beyond the board have zeros.
    inputs: Box<[Weights; INPUTS]>,
    outputs: [Weights; 2],
    /// What its forecasts of cost lack, against those of a network that counts the nodes down to a small table.
    pub saving: i32,
}

impl Network {
    /// The network for boards with `pits` a side, if one has been trained.
    pub fn shipped(pits: usize, capture: Capture) -> Option<Self> {
        let file: &[u8] = match pits {
            4 => shipped!("kalah/solver/weights/4.bin"),
            5 => shipped!("kalah/solver/weights/5.bin"),
            6 => include_bytes!("weights/6.bin"),
            7 => shipped!("kalah/solver/weights/7.bin"),
            8 => shipped!("kalah/solver/weights/8.bin"),
            _ => return None,
        };
        Some(Self::decode(file, Layout { pits }, capture))
    }

    /// The network that takes over once the endgame table has so many `layers`, if there is one.
    pub fn large(pits: usize, capture: Capture, layers: usize) -> Option<Self> {
        // No such table fits into 32 bits of addresses, so the static site goes without the files.
        (usize::BITS > 32 && pits == 6 && layers >= LARGE_TABLE as usize).then(|| {
            let file: &[u8] = match capture {
                Capture::Standard => include_bytes!("weights/6-standard.bin"),
                Capture::Empty => include_bytes!("weights/6-empty.bin"),
                Capture::Opposite => include_bytes!("weights/6-opposite.bin"),
            };
            Self { saving: LARGE_SAVING, ..Self::decode(file, Layout { pits }, capture) }
        })
    }

    pub fn decode(file: &[u8], layout: Layout, capture: Capture) -> Self {
        let (low, high) = file.split_at(file.len() / 2);
        let weight =
            |row: usize, unit: usize| i16::from_le_bytes([low, high].map(|half| half[row * HIDDEN + unit]));
        let input = |row: usize, unit: usize| match row {
            _ if row < MARGINS => weight(row, unit) + weight(layout.rule(capture), unit),
            _ if row < layout.count(0, layout.pits, 0) => weight(row, unit),
            _ => 0,
        };
        let inputs: Box<[Weights]> =
            (0..INPUTS).map(|row| Weights(std::array::from_fn(|unit| input(row, unit)))).collect();
        let outputs =
            [0, 1].map(|output| Weights(std::array::from_fn(|unit| weight(layout.outputs() + output, unit))));
        Self { layout, inputs: inputs.try_into().ok().expect("the length is right"), outputs, saving: 0 }
    }

    /// The largest need that the mover is expected to meet.
    #[inline(always)]
    pub fn expected_gain<R: Row>(&self, position: Position<R>) -> i32 {
        let (mut least, mut most) = (0, position.stones() as i32);
        while least < most {
            let need = (least + most + 1) / 2;
            (least, most) =
                if self.forecast(position, need).odds > 0 { (need, most) } else { (least, need - 1) };
        }
        least
    }

    #[inline(always)]
    pub fn forecast<R: Row>(&self, position: Position<R>, need: i32) -> Forecast {
        let mut sums = self.inputs[self.layout.margin(position.stones() as i32, need)].0;
        for pit in 0..R::LANES.min(MOST_PITS) {
            let own = &self.inputs[self.layout.count(0, pit, position.own.get(pit))].0;
            let other = &self.inputs[self.layout.count(1, pit, position.other.get(pit))].0;
            for unit in 0..HIDDEN {
                sums[unit] = sums[unit].wrapping_add(own[unit]).wrapping_add(other[unit]);
            }
        }
        for sum in &mut sums {
            *sum = (*sum).max(0);
        }
        Forecast { odds: dot(&sums, &self.outputs[0].0) / ONE, cost: dot(&sums, &self.outputs[1].0) / ONE }
    }
}
