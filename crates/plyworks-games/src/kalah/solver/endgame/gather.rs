//! Bytes moved about in bulk: from one line of the table to another by a fixed mapping, and across its two axes.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

/// The bytes that are moved at once. Every source has this many before and after it that may be read and ignored,
/// and every target has room up to a multiple of it.
pub(super) const LANES: usize = 32;

/// Some lanes of one vector of the target, and where they come from.
#[derive(Clone, Copy)]
struct Run {
    target: u32,
    /// The place of the vector's first lane in the source, counted from its padding.
    source: u32,
    /// Where to read [`EDGES`] for the lanes from the first on, and for those up to the last.
    edges: [u8; 2],
}

static EDGES: [u8; 256 + LANES] = {
    let (mut edges, mut lane) = ([0; 256 + LANES], LANES);
    while lane < 2 * LANES {
        edges[lane] = u8::MAX;
        lane += 1;
    }
    edges
};

/// A mapping from some places of a target to places of a source. It is fast if neighbours mostly stay neighbours.
#[derive(Default)]
pub(super) struct Gather {
    runs: Vec<Run>,
    /// The target and the padded source of bytes with no neighbour, for which a vector would be a waste.
    strays: Vec<[u32; 2]>,
}

impl Gather {
    pub fn push(&mut self, target: usize, source: usize) {
        let lane = target % LANES;
        let (first, last) = ((LANES - lane) as u8, (2 * LANES - 1 - lane) as u8);
        let run = Run {
            target: (target / LANES) as u32,
            source: (LANES + source - lane) as u32,
            edges: [first, last],
        };
        match self.runs.last_mut() {
            Some(old) if (old.target, old.source, old.edges[1]) == (run.target, run.source, last + 1) => {
                old.edges[1] = last
            }
            Some(old) if usize::from(old.edges[1] - old.edges[0]) == LANES - 1 => {
                let lane = LANES as u32 - u32::from(old.edges[0]);
                self.strays.push([old.target * LANES as u32 + lane, old.source + lane]);
                *old = run;
            }
            _ => self.runs.push(run),
        }
    }

    /// Raises each mapped byte of `target` to `base` plus its source, or less its source if `LESS`.
    #[inline(always)]
    pub fn raise<S: Simd, const LESS: bool>(
        &self,
        simd: S,
        target: &mut [u8],
        base: u8,
        padded_source: &[u8],
    ) {
        let (targets, bases) = (target.as_chunks_mut::<LANES>().0, u8x32::splat(simd, base));
        for run in &self.runs {
            let source = u8x32::from_slice(simd, &padded_source[run.source as usize..][..LANES]);
            let [from, to] = run.edges.map(usize::from);
            let lanes = u8x32::from_slice(simd, &EDGES[from..][..LANES])
                & u8x32::from_slice(simd, &EDGES[to..][..LANES]);
            let (target, gains) =
                (&mut targets[run.target as usize], if LESS { bases - source } else { bases + source });
            u8x32::load_array_ref(simd, target).max(gains & lanes).store_array(target);
        }
        for &[to, from] in &self.strays {
            let (target, source) = (&mut target[to as usize], padded_source[from as usize]);
            *target = (if LESS { base - source } else { base + source }).max(*target);
        }
    }
}

const TILE: usize = 16;

/// Copies `lines` of so many bytes each from `source` into as many columns of `target`. Each slice comes with the
/// distance between its lines.
#[inline(always)]
pub(super) fn transpose<S: Simd>(
    simd: S,
    (lines, length): (usize, usize),
    (source, source_stride): (&[u8], usize),
    (target, target_stride): (&mut [u8], usize),
) {
    if lines < TILE || length < TILE {
        for line in 0..lines {
            for (place, &byte) in source[line * source_stride..][..length].iter().enumerate() {
                target[place * target_stride + line] = byte;
            }
        }
        return;
    }
    // The longer axis is the outer one, so that the lines of memory along the shorter are used whole. The last tile of
    // an axis overlaps the one before it.
    let is_tall = lines > length;
    let (outer, inner) = if is_tall { (lines, length) } else { (length, lines) };
    for far in (0..outer).step_by(TILE).map(|start| start.min(outer - TILE)) {
        for near in (0..inner).step_by(TILE).map(|start| start.min(inner - TILE)) {
            let (line, place) = if is_tall { (far, near) } else { (near, far) };
            let mut tile = [u8x16::splat(simd, 0); TILE];
            for (index, vector) in tile.iter_mut().enumerate() {
                *vector = u8x16::from_slice(simd, &source[(line + index) * source_stride + place..][..TILE]);
            }
            // Four perfect shuffles of the bytes exchange the four bits of the line with those of the place.
            for _ in 0..TILE.ilog2() {
                let before = tile;
                for index in 0..TILE / 2 {
                    (tile[2 * index], tile[2 * index + 1]) =
                        before[index].interleave(before[index + TILE / 2]);
                }
            }
            for (index, vector) in tile.iter().enumerate() {
                vector.store_slice(&mut target[(place + index) * target_stride + line..][..TILE]);
            }
        }
    }
}
