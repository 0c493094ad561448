//! The endgame table: the value of every position up to some number of stones, a byte each. It grows a layer
//! at a time. Each layer takes its memory only when it is built, and is a file of its own in the cache.

mod gather;
mod layer;
mod rows;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use plyworks_search::{Budget, Cache, Pages, with_simd};

use gather::LANES;
use layer::Layer;
use rows::Rows;

use super::index::Index;
use super::position::Rules;
use super::row::Row;

/// Layers smaller than this are filled by one thread.
const THREADED_BYTES: usize = 1 << 18;
/// Layers smaller than this are computed faster than a file is opened.
const CACHED_BYTES: usize = 1 << 12;

/// A finished layer: by address, the stones in play that the mover wins.
pub(super) struct Values {
    /// The address of its first position.
    first: u64,
    /// With padding on both sides.
    bytes: Pages,
}

impl Values {
    /// The value of the position at this `address`.
    #[inline(always)]
    pub fn at(&self, address: u64) -> &u8 {
        &self.bytes[LANES + (address - self.first) as usize]
    }

    /// The values from that position to the end of the layer, with padding on both sides.
    #[inline(always)]
    fn padded_from(&self, address: u64) -> &[u8] {
        &self.bytes[(address - self.first) as usize..]
    }
}

pub(super) struct Endgame<R> {
    layers: Vec<Values>,
    /// There is memory for this many layers.
    most_layers: u32,
    rows: Vec<Rows<R>>,
    cache: Option<Cache>,
    pub warning: Option<String>,
}

impl<R: Row> Endgame<R> {
    /// An empty table that can grow up to `stones`, as far as `bytes` allow.
    pub fn new(pits: usize, index: &Index<R>, stones: u32, bytes: usize, cache: Option<Cache>) -> Self {
        let fits = |layers: &u32| {
            let rows: u64 = (0..layers.saturating_sub(1)).map(|sum| index.rows(sum) as u64).sum();
            index.below(*layers).saturating_add(rows * Rows::<R>::bytes_each(pits)) <= bytes as u64
        };
        // A move can add a stone to every pit of a row, whose rank must still be known.
        let most = stones.min(index.most_stones().saturating_sub(pits as u32));
        let most_layers = (0..=most).take_while(fits).last().unwrap_or(0);
        Self { layers: Vec::new(), most_layers, rows: Vec::new(), cache, warning: None }
    }

    /// The finished layers, by their stones.
    pub fn layers(&self) -> &[Values] {
        &self.layers
    }

    /// Gives up the last layer for good.
    #[cfg(not(target_family = "wasm"))]
    pub fn drop_layer(&mut self) {
        self.layers.pop();
        self.most_layers = self.layers.len() as u32;
    }

    /// Adds layers while the table stays within `entries`, the budget lasts and the system grants the memory.
    pub fn grow(
        &mut self,
        rules: &Rules<R>,
        index: &Index<R>,
        entries: u64,
        threads: usize,
        budget: &Budget,
    ) {
        for stones in self.layers.len() as u32..self.most_layers {
            let (first, end) = (index.below(stones), index.below(stones + 1));
            if end > entries || budget.is_over() {
                return;
            }
            // The lists of rows are on the heap, where a refusal would end the program. So ask for their room too.
            let size = (end - first) as usize;
            let lists = 2 * index.rows(stones) * Rows::<R>::bytes_each(rules.pits) as usize;
            let room = Pages::new(size.saturating_add(lists)).map(drop);
            let Ok(mut bytes) = room.and_then(|()| Pages::new(size + 2 * LANES)) else {
                self.most_layers = stones;
                return;
            };
            let (below, values) = (&self.layers[..], &mut bytes[LANES..][..size]);
            let name = format!("kalah-{}-{}-{stones}.v2", rules.pits, rules.capture.name());
            let cache = self.cache.as_ref().filter(|_| values.len() >= CACHED_BYTES);
            if cache.is_none_or(|cache| cache.load(&name, values).is_err()) {
                let missing = self.rows.len() as u32..stones;
                self.rows.extend(
                    missing
                        .take_while(|_| !budget.is_over())
                        .map(|sum| Rows::new(rules, index, sum, self.most_layers)),
                );
                if budget.is_over()
                    || !fill(
                        &Layer { rules, index, rows: &self.rows, below, stones },
                        values,
                        threads,
                        budget,
                    )
                {
                    return;
                }
                if let Some(Err(warning)) = cache.map(|cache| cache.save(&name, values)) {
                    (self.warning, self.cache) = (Some(warning), None);
                }
            }
            self.layers.push(Values { first, bytes });
        }
    }
}

/// Fills a layer, unless the budget runs out. Threads take its pairs of blocks, the largest first.
fn fill<R: Row>(layer: &Layer<R>, mut values: &mut [u8], threads: usize, budget: &Budget) -> bool {
    let threads = if values.len() < THREADED_BYTES { 1 } else { threads };
    let mut pairs = Vec::new();
    for small in 0..=layer.stones / 2 {
        let size = layer.index.rows(small) * layer.index.rows(layer.stones - small);
        let first = values.split_off_mut(..size).expect("the blocks add up to the layer");
        let second = values.len().checked_sub(size).and_then(|start| values.split_off_mut(start..));
        pairs.push((small, first, second));
    }
    let threads = threads.min(pairs.len());
    let (pairs, complete) = (Mutex::new(pairs), AtomicBool::new(true));
    super::on_threads(threads, &|| {
        while let Some((small, first, second)) = pairs.lock().ok().and_then(|mut pairs| pairs.pop()) {
            // A block that is its own partner is worked out twice.
            let mut spare = second.is_none().then(|| Pages::new(first.len()).ok()).flatten();
            let done = second.or(spare.as_deref_mut()).is_some_and(
                |second| with_simd!(simd => layer.fill_pair(simd, small, (first, second), &|| budget.is_over())),
            );
            complete.fetch_and(done, Relaxed);
        }
    });
    complete.into_inner()
}
