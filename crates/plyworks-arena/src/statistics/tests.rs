use plyworks_core::Rng;

use super::*;

const TRIALS: usize = 2000;

fn uniform(rng: &mut Rng) -> f64 {
    ((rng.word() >> 11) as f64 + 0.5) / (1_u64 << 53) as f64
}

fn nothing(players: usize) -> Table {
    vec![vec![(0.0, 0.0); players]; players]
}

/// The share of intervals that hold `truth`.
fn coverage(truth: f64, trial: impl FnMut() -> Interval) -> f64 {
    let intervals = std::iter::repeat_with(trial).take(TRIALS);
    intervals.filter(|found| (found.low..=found.high).contains(&truth)).count() as f64 / TRIALS as f64
}

/// The expected figures are those of fastchess for the same counts.
#[test]
fn the_arithmetic_is_that_of_fastchess() {
    for (bounds, pairs, llr) in
        [("0.5,2.5", [223, 9863, 21279, 10037, 246], -3.07), ("0,2", [871, 26175, 55983, 26678, 821], -4.98)]
    {
        assert!((bounds.parse::<Sprt>().unwrap().state(pairs).llr - llr).abs() < 0.01);
    }
    for (pairs, elo, error) in
        [([34, 54, 63, 64, 75], 55.58, 27.65), ([332, 433, 498, 333, 334], -8.64, 10.33)]
    {
        let samples: Vec<f64> = (0..5).flat_map(|half| vec![half as f64 / 4.0; pairs[half]]).collect();
        let found = Interval::score(&samples).elo();
        // Its interval is the plain normal one, which ours nears as the pairs grow.
        let gap = (found.high - found.low) / 2.0 / error - 1.0;
        assert!((found.value - elo).abs() < 0.01 && gap.abs() < 2.0 / samples.len() as f64, "{found:?}");
    }
}

#[test]
fn scores_are_covered_whatever_the_odds_the_draws_and_the_length() {
    let (mut rng, mut all) = (Rng::new(1), Vec::new());
    for openings in [1, 3, 15, 50] {
        for (win, draw) in [(0.5, 0.0), (0.7, 0.1), (0.9, 0.0), (0.97, 0.0), (0.99, 0.01), (0.1, 0.85)] {
            // The two games of an opening are independent, or always end alike.
            for games in [2, 1] {
                let mut game = || match uniform(&mut rng) {
                    lot if lot < win => 1.0,
                    lot if lot < win + draw => 0.5,
                    _ => 0.0,
                };
                let mut opening = || (0..games).map(|_| game()).sum::<f64>() / f64::from(games);
                let found = coverage(win + draw / 2.0, || {
                    Interval::score(&(0..openings).map(|_| opening()).collect::<Vec<_>>())
                });
                // Few openings can end in only a few ways, so their coverage swings further about its mean.
                assert!(
                    found >= if openings == 1 { 0.88 } else { 0.92 },
                    "{found} for {openings} openings at {win} and {draw}"
                );
                all.push((openings, win, found));
            }
        }
    }
    // Nor is it needlessly wide, once there is enough to go by.
    assert!(
        all.iter().all(|&(openings, win, found)| openings < 50 || win != 0.5 || found < 0.975),
        "{all:?}"
    );
    assert!(all.iter().map(|case| case.2).sum::<f64>() / all.len() as f64 >= 0.95);
}

#[test]
fn means_are_covered() {
    let mut rng = Rng::new(2);
    for count in [2, 5, 10, 40] {
        let mut normal =
            || (-2.0 * uniform(&mut rng).ln()).sqrt() * (std::f64::consts::TAU * uniform(&mut rng)).cos();
        let found = coverage(0.0, || Interval::mean(&(0..count).map(|_| normal()).collect::<Vec<_>>()));
        assert!((0.935..0.965).contains(&found), "{found} for {count} samples");
    }
    assert!((student(9) - 2.262).abs() < 0.005 && (student(30) - 2.042).abs() < 0.001);
}

#[test]
fn ratings_are_covered_at_tables_of_any_size() {
    let (mut rng, strengths) = (Rng::new(3), [1.0, 0.5, 0.2, -0.2, -0.5, -1.0]);
    for seats in [2, 3, 6] {
        let found = coverage(strengths[0] * ELO_PER_LOG_ODDS, || {
            let (mut table, mut players) = (nothing(6), [0, 1, 2, 3, 4, 5]);
            for _ in 0..60 / seats {
                rng.shuffle(&mut players);
                // Gumbel's noise gives each two players Bradley and Terry's odds.
                let form = strengths.map(|strength| strength - (-uniform(&mut rng).ln()).ln());
                for pair in 0..seats * seats {
                    let (own, other) = (players[pair / seats], players[pair % seats]);
                    let weight = comparison_weight(seats) * f64::from(own != other);
                    table[own][other].0 += weight * f64::from(form[own] > form[other]);
                    table[own][other].1 += weight;
                }
            }
            ratings(&table, &nothing(6))[0]
        });
        assert!(found >= 0.94, "{found} with {seats} seats");
    }
}

#[test]
fn one_more_win_never_lowers_either_end() {
    let interval = |wins: usize| {
        let opening = |first: usize| wins.saturating_sub(first).min(2) as f64 / 2.0;
        Interval::score(&(0..30).step_by(2).map(opening).collect::<Vec<_>>())
    };
    for [worse, better] in (0..30).map(|wins| [wins, wins + 1].map(interval)) {
        assert!(worse.low <= better.low && worse.high <= better.high, "{worse:?} {better:?}");
    }
    assert_eq!([29, 30].map(|wins| (100.0 * interval(wins).low).round()), [73.0, 76.0]);
}

#[test]
fn sweeps_draws_and_nothing_stay_finite() {
    for samples in [&[][..], &[1.0], &[0.5; 9], &[0.0; 1000], &[1.0, 0.0]] {
        let elo = Interval::score(samples).elo();
        assert!(
            elo.low <= elo.value && elo.value <= elo.high && (1.0..3000.0).contains(&(elo.high - elo.low)),
            "{elo:?}"
        );
    }
    for pairs in [[0; 5], [0, 0, 0, 0, 900_000], [0, 0, 50, 0, 0]] {
        assert!("-1000,1000".parse::<Sprt>().unwrap().state(pairs).llr.is_finite());
    }
    let sweep = ratings(&vec![vec![(0.0, 0.0), (50.0, 50.0)], vec![(0.0, 50.0), (0.0, 0.0)]], &nothing(2));
    assert!(sweep[0].value > 300.0 && sweep[0].high.is_finite() && sweep[1].value == -sweep[0].value);
}

#[test]
fn ratings_recover_the_odds() {
    let table = [[0.0, 7597.0, 9091.0], [2403.0, 0.0, 7597.0], [909.0, 2403.0, 0.0]];
    let table =
        table.map(|row| row.map(|points| (points, if points > 0.0 { 10_000.0 } else { 0.0 })).to_vec());
    assert_eq!(
        ratings(&table.into(), &nothing(3)).iter().map(|rating| rating.value.round()).collect::<Vec<_>>(),
        [200.0, 0.0, -200.0]
    );
}
