//! Cross Mancala's moves and positions as text, and the questions that build a move choice by choice.

use plyworks_core::{Answer, Error, Game, Notation, Question, Turn, parse_seat};

use super::board::{ARM, CELLS, Direction, HOLES, MANCALA_NAMES, MANCALAS, cell_of, hole_of, owner};
use super::rules::{CrossMancala, Move, QUIET_LIMIT, State};
use crate::text::{counter_text, counts, join, misshapen, remarks, with_counter};

/// One of the choices that make up a move.
#[derive(Clone, Copy)]
enum Choice {
    Direction,
    Meeting(usize),
    Capture(usize),
}

/// The move's spelling, as the hole and then the text that each choice adds.
fn spelling(mv: Move) -> (String, Vec<(Choice, String)>) {
    let mut choices = vec![(Choice::Direction, format!(":{}", mv.direction.name()))];
    for nth in 0..mv.meetings.into() {
        let letter = if mv.raids >> nth & 1 == 1 { 'r' } else { 's' };
        choices.push((Choice::Meeting(nth), format!("{}{letter}", if nth == 0 { ":" } else { "" })));
    }
    choices
        .extend(mv.capture.map(|cell| (Choice::Capture(cell.into()), format!(":x{}", hole_of(cell.into())))));
    (hole_of(mv.from.into()).to_string(), choices)
}

/// The prompt for `choice`, and what `mv` answers to it.
fn explain(state: &State, mv: Move, choice: Choice) -> (String, String) {
    match choice {
        Choice::Direction => {
            let next = mv.direction.advance(mv.from.into(), 1);
            let cell = MANCALAS
                .iter()
                .position(|&cell| cell == next)
                .map_or(format!("hole {}", hole_of(next)), |arm| MANCALA_NAMES[arm].into());
            let way = if mv.direction == Direction::Clockwise { "clockwise" } else { "counter-clockwise" };
            ("Which way do you sow?".into(), format!("{way}, starting with {cell}"))
        }
        Choice::Meeting(nth) => {
            let deed = if mv.raids >> nth & 1 == 1 {
                "raid it: drop a stone, then take up to two"
            } else {
                "skip it"
            };
            (format!("You reach the opposing Mancala {}.", MANCALA_NAMES[mv.meeting(nth) / ARM]), deed.into())
        }
        Choice::Capture(cell) => (
            format!(
                "Your last stone lands in the empty hole {}. Which neighbour do you capture?",
                hole_of(mv.landing(state))
            ),
            format!("it holds {}", mv.sown(state, cell)),
        ),
    }
}

impl Notation for CrossMancala {
    fn move_text(&self, mv: Move) -> String {
        let (hole, choices) = spelling(mv);
        choices.into_iter().fold(hole, |text, (_, more)| text + &more)
    }

    fn position_text(&self, state: &State) -> String {
        let arm = |arm: usize| join((1..=5).map(|hole| state.cells[cell_of(5 * arm + hole)]), ",");
        let mancalas = join(MANCALAS.map(|cell| state.cells[cell]), ",");
        format!(
            "{} {mancalas} {}{}",
            join((0..4).map(arm), "/"),
            state.mover,
            counter_text(state.quiet.into())
        )
    }

    fn parse_position(&self, text: &str) -> Result<State, Error> {
        let shape = || misshapen(self, "the four arms, the Mancalas and the player");
        let ([arms, mancalas, mover], quiet) =
            with_counter(text, "the count of quiet moves", QUIET_LIMIT.into()).ok_or_else(shape)?;
        let arms: [&str; 4] = arms.split('/').collect::<Vec<_>>().try_into().map_err(|_| shape())?;
        let total = HOLES as u32 * u32::from(self.stones);
        let mut cells = [0; CELLS];
        for (first, arm) in (1..).step_by(5).zip(arms) {
            let stones = counts(&format!("the arm of holes {first}-{}", first + 4), arm, 5, total)?;
            (first..).zip(stones).for_each(|(hole, stones)| cells[cell_of(hole)] = stones as u8);
        }
        MANCALAS
            .into_iter()
            .zip(counts("the list of Mancalas", mancalas, 4, total)?)
            .for_each(|(cell, stones)| cells[cell] = stones as u8);
        let found: u32 = cells.iter().map(|&stones| u32::from(stones)).sum();
        if found != total {
            return Err(Error::input(format!(
                "it has {found} stones, but a game with stones={} has {total}",
                self.stones
            )));
        }
        Ok(State::new(cells, parse_seat(mover, 2)?, quiet? as u8))
    }

    fn refusal(&self, state: &State, text: &str) -> Option<String> {
        let Some(hole) = text.split(':').next()?.parse().ok().filter(|hole| (1..=HOLES).contains(hole))
        else {
            return Some(format!("a move starts with the number of a hole, from 1 to {HOLES}"));
        };
        let mut forms = Vec::new();
        self.moves(state, &mut forms);
        forms.retain(|mv| hole_of(mv.from.into()) == hole);
        Some(match forms.len() {
            0 if owner(cell_of(hole)) != state.mover => format!("hole {hole} is the opponent's"),
            0 => format!("hole {hole} is empty"),
            1..=6 => format!(
                "hole {hole} can be played as {}",
                join(forms.into_iter().map(|mv| self.move_text(mv)), " or ")
            ),
            _ => "a move gives the hole, cw or ccw, s or r for each opposing Mancala, and any capture".into(),
        })
    }

    fn remark(&self, state: &State, mv: Move) -> Option<String> {
        let mut after = *state;
        self.play(&mut after, mv);
        let raided = state.in_mancalas(state.mover.other()) + mv.raids.count_ones() as i32
            - after.in_mancalas(state.mover.other());
        remarks([
            (raided > 0).then(|| format!("raids {raided}")),
            mv.capture.map(|cell| format!("captures {}", mv.sown(state, cell.into()))),
            (self.turn(&after) == Turn::Player(state.mover)).then(|| "moves again".into()),
        ])
    }

    fn question(&self, state: &State, start: &str) -> Option<Question> {
        let mut question = Question { prompt: String::new(), answers: Vec::new() };
        Self::each_move(state, state.mover, &mut |mv| {
            let (mut text, choices) = spelling(mv);
            for (choice, more) in choices {
                let asked = text == start;
                text += &more;
                if asked && question.answers.iter().all(|answer| answer.leads_to != text) {
                    let help;
                    (question.prompt, help) = explain(state, mv, choice);
                    question.answers.push(Answer {
                        word: more.trim_start_matches([':', 'x']).into(),
                        help,
                        leads_to: text.clone(),
                    });
                }
            }
        });
        Some(question).filter(|question| !question.answers.is_empty())
    }
}
