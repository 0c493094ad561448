//! The solver for any two-player game without dice. It closes in on the value by null-window probes.
//!
//! Two kinds of probe take turns. One asks what each player can force within a depth that grows, and so finds a short win
//! in a long game. The other goes straight to the end, which is far cheaper where the value is close. A game's
//! prover takes turns with them.

mod doubts;
mod effort;
mod outlook;
mod probing;
mod search;
mod sharing;
mod table;
mod threats;
mod value;

use std::sync::Arc;

use plyworks_core::{Error, Game, Player, Tactics};

use doubts::Probe;
use effort::{Thresholds, effort};
use probing::{DEEP_PLIES, Ending, SHALLOW_PLIES};
use table::Table;
use threats::Threats;
use value::{WIN, coarse};

use super::{Bounds, Proof, Resources, Solver};
use crate::agents::mover;
use crate::{Budget, Kit, Model, outlined};

/// In a game that tells its plies left, short wins are sought with one in this many of the likely nodes.
const SHORT_WIN_SHARE: f64 = 200.0;
/// Their depth grows by so many plies at a time.
const SHORT_WIN_STEP: u16 = 4;
/// In any other, the straight probes get so many nodes for each one spent on a depth: if the end is in sight, and if not.
const STRAIGHT_SHARES: (f64, f64) = (8.0, 0.25);
const FEWEST_STRAIGHT_NODES: u64 = 200;
/// With no end in sight, the search gives up for want of memory once it has had a node for each so many bytes.
const BYTES_PER_HOPELESS_NODE: usize = 2;
/// In a game that does not tell its plies left, the distance may take as many nodes as the result did, and this many more.
const DISTANCE_NODES: u64 = 100_000;

pub(crate) struct GenericSolver<G: Game, T> {
    game: Arc<G>,
    tactics: T,
    model: Option<Arc<Model>>,
    threads: usize,
    memory: usize,
    thresholds: Thresholds,
    table: Table,
    threats: Option<Threats<G>>,
    /// The nodes and the passes so far, in all calls.
    nodes: u64,
    passes: u64,
    /// The position of the last call, and what was shown of it on the solver's own scale.
    latest: Option<(G::State, Proof<G::Move>)>,
}

/// A position on its way to being solved.
struct Root<'a, G: Game> {
    state: &'a G::State,
    mover: Player,
    window: Bounds,
    proof: Proof<G::Move>,
    /// The horizon of the straight probes.
    reach: u16,
    progress: &'a mut dyn FnMut(&Proof<G::Move>),
}

impl<G: Game> Root<'_, G> {
    fn public(&self) -> Proof<G::Move> {
        Proof { bounds: coarse::<G>(self.proof.bounds), best: self.proof.best }
    }

    fn is_settled(&self) -> bool {
        self.public().bounds.settle(self.window)
    }

    /// The values of beta that would tell the caller more.
    fn open(&self) -> Bounds {
        let known = self.public().bounds;
        Bounds {
            lower: known.lower.max(self.window.lower).max(-WIN) + 1,
            upper: known.upper.min(self.window.upper).min(WIN),
        }
    }

    /// The probe for `beta`, in which the player who needs more than a draw attacks.
    fn probe(&self, beta: i32, depth: u16) -> Probe {
        Probe { beta, attacker: if beta > 0 { self.mover } else { self.mover.other() }, depth, cyclic: false }
    }
}

impl<G: Game, T: Tactics<G>> GenericSolver<G, T> {
    pub fn new(kit: &Kit<G, T>, model: Option<Arc<Model>>, resources: &Resources) -> Result<Self, Error> {
        if resources.checkpoint.is_some() {
            return Err(Error::input("the solver of this game keeps no checkpoint"));
        }
        Ok(Self {
            game: kit.game.clone(),
            tactics: kit.tactics.clone(),
            model,
            threads: resources.threads,
            memory: resources.memory,
            thresholds: Thresholds::new::<G, T>(),
            table: Table::new(resources.memory)?,
            threats: None,
            nodes: 0,
            passes: 0,
            latest: None,
        })
    }

