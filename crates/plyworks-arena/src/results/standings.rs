//! The table of a tournament.

use plyworks::Error;
use serde::Serialize;

use super::{Results, points, verdict};
use crate::statistics::ratings;
use crate::{Format, Ranking};

/// One player's line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// 1 plus the number who did better.
    pub place: usize,
    /// The display name.
    pub name: String,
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
    /// Its rating, around a mean of 0.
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
}

impl Results {
    /// The standings.
    pub fn standings(&self) -> Result<Standings, Error> {
        let (players, summaries) = (&self.header.players, self.summaries()?);
        let line = |(entrant, player): (usize, &super::Participant)| Standing {
            entrant,
            name: player.name.clone(),
            ..Standing::default()
        };
        let mut rows: Vec<Standing> = players.iter().enumerate().map(line).collect();
        let mut cross = vec![vec![(0.0, 0); players.len()]; players.len()];
        for game in &summaries {
            game.offender.into_iter().for_each(|entrant| rows[entrant].forfeits += 1);
            for (seat, &entrant) in game.entrants.iter().enumerate() {
                let row = &mut rows[entrant];
                row.average_score += f64::from(game.outcomes[seat].score);
                *[&mut row.wins, &mut row.draws, &mut row.losses][verdict(&game.outcomes, seat)] += 1;
                for (&other, &outcome) in
                    game.entrants.iter().zip(&game.outcomes).filter(|&(&other, _)| other != entrant)
                {
                    let (so_far, games) = cross[entrant][other];
                    cross[entrant][other] = (so_far + points(game.outcomes[seat], outcome), games + 1);
                }
            }
        }
        for (row, rating) in rows.iter_mut().zip(ratings(&cross)) {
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
            (row.wins + row.draws + row.losses > 0, first, second)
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
        Ok(Standings { rows, cross, games: summaries.len() })
    }
}
