//! A game, and what can be asked about its position.

use std::path::Path;

use plyworks::{AgentSetup, Dice, Error, Limits, LiveGame, Player, SolveOptions, parse_duration};
use plyworks_arena::any_agent;
use plyworks_workbench::{
    Line, Request, Style, Task, Workbench, board_text, draw_seed, open_game, position_json, report_json,
    solution_json, term_json,
};
use pyo3::prelude::*;
use serde_json::json;

use crate::callbacks::{Caught, estimate};
use crate::rules::shielded;
use crate::waiting::{MOVE, interruptible};
use crate::{from_json, raise, registry};

#[pyclass]
pub struct Game(pub LiveGame);

#[pyclass(frozen)]
pub struct Tree(plyworks_workbench::Tree);

#[pymethods]
impl Tree {
    fn write(&self, style: &str) -> PyResult<String> {
        shielded(|| Ok(self.0.write(Style::named(style)?)))
    }
}

impl Game {
    /// Runs a search. With a `heuristic` it stays on this thread, where a call into Python costs least.
    fn searching<T: Send + 'static>(
        &self,
        py: Python<'_>,
        heuristic: Option<Py<PyAny>>,
        seed: Option<u64>,
        work: impl FnOnce(&LiveGame, &AgentSetup, &Limits) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (game, mut setup) =
            (self.0.clone(), AgentSetup::new(seed.map_or_else(draw_seed, Ok).map_err(raise)?));
        let mut limits = MOVE.with_borrow(Clone::clone).unwrap_or_default();
        let Some(heuristic) = heuristic else {
            return interruptible(py, move |signal| {
                limits.signal = signal;
                work(&game, &setup, &limits)
            });
        };
        let caught = Caught::default();
        setup.estimate = Some(estimate(heuristic, caught.clone(), limits.signal.clone()));
        caught.or(shielded(|| work(&game, &setup, &limits)))
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(spec: &str, position: Option<&str>) -> PyResult<Self> {
        shielded(|| open_game(&registry(), spec, position, "").map(Self))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn state(&self) -> PyResult<String> {
        shielded(|| {
            let mut object = position_json(&self.0);
            (object["players"], object["start"], object["board"]) =
                (self.0.players().into(), self.0.setup().into(), self.0.numbers().into());
            Ok(object.to_string())
        })
    }

    fn moves(&self) -> Vec<String> {
        self.0.history()
    }

    fn play(&mut self, moves: &str) -> PyResult<()> {
        let plies = self.0.plies();
        // An exception in a game's own code leaves the earlier moves played.
        shielded(|| self.0.play_all(moves))
            .inspect_err(|_| (plies..self.0.plies()).for_each(|_| _ = self.0.undo()))
    }

    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    fn roll(&self, seed: Option<u64>) -> PyResult<Option<String>> {
        Ok(self.0.roll(&mut Dice::new(seed.map_or_else(draw_seed, Ok).map_err(raise)?)))
    }

    fn text(&self) -> PyResult<String> {
        shielded(|| Ok(board_text(&self.0.scene())))
    }

    fn svg(&self) -> PyResult<String> {
        shielded(|| Ok(self.0.picture().svg()))
    }

    fn explain(&self, eval: Option<&str>, seat: usize) -> PyResult<String> {
        let player = Player::all(self.0.players()).find(|player| player.seat() == seat);
        let player = player.ok_or_else(|| raise(Error::input(format!("the game has no player {seat}"))))?;
        let terms = shielded(|| self.0.explain(eval, Some(Path::new(".")), player))?;
        Ok(json!(terms.iter().map(term_json).collect::<Vec<_>>()).to_string())
    }

    fn perft(&self, py: Python<'_>, depth: usize) -> PyResult<u64> {
        let game = self.0.clone();
        interruptible(py, move |signal| game.perft(depth, &signal)?.ok_or(Error::Failed("stopped".into())))
    }

    fn search(
        &self,
        py: Python<'_>,
        spec: String,
        heuristic: Option<Py<PyAny>>,
        seed: Option<u64>,
    ) -> PyResult<String> {
        self.searching(py, heuristic, seed, move |game, setup, limits| {
            let mut agent = if setup.estimate.is_some() {
                game.agent_with(&spec, setup)
            } else {
                any_agent(game, &spec, setup.seed)
            }?;
            Ok(report_json(&agent.choose(game, limits, &mut |_| {})?).to_string())
        })
    }

    fn tree(
        &self,
        py: Python<'_>,
        spec: String,
        heuristic: Option<Py<PyAny>>,
        seed: Option<u64>,
        shown: usize,
    ) -> PyResult<Tree> {
        self.searching(py, heuristic, seed, move |game, setup, limits| {
            plyworks_workbench::Tree::search(game, &spec, setup, limits, shown).map(Tree)
        })
    }

    /// The workbench's answer to a task about this game's line.
    fn task(&self, py: Python<'_>, task: &str, time: Option<&str>) -> PyResult<String> {
        let time_ms =
            time.map(parse_duration).transpose().map_err(raise)?.map(|time| time.as_millis() as u64);
        let request = Request::Search(Task { line: Line::of(&self.0), time_ms, ..from_json(task)? });
        interruptible(py, move |signal| {
            Ok(Workbench::new(registry(), draw_seed).handle(&request, &signal, &mut |_| {})?.to_string())
        })
    }

    fn has_margins(&self) -> bool {
        self.0.catalogue().margins
    }

    #[expect(clippy::too_many_arguments, reason = "they are those of the Python method")]
    fn solve(
        &self,
        py: Python<'_>,
        threads: Option<usize>,
        hash: Option<u64>,
        time: Option<&str>,
        cache: bool,
        all_moves: bool,
        at_least: Option<i32>,
    ) -> PyResult<String> {
        let (game, mut options) = (self.0.clone(), SolveOptions::default());
        (options.threads, options.hash, options.cache, options.all_moves) = (threads, hash, cache, all_moves);
        options.at_least = at_least;
        options.time = time.map(parse_duration).transpose().map_err(raise)?;
        interruptible(py, move |signal| {
            options.signal = signal;
            Ok(solution_json(&game.solve(&options, &mut |_| {})?, &options).to_string())
        })
    }
}
