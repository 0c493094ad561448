//! The one implementation behind [`LiveGame`](super::LiveGame), generic over the game.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use plyworks_core::{
    Caption, Error, Feature, Gesture, Guide, Layout, Outcome, Picture, Piece, Player, Question, Scene, Score,
    Tactics, Tuning, Turn,
};

use super::{Catalogue, Term};
use crate::agents::{self, Erased};
use crate::repetition::Past;
use crate::solve::{GenericSolver, solve};
use crate::{
    Agent, AgentSetup, Kit, Limits, Playable, Signal, Solution, SolveOptions, Trace, TrainingExample,
    outlined, perft,
};

/// The methods of `LiveGame` that need the game's types. `LiveGame` has checked their preconditions.
pub(super) trait Dynamic: Send + Sync {
    fn players(&self) -> usize;
    fn turn(&self) -> Turn;
    fn state(&self) -> &dyn Any;
    fn past(&self) -> &Past;
    fn position(&self) -> String;
    fn set_position(&mut self, text: &str) -> Result<(), Error>;
    /// Each legal move with its odds.
    fn legal(&self) -> Vec<(String, u16)>;
    /// The moves from the ply `first` on.
    fn history(&self, first: usize) -> Vec<String>;
    fn plies(&self) -> usize;
    fn setup(&self) -> Option<String>;
    /// Whether the move was legal, and so was played.
    fn play(&mut self, text: &str) -> bool;
    fn undo(&mut self) -> bool;
    fn refusal(&self, text: &str) -> Option<String>;
    fn remark(&self, text: &str) -> Option<String>;
    fn question(&self, start: &str) -> Option<Question>;
    /// The results by seat, were the game to end here.
    fn outcomes(&self) -> Vec<Outcome>;
    fn scene(&self) -> Scene;
    fn catalogue(&self) -> Catalogue;
    fn fork(&self) -> Box<dyn Dynamic>;
    fn spec(&self) -> &str;
    fn picture(&self) -> Picture;
    fn gestures(&self) -> Vec<(String, Gesture)>;
    fn numbers(&self) -> Vec<i32>;
    fn guide(&self) -> Option<Guide>;
    fn caption(&self) -> Caption;
    fn palette(&self) -> Vec<Piece>;
    fn arrange(&self, pieces: &[(String, Piece)], mover: Player) -> Option<String>;
    fn layout(&self) -> (Layout, Tuning);
    fn candidates(&self) -> Vec<String>;
    fn training_example(&self, best: &str) -> Option<TrainingExample>;
    fn explain(&self, eval: Option<&str>, folder: Option<&Path>, player: Player) -> Result<Vec<Term>, Error>;
    fn trace(&self, agent: (&str, &AgentSetup), limits: &Limits, most: usize) -> Result<Trace, Error>;
    fn agent(&self, spec: &str, setup: &AgentSetup) -> Result<Box<dyn Agent>, Error>;
    fn perft(&self, depth: usize, signal: &Signal) -> Option<u64>;
    fn solve(&self, options: &SolveOptions, progress: &mut dyn FnMut(&Solution)) -> Result<Solution, Error>;
    #[cfg(feature = "check")]
    fn check(&self, games: usize, seed: u64) -> Result<(), String>;
}

pub(super) struct Typed<G: Playable, T> {
    kit: Arc<Kit<G, T>>,
    state: G::State,
    /// Each move played, with the position before it.
    past: Vec<(G::State, G::Move)>,
    keys: Past,
}

impl<G: Playable, T> Typed<G, T> {
    pub fn new(kit: Kit<G, T>) -> Self {
        let state = kit.game.start();
        Self { keys: Past::of(&*kit.game, &state), state, kit: Arc::new(kit), past: Vec::new() }
    }

    fn game(&self) -> &G {
        &self.kit.game
    }

    fn moves(&self) -> Vec<G::Move> {
        let over = self.game().turn(&self.state) == Turn::Over || self.keys.is_drawn::<G>();
        if over { Vec::new() } else { outlined::moves(self.game(), &self.state) }
    }

