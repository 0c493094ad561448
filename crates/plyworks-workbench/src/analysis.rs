//! Analysis: the value of a position and of each of its moves, ever more exactly.

use plyworks::{Error, LiveGame, Proven, Report};
use serde_json::{Value, json};

use crate::review::{REVIEW_NODES, verdict_json};
use crate::{Assessment, Reviewer, report_json};

/// An analysis goes in rounds. The first has this many nodes, and each later one so many times more.
const FIRST_ROUND: u64 = 30_000;
const GROWTH: u64 = 4;
const ROUNDS: u32 = 16;
/// This round sets no limit, so that the engine solves the position if it can.
const SOLVING_ROUND: usize = 1;
/// Each of the best few moves gets one part in this many of a round's nodes; the rest share a round's between them.
const LINE_SHARE: u64 = 4;
const FEWEST_NODES: u64 = 300;

/// What an analysis is asked for.
pub(crate) struct Scope<'a> {
    /// How many of the best moves get a deep search. With one, the others get none.
    pub lines: usize,
    /// A move to search as deeply, and to judge.
    pub played: Option<&'a str>,
    /// The nodes of the last round. With them no clock is read, so every machine gives the same result.
    pub nodes: Option<u64>,
}

impl Scope<'_> {
    pub const USUAL_LINES: usize = 4;

    /// The nodes of each round.
    fn rounds(&self) -> Vec<u64> {
        let growing = (0..ROUNDS).map(|round| FIRST_ROUND * GROWTH.pow(round));
        growing.take_while(|&nodes| self.nodes.is_none_or(|most| nodes < most)).chain(self.nodes).collect()
    }
}

/// What is known of the moves of a position.
struct Findings<'a> {
    game: &'a LiveGame,
    played: Option<&'a str>,
    /// Each move that has had a search of its own, with the nodes that this was allowed.
    moves: Vec<(Assessment, u64)>,
}

impl Findings<'_> {
    fn find(&self, mv: &str) -> Option<&(Assessment, u64)> {
        self.moves.iter().find(|(own, _)| own.line[0] == mv)
    }

    /// Whether no further search could tell more.
    fn is_settled(&self, own: &Assessment) -> bool {
        own.exact || (own.proven.is_some() && !self.game.catalogue().margins)
    }

    /// Whether `mv` has had a search of so many `nodes`, or needs none.
    fn has_had(&self, mv: &str, nodes: u64) -> bool {
        self.find(mv).is_some_and(|(own, had)| *had >= nodes || self.is_settled(own))
    }

    /// The moves from the best down, given what the `main` search of the position says of its own choice.
    fn ranked(&self, main: &Assessment) -> Vec<Assessment> {
        let by_rank =
            |a: &Assessment, b: &Assessment| b.rank().partial_cmp(&a.rank()).expect("values are numbers");
        let mut moves: Vec<Assessment> = self.moves.iter().map(|(own, _)| own.clone()).collect();
        moves.sort_by(by_rank);
        // Among three or more, only searches of one depth can be compared, and the main search goes deeper.
        if self.game.players() > 2 {
            return moves;
        }
        let own = moves.iter().position(|own| own.line[0] == main.line[0]).map(|at| moves.remove(at));
        let best = own.filter(|own| self.is_settled(own) && !self.is_settled(main)).unwrap_or(main.clone());
        // The main search has looked hardest, so only a proof can put another move before its own.
        let refuted = best.proven == Some(Proven::Loss) && main.proven.is_none();
        let (above, below) = moves.split_at(moves.partition_point(|own| own.rank() > best.rank()));
        let (before, level): (Vec<_>, Vec<_>) =
            above.iter().cloned().partition(|own| refuted || own.proven.is_some() || own.exact);
        let proven = best.proven.filter(|&proven| proven == Proven::Loss);
        let (value, chance) = (best.value, best.chance);
        let level = level.into_iter().map(|own| Assessment { value, chance, proven, ..own });
        before.into_iter().chain([best.clone()]).chain(level).chain(below.iter().cloned()).collect()
    }

    fn json(&self, report: &Report, main: &Assessment) -> Value {
        let (mut object, moves) = (report_json(report), self.ranked(main));
        if let Some(Value::Object(best)) = moves.first().map(Assessment::json) {
            best.into_iter().for_each(|(key, value)| object[key] = value);
        }
        let judged = self.played.filter(|mv| self.has_had(mv, REVIEW_NODES));
        let played = judged.and_then(|mv| moves.iter().find(|own| own.line[0] == mv));
        object["verdict"] = json!(played.map(|played| verdict_json(self.game, played, &moves[0])));
        object["moves"] = moves.iter().map(Assessment::json).collect();
        object
    }

    /// The next move to search in a round of so many `nodes`, with its share of them.
    fn next(&self, legal: &[String], main: &Assessment, lines: usize, nodes: u64) -> Option<(String, u64)> {
        let [deep, shallow] = [LINE_SHARE, legal.len() as u64].map(|parts| (nodes / parts).max(FEWEST_NODES));
        let ranked = self.ranked(main);
        // In a game for two, the main search is that of its own move.
        let is_main = |mv: &&str| self.game.players() == 2 && *mv == main.line[0] && self.played != Some(mv);
        let best = ranked.iter().take(lines).map(|own| own.line[0].as_str());
        let mut favourites = [main.line[0].as_str()].into_iter().chain(best).chain(self.played);
        let favourite = favourites.find(|mv| !is_main(mv) && !self.has_had(mv, deep.max(shallow)));
        let mut rest = legal.iter().map(String::as_str).filter(|_| lines > 1);
        let other = rest.find(|mv| !is_main(mv) && !self.has_had(mv, shallow));
        // The first round must look at every move before it can tell which are best.
        match (favourite, other) {
            (Some(mv), other) if other.is_none_or(|other| self.find(other).is_some()) => {
                Some((mv.into(), deep.max(shallow)))
            }
            (_, other) => other.map(|mv| (mv.into(), shallow)),
        }
    }
}

