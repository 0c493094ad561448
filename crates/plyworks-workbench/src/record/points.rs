//! What Gomoku's own formats and protocol share: boards, positions, and stones as coordinates, where `a1` is 0,0.

use std::fmt;

use plyworks::Error;

/// The game that these formats were made for.
const GAME: &str = "gomoku";
/// Its rules, each with its number in the Gomocup protocol.
pub const RULES: [(&str, u32); 5] =
    [("freestyle", 0), ("standard", 1), ("renju", 4), ("caro", 9), ("caro6", 8)];
/// The move that places no stone.
pub const PASS: &str = "pass";
/// The choices of swap2: to take black, to take white, and to place two more stones.
pub const CHOICES: [&str; 3] = ["black", "white", "two"];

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

/// Splits `h8i9 G7` into its points.
pub fn split(text: &str) -> Option<Vec<Point>> {
    let text: String = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').collect();
    let starts: Vec<usize> =
        text.match_indices(char::is_alphabetic).map(|(start, _)| start).chain([text.len()]).collect();
    (starts[0] == 0).then(|| starts.windows(2).map(|pair| point(&text[pair[0]..pair[1]])).collect())?
}

/// The options of a game. It displays as the full spec.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Its width.
    pub columns: usize,
    /// Its height.
    pub rows: usize,
    /// One of the [`RULES`].
    pub rule: &'static str,
    /// Whether it opens with swap2.
    pub swap2: bool,
    /// Whether a player may pass.
    pub passes: bool,
}

impl Board {
    /// The plain game on a board of so many columns and rows.
    pub fn new((columns, rows): (usize, usize), rule: &'static str) -> Self {
        Self { columns, rows, rule, swap2: false, passes: false }
    }

    /// The options in a full spec.
    pub fn of(spec: &str) -> Result<Self, Error> {
        let options = spec.strip_prefix(GAME).and_then(|rest| rest.strip_prefix(':')).unwrap_or_default();
        let value = |key| options.split(',').find_map(|option| option.strip_prefix(key)?.strip_prefix('='));
        let board = || {
            let columns = value("size")?.parse().ok()?;
            let rule = RULES.iter().find(|rule| Some(rule.0) == value("rule"))?.0;
            let rows = value("rows").map_or(Some(columns), |rows| rows.parse().ok())?;
            let (swap2, passes) = (value("opening") == Some("swap2"), value("pass") == Some("true"));
            Some(Self { columns, rows, rule, swap2, passes })
        };
        board().ok_or_else(|| {
            Error::input(format!("this format or protocol is only for {GAME}, not for {spec}"))
        })
    }

    /// The number of its rule in the Gomocup protocol.
    pub fn rule_number(&self) -> u32 {
        RULES.iter().find(|rule| rule.0 == self.rule).map_or(0, |rule| rule.1)
    }

    /// Whether it is square, under freestyle, standard or renju, with no opening rule and no pass.
    pub fn is_classic(&self) -> bool {
        RULES[..3].iter().any(|rule| *self == Self::new((self.rows, self.rows), rule.0))
    }

    /// Whether `point` is on it.
    pub fn has(&self, (column, row): Point) -> bool {
        column < self.columns && row < self.rows
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{GAME}:size={},rule={}", self.columns, self.rule)?;
        if self.rows != self.columns {
            write!(f, ",rows={}", self.rows)?;
        }
        f.write_str(if self.swap2 { ",opening=swap2" } else { "" })?;
        f.write_str(if self.passes { ",pass=true" } else { "" })
    }
}

/// The stones of a position, and whose turn it is. Black is 0 and white 1. It displays as a position of the plain game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stones {
    /// By colour.
    pub placed: [Vec<Point>; 2],
    /// The colour of the next stone.
    pub mover: usize,
}

impl Stones {
    /// Those of a position in its standard spelling.
    pub fn of(position: &str) -> Self {
        let words: Vec<&str> = position.split(' ').collect();
        let (black, white) = words[0].split_once('/').unwrap_or_default();
        let placed = [black, white].map(|list| list.split(',').filter_map(point).collect::<Vec<_>>());
        let mover = match words.get(2).copied() {
            Some("opening" | "adding") => placed[0].len() > placed[1].len(),
            word => (words.get(1) == Some(&"2")) != (word == Some("swapped")),
        };
        Self { placed, mover: mover.into() }
    }

    /// The stones in an order of play, black first, if there is one that leads to this turn.
    pub fn by_turns(&self) -> Option<Vec<Point>> {
        let [black, white] = &self.placed;
        let turns = (0..black.len()).flat_map(|turn| [black.get(turn), white.get(turn)]);
        (black.len() == white.len() + self.mover).then(|| turns.flatten().copied().collect())
    }
}

impl fmt::Display for Stones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |stones: &Vec<Point>| {
            stones.iter().map(|&stone| name(stone)).reduce(|list, name| list + "," + &name)
        };
        let [black, white] = self.placed.each_ref().map(|stones| list(stones).unwrap_or("-".into()));
        write!(f, "{black}/{white} {}", 1 + self.mover)
    }
}