    /// The game's tactics at this position, as a search would have them: with the last two moves in mind.
    fn tactics(&self) -> T
    where
        T: Tactics<G>,
    {
        let recent = &self.past[self.past.len().saturating_sub(2)..];
        let (mut tactics, mut state) =
            (self.kit.tactics.clone(), recent.first().map_or(&self.state, |(before, _)| before).clone());
        tactics.reset(self.game(), &state);
        for &(_, mv) in recent {
            outlined::advance(self.game(), &mut state, &mut tactics, mv);
        }
        tactics
    }

    /// The move to mark, with the position before it. A roll only completes the move before it.
    fn last_move(&self) -> Option<(&G::State, G::Move)> {
        let last = self.past.iter().rev().find(|(before, _)| self.game().turn(before) != Turn::Chance);
        last.map(|(before, mv)| (before, *mv))
    }

    fn find(&self, text: &str) -> Option<G::Move> {
        self.moves().into_iter().find(|&mv| self.game().move_text(mv).eq_ignore_ascii_case(text))
    }
}

impl<G: Playable, T: Tactics<G>> Dynamic for Typed<G, T> {
    fn players(&self) -> usize {
        self.game().players()
    }

    fn turn(&self) -> Turn {
        if self.keys.is_drawn::<G>() { Turn::Over } else { self.game().turn(&self.state) }
    }

    fn past(&self) -> &Past {
        &self.keys
    }

    fn state(&self) -> &dyn Any {
        &self.state
    }

    fn position(&self) -> String {
        self.game().position_text(&self.state)
    }

    fn set_position(&mut self, text: &str) -> Result<(), Error> {
        self.state = self.game().parse_position(text)?;
        self.past.clear();
        self.keys = Past::of(self.game(), &self.state);
        Ok(())
    }

    fn legal(&self) -> Vec<(String, u16)> {
        let odds = |mv| if self.turn() == Turn::Chance { self.game().weight(&self.state, mv) } else { 1 };
        self.moves().into_iter().map(|mv| (self.game().move_text(mv), odds(mv))).collect()
    }

    fn history(&self, first: usize) -> Vec<String> {
        self.past[first..].iter().map(|&(_, mv)| self.game().move_text(mv)).collect()
    }

    fn plies(&self) -> usize {
        self.past.len()
    }

    fn setup(&self) -> Option<String> {
        let first = self.past.first().map_or(&self.state, |(before, _)| before);
        (*first != self.game().start()).then(|| self.game().position_text(first))
    }

    fn play(&mut self, text: &str) -> bool {
        let Some(mv) = self.find(text) else { return false };
        self.past.push((self.state.clone(), mv));
        outlined::play(&*self.kit.game, &mut self.state, mv);
        self.keys.push(&*self.kit.game, &self.state);
        true
    }

    fn undo(&mut self) -> bool {
        let Some((before, _)) = self.past.pop() else { return false };
        self.state = before;
        self.keys.pop::<G>();
        true
    }

    fn refusal(&self, text: &str) -> Option<String> {
        self.game().refusal(&self.state, text)
    }

    fn remark(&self, text: &str) -> Option<String> {
        self.game().remark(&self.state, self.find(text)?)
    }

    fn question(&self, start: &str) -> Option<Question> {
        self.game().question(&self.state, start)
    }

    fn outcomes(&self) -> Vec<Outcome> {
        if self.keys.is_drawn::<G>() {
            let (worst, best) = self.game().score_range();
            return vec![Outcome { rank: 1, score: worst.midpoint(best) }; self.players()];
        }
        Player::all(self.players()).map(|player| self.game().outcome(&self.state, player)).collect()
    }

    fn scene(&self) -> Scene {
        self.game().scene(&self.state, self.last_move())
    }

    fn picture(&self) -> Picture {
        self.game().picture(&self.state, self.last_move())
    }

    fn gestures(&self) -> Vec<(String, Gesture)> {
        self.moves()
            .into_iter()
            .map(|mv| (self.game().move_text(mv), self.game().gesture(&self.state, mv)))
            .collect()
    }

    fn numbers(&self) -> Vec<i32> {
        let mut numbers = Vec::new();
        self.game().numbers(&self.state, &mut numbers);
        numbers
    }

    fn guide(&self) -> Option<Guide> {
        self.game().guide()
    }

