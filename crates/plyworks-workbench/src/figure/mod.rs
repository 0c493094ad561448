//! Small trees drawn whole, as a textbook draws them: values inside the nodes, and skipped branches struck out. Black
//! and white carry all the meaning, so that a figure survives a photocopier.

mod layout;
mod svg;
mod tikz;

use plyworks::{Player, Turn};
use plyworks_core::{Branch, GivenTree, escape};
use plyworks_files::printable;

pub(crate) use tikz::{document, tex_text};

/// What a node is drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sign {
    Max,
    Min,
    /// One of three or more players.
    Seat(Player),
    Chance,
    #[default]
    Leaf,
}

impl Sign {
    pub fn of(tree: &GivenTree) -> Self {
        match tree.turn {
            Turn::Over => Self::Leaf,
            Turn::Chance => Self::Chance,
            Turn::Player(player) if tree.players() > 2 => Self::Seat(player),
            Turn::Player(Player::FIRST) => Self::Max,
            Turn::Player(_) => Self::Min,
        }
    }

    fn name(self) -> String {
        match self {
            Self::Max => "MAX".into(),
            Self::Min => "MIN".into(),
            Self::Seat(player) => format!("P{player}"),
            Self::Chance => "chance".into(),
            Self::Leaf => String::new(),
        }
    }
}

/// A node with all below it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    pub sign: Sign,
    /// Written on the edge that leads here.
    pub edge: String,
    pub value: String,
    /// Written under it.
    pub note: String,
    /// Whether the search never came here.
    pub skipped: bool,
    /// Whether the edge that leads here is on the best line.
    pub best: bool,
    /// Whether the reader should look here.
    pub marked: bool,
    pub children: Vec<Figure>,
}

impl Figure {
    /// The tree as it is written, before any search.
    pub fn blank(tree: &GivenTree) -> Self {
        let mut figure = Self::written(tree);
        for (child, branch) in figure.children.iter_mut().zip(&tree.branches) {
            // The root's moves need names, so that the best can be given.
            if child.edge.is_empty() {
                child.edge = format!("move {}", branch.label);
            }
        }
        figure
    }

    fn written(tree: &GivenTree) -> Self {
        let child = |(number, branch): (usize, &Branch)| {
            let label = (branch.label != number.to_string()).then(|| branch.label.clone());
            let odds = (tree.turn == Turn::Chance).then(|| tree.probability(branch));
            Self {
                edge: Vec::from_iter(label.into_iter().chain(odds)).join(" "),
                ..Self::written(&branch.tree)
            }
        };
        let (sign, text) = (Sign::of(tree), tree.value_text());
        let (value, note) = match sign {
            Sign::Leaf => (text, String::new()),
            _ if text.is_empty() => Default::default(),
            _ => (String::new(), format!("~{text}")),
        };
        Self {
            sign,
            value,
            note,
            children: (1..).zip(&tree.branches).map(child).collect(),
            ..Self::default()
        }
    }

    /// Marks it and all below it as never searched.
    pub fn skip(&mut self) {
        self.skipped = true;
        self.children.iter_mut().for_each(Self::skip);
    }

    pub fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// An SVG element, which can also stand alone as a file, with these lines of `caption` above the tree.
    pub fn svg(&self, caption: &[String]) -> String {
        svg::write(&layout::Drawing::of(self, caption))
    }

    /// A `tikzpicture` that fits the width of a page.
    pub fn tikz(&self) -> String {
        tikz::write(&layout::Drawing::of(self, &[]))
    }

    /// An indented list, for a terminal.
    pub fn outline(&self) -> String {
        let mut text = String::new();
        self.list("", &mut text);
        text
    }

    fn list(&self, indent: &str, text: &mut String) {
        let edge = if self.edge.is_empty() { String::new() } else { format!("{}:", self.edge) };
        let flag = |on: bool, word: &'static str| if on { word } else { "" };
        let (skipped, marked) = (flag(self.skipped, "(not searched)"), flag(self.marked, "<-- here"));
        let words = [&edge, &self.sign.name(), &self.value, &self.note, skipped, marked];
        *text +=
            &(printable(&Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join(" ")) + "\n");
        for (place, child) in self.children.iter().enumerate() {
            let (branch, below) =
                if place + 1 == self.children.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            *text += &format!("{indent}{branch}");
            child.list(&format!("{indent}{below}"), text);
        }
    }
}

/// A value to three decimals at most.
pub(crate) fn numeral(value: f64) -> String {
    match value {
        f64::INFINITY => "∞".into(),
        f64::NEG_INFINITY => "-∞".into(),
        _ => ((value * 1000.0).round() / 1000.0 + 0.0).to_string(),
    }
}

/// A page for the screen and for print, which needs no other file and can run no script. `body` is markup.
pub(crate) fn page(title: &str, body: &str) -> String {
    let (title, style) = (escape(title), include_str!("page.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>{title}</title><style>{style}</style></head>\n<body>{body}</body></html>\n"
    )
}
