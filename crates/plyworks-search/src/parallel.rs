//! Independent pieces of work on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use plyworks_core::Error;

/// Does `work` on every item with so many `threads`. Each result goes to `done` on this thread as it comes, and what
/// that makes of them is returned in the items' order. It ends at the first error.
pub fn in_parallel<T: Sync, R: Send, K>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> Result<R, Error> + Sync,
    mut done: impl FnMut(usize, R) -> Result<K, Error>,
) -> Result<Vec<K>, Error> {
    let (next, work) = (&AtomicUsize::new(0), &work);
    let take = move || Some(next.fetch_add(1, Relaxed)).filter(|&place| place < items.len());
    let mut kept: Vec<Option<K>> = items.iter().map(|_| None).collect();
    std::thread::scope(|scope| {
        let (send, results) = mpsc::channel();
        for send in vec![send; threads.clamp(1, items.len().max(1))] {
            scope.spawn(move || {
                std::iter::from_fn(take).try_for_each(|place| send.send((place, work(&items[place]))).ok())
            });
        }
        results
            .into_iter()
            .try_for_each(|(place, result)| done(place, result?).map(|result| kept[place] = Some(result)))
    })?;
    Ok(kept.into_iter().flatten().collect())
}