/// Searches the position and then its moves, until all is known or it is stopped.
pub(crate) fn analyse(
    game: &LiveGame,
    mut reviewer: Reviewer,
    scope: &Scope,
    progress: &mut dyn FnMut(Value),
) -> Result<Value, Error> {
    let (signal, read, legal) = (reviewer.limits.signal.clone(), reviewer.reader(), game.legal());
    let mut findings = Findings { game, played: scope.played, moves: Vec::new() };
    let mut known: Option<Report> = None;
    for (round, nodes) in scope.rounds().into_iter().enumerate() {
        let solving = round == SOLVING_ROUND && scope.nodes.is_none() && game.catalogue().solver;
        reviewer.limits.nodes = (!solving).then_some(nodes);
        let floor = known.as_ref().map_or(0, |report| report.depth);
        let report = match known.take() {
            Some(known) if known.exact => known,
            known => {
                let report = reviewer.search(game, &mut |report| {
                    if report.depth > floor {
                        progress(findings.json(report, &read(report)));
                    }
                })?;
                let is_news = |known: &Report| report.depth >= known.depth || report.proven.is_some();
                known.filter(|known| !is_news(known)).unwrap_or(report)
            }
        };
        let main = reviewer.read(&report)?;
        while let Some((mv, share)) = findings.next(&legal, &main, scope.lines, nodes) {
            let unlimited = solving && report.exact;
            reviewer.limits.nodes = (!unlimited).then_some(share);
            let own = reviewer.assess(game, &mv)?;
            if signal.is_stopped() {
                break;
            }
            findings.moves.retain(|(other, _)| other.line[0] != mv);
            findings.moves.push((own, share));
            if unlimited || share >= REVIEW_NODES {
                progress(findings.json(&report, &main));
            }
        }
        progress(findings.json(&report, &main));
        known = Some(report);
        if signal.is_stopped() || findings.ranked(&main).iter().all(|own| findings.is_settled(own)) {
            break;
        }
    }
    Ok(known.map_or(Value::Null, |report| findings.json(&report, &read(&report))))
}
