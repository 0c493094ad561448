//! The tree that a search really visited, folded to a size that can be read.

mod fold;
mod svg;
mod text;
mod whole;

use plyworks::{AgentSetup, Bound, Error, Limits, LiveGame, Player, Report, Role, Turn, Visit, Worth};
use plyworks_core::{GivenTree, unknown};
use serde_json::{Value, json};

use fold::Node;

use crate::figure::Figure;
use crate::{number, report_json};

/// The most nodes that a tree can show, and that are recorded to choose them from.
const MOST_SHOWN: usize = 200_000;

/// A way to write a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// An indented list.
    Text,
    /// A picture.
    Svg,
    /// Input for Graphviz.
    Dot,
    /// A picture for LaTeX.
    Tikz,
    /// Data.
    Json,
}

impl Style {
    /// The style with this name, or with this extension of a file.
    pub fn named(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "text" | "txt" => Ok(Self::Text),
            "svg" => Ok(Self::Svg),
            "dot" | "gv" => Ok(Self::Dot),
            "tex" | "tikz" => Ok(Self::Tikz),
            "json" => Ok(Self::Json),
            other => Err(unknown("format", other, ["txt", "svg", "dot", "json", "tex"])),
        }
    }

    /// The most nodes to show unless the user says otherwise.
    pub fn usual_size(self) -> usize {
        match self {
            Self::Svg => 400,
            Self::Tikz => 100,
            Self::Text | Self::Dot => 2000,
            Self::Json => 50_000,
        }
    }
}

/// A search with its tree. The nodes shown and those folded away add up to the report's count.
pub struct Tree {
    /// What the search answered.
    pub report: Report,
    game: String,
    position: String,
    agent: String,
    /// One for each iteration.
    roots: Vec<Node>,
    /// The player who is called MAX.
    max: Player,
    /// The position, if it is a hand-made tree that is small enough to be drawn whole.
    given: Option<GivenTree>,
}

impl Tree {
    /// The search to draw unless the user names one.
    pub fn usual_agent(game: &LiveGame) -> &'static str {
        if game.catalogue().given { "alphabeta" } else { "alphabeta:depth=2" }
    }

    /// Runs the `minimax` or `alphabeta` agent that `spec` describes, and keeps at most `shown` nodes.
    pub fn search(
        game: &LiveGame,
        spec: &str,
        setup: &AgentSetup,
        limits: &Limits,
        shown: usize,
    ) -> Result<Self, Error> {
        if !(1..=MOST_SHOWN).contains(&shown) {
            return Err(Error::input(format!("a tree can show from 1 to {MOST_SHOWN} nodes, not {shown}")));
        }
        let mut trace = game.trace(spec, setup, limits, MOST_SHOWN)?;
        let given =
            game.catalogue().given.then(|| GivenTree::parse(&game.position(), game.players())).transpose()?;
        let mut max = if let Turn::Player(player) = game.turn() { player } else { Player::FIRST };
        if given.is_some() && (game.players(), max) == (2, Player::SECOND) {
            whole::turn_round(&mut trace);
            max = Player::FIRST;
        }
        let roots = fold::fold(&trace, shown);
        Ok(Self {
            report: trace.report,
            game: game.spec().into(),
            position: game.position(),
            agent: plyworks_files::printable(spec),
            given: given.filter(|tree| Figure::blank(tree).size().max(trace.visits.len()) <= shown),
            roots,
            max,
        })
    }

    /// The nodes that are shown one by one.
    pub fn shown(&self) -> u64 {
        self.roots.iter().map(Node::shown).sum()
    }

    /// The whole file.
    pub fn write(&self, style: Style) -> String {
        match style {
            Style::Text => text::outline(self),
            Style::Svg if self.given.is_some() && self.roots.len() == 1 => {
                self.figure().svg(&[format!("{}: {}", self.agent, self.summary())])
            }
            Style::Svg => svg::draw(self),
            Style::Tikz => self.figure().tikz(),
            Style::Dot => text::dot(self),
            Style::Json => format!("{}\n", self.json()),
        }
    }

    /// The last iteration.
    fn figure(&self) -> Figure {
        match (self.roots.last(), &self.given) {
            (Some(root), Some(tree)) => {
                let mut figure = Figure::blank(tree);
                whole::fill(&mut figure, tree, root);
                figure
            }
            (root, _) => root.map(whole::searched).unwrap_or_default(),
        }
    }

    /// The report's keys, with the nodes under `tree` in the order in which they were entered.
    pub fn json(&self) -> Value {
        let (mut object, mut nodes) = (report_json(&self.report), Vec::new());
        self.each(&mut |node, id, parent| {
            let mut entry = visit_json(&node.visit);
            (entry["id"], entry["parent"], entry["pv"], entry["folded"]) =
                (id.into(), parent.into(), node.pv.into(), node.folded.into());
            entry["seat"] = match node.visit.role {
                Role::Max => self.max.seat().into(),
                Role::Min(player) => player.seat().into(),
                _ => Value::Null,
            };
            nodes.push(entry);
        });
        (object["game"], object["position"]) = (self.game.as_str().into(), self.position.as_str().into());
        (object["agent"], object["shown"], object["tree"]) =
            (self.agent.as_str().into(), self.shown().into(), nodes.into());
        object
    }

    /// Gives every node with its number and its parent's, parents first.
    fn each(&self, visit: &mut dyn FnMut(&Node, usize, Option<usize>)) {
        let mut waiting: Vec<_> = self.roots.iter().rev().map(|root| (root, None)).collect();
        for id in 0.. {
            let Some((node, parent)) = waiting.pop() else { break };
            visit(node, id, parent);
            waiting.extend(node.children.iter().rev().map(|child| (child, Some(id))));
        }
    }

    fn summary(&self) -> String {
        let (nodes, folded) = (self.report.nodes, self.report.nodes.saturating_sub(self.shown()));
        let folded = if folded > 0 {
            format!(" ({} shown, {} folded)", grouped(self.shown()), grouped(folded))
        } else {
            String::new()
        };
        format!("{} nodes{folded}; best line {}", grouped(nodes), self.report.pv.join(" "))
    }
}

