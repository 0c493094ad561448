//! SGF, in which `aa` is the top left corner.

mod reading;
mod syntax;
mod writing;

pub(super) use reading::read;
pub(super) use writing::write;

/// Our own properties, which other programs pass over: the full spec, the position, and a choice of swap2.
const SPEC: &str = "XG";
const POSITION: &str = "XP";
const CHOICE: &str = "XC";

/// The properties that hold a record's tags.
const TAGS: [(&str, &str); 5] =
    [("GN", "title"), ("EV", "event"), ("PC", "site"), ("DT", "date"), ("RO", "round")];

/// The text of a file, in the encoding that its `CA` names. That must come first, since in Shift-JIS, Big5 and GBK the
/// second byte of a character can be a backslash or a bracket.
pub(super) fn decode(bytes: &[u8]) -> String {
    let start = bytes.windows(3).position(|word| word.eq_ignore_ascii_case(b"CA["));
    let label = start.and_then(|start| bytes[start + 3..].split(|&byte| byte == b']').next());
    plyworks_files::decode_as(bytes, label.unwrap_or_default())
}

/// The game at the start of `text`, or after a few lines of other words.
pub(super) fn start(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let game =
        syntax::next_game(text).filter(|game| !text[..text.len() - game.len()].contains(['=', '{', '<']));
    game.or(text.starts_with('(').then_some(text))
}
