//! The hexagon, its gutter, and the tracks along which dice slide.

use std::sync::LazyLock;

use crate::bits::{cells, ones, set_of};
use crate::hex::Grid;

/// Tables are this long, so that any bit of a set of cells indexes them.
pub(super) const SLOTS: usize = 128;
/// The steps from the centre to the gutter.
pub(super) const GUTTER_RING: i32 = 6;
/// The highest face.
pub(super) const LONGEST_SLIDE: u8 = 8;
/// No move goes further along the gutter: 8 steps, and a hand-over to each of the other 9 dice that can be in it.
const LONGEST_TRACK: usize = 17;

/// A set of directions for each cell, as bits.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Directions(pub [u8; SLOTS]);

pub(super) struct Board {
    pub grid: Grid,
    pub gutter: u128,
    /// Each cell's steps from the centre.
    pub rings: [i32; SLOTS],
    /// By cell and direction, the cells ahead; none if a die cannot set out that way.
    tracks: [[Vec<u8>; 6]; SLOTS],
    /// The same, as sets.
    rays: [[u128; 6]; SLOTS],
    /// For a die in each cell, the direction in which every other cell sees it, as a bit.
    sightings: [Directions; SLOTS],
    /// By cell, the directions in which the highest face reaches the gutter, as bits.
    short_rays: [u8; SLOTS],
    /// By cell and such a set of directions, the length of the shortest; 0 for none.
    shortest: [[u8; 64]; SLOTS],
}

pub(super) static BOARD: LazyLock<Board> = LazyLock::new(Board::new);

impl Board {
    fn new() -> Self {
        let grid = Grid::new(&[7, 8, 9, 10, 11, 12, 13, 12, 11, 10, 9, 8, 7]);
        let steps = grid.steps_to(grid.cells().len() / 2);
        let in_gutter = |cell: &usize| steps[*cell] == GUTTER_RING;
        let track = |start: usize, direction: usize| -> Vec<u8> {
            if !in_gutter(&start) {
                let line = std::iter::successors(Some(start), |&cell| {
                    grid.neighbour(cell, direction).filter(|_| !in_gutter(&cell))
                });
                return line.skip(1).map(|cell| cell as u8).collect();
            }
            let onward = |&(last, cell): &(usize, usize)| {
                (0..6)
                    .filter_map(|turn| grid.neighbour(cell, turn))
                    .find(|next| in_gutter(next) && *next != last)
                    .map(|next| (cell, next))
            };
            let first = grid.neighbour(start, direction).filter(in_gutter).map(|next| (start, next));
            std::iter::successors(first, onward).take(LONGEST_TRACK).map(|(_, cell)| cell as u8).collect()
        };
        let tracks: [[Vec<u8>; 6]; SLOTS] = std::array::from_fn(|cell| {
            std::array::from_fn(|way| if cell < steps.len() { track(cell, way) } else { Vec::new() })
        });
        let rings = std::array::from_fn(|cell| steps.get(cell).copied().unwrap_or(0));
        let rays = tracks
            .each_ref()
            .map(|ways| ways.each_ref().map(|track| set_of(track.iter().map(|&cell| cell.into()))));
        let sightings = std::array::from_fn(|cell| {
            Directions(rays.map(|ways| (0..6).map(|way| ((ways[way] >> cell & 1) as u8) << way).sum()))
        });
        let is_short = |track: &Vec<u8>| u8::from(track.len() <= LONGEST_SLIDE.into());
        let short_rays = tracks.each_ref().map(|ways| (0..6).map(|way| is_short(&ways[way]) << way).sum());
        let shortest = tracks.each_ref().map(|ways| {
            std::array::from_fn(|set| ones(set as u64).map(|way| ways[way].len() as u8).min().unwrap_or(0))
        });
        Self {
            gutter: set_of(grid.cells().filter(in_gutter)),
            grid,
            rings,
            tracks,
            rays,
            sightings,
            short_rays,
            shortest,
        }
    }

    #[inline(always)]
    pub fn ring(&self, cell: usize) -> usize {
        self.rings[cell % SLOTS] as usize
    }

    /// For all cells at once, the directions in which they see one of `dice`.
    #[inline(always)]
    pub fn sightings(&self, dice: u128) -> Directions {
        let mut all = Directions([0; SLOTS]);
        for die in cells(dice) {
            for (directions, more) in all.0.iter_mut().zip(&self.sightings[die].0) {
                *directions |= more;
            }
        }
        all
    }

    #[inline(always)]
    pub fn short_rays(&self, cell: usize) -> u8 {
        self.short_rays[cell % SLOTS]
    }

    #[inline(always)]
    pub fn shortest_ray(&self, cell: usize, directions: u8) -> usize {
        self.shortest[cell % SLOTS][usize::from(directions % 64)].into()
    }

    #[inline(always)]
    pub fn rays(&self, cell: usize) -> &[u128; 6] {
        &self.rays[cell % SLOTS]
    }

    #[inline(always)]
    pub fn track(&self, cell: usize, direction: usize) -> &[u8] {
        &self.tracks[cell % SLOTS][direction]
    }

    #[inline(always)]
    pub fn in_gutter(&self, cell: usize) -> bool {
        self.rings[cell % SLOTS] == GUTTER_RING
    }
}
