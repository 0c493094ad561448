//! `plyworks play`: the referee of one game at the terminal.

mod human;
mod ponder;
mod seats;

use std::path::PathBuf;
use std::time::Instant;

use plyworks::{Clock, Dice, Error, Limits, LiveGame, Player, Registry, Turn};
use plyworks_files::shown;
use plyworks_workbench::{Ending, Record, Search};

use human::{Choice, Human};
use ponder::Pondering;
use seats::Seat;

use crate::args::{Chance, Setup};
use crate::output::{BOLD, FAINT, Failure, colour, hanging, say};
use crate::stats::{self, Log, StatsFile};
use crate::{board, figures, interrupt, progress};

#[derive(clap::Args)]
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "game" => arg.required(false).required_unless_present("resume"),
    _ => arg,
}))]
pub struct Play {
    #[command(flatten)]
    setup: Setup,
    /// Who plays, by seat; the engine fills the empty seats [default: human engine]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// Which of the agents takes seat 1: its place in the list, or random
    #[arg(long, value_name = "N|random", default_value = "1", allow_negative_numbers = true)]
    first: String,
    /// Each player's time for the game, with any increment: 3m or 3m+2s
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    clock: Option<Clock>,
    /// Let the engine think while a person does
    #[arg(long)]
    ponder: bool,
    #[command(flatten)]
    chance: Chance,
    /// Keep the game's record in this new file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and keep saving it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "position", "moves", "first"])]
    resume: Option<PathBuf>,
    /// With --resume, who plays instead of the saved players; repeat it for each seat
    #[arg(long = "agent", value_name = "AGENT", requires = "resume")]
    successors: Vec<String>,
    #[command(flatten)]
    stats: StatsFile,
}

pub fn run(args: &Play, registry: &Registry) -> Result<(), Failure> {
    let saved = args.resume.as_deref().map(|path| Record::read(path, registry, None)).transpose()?;
    let game = saved.as_ref().map_or_else(|| args.setup.open(registry), |record| record.open(registry))?;
    let seed = saved.as_ref().and_then(|record| record.seed).map_or_else(|| args.chance.seed(), Ok)?;
    let seats = seats::fill(args, &game, seed, saved.as_ref())?;
    let specs: Vec<String> = seats.iter().map(|seat| seat.spec.clone()).collect();
    if args.ponder && !(seats.iter().any(Seat::is_engine) && seats.iter().any(|seat| seat.agent.is_none())) {
        return Err(Error::input("--ponder needs a person and an engine among the players").into());
    }
    // Only a game that we saved is saved again under its name.
    let is_ours = saved.as_ref().is_some_and(|record| record.seed.is_some());
    let save = args.save.iter().filter(|_| !is_ours || args.save != args.resume);
    stats::guard(save.chain(args.stats.path()), &args.resume, &specs)?;
    if let Some(forfeit) = saved.as_ref().and_then(|record| record.forfeit.as_ref()) {
        return Err(Error::input(format!(
            "the game is over: player {} forfeited it ({})",
            forfeit.offender, forfeit.ending
        ))
        .into());
    } else if let Some(path) =
        args.save.as_ref().filter(|&path| path.exists() && Some(path) != args.resume.as_ref())
    {
        return Err(Error::input(format!(
            "{} is there already; go on with it by --resume, or choose another name",
            shown(path)
        ))
        .into());
    }
    // Another program's file may hold more than we read, so it is never written over.
    let file = args.save.clone().or(args.resume.clone().filter(|_| is_ours));
    say!("{BOLD}{}{BOLD:#}", game.spec())?;
    for (player, seat) in Player::all(seats.len()).zip(&seats) {
        say!("{0}Player {player}{0:#}: {1}", colour(player), plyworks_files::printable(&seat.spec))?;
    }
    let lots = args.first.eq_ignore_ascii_case("random") || game.catalogue().chance;
    if lots || seats.iter().filter_map(|seat| seat.agent.as_ref()).any(|agent| agent.uses_chance()) {
        say!("Seed: {seed}")?;
    }
    if seats.iter().any(|seat| seat.agent.is_none()) {
        say!("Type a move, or hint, undo, help or quit.")?;
    }
    let human = Human::new(registry.entry(game.spec())?.rules);
    let dice = dice_after(&game, seed)?;
    let mut table = Table {
        game,
        seats,
        human,
        dice,
        undo_points: Vec::new(),
        seed,
        file,
        saved: saved.unwrap_or_default(),
        log: args.stats.log(&specs),
        pondering: args.ponder.then(Pondering::default),
    };
    let ending = table.play();
    if table.seats.iter().any(|seat| seat.usage.nodes > seat.usage.moves) {
        stats::print_usage(
            (1..).zip(&table.seats).map(|(number, seat): (u8, _)| (format!("Player {number}"), seat.usage)),
        )?;
        say!()?;
    }
    // However the game ends, its moves are shown, so that it can be taken up again.
    let moves = table.game.history().join(" ");
    say!("{BOLD}{}{BOLD:#}", ending.as_deref().unwrap_or("The game was broken off."))?;
    if !moves.is_empty() {
        say!("Moves: {moves}")?;
    }
    table.log.save()?;
    ending.map(drop)
}

