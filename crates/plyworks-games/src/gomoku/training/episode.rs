//! One game of self-play. Each move is chosen by sequential halving with Gumbel noise (Danihelka and others, 2022),
//! which improves on the policy with few playouts.

use plyworks_core::{Game, Rng, Turn};

use super::playout::Position;
use super::samples::Sample;
use super::tree::{Edge, Node, best};
use super::uniform;
use crate::gomoku::board::Point;
use crate::gomoku::network::role;
use crate::gomoku::patterns::Patterns;
use crate::gomoku::rules::Gomoku;

/// The root's moves that a search starts with: one for so many playouts, within these limits.
const PLAYOUTS_FOR_EACH: usize = 8;
const NARROWEST: usize = 6;
const WIDEST: usize = 16;
/// The root's priors are flattened by this, so that the policy keeps an open mind.
const TEMPERATURE: f32 = 1.25;
/// What a difference of 1 in value adds to the logarithm of a move's probability.
const SHARPNESS: f32 = 14.0;
/// A move that was not searched is taken to be this much worse than the mean of those that were.
const UNVISITED_REDUCTION: f32 = 0.02;
/// The share of what later searches have learned that goes into a position's value (TD(λ)).
const LAMBDA: f32 = 0.85;

const MOST_OPENING_STONES: usize = 9;
/// An opening whose value is this far from even is e times less likely to be played; but any has the least chance.
const OPENING_SLACK: f32 = 0.35;
const LEAST_OPENING_CHANCE: f32 = 0.03;
/// One move in this many is a random one, since an engine's search meets many bad positions.
const BLUNDER_ODDS: usize = 50;
/// All but one game in this many are broken off after so many searches.
const FULL_GAME_ODDS: usize = 8;
const MOST_SEARCHES: usize = 60;

/// A position of the game unless its move was forced, and the value that the search gave to the move that was played.
type Step = (Option<Sample>, Option<f32>);

struct Episode<'a> {
    position: Position<'a>,
    rng: &'a mut Rng,
    root: Node,
}

/// Plays a game with so many `playouts` for each move, and adds its positions to `out`.
pub(super) fn play(
    game: &Gomoku,
    patterns: &mut Patterns,
    playouts: usize,
    rng: &mut Rng,
    out: &mut Vec<Sample>,
) {
    let mut searches = if rng.below(FULL_GAME_ODDS) == 0 { usize::MAX } else { MOST_SEARCHES };
    let position = Position::new(game, game.start(), patterns);
    let (mut episode, mut steps) = (Episode { position, rng, root: Node::default() }, Vec::<Step>::new());
    episode.open();
    while !episode.root.edges.is_empty() && searches > 0 {
        if episode.root.estimate.is_none() {
            steps.push((None, None));
            episode.advance(0);
        } else {
            let chosen = episode.search(playouts);
            steps.push(episode.choose(chosen));
            searches -= 1;
        }
    }
    // Each value is corrected by how much better or worse the move has turned out than the search thought.
    let mut later = episode.root.value;
    for (sample, played) in steps.into_iter().rev() {
        later = -later;
        if let Some(mut sample) = sample {
            later = (sample.value + played.map_or(0.0, |played| LAMBDA * (later - played))).clamp(-1.0, 1.0);
            sample.value = later;
            out.push(sample);
        }
    }
}

