//! The rules of Kalah.
//!
//! A move sows the stones of one pit towards and through the mover's store. A last stone in that store earns
//! another move, so turns do not always alternate. Players are counted from 0 here, and from 1 in a position's
//! text.

// A bot need not use all that is here.
#![allow(dead_code)]

use std::fmt;

pub const GAME: &str = "kalah";

/// Room for twelve pits and a store on each side.
const MOST_CELLS: usize = 26;

/// What a last stone in an empty pit of one's own takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Capture {
    /// Itself and the stones opposite, if there are any.
    Standard,
    /// Itself and the stones opposite, even if there are none.
    Empty,
    /// Only the stones opposite.
    Opposite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub pits: usize,
    pub stones: usize,
    pub capture: Capture,
    /// Whether the second player may answer the first sowing by changing sides.
    pub swap: bool,
    /// Whether a store with more than half of the stones ends the game.
    pub majority: bool,
}

impl Rules {
    fn parse(spec: &str) -> Self {
        Self {
            pits: option(spec, "pits").map_or(6, number),
            stones: option(spec, "stones").map_or(4, number),
            capture: match option(spec, "capture") {
                Some("empty") => Capture::Empty,
                Some("opposite") => Capture::Opposite,
                _ => Capture::Standard,
            },
            swap: option(spec, "swap") == Some("true"),
            majority: option(spec, "end") == Some("majority"),
        }
    }

    /// The cell of a player's store, which follows their pits.
    pub fn store(&self, player: usize) -> usize {
        player * (self.pits + 1) + self.pits
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// From 1, the farthest from the store.
    Pit(usize),
    Swap,
}

/// With the swap rule, the first two moves are special.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Opening,
    Swap,
    Normal,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub rules: Rules,
    /// In sowing order: the first player's pits and store, then the second's.
    pub cells: [u16; MOST_CELLS],
    /// The player to move.
    pub turn: usize,
    pub phase: Phase,
}

impl Position {
    /// The start of the game that a spec such as "kalah:pits=6,stones=4" names.
    pub fn start(spec: &str) -> Self {
        let (rules, mut cells) = (Rules::parse(spec), [0; MOST_CELLS]);
        cells[..rules.store(1)].fill(rules.stones as u16);
        cells[rules.store(0)] = 0;
        Self { rules, cells, turn: 0, phase: if rules.swap { Phase::Opening } else { Phase::Normal } }
    }

    /// Reads a text such as "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1": both rows, the stores and the player to move.
    pub fn parse(spec: &str, text: &str) -> Self {
        let words: Vec<&str> = text.split(' ').collect();
        let sides = words[0].split('/').zip(words[1].split('-'));
        let mut cells = [0; MOST_CELLS];
        for (cell, stones) in sides.flat_map(|(row, store)| row.split(',').chain([store])).enumerate() {
            cells[cell] = number(stones) as u16;
        }
        let phase = match words.get(3) {
            Some(&"opening") => Phase::Opening,
            Some(&"swap") => Phase::Swap,
            _ => Phase::Normal,
        };
        Self { rules: Rules::parse(spec), cells, turn: number(words[2]) - 1, phase }.swept_if_over()
    }

    pub fn is_over(&self) -> bool {
        let half = (self.rules.pits * self.rules.stones) as f64;
        (0..2).any(|player| {
            self.row(player).iter().all(|&stones| stones == 0)
                || (self.rules.majority && self.score(player) > half)
        })
    }

    /// Whether a die is rolled next, which never happens in this game.
    pub fn is_chance(&self) -> bool {
        false
    }

    /// The moves of the player to move; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let row = self.row(self.turn);
        let mut moves: Vec<Move> = (1..=row.len()).filter(|pit| row[pit - 1] > 0).map(Move::Pit).collect();
        if self.phase == Phase::Swap {
            moves.push(Move::Swap);
        }
        moves
    }

    /// The position after a legal move.
    pub fn play(&self, mv: Move) -> Self {
        let (rules, mut cells) = (self.rules, self.cells);
        let ring = 2 * (rules.pits + 1);
        let Move::Pit(pit) = mv else {
            cells[..ring].rotate_left(ring / 2);
            return Self { rules, cells, turn: 0, phase: Phase::Normal };
        };

        let (store, other_store) = (rules.store(self.turn), rules.store(1 - self.turn));
        let first_pit = store - rules.pits;
        let mut at = first_pit + pit - 1;
        let mut hand = std::mem::take(&mut cells[at]);
        while hand > 0 {
            at = (at + 1) % ring;
            if at != other_store {
                cells[at] += 1;
                hand -= 1;
            }
        }

        // A last stone in an empty pit of one's own captures.
        if (first_pit..store).contains(&at) && cells[at] == 1 {
            let opposite = 2 * rules.pits - at;
            if cells[opposite] > 0 || rules.capture == Capture::Empty {
                cells[store] += std::mem::take(&mut cells[opposite]);
                if rules.capture != Capture::Opposite {
                    cells[store] += std::mem::take(&mut cells[at]);
                }
            }
        }

        let opening = self.phase == Phase::Opening;
        let turn = if at == store && !opening { self.turn } else { 1 - self.turn };
        Self { rules, cells, turn, phase: if opening { Phase::Swap } else { Phase::Normal } }.swept_if_over()
    }

    /// The stones in a player's store. At the end, that includes those left in their row.
    pub fn score(&self, player: usize) -> f64 {
        self.cells[self.rules.store(player)].into()
    }

    /// A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    pub fn rank(&self, player: usize) -> usize {
        1 + usize::from(self.score(player) < self.score(1 - player))
    }

    /// The stones in a player's pits, from pit 1.
    pub fn row(&self, player: usize) -> &[u16] {
        let store = self.rules.store(player);
        &self.cells[store - self.rules.pits..store]
    }

    /// At the end, each row goes to its owner's store.
    fn swept_if_over(self) -> Self {
        if !self.is_over() {
            return self;
        }
        let mut cells = [0; MOST_CELLS];
        for player in 0..2 {
            let store = self.rules.store(player);
            cells[store] = self.cells[store] + self.row(player).iter().sum::<u16>();
        }
        Self { cells, phase: Phase::Normal, ..self }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Move::Pit(pit) => write!(f, "{pit}"),
            Move::Swap => write!(f, "swap"),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let row = |player| self.row(player).iter().map(u16::to_string).collect::<Vec<_>>().join(",");
        let phase = match self.phase {
            Phase::Opening => " opening",
            Phase::Swap => " swap",
            Phase::Normal => "",
        };
        write!(f, "{}/{} {}-{} {}{phase}", row(0), row(1), self.score(0), self.score(1), self.turn + 1)
    }
}

/// The value of an option in a spec, if it is there.
fn option<'a>(spec: &'a str, key: &str) -> Option<&'a str> {
    spec.split([':', ',']).find_map(|setting| setting.strip_prefix(key)?.strip_prefix('='))
}

fn number(text: &str) -> usize {
    text.parse().unwrap_or_else(|_| panic!("{text:?} is not a number"))
}
