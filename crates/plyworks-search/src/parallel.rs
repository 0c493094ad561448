//! Independent pieces of work on several threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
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
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads.min(items.len()).max(1)).build();
    let pool = pool.map_err(|error| Error::Failed(format!("cannot start {threads} threads: {error}")))?;
    let (failed, work) = (&AtomicBool::new(false), &work);
    let mut kept: Vec<Option<K>> = items.iter().map(|_| None).collect();
    pool.in_place_scope_fifo(|scope| {
        let (send, results) = mpsc::channel();
        for ((place, item), send) in items.iter().enumerate().zip(std::iter::repeat(send)) {
            scope.spawn_fifo(move |_| _ = (!failed.load(Relaxed)).then(|| send.send((place, work(item)))));
        }
        let keep = |(place, result): (usize, Result<R, Error>)| {
            done(place, result?).map(|it| kept[place] = Some(it))
        };
        results.into_iter().try_for_each(keep).inspect_err(|_| failed.store(true, Relaxed))
    })?;
    Ok(kept.into_iter().flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_items_and_an_error_comes_through() {
        let items: Vec<usize> = (0..100).collect();
        for threads in [0, 1, 3] {
            let sums = in_parallel(&items, threads, |item| Ok(2 * item), |place, double| Ok(place + double));
            assert_eq!(sums, Ok((0..300).step_by(3).collect()));
            let work = |&item: &usize| if item == 50 { Err(Error::input("no")) } else { Ok(item) };
            assert_eq!(in_parallel(&items, threads, work, |_, item| Ok(item)), Err(Error::input("no")));
            assert_eq!(in_parallel(&[], threads, work, |_, item| Ok(item)), Ok(Vec::new()));
        }
    }
}
