//! The network worked out from the stones alone, one number at a time, and the tests that the fast one agrees.

use std::collections::BTreeMap;

use plyworks_core::{Coverage, Game, Rng, Turn};

use super::accumulator::{LARGEST_CHANNEL, MIX_SHIFT};
use super::heads::*;
use super::lines::{EMPTY, NUMBERING, OTHER, OWN, PATTERNS, SIGHT, WALL};
use super::weights::{CHANNELS, Dense, File, MIXED, Weights};
use super::{Network, cache};
use crate::gomoku::board::{DIRECTIONS, Point, REACH};
use crate::gomoku::rules::{Gomoku, Rule, State};

fn sums(game: &Gomoku, state: &State, weights: &Weights, point: Point) -> Vec<i32> {
    let cell = |point: Point| match state.owner(point) {
        _ if !game.board.has(point) => WALL,
        None => EMPTY,
        Some(owner) => [OTHER, OWN][usize::from(owner == state.mover())],
    };
    let row = |direction: usize| {
        let cells = (REACH - SIGHT..=REACH + SIGHT).map(|place| cell(point.along(direction, place)));
        let pattern = NUMBERING.pattern(cells.fold(0, |line, cell| line << 2 | cell));
        &weights.codebook[direction / 2 * PATTERNS + usize::from(pattern)].0
    };
    let rows = [0, 1, 2, 3].map(row);
    (0..CHANNELS)
        .map(|channel| {
            rows.iter().map(|row| i32::from(row[channel])).sum::<i32>() + i32::from(weights.bias[channel])
        })
        .collect()
}

fn dense<const I: usize, const O: usize>(
    layer: &Dense<I, O>,
    inputs: &[i32],
    extra: &[i32],
    shift: u32,
) -> Vec<i32> {
    let weight = |input: usize, output: usize| i32::from(layer.weights[input / 2].0[output][input % 2]);
    let sum = |output| (0..I).map(|input| inputs[input] * weight(input, output)).sum::<i32>();
    (0..O)
        .map(|output| (sum(output) + layer.bias[output] + extra.get(output).unwrap_or(&0)) >> shift)
        .collect()
}

/// By point, its sums and then its mixes.
fn features(game: &Gomoku, state: &State, weights: &Weights) -> BTreeMap<Point, Vec<i32>> {
    let all: BTreeMap<_, _> =
        game.board.iter().map(|point| (point, sums(game, state, weights, point))).collect();
    let mix = |point: Point, channel: usize| {
        let held = |step: i32| {
            let sums = all.get(&Point((i32::from(point.0) + step) as u16));
            sums.map_or(0, |sums| sums[channel].clamp(0, LARGEST_CHANNEL.into()))
        };
        let steps = DIRECTIONS
            .iter()
            .enumerate()
            .flat_map(|(way, &step)| [1, -1].map(|sign| (sign * step as i32, 1 + way / 2)));
        let shares =
            steps.chain([(0, 0)]).map(|(step, ring)| held(step) * i32::from(weights.kernel[ring][channel]));
        (shares.sum::<i32>() + i32::from(weights.kernel_bias[channel])) >> MIX_SHIFT
    };
    let mixes = |point| (0..MIXED).map(move |channel| mix(point, channel));
    all.iter().map(|(&point, sums)| (point, sums.iter().copied().chain(mixes(point)).collect())).collect()
}

/// The value, and the logit of each empty point.
fn judge(game: &Gomoku, state: &State, weights: &Weights) -> (i32, Vec<(i32, Point)>) {
    let (all, empty) = (features(game, state, weights), features(game, &game.start(), weights));
    let pool = |all: &BTreeMap<Point, Vec<i32>>, feature: usize| {
        let largest = if feature < CHANNELS { LARGEST_CHANNEL.into() } else { i32::MAX };
        all.values().map(|features| features[feature].clamp(0, largest)).sum::<i32>()
    };
    let pooled =
        Vec::from_iter((0..CHANNELS + MIXED).map(|feature| pool(&all, feature) - pool(&empty, feature)));
    let rectified =
        |units: Vec<i32>| Vec::from_iter(units.iter().map(|&unit| unit.clamp(0, LARGEST_UNIT.into())));
    let growth = weights.growth.map(|growth| growth * (game.size as i32 - USUAL_SIZE));
    let first = rectified(dense(&weights.first, &pooled, &growth, FIRST_SHIFT));
    let second = rectified(dense(&weights.second, &first, &[], SECOND_SHIFT));
    let value: i32 = second.iter().zip(weights.value).map(|(unit, weight)| unit * i32::from(weight)).sum();

    let (gates, votes) =
        (dense(&weights.gates, &second, &[], GATE_SHIFT), dense(&weights.votes, &second, &[], VOTE_SHIFT));
    let logit = |point: Point| {
        let features = all[&point].iter();
        let votes =
            features.zip(&gates).zip(&votes).map(|((feature, gate), vote)| (feature + gate).max(0) * vote);
        (votes.sum::<i32>() >> LOGIT_SHIFT, point)
    };
    ((value + weights.value_bias) >> VALUE_SHIFT, game.empty(state).iter().map(logit).collect())
}