/// The dice of `seed`, after as many rolls as `game` has had.
fn dice_after(game: &LiveGame, seed: u64) -> Result<Dice, Error> {
    let (mut earlier, mut dice) = (game.clone(), Dice::new(seed));
    while earlier.undo() {}
    for text in game.history() {
        earlier.roll(&mut dice);
        earlier.play(&text)?;
    }
    Ok(dice)
}

struct Table {
    game: LiveGame,
    seats: Vec<Seat>,
    human: Human,
    dice: Dice,
    /// The length of the history before each move that a person made.
    undo_points: Vec<usize>,
    seed: u64,
    /// Where the record is kept.
    file: Option<PathBuf>,
    /// The record that was taken up, whose tags, comments and variations are kept.
    saved: Record,
    log: Log,
    pondering: Option<Pondering>,
}

impl Table {
    fn unfinished(&self) -> String {
        let how = self
            .file
            .as_ref()
            .map_or("pass its moves to --moves".into(), |file| format!("use --resume {}", shown(file)));
        format!("The game is unfinished. To go on with it, {how}.")
    }

    /// Saves the game as it stands, or as `late` has lost it on time.
    fn save(&self, late: Option<Player>) -> Result<(), Error> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut record = Record::of(&self.game);
        (record.tags, record.variations) = (self.saved.tags.clone(), self.saved.variations.clone());
        let clocks = self.seats.iter().filter_map(|seat| seat.clock);
        (record.seats, record.seed) =
            (self.seats.iter().map(|seat| seat.spec.clone()).collect(), Some(self.seed));
        record.increment = clocks.clone().next().map(|clock| clock.increment).unwrap_or_default();
        record.clocks = clocks.map(|clock| clock.remaining).collect();
        if let Some(player) = late {
            record.forfeited(&self.game, player, Ending::Time, "the clock ran out".into());
        }
        record.save(file)
    }

    /// Plays until the game ends or is left, and says how it did.
    fn play(&mut self) -> Result<String, Failure> {
        loop {
            while let Some(roll) = self.game.roll(&mut self.dice) {
                say!("The die is rolled: {BOLD}{roll}{BOLD:#}")?;
                self.game.play(&roll)?;
            }
            self.save(None)?;
            say!("\n{}\n", board::draw(&self.game.scene()))?;
            let Turn::Player(player) = self.game.turn() else {
                return Ok(figures::result(&self.game.outcomes().unwrap_or_default()));
            };
            interrupt::set_farewell(format!(
                "\n{}\nMoves: {}",
                self.unfinished(),
                self.game.history().join(" ")
            ));
            if let Some(ending) = self.take_turn(player)? {
                return Ok(ending);
            }
        }
    }

    fn take_turn(&mut self, player: Player) -> Result<Option<String>, Failure> {
        let unattended = self.seats.iter().all(|seat| seat.agent.is_some());
        let (clock, start) = (self.seats[player.index()].clock, Instant::now());
        let (choice, details, stopped) = match &mut self.seats[player.index()].agent {
            None => {
                let mut ask = || self.human.ask(&self.game, player, clock, !self.undo_points.is_empty());
                let choice = match &mut self.pondering {
                    Some(pondering) => pondering.during(&self.game, &mut self.seats, ask),
                    None => ask(),
                };
                (choice?, None, false)
            }
            Some(agent) => {
                let mut limits = Limits::default();
                limits.clock = clock;
                let (mut report, stopped) = progress::choose(&mut **agent, &self.game, limits)?;
                let seat = &mut self.seats[player.index()];
                seat.usage.add(&report);
                self.log.add(1, &seat.spec, &Search::new(self.game.plies(), player, report.clone()));
                let pondering = self.pondering.as_mut().filter(|_| seat.is_engine());
                let foreseen = pondering.is_some_and(|pondering| pondering.conclude(&self.game, &mut report));
                let details = figures::summary(&report, self.game.catalogue().margins);
                let details = if foreseen { format!("{details}, after pondering") } else { details };
                (Choice::Move(report.best), Some(details), stopped)
            }
        };
        let seat = &mut self.seats[player.index()];
        if choice != Choice::Quit && !seat.charge(start.elapsed()) {
            self.save(Some(player))?;
            return Ok(Some(format!("Player {player} loses on time.")));
        }
        let text = match choice {
            Choice::Quit => return Ok(Some(self.unfinished())),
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
        self.save(None)?;
        // With no prompt to quit at, Ctrl-C must end the game as well as the search.
        Ok((stopped && unattended).then(|| self.unfinished()))
    }

    /// Goes back to before the last move that a person made.
    fn undo(&mut self) -> Result<(), Failure> {
        let mut history = self.game.history();
        let undone = history.split_off(self.undo_points.pop().unwrap_or(history.len()));
        undone.iter().for_each(|_| _ = self.game.undo());
        Ok(say!("Taken back: {}", undone.join(" "))?)
    }
}