    fn caption(&self) -> Caption {
        let mut caption = self.game().caption(&self.state);
        if self.keys.is_drawn::<G>() {
            caption.stage = Some("Drawn by repetition".into());
        }
        caption
    }

    fn palette(&self) -> Vec<Piece> {
        self.game().palette()
    }

    fn arrange(&self, pieces: &[(String, Piece)], mover: Player) -> Option<String> {
        self.game().arrange(&self.state, pieces, mover)
    }

    fn explain(&self, eval: Option<&str>, folder: Option<&Path>, player: Player) -> Result<Vec<Term>, Error> {
        let weights = self.kit.weights(eval, folder)?;
        let term = |feature: &Feature<G>| {
            let weight =
                weights.iter().find(|(name, _)| *name == feature.name()).map_or(0.0, |&(_, weight)| weight);
            Term {
                feature: feature.name(),
                help: feature.help(),
                count: feature.count(self.game(), &self.state, player),
                weight: (weight * 1000.0).round() / 1000.0,
            }
        };
        Ok(self.kit.features.iter().map(term).collect())
    }

    fn trace(&self, agent: (&str, &AgentSetup), limits: &Limits, most: usize) -> Result<Trace, Error> {
        agents::trace(
            &self.kit,
            &self.state,
            agent,
            &Limits { past: self.keys.clone(), ..limits.clone() },
            most,
        )
    }

    fn layout(&self) -> (Layout, Tuning) {
        (T::LAYOUT, T::TUNING)
    }

    fn candidates(&self) -> Vec<String> {
        let (moves, _) = outlined::candidates(self.game(), &self.state, &mut self.tactics());
        outlined::texts(self.game(), &moves)
    }

    fn training_example(&self, best: &str) -> Option<TrainingExample> {
        TrainingExample::new(self.game(), &self.state, &mut self.tactics(), |mv| {
            self.game().move_text(mv) == best
        })
    }

    fn spec(&self) -> &str {
        &self.kit.spec
    }

    fn catalogue(&self) -> Catalogue {
        let kit = &self.kit;
        let (mut features, mut filters) = (Vec::new(), Vec::new());
        for feature in &kit.features {
            features.push((feature.name(), feature.help()));
        }
        for filter in &kit.filters {
            filters.push((filter.name, filter.help));
        }
        Catalogue {
            heuristics: kit.heuristics,
            features,
            filters,
            agents: kit.agent_defs.clone(),
            depth: kit.depth,
            chance: G::CHANCE,
            margins: G::MARGINS,
            given: G::GIVEN,
            solver: kit.solver.is_some(),
            score_range: self.game().score_range(),
            grain: f64::from(T::TUNING.grain) / f64::from(Score::UNIT),
        }
    }

    fn fork(&self) -> Box<dyn Dynamic> {
        let (state, past, keys) = (self.state.clone(), self.past.clone(), self.keys.clone());
        Box::new(Self { kit: self.kit.clone(), state, past, keys })
    }

    fn agent(&self, spec: &str, setup: &AgentSetup) -> Result<Box<dyn Agent>, Error> {
        let (searcher, own) = agents::build(&self.kit, spec, setup)?;
        Ok(Box::new(Erased { game: self.kit.game.clone(), game_spec: self.kit.spec.clone(), searcher, own }))
    }

    fn perft(&self, depth: usize, signal: &Signal) -> Option<u64> {
        perft::perft(self.game(), (&self.state, &self.keys), depth, signal).ok()
    }

    fn solve(&self, options: &SolveOptions, progress: &mut dyn FnMut(&Solution)) -> Result<Solution, Error> {
        // The constant keeps the solver from being compiled for a game with dice.
        if G::CHANCE {
            unreachable!("a game with dice is refused before it comes here");
        }
        let resources = options.resources()?;
        let mut solver = match self.kit.solver {
            Some(make) => make(self.game(), &resources)?,
            None => Box::new(GenericSolver::new(&self.kit, self.kit.model()?, &resources)?.with_prover()),
        };
        solve(self.game(), (&self.state, &self.keys), &mut *solver, (options, &resources), progress)
    }

    #[cfg(feature = "check")]
    fn check(&self, games: usize, seed: u64) -> Result<(), String> {
        crate::conformance::check(&self.kit, &self.state, games, seed)
    }
}
