//! The engine allocates nothing for each node. This is a program of its own, since it counts every allocation.

use std::alloc::System;

use plyworks::Limits;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn allocations_do_not_grow_with_the_nodes() {
    // The other games end long before a million nodes.
    let names = ["kalah", "cross-mancala", "chinese-checkers", "knockabout", "gomoku"];
    for spec in names.into_iter().chain(["gomoku:rule=renju", "chinese-checkers:players=6"]) {
        let game = plyworks::open(spec).unwrap();
        let mut engine = game.agent("engine:nodes=1000000,depth=120", 0).unwrap();
        let region = Region::new(ALLOCATOR);
        let report = engine.choose(&game, &Limits::default(), &mut |_| {}).unwrap();
        let allocations = region.change().allocations + region.change().reallocations;
        // What is left is the report of each iteration, and buffers growing to their size.
        assert!(report.nodes == 1_000_000 && allocations < 2000, "{spec}: {allocations}");
    }
}
