//! The playing of one game, to learn from or to compare two choices of parameters.

use std::sync::Arc;

use plyworks_core::{Dice, Error, Rng, Turn};
use plyworks_search::{Agent, AgentSetup, Limits, LiveGame, Model, Report, Signal, Stats};

use crate::record::{Judgement, Played, Step, chance};

/// An opening has from this many random moves to this many.
const OPENING_MOVES: (usize, usize) = (2, 8);
/// It is drawn again, up to this many times, while its chance of winning is further than this from even.
const OPENING_DRAWS: usize = 20;
const OPENING_SLACK: f32 = 0.3;
/// At one position in this many, a random move is also tried and judged. A search meets far more bad positions
/// than good play does.
const DETOUR_ODDS: usize = 3;
/// A parameter that changes none of so many searches is taken to do nothing.
const COMPARED_SEARCHES: usize = 40;

pub(crate) struct Table<'a> {
    pub start: &'a LiveGame,
    pub model: Option<Arc<Model>>,
    pub nodes: u64,
    pub signal: &'a Signal,
}

/// Plays `mv` and the rolls that follow it, and tells how many plies those are.
fn advance(game: &mut LiveGame, mv: &str, dice: &mut Dice) -> Result<usize, Error> {
    let before = game.plies();
    game.play(mv)?;
    while let Some(roll) = game.roll(dice) {
        game.play(&roll)?;
    }
    Ok(game.plies() - before)
}

fn pick(mut moves: Vec<String>, rng: &mut Rng) -> String {
    moves.swap_remove(rng.below(moves.len()))
}

impl Table<'_> {
    fn engine(&self, tuning: &str) -> Result<Box<dyn Agent>, Error> {
        let mut setup = AgentSetup::new(0);
        setup.model = self.model.clone();
        // Naming a depth keeps any exact solver out of it.
        self.start.agent_with(&format!("engine:depth=120,hash=1,weights=none,tuning={tuning}"), &setup)
    }

    fn search(&self, engine: &mut dyn Agent, game: &LiveGame) -> Result<Report, Error> {
        let mut limits = Limits::default();
        (limits.nodes, limits.signal) = (Some(self.nodes), self.signal.clone());
        let report = engine.choose(game, &limits, &mut |_| {})?;
        self.signal.check().map(|()| report)
    }

    fn judge(&self, engine: &mut dyn Agent, game: &LiveGame) -> Result<Judgement, Error> {
        self.search(engine, game).map(|report| Judgement(report.best, report.value.unwrap_or(0.0) as f32))
    }

    /// The first move is any legal one, so that play starts all over the board.
    fn opening(&self, engine: &mut dyn Agent, rng: &mut Rng, dice: &mut Dice) -> Result<LiveGame, Error> {
        let mut game = self.start.clone();
        for _ in 0..OPENING_DRAWS {
            game = self.start.clone();
            for ply in 0..OPENING_MOVES.0 + rng.below(OPENING_MOVES.1 - OPENING_MOVES.0 + 1) {
                if game.turn() != Turn::Over {
                    let mv = pick(if ply == 0 { game.legal() } else { game.candidates() }, rng);
                    advance(&mut game, &mv, dice)?;
                }
            }
            if game.turn() != Turn::Over
                && (chance(&game, self.judge(engine, &game)?.1) - 0.5).abs() <= OPENING_SLACK
            {
                break;
            }
        }
        Ok(game)
    }

    pub fn self_play(&self, seed: u64) -> Result<Played, Error> {
        let (mut rng, mut dice, mut engine) = (Rng::new(seed), Dice::new(seed), self.engine("")?);
        let mut game = self.opening(&mut *engine, &mut rng, &mut dice)?;
        let mut played =
            Played { game: game.spec().into(), opening: game.history().join(" "), steps: Vec::new() };
        let last = |game: &LiveGame, plies: usize| game.history()[game.plies() - plies..].join(" ");
        while game.turn() != Turn::Over {
            let mut detour = None;
            if rng.below(DETOUR_ODDS) == 0 {
                let mv = pick(game.candidates(), &mut rng);
                let plies = advance(&mut game, &mv, &mut dice)?;
                if game.turn() != Turn::Over {
                    detour = Some((last(&game, plies), self.judge(&mut *engine, &game)?));
                }
                (0..plies).for_each(|_| _ = game.undo());
            }
            let judgement = self.judge(&mut *engine, &game)?;
            let rolls = advance(&mut game, &judgement.0, &mut dice)? - 1;
            played.steps.push(Step(
                judgement,
                if rolls > 0 { last(&game, rolls) } else { String::new() },
                detour,
            ));
        }
        Ok(played)
    }

    /// The shapes of the searches of a game with this `tuning`, which differ if anything in those searches does.
    pub fn searches(&self, tuning: &str, seed: u64) -> Result<Vec<Option<Stats>>, Error> {
        let (mut dice, mut engine, mut shapes) = (Dice::new(seed), self.engine(tuning)?, Vec::new());
        let mut game = self.opening(&mut *self.engine("")?, &mut Rng::new(seed), &mut dice)?;
        while game.turn() != Turn::Over && shapes.len() < COMPARED_SEARCHES {
            let report = self.search(&mut *engine, &game)?;
            advance(&mut game, &report.best, &mut dice)?;
            shapes.push(report.stats);
        }
        Ok(shapes)
    }

    /// The first rival's wins less its losses, in one opening from both seats.
    pub fn duel(&self, rivals: &[String; 2], seed: u64) -> Result<i32, Error> {
        let opening = self.opening(&mut *self.engine("")?, &mut Rng::new(seed), &mut Dice::new(!seed))?;
        let from_seat = |seat: usize| {
            let (mut game, mut dice) = (opening.clone(), Dice::new(seed));
            let mut engines = [self.engine(&rivals[0])?, self.engine(&rivals[1])?];
            while let Turn::Player(player) = game.turn() {
                let Judgement(best, _) = self.judge(&mut *engines[player.index() ^ seat], &game)?;
                advance(&mut game, &best, &mut dice)?;
            }
            Ok(game.outcomes().map_or(0, |all| i32::from(all[1 - seat].rank) - i32::from(all[seat].rank)))
        };
        [0, 1].into_iter().map(from_seat).sum()
    }
}
