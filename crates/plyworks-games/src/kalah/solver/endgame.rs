//! The endgame table: the value of every position up to some number of stones, a byte each. It grows a layer
//! at a time, and each layer is a file of its own in the cache.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use plyworks_core::Error;
use plyworks_search::{Budget, Cache, Pages};

use super::index::Index;
use super::layer::{Layer, Rows};
use super::position::Rules;
use super::row::Row;

/// Layers smaller than this are filled by one thread.
const THREADED_BYTES: usize = 1 << 18;
/// Layers smaller than this are computed faster than a file is opened.
const CACHED_BYTES: usize = 1 << 12;

pub(super) struct Endgame<R> {
    values: Pages,
    /// The table holds all positions with fewer stones than this.
    layers: u32,
    /// There is memory for this many layers.
    most_layers: u32,
    rows: Vec<Rows<R>>,
    cache: Option<Cache>,
    pub warning: Option<String>,
}

impl<R: Row> Endgame<R> {
    /// An empty table that can grow up to `stones`, as far as `bytes` allow.
    pub fn new(
        pits: usize,
        index: &Index<R>,
        stones: u32,
        bytes: usize,
        cache: Option<Cache>,
    ) -> Result<Self, Error> {
        let fits = |layers: &u32| {
            let rows: u64 = (0..layers.saturating_sub(1)).map(|sum| index.rows(sum) as u64).sum();
            index.below(*layers).saturating_add(rows * Rows::<R>::bytes_each(pits)) <= bytes as u64
        };
        // A move can add a stone to every pit of a row, whose rank must still be known.
        let most = stones.min(index.most_stones().saturating_sub(pits as u32));
        let most_layers = (0..=most).take_while(fits).last().unwrap_or(0);
        let values = Pages::new(index.below(most_layers) as usize)?;
        Ok(Self { values, layers: 0, most_layers, rows: Vec::new(), cache, warning: None })
    }

    #[inline(always)]
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// By position number, the stones in play that the mover wins.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// Adds layers while the table stays within `entries` and the budget lasts.
    pub fn grow(
        &mut self,
        rules: &Rules<R>,
        index: &Index<R>,
        entries: u64,
        threads: usize,
        budget: &Budget,
    ) {
        while self.layers < self.most_layers && index.below(self.layers + 1) <= entries && !budget.is_over() {
            let stones = self.layers;
            let (below, above) = self.values.split_at_mut(index.below(stones) as usize);
            let values = &mut above[..(index.below(stones + 1) - index.below(stones)) as usize];
            let name = format!("kalah-{}-{}-{stones}.v1", rules.pits, rules.capture.name());
            let cache = self.cache.as_ref().filter(|_| values.len() >= CACHED_BYTES);
            if cache.is_none_or(|cache| cache.load(&name, values).is_err()) {
                let missing = self.rows.len() as u32..stones;
                self.rows.extend(
                    missing.take_while(|_| !budget.is_over()).map(|sum| Rows::new(rules, index, sum)),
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
            self.layers += 1;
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
    super::on_threads(threads, || {
        while let Some((small, first, second)) = pairs.lock().ok().and_then(|mut pairs| pairs.pop()) {
            complete.fetch_and(layer.fill_pair(small, first, second, &|| budget.is_over()), Relaxed);
        }
    });
    complete.into_inner()
}
