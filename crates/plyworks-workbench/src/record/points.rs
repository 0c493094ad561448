//! What Gomoku's own formats and protocol share: stones as coordinates, where `a1` is 0,0. Also move strings.

use plyworks::{Error, Player, Registry};
use plyworks_core::quote;

use super::{Ending, Forfeit, Record};

/// The game that these formats were made for.
const GAME: &str = "gomoku";
/// Its rules, each with its number in the Gomocup protocol.
pub const RULES: [(&str, u32); 3] = [("freestyle", 0), ("standard", 1), ("renju", 4)];
const USUAL_SIZES: [usize; 3] = [15, 20, 22];

/// A column and a row, from 0.
pub type Point = (usize, usize);

/// A point's name, such as `h8`.
pub fn name((column, row): Point) -> String {
    format!("{}{}", char::from(b'a' + column.min(25) as u8), row.saturating_add(1))
}

/// The point with this name.
pub fn point(name: &str) -> Option<Point> {
    let column = name.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
    Some((column.into(), name[1..].parse::<usize>().ok()?.checked_sub(1)?))
}

/// The numbers of `7,8` or `7,8,1`.
pub fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split([',', ';']).map(|number| number.trim().parse().ok()).collect()
}

/// The full spec of a board.
pub fn spec(size: usize, rule: &str) -> String {
    format!("{GAME}:size={size},rule={rule}")
}

/// The size and the rule in a full spec.
pub fn board(spec: &str) -> Result<(usize, &str), Error> {
    let parts = spec.strip_prefix(GAME).and_then(|rest| rest.strip_prefix(":size=")?.split_once(",rule="));
    parts
        .and_then(|(size, rule)| Some((size.parse().ok()?, rule)))
        .ok_or_else(|| Error::input(format!("this format or protocol is only for {GAME}, not for {spec}")))
}

/// The position with black's and white's stones, in which the side with fewer moves next.
pub fn position(stones: &[Vec<Point>; 2]) -> String {
    let list =
        |stones: &Vec<Point>| stones.iter().map(|&stone| name(stone)).reduce(|list, name| list + "," + &name);
    let [black, white] = stones.each_ref().map(|stones| list(stones).unwrap_or("-".into()));
    format!("{black}/{white} {}", 1 + usize::from(stones[0].len() > stones[1].len()))
}

/// The stones of a record in an order of play: those that were set up, by turns, and then the moves.
pub fn stones(record: &Record) -> Vec<Point> {
    let set_up = record
        .position
        .as_deref()
        .and_then(|text| text.split(' ').next()?.split_once('/'))
        .unwrap_or_default();
    let [black, white] =
        [set_up.0, set_up.1].map(|list| list.split(',').filter_map(point).collect::<Vec<_>>());
    let by_turns = (0..black.len()).flat_map(|turn| [black.get(turn), white.get(turn)]).flatten().copied();
    by_turns.chain(record.moves.iter().filter_map(|name| point(name))).collect()
}

/// A game as another program's file gives it.
#[derive(Default)]
pub(super) struct Sheet {
    pub size: Option<usize>,
    /// Words that may name the rule.
    pub rule: String,
    pub set_up: [Vec<Point>; 2],
    pub moves: Vec<Point>,
    pub names: Vec<String>,
    /// Who lost and how, should the moves not end the game.
    pub loser: Option<(Player, Ending)>,
}

impl Sheet {
    pub fn stones(&self) -> usize {
        self.set_up[0].len() + self.set_up[1].len() + self.moves.len()
    }

    /// The record under the rule of `game`, or else the rule that the file names, or else the first that allows its moves.
    pub fn record(mut self, registry: &Registry, game: Option<&str>) -> Result<Record, Error> {
        let game = game.map(|spec| registry.open(spec)).transpose()?;
        let asked = game.as_ref().map(|game| board(game.spec())).transpose()?;
        let furthest = self.moves.iter().map(|&(column, row)| column.max(row)).max().unwrap_or(0);
        let fitting = USUAL_SIZES.into_iter().find(|&size| furthest < size).unwrap_or(USUAL_SIZES[0]);
        let size = self.size.or(asked.map(|(size, _)| size)).unwrap_or(fitting);
        // The Gomocup judge keeps a last move on a taken point, which lost the game.
        if let Some((_, before)) =
            self.moves.split_last().filter(|(last, before)| before.contains(last) && self.size.is_some())
        {
            self.loser = Some((Player::new(before.len() % 2), Ending::Illegal));
            self.moves.pop();
        }
        let named = RULES.iter().find(|(name, number)| {
            self.rule.to_lowercase().contains(name) || self.rule == number.to_string()
        });
        let rules = asked
            .map(|(_, rule)| rule)
            .or(named.map(|rule| rule.0))
            .map_or(RULES.map(|rule| rule.0).to_vec(), |rule| vec![rule]);
        let under = |rule: &str| {
            let position =
                self.set_up.iter().any(|stones| !stones.is_empty()).then(|| position(&self.set_up));
            let moves = self.moves.iter().map(|&point| name(point)).collect();
            Record { game: spec(size, rule), position, moves, ..Record::default() }.checked(registry)
        };
        let mut record = rules[1..]
            .iter()
            .fold(under(rules[0]), |first, rule| first.or_else(|error| under(rule).or(Err(error))))?;
        if self.names.len() == 2 && self.names.iter().any(|name| !name.is_empty()) {
            record.seats = self.names;
        }
        if let Some((offender, ending)) = self.loser.filter(|_| record.outcomes.is_none()) {
            record.forfeit = Some(Forfeit {
                offender,
                ending,
                cause: "the file gives this result".into(),
                output: String::new(),
            });
        }
        record.checked(registry)
    }
}

/// Splits `h8i9 G7` into its points.
pub fn split(text: &str) -> Option<Vec<Point>> {
    let text: String = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').collect();
    let starts: Vec<usize> =
        text.match_indices(char::is_alphabetic).map(|(start, _)| start).chain([text.len()]).collect();
    (starts[0] == 0).then(|| starts.windows(2).map(|pair| point(&text[pair[0]..pair[1]])).collect())?
}

pub(super) fn read(text: &str) -> Result<Sheet, Error> {
    let moves = split(text).filter(|moves| !moves.is_empty()).ok_or_else(|| {
        Error::input(format!(
            "{} is not a Plyworks record, .psq, SGF or a move string such as h8i9g7",
            quote(text.trim())
        ))
    })?;
    Ok(Sheet { moves, ..Sheet::default() })
}

pub(super) fn write(record: &Record) -> Result<String, Error> {
    board(&record.game)?;
    Ok(stones(record).into_iter().map(name).collect::<String>() + "\n")
}
