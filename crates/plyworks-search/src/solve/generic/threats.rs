//! The solver's use of a game's [`Prover`], and the winning lines that it then gives.

use plyworks_core::{Attack, Attacker, Error, Game, Prover, Tactics, Turn};

use super::GenericSolver;
use crate::{Bounds, Budget, Proof, Solver, outlined};

/// A prover gets one part in this many of the memory.
pub(super) const MEMORY_SHARE: usize = 4;
/// Before each depth, it gets for each player this many nodes, and this many for each node of the depth before.
const NODES: (u64, u64) = (50_000, 8);

pub(super) struct Threats<G: Game> {
    prover: Box<dyn Prover<G>>,
    /// The line with which it has settled the last position, if it has.
    line: Vec<G::Move>,
}

impl<G: Game> Threats<G> {
    pub fn new(prover: Box<dyn Prover<G>>) -> Self {
        Self { prover, line: Vec::new() }
    }

    pub fn forget_line(&mut self) {
        self.line.clear();
    }

    /// The result without its distance, if the prover finds a win for either player. The last depth has `spent` so many
    /// nodes.
    pub fn attack(
        &mut self,
        game: &G,
        state: &G::State,
        spent: u64,
        budget: &Budget,
    ) -> Option<Proof<G::Move>> {
        let (value, line) =
            [(Attacker::Mover, 1), (Attacker::Opponent, -1)].into_iter().find_map(|(attacker, value)| {
                budget.part(None, Some(NODES.0 + NODES.1 * spent), |part| {
                    let mut watch = part.watch();
                    match self.prover.attack(game, state, attacker, &mut || watch.tick().is_ok()) {
                        Attack::Won { line, .. } => Some((value, line)),
                        Attack::Failed | Attack::Open { .. } => None,
                    }
                })
            })?;
        self.line = line;
        Some(Proof { bounds: Bounds::exactly(value), best: self.line[0] })
    }
}

impl<G: Game, T: Tactics<G>> GenericSolver<G, T> {
    /// The play to the end of `state`, which was the last to be proven. A game without a prover gets none.
    pub(super) fn winning_line(&mut self, state: &G::State, budget: &Budget) -> Result<Vec<G::Move>, Error> {
        let (mut state, mut line) = (state.clone(), Vec::new());
        while let Some(threats) = self.threats.as_mut().filter(|_| self.game.turn(&state) != Turn::Over) {
            let mut moves = std::mem::take(&mut threats.line);
            if moves.is_empty() {
                let proof = self.prove(&state, Bounds::ALL, budget, &mut |_| {})?;
                if proof.bounds.value().is_none() {
                    break;
                } else if self.threats.as_ref().is_some_and(|threats| threats.line.is_empty()) {
                    moves.push(proof.best);
                }
            }
            moves.iter().for_each(|&mv| _ = outlined::play(&*self.game, &mut state, mv));
            line.append(&mut moves);
        }
        Ok(line)
    }
}