/// Positions as a search would meet them: some stones are taken back, and others are played.
fn wander(game: &Gomoku, seed: u64, steps: usize) -> Vec<State> {
    let (mut rng, mut state, mut line) = (Rng::new(seed), game.start(), Vec::new());
    let step = |_| {
        for point in line.split_off(line.len().saturating_sub(rng.below(4))).into_iter().rev() {
            game.undo(&mut state, point, ());
        }
        for _ in 0..rng.below(9) {
            let point = game.random_move(&state, &mut rng, &mut Vec::new());
            game.play(&mut state, point);
            line.push(point);
            if game.turn(&state) == Turn::Over {
                game.undo(&mut state, line.pop().unwrap(), ());
            }
        }
        state.clone()
    };
    (0..steps).map(step).collect()
}

#[test]
fn the_incremental_network_agrees_with_the_plain_one() {
    for (rule, size) in [(Rule::Freestyle, 22), (Rule::Standard, 5), (Rule::Renju, 15), (Rule::Freestyle, 9)]
    {
        let game = Gomoku::new(size, rule);
        let mut network = Network::open(&game, None).unwrap().unwrap();
        for state in wander(&game, size as u64, 30) {
            let (value, mut logits) =
                judge(&game, &state, &File::shipped(rule).unwrap().weights(rule, state.mover()));
            let highest = logits.iter().max().unwrap().0;
            logits.iter_mut().for_each(|(logit, _)| *logit -= highest);
            let mut ranked = Vec::new();
            let fast = network.rank(&game, &state, &Vec::from_iter(game.empty(&state).iter()), &mut ranked);
            assert_eq!((i32::from(fast), ranked), (value.clamp(-32_767, 32_767), logits), "{rule:?} {size}");
        }
    }
}

#[test]
fn what_is_recalled_is_what_was_ranked() {
    let game = Gomoku::new(15, Rule::Freestyle);
    let mut network = Network::open(&game, None).unwrap().unwrap();
    for state in wander(&game, 1, 40) {
        let points = Vec::from_iter(game.empty(&state).iter());
        let (mut all, mut likeliest, mut recalled) = (Vec::new(), Vec::new(), Vec::new());
        let estimate = Network::open(&game, None).unwrap().unwrap().estimate(&game, &state);
        network.rank(&game, &state, &points, &mut all);
        let coverage = network.rank_likeliest(&game, &state, (&points, Coverage::Complete), &mut likeliest);
        assert_eq!(
            (network.recall(game.key(&state), &mut recalled), &recalled),
            (Some(Coverage::Partial), &likeliest)
        );
        assert_eq!((coverage, network.estimate(&game, &state)), (Coverage::Partial, estimate));
        all.sort_by_key(|&(rank, point)| (-rank, point));
        all.retain(|&(rank, _)| rank >= -cache::LARGEST_LAG);
        all.truncate(cache::MOST_MOVES);
        let is_kept = |&(rank, point): &(i32, Point)| {
            likeliest.iter().any(|kept| kept.1 == point && kept.0.abs_diff(rank) < 32)
        };
        assert!(all.len() == likeliest.len() && all.iter().all(is_kept));
    }
}

#[test]
fn every_pattern_has_a_line_and_a_line_reads_the_same_backwards() {
    let mut used = vec![false; PATTERNS];
    for cells in (0..1 << (4 * SIGHT + 2)).filter(|cells| cells >> (2 * SIGHT) & WALL != WALL) {
        let backwards = (0..=2 * SIGHT).fold(0, |line, place| line << 2 | cells >> (2 * place) & WALL);
        assert_eq!(NUMBERING.pattern(cells), NUMBERING.pattern(backwards));
        used[usize::from(NUMBERING.pattern(cells))] = true;
    }
    assert!(used.iter().all(|&used| used));
}

#[test]
fn a_file_that_is_cut_short_or_damaged_is_refused() {
    let mut bytes = include_bytes!("gomoku.network").to_vec();
    let cause = |bytes: &[u8]| File::read(bytes).err().unwrap().to_string();
    assert!(cause(&bytes[..1000]).contains("cut short"));
    bytes[1000] ^= 1;
    assert!(cause(&bytes).contains("damaged"));
    assert!(File::read(b"PLYWORKS").unwrap().is_none());
}
