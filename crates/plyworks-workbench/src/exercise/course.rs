//! What a set asks for, where that is a plain minimax or alpha-beta for two players without chance; and the sound ways
//! of writing such a search.

use plyworks::{Error, LiveGame, Registry};
use plyworks_core::{Options, Spec};
use plyworks_search::{Misreading, Teaching, WIN_VALUE};

use super::conventions::{Conventions, Order, Win};
use crate::Cut;

/// Values are kept to three decimals, so a student's may differ by this much.
pub(super) const TOLERANCE: f64 = 0.002;
/// A hand-made tree has fewer levels than this.
pub(super) const WHOLE_TREE: i32 = 50;
/// Wins that outrank every estimate lie around here.
const ABOVE: f64 = 1e10;
/// The weight of what is compared first between two such wins.
const FIRST: f64 = 1000.0;

/// A way to value the end of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    /// As a plain number.
    Worth(Win),
    /// Above every estimate, by whatever number; higher for each point of margin, and lower for each ply.
    Above { margin: f64, ply: f64 },
}

impl Scale {
    pub fn value(self, lead: f64, plies: usize) -> f64 {
        match self {
            Self::Worth(win) => win.of(lead),
            Self::Above { .. } if lead == 0.0 => 0.0,
            Self::Above { margin, ply } => (ABOVE + margin * lead.abs() - ply * plies as f64).copysign(lead),
        }
    }

    /// The margin of a win that outranks the estimates, if the scale keeps it.
    fn margin(self, value: f64) -> Option<f64> {
        let keeps = matches!(self, Self::Above { margin: FIRST, .. });
        keeps.then(|| ((value.abs() - ABOVE) / FIRST).round().copysign(value))
    }

    /// `value` as the textbook agents report it.
    pub fn shown(self, value: f64) -> f64 {
        if is_decisive(value) { self.margin(value).unwrap_or(WIN_VALUE.copysign(value)) } else { value + 0.0 }
    }
}

pub(super) fn is_decisive(value: f64) -> bool {
    value.abs() > ABOVE / 2.0
}

/// The choices that every search makes, and that make none wrong unless the course says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Manner {
    pub cut: Cut,
    /// Whether values are held to the window.
    pub hard: bool,
    pub order: Order,
    /// A place in [`Course::scales`].
    pub scale: usize,
}

#[derive(Clone)]
pub(super) struct Course {
    pub prunes: bool,
    pub depth: i32,
    /// The heuristic, as a formula.
    pub eval: String,
    pub conventions: Conventions,
    /// The first is that of the reference.
    pub scales: Vec<Scale>,
    pub teaching: Option<&'static Teaching>,
    pub given: bool,
    /// The largest margin, in a game that has them.
    pub margins: Option<f64>,
}

/// The checked options of a textbook agent, and whether it prunes.
pub(super) fn textbook(agent: &str) -> Result<(Options, bool), Error> {
    let spec = Spec::new(agent);
    let kind = Registry::AGENTS.iter().find(|kind| kind.name == spec.name());
    match kind.filter(|kind| ["minimax", "alphabeta"].contains(&kind.name)) {
        Some(kind) => Ok((Options::read(kind.name, &spec, kind.options)?, kind.name == "alphabeta")),
        None => Err(Error::input("only minimax and alphabeta can be set as an exercise")),
    }
}

impl Course {
    /// `None` if the search is more than a plain one. Its reference must then be followed node by node.
    pub fn of(
        registry: &Registry,
        game: &LiveGame,
        (agent, eval): (&str, &str),
        conventions: Conventions,
    ) -> Result<Option<Self>, Error> {
        let ((options, prunes), catalogue) = (textbook(agent)?, game.catalogue());
        game.explain(Some(eval), None, plyworks::Player::FIRST)?;
        let usual =
            [("order", "none"), ("deepen", "false"), ("table", "false"), ("moves", "all"), ("time", "")];
        let has_more = |(key, usual): (&str, &str)| options.text(key).is_some_and(|text| text != usual);
        let is_duel = game.players() == 2 && !(catalogue.given && options.has("multi", "maxn"));
        if usual.into_iter().any(has_more) || !is_duel || catalogue.chance && !catalogue.given {
            return Ok(None);
        }
        let above = |(margin, ply)| Scale::Above { margin, ply };
        let (sooner, endless) =
            (f64::from(options.has("shortest", "true")), Win { base: f64::INFINITY, margin: false });
        let mut scales = Vec::from_iter(conventions.win.map(Scale::Worth));
        if catalogue.given {
            scales = vec![Scale::Worth(Win::MARGIN)];
        } else if catalogue.margins {
            scales.extend([above((FIRST, sooner)), Scale::Worth(Win::MARGIN), above((0.0, 0.0))]);
            scales.extend([(FIRST, 1.0 - sooner), (0.0, 1.0), (1.0, 1.0), (1.0, FIRST)].map(above));
            scales.push(Scale::Worth(endless));
        } else {
            scales.extend([above((0.0, sooner)), above((0.0, 1.0 - sooner)), Scale::Worth(endless)]);
        }
        let (worst, best) = catalogue.score_range;
        Ok(Some(Self {
            prunes,
            depth: options.get("depth").unwrap_or(if catalogue.given {
                WHOLE_TREE
            } else {
                catalogue.depth as i32
            }),
            eval: eval.into(),
            conventions,
            scales,
            teaching: registry.entry(game.spec())?.teaching.filter(|teaching| (teaching.covers)(game.spec())),
            given: catalogue.given,
            margins: catalogue.margins.then_some(f64::from(best - worst)),
        }))
    }

    pub fn misreadings(&self) -> &'static [Misreading] {
        self.teaching.map_or(&[], |teaching| teaching.misreadings)
    }

    /// The manner of the model answers.
    pub fn reference(&self) -> Manner {
        let Conventions { cut, order, .. } = self.conventions;
        Manner { cut: cut.unwrap_or_default(), hard: false, order: order.unwrap_or(Order::Listed), scale: 0 }
    }

    /// The manners that `stated` allows, the commonest first. A search that is `traced` shows its own order and its
    /// own way with ties, so those need not be guessed.
    pub fn manners(&self, stated: &Conventions, traced: bool) -> Vec<Manner> {
        let kept = |all: usize| if traced || !self.prunes { 1 } else { all };
        let cuts = stated.cut.map_or([Cut::OnTies, Cut::Strictly][..kept(2)].to_vec(), |cut| vec![cut]);
        let orders = [Order::Listed, Order::Reversed, Order::Sorted];
        let mut manners = Vec::new();
        for order in stated.order.map_or(orders[..kept(3)].to_vec(), |order| vec![order]) {
            for hard in [false, true].into_iter().filter(|&hard| self.prunes || !hard) {
                for scale in 0..if stated.win.is_some() { 1 } else { self.scales.len() } {
                    manners.extend(cuts.iter().map(|&cut| Manner { cut, hard, order, scale }));
                }
            }
        }
        manners
    }

    /// Whether a student may print `claimed` for `value`, in a search whose estimates reach `largest`.
    pub fn agrees(&self, manner: Manner, (value, largest): (f64, f64), claimed: f64) -> bool {
        let is_near = |value: f64| (value - claimed).abs() <= TOLERANCE;
        if !is_decisive(value) {
            return is_near(value);
        }
        self.scales[manner.scale].margin(value).is_some_and(is_near)
            || claimed * value.signum() > self.margins.unwrap_or(largest)
    }
}
