//! A game of Gomoku as other programs' files hold it: by colours and not by seats, and often without its rule.

use std::collections::BTreeMap;

use plyworks::{Error, LiveGame, Player, Registry};

use super::points::{Board, CHOICES, PASS, Point, RULES, Stones, point};
use super::variations::{ROOT, Refusal, Variations, deepest};
use super::{Ending, Forfeit, Reading, Record};

const USUAL_SIZES: [usize; 3] = [15, 20, 22];
/// A library is taken for renju unless more than one in so many of its moves cannot be played under that rule.
const LIBRARY_TOLERANCE: usize = 50;
/// The cause of a loss that the moves do not show.
pub(super) const STATED: &str = "the file gives this result";

/// The result that a file states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Draw,
    /// The colour that lost, and how.
    Loss(usize, Ending),
}

#[derive(Clone, Default)]
pub(super) struct Sheet {
    /// Columns and rows.
    pub size: Option<(usize, usize)>,
    pub rule: Option<&'static str>,
    /// All options, where the file is our own.
    pub board: Option<Board>,
    pub position: Option<String>,
    pub tree: Variations,
    /// Black's and white's.
    pub names: [String; 2],
    pub tags: BTreeMap<String, String>,
    pub verdict: Option<Verdict>,
    /// Whether it is a library of renju openings, whose first line is no more a game than any other.
    pub is_library: bool,
    /// If it was too large: the moves that were kept of each line.
    pub cut_at: Option<usize>,
    pub notes: Vec<String>,
}

/// The rule that `words` name, such as `4`, `Standard1` or the name of one of renju's opening rules.
pub(super) fn rule_named(words: &str) -> Option<&'static str> {
    const RENJU: [&str; 9] =
        ["renju", "soos", "taraguchi", "tarannikov", "yamaguchi", "sakata", "jonsson", "连珠", "連珠"];
    let words = words.trim().to_lowercase();
    if RENJU.iter().any(|name| words.contains(name)) || words.split([' ', '-', '_']).any(|word| word == "rif")
    {
        return Some("renju");
    }
    // The longer name comes later.
    RULES
        .iter()
        .rev()
        .find(|(name, number)| words.contains(name) || words == number.to_string())
        .map(|rule| rule.0)
}

/// The line of a comment that stands for a label on a `point`.
pub(super) fn label(point: &str, text: &str) -> String {
    format!("Label on {point}: {text}")
}

/// Whether seat 2 has black after `moves` from `position`.
fn is_swapped(position: Option<&str>, moves: &[String]) -> bool {
    let [black, white, _] = CHOICES;
    let mut stones = position.map_or(0, |position| Stones::of(position).placed.concat().len());
    for mv in moves {
        // Seat 2 chooses after three stones, and seat 1 after five.
        if mv == black || mv == white {
            return (mv == black) == (stones == 3);
        }
        stones += usize::from(point(mv).is_some());
    }
    position.is_some_and(|position| position.contains("swapped"))
}

/// What is left of a sheet's tree under one rule.
struct Playable {
    tree: Variations,
    /// The move that ended the main line, and what was wrong with it.
    foul: Option<(String, String)>,
    /// The number of moves that were left out, and a sentence about them.
    lost: usize,
    note: Option<String>,
}

/// The sheet as a record under one rule.
struct Attempt {
    reading: Reading,
    /// The moves that were left out, and whether the result is not the one that the file states.
    misfit: (usize, bool),
}

impl Sheet {
    /// Adds `moves` after `node`, and gives the last node.
    pub fn extend(&mut self, node: usize, moves: impl IntoIterator<Item = Point>) -> Result<usize, Error> {
        moves.into_iter().try_fold(node, |node, point| self.tree.add(node, super::points::name(point)))
    }

    pub fn tag(&mut self, key: &str, value: &str) {
        if !value.trim().is_empty() {
            self.tags.insert(key.into(), value.trim().into());
        }
    }

    pub fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    /// Shortens the lines of a library until it has at most `most` nodes.
    pub fn shorten(&mut self, most: usize) {
        let depths = self.tree.depths();
        if let Some(deepest) = deepest(depths.iter().copied(), most).filter(|_| self.is_library) {
            self.tree = self.tree.without((0..depths.len()).filter(|&node| depths[node] > deepest));
            self.cut_at = Some(deepest);
        }
    }

