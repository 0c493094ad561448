//! The table of a tournament.

use std::collections::HashSet;

use plyworks::Error;
use serde::Serialize;

use super::Results;
use crate::class::Enrolment;
use crate::statistics::{comparison_weight, ratings};
use crate::{Format, Person, Ranking};

/// One player's line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// 1 plus the number who did better.
    pub place: usize,
    /// The display name.
    pub name: String,
    /// The student's id in the course system or the roster; failing that, the name of the team or the folder.
    pub id: String,
    /// The students of a team.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Person>,
    /// Whether the course system marked the work as late.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    /// Its place in the plan, from 0.
    pub entrant: usize,
    /// The mean of its scores; 0 before its first game.
    pub average_score: f64,
    /// The games in which it alone came first.
    pub wins: usize,
    /// Those in which it shared first place.
    pub draws: usize,
    /// The rest.
    pub losses: usize,
    /// The games that it forfeited or resigned.
    pub forfeits: usize,
    /// Its rating, around a mean of 0. Identical games count once.
    pub elo: f64,
    /// The half-width of the rating's 95% interval, with the others' ratings taken as known.
    pub elo_error: f64,
}

/// The players from best to worst, and how each did against each.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// The lines of the table.
    pub rows: Vec<Standing>,
    /// In the same order both ways: the points and the games of each against each.
    pub cross: Vec<Vec<(f64, u32)>>,
    /// The games that count.
    pub games: usize,
    /// Those of them that repeat no earlier one.
    pub distinct: usize,
    /// Those that count only against whoever forfeited them: at a table of three or more, or where nobody started.
    pub void: usize,
}

impl Standings {
    /// What a reader must be told in order not to take the games for more than they are.
    pub fn caveats(&self) -> Vec<String> {
        let Self { games, distinct, void, .. } = *self;
        let repeats = format!(
            "Only {distinct} of the {games} games are distinct, and repeats add nothing to ratings, intervals or tests. \
             For more, use drawn openings (the default), a longer file of them, or players who vary."
        );
        let forfeits =
            format!("{void} of the {games} games were forfeited, and count against the offenders alone.");
        [(distinct < games, repeats), (void > 0, forfeits)]
            .into_iter()
            .filter_map(|(due, text)| due.then_some(text))
            .collect()
    }
}

impl Results {
    /// The standings.
    pub fn standings(&self) -> Result<Standings, Error> {
        let (players, summaries) = (&self.header.players, self.summaries()?);
        let line = |(entrant, player): (usize, &super::Participant)| Standing {
            entrant,
            name: player.name.clone(),
            id: Enrolment::id_or(player.enrolment.as_ref(), &player.id).into(),
            members: player.enrolment.iter().flat_map(|enrolment| enrolment.members.clone()).collect(),
            late: player.enrolment.as_ref().is_some_and(|enrolment| enrolment.late),
            ..Standing::default()
        };
        let mut rows: Vec<Standing> = players.iter().enumerate().map(line).collect();
        let mut cross = vec![vec![(0.0, 0); players.len()]; players.len()];
        let [mut evidence, mut forfeits] =
            [(); 2].map(|()| vec![vec![(0.0, 0.0); players.len()]; players.len()]);
        let (mut seen, mut has_result) = (HashSet::new(), vec![false; players.len()]);
        for game in &summaries {
            let weight =
                if seen.insert(game.identity) { comparison_weight(game.entrants.len()) } else { 0.0 };
            let table = if game.is_void() { &mut forfeits } else { &mut evidence };
            for (seat, &entrant) in
                game.entrants.iter().enumerate().filter(|&(seat, _)| game.counts_for(seat))
            {
                let row = &mut rows[entrant];
                has_result[entrant] |= !game.is_void();
                row.forfeits += usize::from(game.offends(seat));
                row.average_score += f64::from(game.outcomes[seat].score);
                *[&mut row.wins, &mut row.draws, &mut row.losses][game.verdict(seat)] += 1;
                for (other_seat, &other) in
                    game.entrants.iter().enumerate().filter(|&(_, &other)| other != entrant)
                {
                    let (points, tally, weighed) = (
                        game.points(seat, other_seat),
                        &mut cross[entrant][other],
                        &mut table[entrant][other],
                    );
                    *tally = (tally.0 + points, tally.1 + 1);
                    *weighed = (weighed.0 + weight * points, weighed.1 + weight);
                }
            }
        }
        for (row, rating) in rows.iter_mut().zip(ratings(&evidence, &forfeits)) {
            row.average_score /= (row.wins + row.draws + row.losses).max(1) as f64;
            (row.elo, row.elo_error) = (rating.value, ((rating.high - rating.low) * 5.0).round() / 10.0);
        }
        let by_rating = matches!(
            self.header.format,
            Format::Ladder { ranking: Ranking::Rating, .. } | Format::Match { .. }
        );
        let merit = |row: &Standing| {
            let (first, second) =
                if by_rating { (row.elo, row.average_score) } else { (row.average_score, row.elo) };
            // One who has no result yet comes after those who have, but before one who has only forfeited.
            (has_result[row.entrant], has_result[row.entrant] || row.forfeits == 0, first, second)
        };
        rows.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
        for index in 0..rows.len() {
            rows[index].place = if index > 0 && merit(&rows[index - 1]) == merit(&rows[index]) {
                rows[index - 1].place
            } else {
                index + 1
            };
        }
        let cross = rows
            .iter()
            .map(|row| rows.iter().map(|other| cross[row.entrant][other.entrant]).collect())
            .collect();
        let void = summaries.iter().filter(|game| game.is_void()).count();
        Ok(Standings { rows, cross, games: summaries.len(), distinct: seen.len(), void })
    }
}