/// `1,234,567`.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A node as JSON. An open end of the window is null.
pub(crate) fn visit_json(visit: &Visit) -> Value {
    let finite = |worth: Worth| worth.value.is_finite().then(|| number(worth.value));
    let [alpha, beta] = [0, 1].map(|end| visit.window.and_then(|window| finite(window[end])));
    json!({
        "move": visit.mv,
        "level": visit.level,
        "kind": kind(visit.role).to_lowercase(),
        "depth": visit.depth,
        "alpha": alpha,
        "beta": beta,
        "value": visit.value.and_then(finite),
        "decisive": visit.value.is_some_and(|worth| worth.decisive),
        "decisive_window": visit.window.map(|window| window.map(|end| end.decisive)),
        "values": visit.values.iter().map(|worth| number(worth.value)).collect::<Value>(),
        "bound": format!("{:?}", visit.bound).to_lowercase(),
        "table": visit.from_table,
        "pruned": visit.pruned,
        "size": visit.size,
    })
}

fn kind(role: Role) -> &'static str {
    match role {
        Role::Max => "MAX",
        Role::Min(_) => "MIN",
        Role::Chance => "chance",
        Role::Horizon => "leaf",
        Role::End => "end",
    }
}

/// Who acts at a node. In max-n nobody minimises, so the others go by their seats.
fn actor(visit: &Visit) -> String {
    match visit.role {
        Role::Min(player) if !visit.values.is_empty() => format!("P{player}"),
        role => kind(role).into(),
    }
}

fn worth_text(Worth { value, decisive, .. }: Worth) -> String {
    let result = if value > 0.0 { "win" } else { "loss" };
    match value.abs() {
        f64::INFINITY => if value > 0.0 { "∞" } else { "-∞" }.into(),
        size if decisive && size >= plyworks_search::WIN_VALUE => result.into(),
        size if decisive => format!("{result} by {size}"),
        _ => (value + 0.0).to_string(),
    }
}

/// The value, with the sign of a bound; in max-n, the value to each player.
fn value_text(visit: &Visit) -> String {
    if !visit.values.is_empty() {
        return format!("({})", Vec::from_iter(visit.values.iter().copied().map(worth_text)).join(","));
    }
    let sign = match visit.bound {
        Bound::Exact => "",
        Bound::Lower => "≥",
        Bound::Upper => "≤",
    };
    visit.value.map_or("stopped".into(), |worth| format!("{sign}{}", worth_text(worth)))
}

/// The window of a node that is not a leaf.
fn window_text(visit: &Visit) -> Option<String> {
    let [alpha, beta] = visit.window.filter(|_| !matches!(visit.role, Role::Horizon | Role::End))?;
    Some(format!("[{}, {}]", worth_text(alpha), worth_text(beta)))
}

/// The first `most` of the moves that were cut off.
fn pruned_text(visit: &Visit, most: usize) -> Option<String> {
    match visit.pruned.len() {
        0 => None,
        count if count <= most => Some(visit.pruned.join(" ")),
        count => Some(format!("{count} moves")),
    }
}