    /// The sheet of a record, and its board.
    pub fn of(record: &Record) -> Result<(Self, Board), Error> {
        let board = Board::of(&record.game)?;
        let black = usize::from(is_swapped(record.position.as_deref(), &record.moves));
        let loser =
            record.outcomes.as_ref().map(|outcomes| outcomes.iter().position(|outcome| outcome.rank == 2));
        let verdict = loser.zip(record.ending()).map(|(loser, ending)| match loser {
            Some(seat) => Verdict::Loss(seat ^ black, ending),
            None => Verdict::Draw,
        });
        let sheet = Self {
            position: record.position.clone(),
            tree: record.tree(),
            names: [black, 1 - black].map(|seat| record.seats.get(seat).cloned().unwrap_or_default()),
            tags: record.tags.clone(),
            verdict,
            ..Self::default()
        };
        Ok((sheet, board))
    }

    /// The record under the options of `game`, or else the rule that the file names, or else the first that allows its
    /// moves and its result.
    pub fn read(mut self, registry: &Registry, game: Option<&str>) -> Result<Reading, Error> {
        let asked = game.map(|spec| Board::of(registry.open(spec)?.spec())).transpose()?;
        let nodes = self.tree.nodes();
        let furthest =
            nodes.iter().filter_map(|node| point(&node.mv)).map(|(column, row)| column.max(row)).max();
        let fitting = USUAL_SIZES.into_iter().find(|&size| furthest < Some(size)).unwrap_or(USUAL_SIZES[0]);
        let size = self.size.or(asked.map(|board| (board.columns, board.rows))).unwrap_or((fitting, fitting));
        let mut board = self.board.unwrap_or(Board::new(size, RULES[0].0));
        board.swap2 |= nodes.iter().any(|node| CHOICES.contains(&node.mv.as_str()));
        if self.board.is_none() && self.size.is_some() {
            self.drop_last_passes();
        }
        board.passes |= self.tree.nodes().iter().any(|node| node.mv == PASS);
        if let Some(depth) = self.cut_at {
            self.note(&format!(
                "The library is too large to open whole. Each line is cut after {depth} moves."
            ));
        }
        let rules = match asked.or(self.board).map(|board| board.rule).or(self.rule) {
            Some(rule) => vec![rule],
            None if self.is_library => vec!["renju", "freestyle", "standard"],
            None => RULES.map(|rule| rule.0).to_vec(),
        };
        let mut best = self.attempt(registry, Board { rule: rules[0], ..board });
        for &rule in &rules[1..] {
            let misfit = best.as_ref().map_or((usize::MAX, true), |best| best.misfit);
            if misfit == (0, false)
                || (self.is_library && misfit.0 < self.tree.nodes().len() / LIBRARY_TOLERANCE)
            {
                break;
            } else if let Ok(other) = self.attempt(registry, Board { rule, ..board })
                && other.misfit < misfit
            {
                best = Ok(other);
            }
        }
        Ok(best?.reading)
    }

    /// Programs for Go end a game with passes, which say nothing.
    fn drop_last_passes(&mut self) {
        let nodes = self.tree.nodes();
        let mut idle: Vec<bool> =
            nodes.iter().map(|node| node.mv == PASS && node.comment.is_empty()).collect();
        for (index, node) in nodes.iter().enumerate().rev() {
            idle[node.parent.unwrap_or(ROOT)] &= idle[index];
        }
        if idle.contains(&true) {
            self.tree = self.tree.without((0..idle.len()).filter(|&node| idle[node]));
        }
    }

    /// Whether the refused move is on a point that renju forbids, and not on one that is taken or off the board.
    fn is_forbidden(&self, refusal: &Refusal, board: Board) -> bool {
        let mut line: Vec<_> = self.tree.path(refusal.node).into_iter().map(point).collect();
        let set_up = self.position.as_deref().map(Stones::of).unwrap_or_default().placed.concat();
        let last = line.pop().flatten().filter(|_| refusal.cause.is_some());
        last.is_some_and(|last| board.has(last) && !line.contains(&Some(last)) && !set_up.contains(&last))
    }

