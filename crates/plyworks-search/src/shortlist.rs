//! Choosing among moves by a search of each, where the measure is not the one that a single search would maximise.

use std::time::Duration;

use plyworks_core::Error;

use crate::budget::tighter;
use crate::{Instant, Limits, Report};

/// The time for the whole choice, if there is no limit of any kind.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Under a limit of depth, each round searches this much deeper than the one before.
const DEPTH_PER_ROUND: usize = 2;

/// A move, and its last search unless the limits left nothing for one.
pub type Shortlisted<M> = (M, Option<Report<M>>);
type Examine<'a, M> = dyn FnMut(&M, &Limits) -> Result<Report<M>, Error> + 'a;

/// The `keep` best of `moves`, the best first, by successive halving (Karnin, Koren and Somekh, 2013): each round has
/// an equal part of the `limits`, and the worse half of the moves then drop out. `search` examines a move, and `merit`
/// turns the value that it reports into the measure. Ties keep their order. The count is of all nodes.
pub fn shortlist<M: Clone>(
    moves: Vec<M>,
    keep: usize,
    limits: &Limits,
    search: &mut Examine<M>,
    merit: &dyn Fn(f64) -> f64,
) -> Result<(Vec<Shortlisted<M>>, u64), Error> {
    let (start, keep) = (Instant::now(), keep.max(1));
    let time = tighter(limits.time, limits.clock.map(|clock| clock.allot().0));
    let time = time.or((limits.nodes.is_none() && limits.depth.is_none()).then_some(DEFAULT_TIME));
    let rounds = 1 + moves.len().div_ceil(keep).next_power_of_two().ilog2() as usize;
    let mut list: Vec<Shortlisted<M>> = moves.into_iter().map(|mv| (mv, None)).collect();
    let mut spent = 0;
    for later in (0..rounds).rev() {
        let count = list.len();
        for (place, (mv, known)) in list.iter_mut().enumerate() {
            // What a search leaves unused goes to those after it.
            let shares = count - place + later * count;
            let share = Limits {
                past: Default::default(),
                only: None,
                time: time.map(|time| time.saturating_sub(start.elapsed()) / shares as u32),
                nodes: limits.nodes.map(|nodes| nodes.saturating_sub(spent) / shares as u64),
                depth: limits.depth.map(|depth| depth.saturating_sub(DEPTH_PER_ROUND * later).max(1)),
                clock: None,
                signal: limits.signal.clone(),
            };
            if limits.signal.is_stopped() || share.time == Some(Duration::ZERO) {
                break;
            } else if known.as_ref().is_none_or(|known| known.proven.is_none()) {
                let report = search(mv, &share)?;
                spent += report.nodes;
                if report.value.is_some() {
                    *known = Some(report);
                }
            }
        }
        let measure =
            |(_, report): &Shortlisted<M>| report.as_ref().and_then(|report| report.value).map(merit);
        list.sort_by(|a, b| measure(b).partial_cmp(&measure(a)).unwrap_or(std::cmp::Ordering::Equal));
        list.truncate(count.div_ceil(2).max(keep));
    }
    Ok((list, spent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_best_within_the_limit_and_searches_them_longest() {
        let limits = Limits { nodes: Some(10_000), ..Limits::default() };
        let mut search = |&mv: &i32, share: &Limits| {
            Ok(Report { value: Some(mv.into()), nodes: share.nodes.unwrap(), ..Report::new(mv) })
        };
        let (list, spent) =
            shortlist((-20..20).collect(), 3, &limits, &mut search, &|value| -(value - 4.2).abs()).unwrap();
        assert_eq!(Vec::from_iter(list.iter().map(|(mv, _)| *mv)), [4, 5, 3]);
        assert!(spent == 10_000 && list.iter().all(|(_, report)| report.as_ref().unwrap().nodes > 500));
    }

    #[test]
    fn a_stopped_choice_keeps_the_order_that_it_was_given() {
        let limits = Limits::default();
        limits.signal.stop();
        let (list, _) =
            shortlist(vec![7, 8, 9], 1, &limits, &mut |_, _| unreachable!(), &|value| value).unwrap();
        assert_eq!(list, [(7, None)]);
    }
}
