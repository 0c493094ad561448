//! The two plies of the pie rule, above the solver of the usual game.
//!
//! Player 2 takes the better side. So a first sowing after which the usual game is worth `v` is worth `-|v|`, and the
//! best is the most even one.

use plyworks_core::{Error, Game, Player};
use plyworks_search::{Bounds, Budget, Proof, Solver};

use crate::kalah::board::Board;
use crate::kalah::rules::{Kalah, Pit, State};
use crate::kalah::variants::SWAP;

/// The answer of player 2, who may swap.
pub(super) fn offer<B: Board>(
    prover: &mut dyn Solver<Kalah<B>>,
    state: &State<B>,
    window: Bounds,
    budget: &Budget,
    progress: &mut dyn FnMut(&Proof<Pit>),
) -> Result<Proof<Pit>, Error> {
    let choose = |&Proof { bounds: Bounds { lower, upper }, best }: &Proof<Pit>| Proof {
        bounds: Bounds { lower: lower.max(-upper), upper: upper.max(-lower) },
        best: if lower >= -upper { best } else { SWAP },
    };
    let (usual, upper) = (State::new(state.board, Player::SECOND), window.upper.max(1));
    let window = Bounds { lower: -upper, upper };
    Ok(choose(&prover.prove(&usual, window, budget, &mut |proof| progress(&choose(proof)))?))
}

/// The first sowing. Each is asked whether it is as even as the best could still be, which is cheap to refute.
pub(super) fn opening<B: Board>(
    game: &Kalah<B>,
    prover: &mut dyn Solver<Kalah<B>>,
    state: &State<B>,
    window: Bounds,
    budget: &Budget,
    progress: &mut dyn FnMut(&Proof<Pit>),
) -> Result<Proof<Pit>, Error> {
    let sow = |pit| {
        let mut child = *state;
        game.play(&mut child, pit);
        let margin = child.board.store(Player::FIRST) as i32 - child.board.store(Player::SECOND) as i32;
        let open = Bounds { lower: -(game.total() as i32), upper: 0 };
        (pit, child, if child.is_over() { Bounds::exactly(margin) } else { open })
    };
    let mut moves: Vec<_> = state.playable(Player::FIRST).map(sow).collect();
    loop {
        let &(best, _, Bounds { lower, .. }) =
            moves.iter().max_by_key(|(.., bounds)| bounds.lower).expect("the game is not over");
        let (_, child, bounds) = moves.iter_mut().max_by_key(|(.., bounds)| bounds.upper).expect("as above");
        let proof = Proof { bounds: Bounds { lower, upper: bounds.upper }, best };
        progress(&proof);
        if proof.bounds.settle(window) || budget.is_over() {
            return Ok(proof);
        }
        let question = Bounds { lower: -bounds.upper, upper: 1 - bounds.upper };
        let found = -offer(prover, child, question, budget, &mut |_| progress(&proof))?.bounds;
        *bounds = Bounds { lower: bounds.lower.max(found.lower), upper: bounds.upper.min(found.upper) };
    }
}
