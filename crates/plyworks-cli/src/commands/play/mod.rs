//! `plyworks play`: the referee of one game at the terminal.

mod human;
mod seats;

use std::time::Instant;

use plyworks::{Dice, Limits, LiveGame, Player, Registry, Turn};

use human::{Choice, Human};
use seats::Seat;

use crate::args::Play;
use crate::output::{BOLD, FAINT, Failure, colour, hanging, say};
use crate::{board, figures, interrupt, progress};

pub fn run(args: &Play, registry: &Registry) -> Result<(), Failure> {
    let game = args.setup.open(registry)?;
    let seed = args.chance.seed()?;
    let seats = seats::fill(args, &game, seed)?;
    say!("{BOLD}{}{BOLD:#}", game.spec())?;
    for (player, seat) in Player::all(seats.len()).zip(&seats) {
        say!("{0}Player {player}{0:#}: {1}", colour(player), seat.name)?;
    }
    let lots = args.first.eq_ignore_ascii_case("random") || game.catalogue().chance;
    if lots || seats.iter().filter_map(|seat| seat.agent.as_ref()).any(|agent| agent.uses_chance()) {
        say!("Seed: {seed}")?;
    }
    if seats.iter().any(|seat| seat.agent.is_none()) {
        say!("Type a move, or hint, undo, help or quit.")?;
    }
    let human = Human::new(registry.entry(&args.setup.game)?.rules);
    let mut table = Table { game, seats, human, dice: Dice::new(seed), undo_points: Vec::new() };
    let ending = table.play();
    // However the game ends, its moves are shown, so that it can be taken up again.
    let moves = table.game.history().join(" ");
    say!("{BOLD}{}{BOLD:#}", ending.as_deref().unwrap_or("The game was broken off."))?;
    if !moves.is_empty() {
        say!("Moves: {moves}")?;
    }
    ending.map(drop)
}

struct Table {
    game: LiveGame,
    seats: Vec<Seat>,
    human: Human,
    dice: Dice,
    /// The length of the history before each move that a person made.
    undo_points: Vec<usize>,
}

const UNFINISHED: &str = "The game is unfinished. To go on with it, pass its moves to --moves.";

impl Table {
    /// Plays until the game ends or is left, and says how it did.
    fn play(&mut self) -> Result<String, Failure> {
        loop {
            while let Some(roll) = self.game.roll(&mut self.dice) {
                say!("The die is rolled: {BOLD}{roll}{BOLD:#}")?;
                self.game.play(&roll)?;
            }
            say!("\n{}\n", board::draw(&self.game.scene()))?;
            let Turn::Player(player) = self.game.turn() else {
                return Ok(figures::result(&self.game.outcomes().unwrap_or_default()));
            };
            interrupt::set_farewell(format!("\n{UNFINISHED}\nMoves: {}", self.game.history().join(" ")));
            if let Some(ending) = self.take_turn(player)? {
                return Ok(ending);
            }
        }
    }

    fn take_turn(&mut self, player: Player) -> Result<Option<String>, Failure> {
        let unattended = self.seats.iter().all(|seat| seat.agent.is_some());
        let seat = &mut self.seats[player.index()];
        let start = Instant::now();
        let (choice, details, stopped) = match &mut seat.agent {
            None => {
                (self.human.ask(&self.game, player, seat.clock, !self.undo_points.is_empty())?, None, false)
            }
            Some(agent) => {
                let mut limits = Limits::default();
                limits.clock = seat.clock;
                let (report, stopped) = progress::choose(&mut **agent, &self.game, limits)?;
                let details = figures::summary(&report, self.game.catalogue().margins);
                (Choice::Move(report.best), Some(details), stopped)
            }
        };
        if choice != Choice::Quit && !seat.charge(start.elapsed()) {
            return Ok(Some(format!("Player {player} loses on time.")));
        }
        let text = match choice {
            Choice::Quit => return Ok(Some(UNFINISHED.into())),
            Choice::Undo => return self.undo().map(|()| None),
            Choice::Move(text) => text,
        };
        if let Some(clock) = &mut seat.clock {
            clock.remaining += clock.increment;
        }
        if seat.agent.is_none() {
            self.undo_points.push(self.game.history().len());
        }
        let remark = self.game.remark(&text).map_or(String::new(), |remark| format!(": {remark}"));
        say!(
            "{}",
            hanging(
                &format!("{0}Player {player}{0:#} ", colour(player)),
                &format!("plays {BOLD}{text}{BOLD:#}{remark}")
            )
        )?;
        if let Some(details) = details {
            let left = seat
                .clock
                .map_or(String::new(), |clock| format!("; {} left", figures::duration(clock.remaining)));
            say!("  {FAINT}{details}{left}{FAINT:#}")?;
        }
        self.game.play(&text)?;
        // With no prompt to quit at, Ctrl-C must end the game as well as the search.
        Ok((stopped && unattended).then(|| UNFINISHED.into()))
    }

    /// Goes back to before the last move that a person made.
    fn undo(&mut self) -> Result<(), Failure> {
        let mut history = self.game.history();
        let undone = history.split_off(self.undo_points.pop().unwrap_or(history.len()));
        undone.iter().for_each(|_| _ = self.game.undo());
        Ok(say!("Taken back: {}", undone.join(" "))?)
    }
}
