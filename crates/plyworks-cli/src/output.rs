//! Standard output and its colours. They are dropped in a pipe and under `NO_COLOR`.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use plyworks::Player;

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
const PLAYERS: [AnsiColor; 6] = [
    AnsiColor::Cyan,
    AnsiColor::Red,
    AnsiColor::Green,
    AnsiColor::Yellow,
    AnsiColor::Magenta,
    AnsiColor::Blue,
];

/// Text is wrapped to fit this many columns.
const COLUMNS: usize = 79;

pub fn colour(player: Player) -> Style {
    PLAYERS[player.index()].on_default().bold()
}

/// Why a command could not finish.
pub enum Failure {
    Plyworks(plyworks::Error),
    Io(io::Error),
}

impl From<plyworks::Error> for Failure {
    fn from(error: plyworks::Error) -> Self {
        Self::Plyworks(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Like `println!`, but a closed pipe is an error to return, not a panic.
macro_rules! say {
    ($($arg:tt)*) => {{
        use std::io::Write as _;
        writeln!(anstream::stdout(), $($arg)*)
    }};
}

pub(crate) use say;

/// A line on standard error. If that is closed, there is nobody to tell.
pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// `text` after `head`, wrapped, with its later lines indented as far as the first.
pub fn hanging(head: &str, text: &str) -> String {
    let indent = " ".repeat(textwrap::core::display_width(head));
    let options = textwrap::Options::new(COLUMNS).initial_indent(head).subsequent_indent(&indent);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false))
}

/// Prints one line of a two-column summary.
pub fn field(name: &str, value: impl ToString) -> io::Result<()> {
    say!("{}", hanging(&format!("{FAINT}{name:<9}{FAINT:#} "), &value.to_string()))
}

/// Prints `rows` under a header. The columns at `left` are aligned left, and the others right.
pub fn table(header: &[&str], left: &[usize], rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    let mut table = comfy_table::Table::new();
    table.add_row(header).add_rows(rows);
    table.load_style(comfy_table::presets::NOTHING);
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if !left.contains(&place) {
            column.set_cell_alignment(comfy_table::CellAlignment::Right);
        }
    }
    let styles = [BOLD].into_iter().chain(std::iter::repeat(Style::new()));
    table.lines().zip(styles).try_for_each(|(line, style)| say!("{style}{}{style:#}", line.trim_end()))
}

/// Another program's `text`, indented and made harmless.
pub fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("  {}", plyworks_files::printable(line))).collect::<Vec<_>>().join("\n")
}