impl Episode<'_> {
    /// Starts from a random opening, which is most often an even one.
    fn open(&mut self) {
        loop {
            self.scatter();
            self.root = Node::default();
            self.position.play_out(&mut self.root, None);
            if uniform(self.rng) < (-(self.root.value / OPENING_SLACK).powi(2)).exp() + LEAST_OPENING_CHANCE {
                return;
            }
        }
    }

    /// Puts some stones around a point, which is near the centre more often than by chance.
    fn scatter(&mut self) {
        let (game, rng) = (self.position.game, &mut *self.rng);
        let near = |rng: &mut Rng, centre: Point, reach: usize| {
            let mut shift =
                |at: usize| (at + rng.below(2 * reach + 1)).saturating_sub(reach).min(game.size - 1);
            Point::new(shift(centre.column()), shift(centre.row()))
        };
        let (spread, reach) =
            ([2, game.size / 3, game.size / 2][rng.below(3)], [1, 2, 2, 3, 3, 5][rng.below(6)]);
        let centre = near(rng, game.centre(), spread);
        let mut state = game.start();
        for _ in 0..=rng.below(MOST_OPENING_STONES) {
            let point = near(rng, centre, reach);
            let free = state.owner(point).is_none() && game.foul(&state, state.mover(), point).is_none();
            if free && game.turn(&state) != Turn::Over {
                game.play(&mut state, point);
            }
        }
        self.position.restart(state);
    }

    /// Gives the root an edge for every candidate, and keeps what earlier searches have found below it.
    fn widen(&mut self) {
        for old in std::mem::replace(&mut self.root.edges, self.position.edges(true)) {
            if let Some(edge) = self.root.edges.iter_mut().find(|edge| edge.point == old.point) {
                edge.child = old.child;
            }
        }
    }

    /// The edge that is left when the field has been halved again and again.
    fn search(&mut self, playouts: usize) -> usize {
        self.widen();
        while !self.root.proven {
            let open = (0..self.root.edges.len()).filter(|&index| !self.root.edges[index].is_proven(-1.0));
            let mut field: Vec<_> = open.map(|index| (index, -(-uniform(self.rng).ln()).ln())).collect();
            let priors: Vec<_> = self.root.edges.iter().map(|edge| edge.prior.ln() / TEMPERATURE).collect();
            field.sort_by(|a, b| (priors[b.0] + b.1).total_cmp(&(priors[a.0] + a.1)));
            field.truncate((playouts / PLAYOUTS_FOR_EACH).clamp(NARROWEST, WIDEST));
            let phases = field.len().next_power_of_two().ilog2().max(2) as usize;
            // If all of the field lose, the search starts again with other moves.
            while !field.is_empty() && !self.root.proven {
                // Playouts of one move come together, since the network's cost grows with the stones that differ.
                let each = playouts.div_ceil(phases * field.len().max(2));
                for &(index, _) in &field {
                    (0..each).for_each(|_| self.position.play_out(&mut self.root, Some(index)));
                }
                let policy = self.improved_policy();
                field.retain(|&(index, _)| !self.root.edges[index].is_proven(-1.0));
                field.sort_by(|a, b| (policy[b.0] + b.1).total_cmp(&(policy[a.0] + a.1)));
                field.truncate(field.len().div_ceil(2));
                if let (&[(index, _)], false) = (&field[..], self.root.proven) {
                    return index;
                }
            }
        }
        let policy = self.root.edges.iter().zip(self.improved_policy());
        best(policy.map(|(edge, log)| if edge.is_proven(self.root.value) { log } else { f32::MIN }))
    }

    /// For each of the root's moves, the logarithm of its probability after the search.
    fn improved_policy(&self) -> Vec<f32> {
        let Node { edges, estimate, visits, .. } = &self.root;
        let visited = edges.iter().filter_map(|edge| Some((edge.value()?, edge.prior)));
        let (total, mass) = visited.fold((0.0, f32::MIN_POSITIVE), |(total, mass), (value, prior)| {
            (total + value * prior, mass + prior)
        });
        let unvisited =
            (estimate.unwrap_or(0.0) + (visits - 1.0) * total / mass) / visits - UNVISITED_REDUCTION;
        let is_lost = self.root.proven && self.root.value < 0.0;
        let logit = |edge: &Edge| {
            // A proof outweighs an estimate that is as extreme.
            let proof = [-1.0, 1.0].into_iter().find(|&value| edge.is_proven(value)).unwrap_or(0.0);
            let value = if is_lost { 0.0 } else { edge.value().unwrap_or(unvisited) + proof / 4.0 };
            edge.prior.ln() / TEMPERATURE + SHARPNESS * value
        };
        let logits: Vec<f32> = edges.iter().map(logit).collect();
        let highest = logits[best(logits.iter().copied())];
        let sum: f32 = logits.iter().map(|logit| (logit - highest).exp()).sum();
        logits.iter().map(|logit| logit - highest - sum.ln()).collect()
    }

    /// Notes what the search has found, and plays the edge `chosen` or now and then a random one.
    fn choose(&mut self, chosen: usize) -> Step {
        let (policy, Node { edges, proven, .. }) = (self.improved_policy(), &self.root);
        let is_studied = |edge: &Edge| 2.0 * edge.visits() >= edges[chosen].visits();
        let favourite =
            best(edges.iter().zip(&policy).map(|(edge, &log)| if is_studied(edge) { log } else { f32::MIN }));
        let (game, state) = (self.position.game, self.position.state());
        let sample = Sample {
            size: game.size,
            role: role(game.rule, state.mover()),
            stones: [*state.stones(state.mover()), *state.stones(state.mover().other())],
            policy: edges.iter().zip(policy).map(|(edge, log)| (edge.point, log.exp())).collect(),
            value: edges[favourite].value().filter(|_| !proven).unwrap_or(self.root.value),
        };
        let blunder = (self.rng.below(BLUNDER_ODDS) == 0).then(|| self.rng.below(edges.len()));
        let played = edges[chosen].value().filter(|_| blunder.is_none() && !proven);
        self.advance(blunder.unwrap_or(chosen));
        (Some(sample), played)
    }

    fn advance(&mut self, index: usize) {
        let Edge { point, child, .. } = self.root.edges.swap_remove(index);
        self.root = *child.unwrap_or_default();
        self.position.play(point);
        if self.root.visits == 0.0 {
            self.position.play_out(&mut self.root, None);
        }
    }
}
