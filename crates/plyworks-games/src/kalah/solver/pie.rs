//! The two plies of the pie rule, searched by plain alpha-beta above the solver of the usual game.

use plyworks_core::{Error, Game};
use plyworks_search::{Bounds, Budget, Proof, Solver};

use crate::kalah::board::Board;
use crate::kalah::rules::{Kalah, Pit, State};

pub(super) struct PieSolver<B: Board> {
    pub game: Kalah<B>,
    pub prover: Box<dyn Solver<Kalah<B>>>,
}

impl<B: Board> Solver<Kalah<B>> for PieSolver<B> {
    fn effort(&self, state: &State<B>) -> f64 {
        self.prover.effort(state) * state.pie().map_or(1, |_| self.game.pits) as f64
    }

    fn prove(
        &mut self,
        state: &State<B>,
        window: Bounds,
        budget: &Budget,
        progress: &mut dyn FnMut(&Proof<Pit>),
    ) -> Result<Proof<Pit>, Error> {
        if state.pie().is_none() {
            return self.prover.prove(state, window, budget, progress);
        }
        let (mut moves, mover, total) = (Vec::new(), state.mover(), self.game.total() as i32);
        self.game.moves(state, &mut moves);
        let mut proof = Proof { bounds: Bounds { lower: -total, upper: total }, best: moves[0] };
        let mut upper = -total;
        for pit in moves {
            let (mut child, window) =
                (*state, Bounds { lower: window.lower.max(proof.bounds.lower), ..window });
            if window.lower >= window.upper {
                return Ok(proof);
            }
            self.game.play(&mut child, pit);
            let bounds = if child.is_over() {
                Bounds::exactly(child.board.store(mover) as i32 - child.board.store(mover.other()) as i32)
            } else if child.mover() == mover {
                self.prove(&child, window, budget, &mut |_| {})?.bounds
            } else {
                -self.prove(&child, -window, budget, &mut |_| {})?.bounds
            };
            if bounds.lower > proof.bounds.lower {
                (proof.bounds.lower, proof.best) = (bounds.lower, pit);
            }
            upper = upper.max(bounds.upper);
            progress(&proof);
        }
        proof.bounds.upper = upper;
        Ok(proof)
    }

    fn finish(&mut self) -> Vec<String> {
        self.prover.finish()
    }
}