    /// Gives a share of the memory to the game's prover, if it has one.
    pub fn with_prover(mut self) -> Self {
        let share = self.memory / threats::MEMORY_SHARE;
        self.threats = self.tactics.prover(&self.game, share).map(Threats::new);
        self.table.limit(self.memory - self.threats.as_ref().map_or(0, |_| share));
        self
    }

    fn ask(&mut self, root: &mut Root<G>, probe: Probe, budget: &Budget) -> Result<Ending, Error> {
        let before = root.public().bounds;
        let ending = self.probe(root.state, probe, &mut root.proof, budget)?;
        if root.public().bounds != before {
            let proof = root.public();
            (root.progress)(&proof);
        }
        Ok(ending)
    }

    /// Finds what each player can force within `depth`.
    fn force(&mut self, root: &mut Root<G>, depth: u16, budget: &Budget) -> Result<(), Error> {
        for (attacker, is_mover) in [(root.mover, true), (root.mover.other(), false)] {
            while !root.is_settled() {
                let (open, bounds) = (root.open(), root.proof.bounds);
                let beta = match (G::MARGINS, is_mover) {
                    (false, true) => WIN - i32::from(depth),
                    (false, false) => i32::from(depth) - WIN + 1,
                    (true, true) => open.lower,
                    (true, false) => open.upper,
                };
                let probe = Probe { attacker, ..root.probe(beta, depth) };
                let is_news = bounds.lower < beta && beta <= bounds.upper;
                if !is_news || self.ask(root, probe, budget)? != Ending::Answered {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Probes to the end of the game until the root is settled or the budget is spent. The first question is who wins.
    /// The later ones step away from there, ever further until the answer changes (MTD(f) with growing steps).
    fn go_straight(&mut self, root: &mut Root<G>, budget: &Budget) -> Result<(), Error> {
        let (mut guess, mut step) = (1, 0);
        while !root.is_settled() {
            let beta = guess.clamp(root.open().lower, root.open().upper);
            let probe = Probe { cyclic: G::REPETITIONS > 0, ..root.probe(beta, root.reach) };
            match self.ask(root, probe, budget)? {
                Ending::Answered => {
                    let Bounds { lower, upper } = root.public().bounds;
                    let middle = lower.midpoint(upper + 1);
                    guess =
                        if lower >= beta { middle.min(lower + 1 + step) } else { middle.max(upper - step) };
                    step += 1;
                }
                Ending::Horizon if root.reach < DEEP_PLIES => root.reach = DEEP_PLIES,
                Ending::Horizon | Ending::Budget => break,
            }
        }
        Ok(())
    }

    fn settle(&mut self, root: &mut Root<G>, budget: &Budget) -> Result<(), Error> {
        let effort = self.effort(root.state);
        let mut depth = 1;
        if self.tells_plies_left(root.state) {
            let nodes = if G::MARGINS { 0 } else { (effort / SHORT_WIN_SHARE) as u64 };
            budget.part(None, Some(nodes), |part| {
                while !root.is_settled() && !part.is_over() && depth < SHALLOW_PLIES {
                    depth += SHORT_WIN_STEP;
                    self.force(root, depth, part)?;
                }
                Ok::<_, Error>(())
            })?;
            self.go_straight(root, budget)?;
        }
        if effort.is_finite() {
            return self.take_turns(root, depth, STRAIGHT_SHARES.0, budget);
        }
        let nodes = (self.memory / BYTES_PER_HOPELESS_NODE) as u64;
        budget.part(None, Some(nodes), |part| self.take_turns(root, depth, STRAIGHT_SHARES.1, part))
    }

    /// Deepens from `depth`, and after each depth goes straight with this `share` of its nodes.
    fn take_turns(
        &mut self,
        root: &mut Root<G>,
        mut depth: u16,
        share: f64,
        budget: &Budget,
    ) -> Result<(), Error> {
        let mut spent = 0;
        while !root.is_settled() && !budget.is_over() {
            if depth > DEEP_PLIES {
                return Err(Error::Failed(format!(
                    "the game can last longer than the solver's limit of {DEEP_PLIES} plies"
                )));
            } else if let Some(proof) = self
                .threats
                .as_mut()
                .and_then(|threats| threats.attack(&self.game, root.state, spent, budget))
            {
                root.proof = proof;
                break;
            }
            let before = budget.spent();
            self.force(root, depth, budget)?;
            spent = budget.spent() - before;
            let nodes = FEWEST_STRAIGHT_NODES + (share * spent as f64) as u64;
            budget.part(None, Some(nodes), |part| self.go_straight(root, part))?;
            depth += 1 + depth / 8;
        }
        Ok(())
    }

    fn tells_plies_left(&mut self, state: &G::State) -> bool {
        self.tactics.reset(&self.game, state);
        self.tactics.plies_left(&self.game, state).is_some()
    }

    /// Narrows the decided `proof` down to its distance, by halving.
    fn measure(
        &mut self,
        state: &G::State,
        proof: &mut Proof<G::Move>,
        budget: &Budget,
    ) -> Result<(), Error> {
        let (own, wins) = (mover(&*self.game, state), proof.bounds.lower > 0);
        while proof.bounds.value().is_none() {
            let Bounds { lower, upper } = if wins { proof.bounds } else { -proof.bounds };
            let (least, most) = (WIN - upper, WIN - lower);
            // A win that is known only to come some time would have the first probe go needlessly deep.
            let plies = least.midpoint(most - 1).min(2 * least + i32::from(SHALLOW_PLIES) / 2);
            let (beta, attacker) = if wins { (WIN - plies, own) } else { (plies - WIN + 1, own.other()) };
            let probe = Probe { beta, attacker, depth: plies.min(DEEP_PLIES.into()) as u16, cyclic: false };
            if plies > DEEP_PLIES.into() || self.probe(state, probe, proof, budget)? != Ending::Answered {
                break;
            }
        }
        Ok(())
    }
}

impl<G: Game, T: Tactics<G>> Solver<G> for GenericSolver<G, T> {
    fn effort(&self, state: &G::State) -> f64 {
        effort(&*self.game, state, &self.tactics)
    }

    /// Its estimates of the effort are too rough for that.
    fn is_worth_a_wait(&self) -> bool {
        false
    }

    fn prove(
        &mut self,
        state: &G::State,
        window: Bounds,
        budget: &Budget,
        progress: &mut dyn FnMut(&Proof<G::Move>),
    ) -> Result<Proof<G::Move>, Error> {
        let (game, largest) = (&*self.game, value::largest(&*self.game));
        let is_drawn = budget.past.would_draw::<G>(game.key(state));
        let bounds = if is_drawn { Bounds::exactly(0) } else { Bounds { lower: -largest, upper: largest } };
        let proof = Proof { bounds, best: outlined::moves(game, state)[0] };
        let mut root =
            Root { state, mover: mover(game, state), window, proof, reach: SHALLOW_PLIES, progress };
        self.threats.iter_mut().for_each(Threats::forget_line);
        self.settle(&mut root, budget)?;
        self.latest = Some((state.clone(), root.proof));
        Ok(root.public())
    }

    fn shortest(
        &mut self,
        state: &G::State,
        proof: Proof<G::Move>,
        budget: &Budget,
    ) -> Result<(G::Move, Option<usize>), Error> {
        let is_decided = |own: &Proof<G::Move>| own.bounds.lower > 0 || own.bounds.upper < 0;
        let latest = self.latest.take().filter(|(last, own)| last == state && is_decided(own));
        // A prover's wins are too long to be measured by trying every move.
        let Some((_, mut own)) = latest.filter(|_| !G::MARGINS && self.threats.is_none()) else {
            return Ok((proof.best, None));
        };
        let nodes = (!self.tells_plies_left(state)).then_some(self.nodes + DISTANCE_NODES);
        budget.part(None, nodes, |part| self.measure(state, &mut own, part))?;
        Ok((own.best, own.bounds.value().map(|value| (WIN - value.abs()) as usize)))
    }

    fn line(&mut self, state: &G::State, budget: &Budget) -> Result<Vec<G::Move>, Error> {
        self.winning_line(state, budget)
    }
}