    /// The moves that can be played from `game`. A main line may end in a foul, and any other line in a forbidden point,
    /// which becomes a comment.
    fn playable(&self, game: &mut LiveGame, board: Board) -> Result<Playable, Error> {
        let (mut tree, nodes, children) = (self.tree.clone(), self.tree.nodes(), self.tree.children());
        let main_line = if self.is_library { Vec::new() } else { tree.main_line() };
        let (refusals, mut foul, mut shown, mut first_lost) = (tree.replay(game), None, 0, None);
        for refusal in &refusals {
            let (node, is_leaf) = (&nodes[refusal.node], children[refusal.node].is_empty());
            let (parent, cause) =
                (node.parent.unwrap_or(ROOT), refusal.cause.as_deref().unwrap_or("the game is over"));
            let is_forbidden = is_leaf && self.is_forbidden(refusal, board);
            if main_line.binary_search(&refusal.node).is_ok() && children[parent].len() == 1 {
                // Gomocup's judge also keeps a last move on a taken point.
                let is_on_board =
                    point(&node.mv).is_some_and(|point| board.has(point) && self.size.is_some());
                if !(is_forbidden || (is_leaf && is_on_board && refusal.cause.is_some())) {
                    return Err(refusal.error.clone());
                }
                foul = Some((node.mv.clone(), format!("{} is a foul: {cause}", node.mv)));
            } else if is_forbidden {
                tree.annotate(parent, &format!("{} would be a foul.", node.mv));
            } else {
                first_lost
                    .get_or_insert_with(|| format!("{} ({cause})", self.tree.path(refusal.node).join(" ")));
                continue;
            }
            tree.annotate(parent, &node.comment);
            shown += 1;
        }
        let tree = tree.without(refusals.iter().map(|refusal| refusal.node));
        let lost = nodes.len() - tree.nodes().len() - shown;
        let note = first_lost.map(|line| {
            format!(
                "Moves that cannot be played under {} are left out, with all that follows them: {lost} in all. The \
                 first ends the line {line}.",
                board.rule
            )
        });
        Ok(Playable { tree, foul, lost, note })
    }

    fn attempt(&self, registry: &Registry, board: Board) -> Result<Attempt, Error> {
        let mut game = crate::open_game(registry, &board.to_string(), self.position.as_deref(), "")?;
        let Playable { tree, foul, lost, note } = self.playable(&mut game, board)?;
        let mut notes: Vec<String> = self.notes.iter().cloned().chain(note).collect();
        let moves = tree.main_moves();
        game.play_all(&moves.join(" "))?;
        let black = usize::from(is_swapped(game.setup().as_deref(), &moves));
        let mut record = Record { tags: self.tags.clone(), ..Record::of(&game) };
        record.keep(tree);
        if self.names.iter().any(|name| !name.is_empty()) {
            record.seats = [black, 1 - black].map(|colour| self.names[colour].clone()).into();
        }
        let mut forfeit = |offender, ending, cause| {
            record.outcomes = Some(game.forfeit(offender));
            record.forfeit = Some(Forfeit { offender, ending, cause, output: String::new() });
        };
        match (foul, game.turn(), self.verdict) {
            (Some((mv, cause)), plyworks::Turn::Player(offender), _) => {
                forfeit(offender, Ending::Illegal, cause);
                record.foul = Some(mv);
            }
            (_, plyworks::Turn::Over, _) | (_, _, None) => {}
            (_, _, Some(Verdict::Loss(colour, ending))) => {
                forfeit(Player::new(colour ^ black), ending, STATED.into())
            }
            (_, _, Some(Verdict::Draw)) => record.agree(&game),
        }
        let found =
            record.outcomes.iter().flatten().position(|outcome| outcome.rank == 2).map(|seat| seat ^ black);
        let differs = match self.verdict {
            None => false,
            Some(Verdict::Draw) => found.is_some(),
            Some(Verdict::Loss(colour, _)) => found != Some(colour),
        };
        if differs {
            notes.push("The file gives another result than its moves do, which are followed here.".into());
        }
        let foul_unseen = self.verdict == Some(Verdict::Loss(0, Ending::Illegal)) && record.foul.is_none();
        Ok(Attempt { reading: Reading { record, notes }, misfit: (lost, differs || foul_unseen) })
    }

    /// The stones that were set up and those of the main line, for a format that has black and white play by turns.
    pub fn by_turns(&self) -> Result<Vec<Point>, Error> {
        let moves = self.tree.main_moves();
        let set_up = self.set_up_by_turns()?;
        if moves.iter().any(|mv| mv == PASS) {
            return Err(Error::input("this format cannot hold a pass; SGF can"));
        }
        Ok(set_up.into_iter().chain(moves.iter().filter_map(|mv| point(mv))).collect())
    }

    pub fn set_up_by_turns(&self) -> Result<Vec<Point>, Error> {
        self.position.as_deref().map(Stones::of).unwrap_or_default().by_turns().ok_or_else(|| {
            Error::input("this format cannot hold stones that black and white did not play by turns; SGF can")
        })
    }
}
