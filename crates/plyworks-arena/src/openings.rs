//! The positions that the games of a round start from.

use std::path::Path;

use plyworks::{Error, Limits, LiveGame, Proven, Turn};
use plyworks_core::Rng;
use plyworks_files::{read_text, shown};
use plyworks_workbench::points;
use serde::{Deserialize, Serialize};

/// A drawn opening is the most even of this many random ones, by the judge's value.
const CANDIDATES: usize = 8;
/// Naming a depth keeps any exact solver out of it.
const JUDGE: &str = "engine:depth=4,nodes=4000,hash=1";
/// Each has moves until there could have been this many others, but no more than this many for each player.
const VARIETY: usize = 10_000;
const MOVES_EACH: usize = 3;
/// The limits on a file of openings.
const LARGEST_MIB: usize = 16;
const MOST_LINES: usize = 1_000_000;

/// A position, or the game's start, and moves to play from it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opening {
    /// The position, unless it is the start.
    pub position: Option<String>,
    /// The moves and rolls.
    pub moves: Vec<String>,
}

/// Where the openings come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Openings {
    /// Short, varied and roughly even ones, drawn from the seed.
    #[default]
    Drawn,
    /// These in turn, and then again.
    Listed(Vec<Opening>),
}

impl Opening {
    /// The opening that leads to the position of `game`.
    pub fn of(game: &LiveGame) -> Self {
        Self { position: game.setup(), moves: game.history() }
    }

    /// The game `start` after this opening.
    pub fn apply(&self, start: &LiveGame) -> Result<LiveGame, Error> {
        let mut game = start.clone();
        if let Some(position) = &self.position {
            game.set_position(position)?;
        }
        game.play_all(&self.moves.join(" "))?;
        Ok(game)
    }

    /// An opening for the game `start`. A game too small to have an undecided one is played from its start. So is
    /// one with an opening rule, under which the players make the opening.
    pub fn draw(start: &LiveGame, seed: u64) -> Result<Self, Error> {
        if start.caption().prompt.is_some() {
            return Ok(Self::default());
        }
        let (mut rng, mut judge) = (Rng::new(seed), start.agent(JUDGE, seed)?);
        let mut best = (f64::INFINITY, Self::default());
        for candidate in 0..CANDIDATES {
            // Every other one is a move longer, since having the move is often what makes a position uneven.
            let (mut game, mut variety, mut moves, mut extra) = (start.clone(), 1_usize, 0, candidate % 2);
            while game.turn() != Turn::Over {
                let legal = game.legal();
                if game.turn() != Turn::Chance {
                    let enough = moves >= MOVES_EACH * game.players()
                        || (variety >= VARIETY && moves >= game.players());
                    if enough && std::mem::take(&mut extra) == 0 {
                        let report = judge.choose(&game, &Limits::default(), &mut |_| {})?;
                        let lead = report.value.map_or(0.0, f64::abs);
                        if lead < best.0 && report.proven.is_none_or(|proven| proven == Proven::Draw) {
                            best = (lead, Self::of(&game));
                        }
                        break;
                    }
                    (variety, moves) = (variety.saturating_mul(legal.len()), moves + 1);
                }
                game.play(&legal[rng.below(legal.len())])?;
            }
        }
        Ok(best.1)
    }

    /// Reads moves, a position, `POSITION moves MOVES`, or in Gomoku a move string or offsets from the centre.
    fn parse(line: &str, start: &LiveGame) -> Result<Self, Error> {
        let words = |text: &str| {
            text.split([' ', '\t', ';']).filter(|word| !word.is_empty()).map(String::from).collect()
        };
        let open = |position: Option<&str>, moves: Vec<String>| {
            Self { position: position.map(String::from), moves }.apply(start)
        };
        let (position, moves) = line.split_once(" moves ").unwrap_or((line, ""));
        let stones = points::Board::of(start.spec())
            .ok()
            .and_then(|board| points::split(line).or_else(|| offsets(line, board)));
        let game = match stones {
            Some(stones) => open(None, stones.into_iter().map(points::name).collect()),
            // The error is that of the likelier reading.
            None if line.contains('/') => open(Some(position), words(moves)),
            None => {
                open(None, words(line)).or_else(|error| open(Some(position), words(moves)).or(Err(error)))
            }
        }?;
        if game.turn() == Turn::Over {
            Err(Error::input("the game is already over"))
        } else {
            Ok(Self::of(&game))
        }
    }
}

fn offsets(line: &str, board: points::Board) -> Option<Vec<points::Point>> {
    let numbers = line.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
    let centre = [board.columns / 2, board.rows / 2].into_iter().cycle();
    let places: Vec<usize> = numbers
        .zip(centre)
        .map(|(word, centre)| centre.checked_add_signed(word.parse().ok()?))
        .collect::<Option<_>>()?;
    let (pairs, rest) = places.as_chunks();
    rest.is_empty().then(|| pairs.iter().map(|&[column, row]| (column, row)).collect())
}

impl Openings {
    /// Every game from the start.
    pub fn none() -> Self {
        Self::Listed(vec![Opening::default()])
    }

    /// Reads `none`, or the name of a file in `folder` with one opening a line.
    pub fn read(name: &str, folder: &Path, start: &LiveGame) -> Result<Self, Error> {
        if name.eq_ignore_ascii_case("none") {
            return Ok(Self::none());
        }
        let path = folder.join(name);
        let (text, file) = (read_text(&path)?, shown(path.strip_prefix(".").unwrap_or(&path)));
        if text.len() > LARGEST_MIB << 20 || text.lines().nth(MOST_LINES).is_some() {
            return Err(Error::input(format!(
                "{file} is over the limit of {LARGEST_MIB} MiB or {MOST_LINES} lines"
            )));
        }
        // A spreadsheet adds quotes and empty cells.
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().replace('"', ""));
        let mut openings = Vec::new();
        for (number, line) in (1..).zip(lines) {
            let line = line.trim_matches([' ', '\t', ',', ';']);
            if !line.is_empty() && !line.starts_with("sep=") {
                openings.push(
                    Opening::parse(line, start)
                        .map_err(|error| error.within(format_args!("{file}, line {number}")))?,
                );
            }
        }
        if openings.is_empty() {
            Err(Error::input(format!("{file} holds no opening")))
        } else {
            Ok(Self::Listed(openings))
        }
    }
}
