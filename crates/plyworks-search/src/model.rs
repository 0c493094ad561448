//! Fitted weights for one game, their file, and the examples that they are fitted to.
//!
//! The file is [sealed](crate::cache) under the label `weights of GAME`. Its data is the number of inputs and of
//! traits (32 bits each); the network's rows and head, and then the policy (16 bits a weight); and to the end, the
//! changes to the search's parameters as text.

use std::io::Read;
use std::path::Path;

use plyworks_core::{Accumulator, Error, Game, HIDDEN, Layout, Network, Spec, Tactics, WIDTH};
use plyworks_files::shown;

use crate::agents::mover;
use crate::cache::{seal, unseal};
use crate::outlined;

/// No layout's file is as large as this.
const LARGEST_FILE: u64 = 8 << 20;

/// What `plyworks tune` fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    /// Added to the game's own estimate.
    pub network: Network,
    /// The weight of each trait. A move's priority is the sum over its traits.
    pub policy: Vec<i16>,
    /// Changes to the game's parameters, as `Tuning::with` reads them.
    pub tuning: String,
}

fn label(game: &str) -> String {
    format!("weights of {}", Spec::new(game).name())
}

impl Model {
    /// The difference in priority between two moves of which one is e times as likely to be the best.
    pub const NAT: i32 = 256;

    /// The file of these weights for the game of this spec.
    pub fn to_bytes(&self, game: &str) -> Vec<u8> {
        let sizes = [self.network.rows.len(), self.policy.len()].map(|size| (size as u32).to_le_bytes());
        let rows = self.network.rows.iter().chain(&self.network.head).flat_map(|row| &row.0);
        let weights: Vec<u8> = rows.chain(&self.policy).flat_map(|weight| weight.to_le_bytes()).collect();
        seal(&label(game), &[sizes.as_flattened(), &weights, self.tuning.as_bytes()].concat())
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, for a game with this `layout`.
    pub fn from_bytes(bytes: &[u8], game: &str, layout: &Layout) -> Result<Self, Error> {
        let data = unseal(bytes, &label(game)).map_err(|error| Error::input(error.to_string()))?;
        let split = |&(inputs, traits): &(usize, usize)| {
            let sizes = [inputs, traits].map(|size| (size as u32).to_le_bytes());
            let weights = WIDTH * (inputs + HIDDEN + 2) + traits;
            Some((inputs, data.strip_prefix(sizes.as_flattened())?.split_at_checked(2 * weights)?))
        };
        let (inputs, (weights, tuning)) = split(&(layout.inputs, layout.traits))
            .or_else(|| layout.earlier.iter().find_map(split))
            .ok_or_else(|| Error::input("its inputs are not those of this game"))?;
        let weights: Vec<i16> = weights.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let (rows, policy) = weights.split_at(WIDTH * (inputs + HIDDEN + 2));
        let (mut rows, mut policy): (Vec<Accumulator>, _) =
            (rows.as_chunks().0.iter().map(|&row| Accumulator(row)).collect(), policy.to_vec());
        let head = std::array::from_fn(|index| rows[inputs + index]);
        rows.truncate(inputs);
        rows.resize(layout.inputs, Accumulator::default());
        policy.resize(layout.traits, 0);
        let tuning = String::from_utf8_lossy(tuning).into();
        Ok(Self { network: Network { rows, head }, policy, tuning })
    }

    /// Reads a file.
    pub fn read(path: &Path, game: &str, layout: &Layout) -> Result<Self, Error> {
        read_weights(path, |bytes| Self::from_bytes(bytes, game, layout))
    }
}

/// What `parse` makes of a file of weights.
pub(crate) fn read_weights<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
        .map_err(|error| Error::input(error.to_string()))
        .and_then(|_| parse(&bytes))
        .map_err(|error| error.within(format_args!("cannot read {}", shown(path))))
}

/// A position as a [`Model`] sees it.
#[derive(Clone, Debug)]
pub struct TrainingExample {
    /// The game's own estimate for the mover, in the layout's scale, unless the search would not ask for one.
    pub estimate: Option<f32>,
    /// Each input that is present, and how often.
    pub inputs: Box<[(u16, u16)]>,
    /// The traits of every candidate move, the best move's first. Empty if there is nothing to choose.
    pub traits: Box<[u16]>,
    /// The number of traits that each move has.
    pub stride: usize,
}

impl TrainingExample {
    /// The example of the position that `tactics` stand on, unless its move is forced or its result is plain.
    pub(crate) fn new<G: Game, T: Tactics<G>>(
        game: &G,
        state: &G::State,
        tactics: &mut T,
        is_best: impl Fn(G::Move) -> bool,
    ) -> Option<Self> {
        if outlined::proven(game, state, tactics).is_some()
            || outlined::forced(game, state, tactics).is_some()
        {
            return None;
        }
        let inputs = outlined::inputs(game, state, tactics);
        let (mut moves, _) = outlined::candidates(game, state, tactics);
        match moves.iter().position(|&mv| is_best(mv)) {
            Some(best) if moves.len() > 1 => moves.swap(0, best),
            _ => moves.clear(),
        }
        let score = outlined::score(game, state, tactics, mover(game, state));
        let mut proceed: &mut dyn FnMut() -> bool = &mut || true;
        let open = !score.is_decisive() && tactics.quick_win(game, state, &mut proceed).is_none();
        let estimate = open.then(|| score.raw() as f32 / T::LAYOUT.scale as f32);
        Some(Self::packed(estimate, inputs, &outlined::traits(game, state, tactics, &moves), moves.len()))
    }

    fn packed(estimate: Option<f32>, mut inputs: Vec<usize>, traits: &[usize], moves: usize) -> Self {
        inputs.sort_unstable();
        Self {
            estimate,
            inputs: inputs.chunk_by(|a, b| a == b).map(|run| (run[0] as u16, run.len() as u16)).collect(),
            traits: traits.iter().map(|&index| index as u16).collect(),
            stride: traits.len() / moves.max(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_an_earlier_layout_gains_weights_of_nothing() {
        let head = std::array::from_fn(|row| Accumulator([row as i16; WIDTH]));
        let network = Network { rows: vec![Accumulator([-5; WIDTH]); 2], head };
        let mut model = Model { network, policy: vec![7, 8, 9], tuning: "razor*5".into() };
        let (bytes, mut layout) = (model.to_bytes("game"), Layout::new(4, 5, 1000));
        assert!(Model::from_bytes(&bytes, "game", &layout).is_err());
        layout.earlier = &[(1, 3), (2, 3)];
        model.network.rows.extend([Accumulator::default(); 2]);
        model.policy.extend([0; 2]);
        assert_eq!(Model::from_bytes(&bytes, "game", &layout).unwrap(), model);
    }
}
