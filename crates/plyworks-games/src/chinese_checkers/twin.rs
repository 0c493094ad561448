//! Moves found hole by hole, straight from the rules, and the test that holds the bitboards to them.

use std::collections::BTreeSet;

use plyworks_core::Rng;

use super::star::STAR;
use crate::bits::{cells, set_of};

fn reach(from: usize, occupied: &BTreeSet<usize>) -> BTreeSet<usize> {
    let grid = &STAR.grid;
    let empty = |hole: &usize| *hole == from || !occupied.contains(hole);
    let (mut reached, mut todo) = (BTreeSet::from([from]), vec![from]);
    while let Some(hole) = todo.pop() {
        for direction in 0..6 {
            let over = grid.neighbour(hole, direction).filter(|over| !empty(over));
            let landing = over.and_then(|over| grid.neighbour(over, direction)).filter(empty);
            todo.extend(landing.filter(|&landing| reached.insert(landing)));
        }
    }
    reached.extend((0..6).filter_map(|direction| grid.neighbour(from, direction)).filter(empty));
    reached.remove(&from);
    reached
}

#[test]
fn bitboards_agree_with_the_twin_and_every_path_is_made_of_hops() {
    let mut rng = Rng::new(4);
    for _ in 0..300 {
        let occupied: BTreeSet<usize> = (0..20 + rng.below(60)).map(|_| rng.below(121)).collect();
        let set = set_of(occupied.iter().copied());
        for &from in &occupied {
            assert_eq!(cells(STAR.reach(from, set)).collect::<BTreeSet<_>>(), reach(from, &occupied));
            for to in cells(STAR.reach(from, set)) {
                let path = STAR.path(from, to, set);
                let next = |hole, direction| STAR.grid.neighbour(hole, direction);
                let is_step = path == [from, to] && (0..6).any(|direction| next(from, direction) == Some(to));
                let is_hop = |pair: &[usize]| {
                    let over = |direction| next(pair[0], direction).filter(|over| occupied.contains(over));
                    (0..6).any(|direction| {
                        over(direction).and_then(|over| next(over, direction)) == Some(pair[1])
                    })
                };
                assert!(is_step || path.windows(2).all(is_hop), "{path:?}");
            }
        }
    }
}
