//! The person at the keyboard, or at the other end of a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use plyworks::author::quote;
use plyworks::{Agent, Clock, Limits, LiveGame, Player, Question};

use crate::output::{BOLD, FAINT, Failure, colour, hanging, say};
use crate::{figures, progress};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;

const COMMANDS: &str = "  hint   ask the engine for a move
  undo   take back your last move and the replies to it
  help   show this
  quit   leave the game
Ctrl-C makes the computer move at once.";

#[derive(PartialEq, Eq)]
pub enum Choice {
    /// A legal move, in its standard spelling.
    Move(String),
    Undo,
    Quit,
}

pub struct Human {
    rules: &'static str,
    /// The engine that gives hints, made when the first is asked for.
    adviser: Option<Box<dyn Agent>>,
}

impl Human {
    pub fn new(rules: &'static str) -> Self {
        Self { rules, adviser: None }
    }

    /// Asks until there is an answer that can be acted on. The end of the input quits.
    pub fn ask(
        &mut self,
        game: &LiveGame,
        player: Player,
        clock: Option<Clock>,
        can_undo: bool,
    ) -> Result<Choice, Failure> {
        let time =
            clock.map_or(String::new(), |clock| format!(" ({} left)", figures::duration(clock.remaining)));
        let prompt = format!("{0}Player {player}{0:#}{time}, your move: ", colour(player));
        game.question("").iter().try_for_each(put)?;
        while let Some(line) = read_line(&prompt)? {
            match line.as_str() {
                "" => {}
                "quit" | "exit" | "q" => break,
                "undo" if can_undo => return Ok(Choice::Undo),
                "undo" => say!("There is no move of yours to take back.")?,
                "hint" => self.hint(game, clock)?,
                "help" | "?" => say!(
                    "{}\n{COMMANDS}\n{}",
                    hanging("", self.rules),
                    hanging("Legal moves: ", &game.legal().join(" "))
                )?,
                _ => {
                    if let Some(choice) = complete(game, line)? {
                        return Ok(choice);
                    }
                }
            }
        }
        Ok(Choice::Quit)
    }

    fn hint(&mut self, game: &LiveGame, clock: Option<Clock>) -> Result<(), Failure> {
        let adviser = match &mut self.adviser {
            Some(adviser) => adviser,
            none => none.insert(game.agent("engine", 0)?),
        };
        let mut limits = Limits::default();
        limits.clock = clock;
        let (report, _) = progress::choose(&mut **adviser, game, limits)?;
        Ok(say!(
            "Hint: {BOLD}{}{BOLD:#}\n  {FAINT}{}{FAINT:#}",
            report.best,
            figures::summary(&report, game.catalogue().margins)
        )?)
    }
}

fn put(question: &Question) -> io::Result<()> {
    say!("{}", hanging("", &question.prompt))?;
    let width = question.answers.iter().map(|answer| answer.word.len()).fold(4, usize::max);
    question
        .answers
        .iter()
        .try_for_each(|answer| say!("  {BOLD}{:<width$}{BOLD:#} {}", answer.word, answer.help))
}

/// Asks each choice that the start of a move leaves open. `None`, after saying why, if no move comes of it.
fn complete(game: &LiveGame, mut text: String) -> Result<Option<Choice>, Failure> {
    while let Some(question) = game.question(&text) {
        put(&question)?;
        let Some(word) = read_line("Your choice, or back: ")? else { return Ok(Some(Choice::Quit)) };
        match question.answers.into_iter().find(|answer| answer.word == word) {
            Some(answer) => text = answer.leads_to,
            None if word == "quit" => return Ok(Some(Choice::Quit)),
            None if word == "back" || word == "undo" => return Ok(None),
            None => say!("{} is not one of the choices.", quote(&word))?,
        }
    }
    let mut after = game.clone();
    if let Err(error) = after.play(&text) {
        say!("{}", hanging("", &format!("{error}. Try again, or type help.")))?;
        return Ok(None);
    }
    Ok(after.history().pop().map(Choice::Move))
}

/// The next line, trimmed and in lower case, or `None` at the end of the input.
fn read_line(prompt: &str) -> io::Result<Option<String>> {
    let mut out = anstream::stdout();
    write!(out, "{prompt}")?;
    out.flush()?;
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    // Dropping zero bytes and what is not UTF-8 also makes the UTF-16 of Windows pipes readable.
    let noise = ['\u{feff}', '\0', char::REPLACEMENT_CHARACTER];
    let line = String::from_utf8_lossy(&bytes).replace(noise, "").trim().to_lowercase();
    if !input.is_terminal() || bytes.is_empty() {
        // No terminal has echoed it, and a transcript should show what was typed.
        writeln!(out, "{}", line.escape_debug())?;
    }
    Ok((!bytes.is_empty()).then_some(line))
}
