//! Steps of gradient descent on shuffled records, with a running average of the parameters, which is what plays.

use std::path::Path;
use std::{fs, io};

use plyworks_core::Rng;
use plyworks_search::{read_sealed, write_sealed};

use super::loss::{Loss, learn};
use super::model::Model;
use super::not_a_network;
use super::parameters::{Adam, Factors, Parameters};
use super::samples::Sample;
use crate::gomoku::network::weights::File;

const CHECKPOINT: &str = "parameters 1 of gomoku";
pub(super) const BATCH: usize = 512;
/// After every so many steps, the average moves that share of the way to the parameters.
const AVERAGE_STEPS: usize = 8;
const AVERAGE_SHARE: f32 = 1.0 / 32.0;

pub(super) struct Trainer {
    factors: Factors,
    parameters: Parameters,
    average: Parameters,
    adam: Adam,
    /// That of the samples trained on, since it was last taken.
    pub loss: Loss,
}

fn sorted(records: &[&[u8]]) -> Vec<Sample> {
    let mut records = records.to_vec();
    records.sort_by_key(|record| (record[0], record[1]));
    records.into_iter().map(Sample::read).collect()
}

impl Trainer {
    /// Goes on from `checkpoint` if that exists, or else from `network` if that does.
    pub fn open(checkpoint: &Path, network: &Path, rng: &mut Rng) -> io::Result<Self> {
        let factors = Factors::new();
        let mut parameters = Parameters::random(&factors, rng);
        if checkpoint.exists() {
            let mut bytes = vec![[0; 4]; parameters.0.iter().map(Vec::len).sum()];
            read_sealed(checkpoint, CHECKPOINT, |_| bytes.as_flattened_mut())?;
            parameters
                .0
                .iter_mut()
                .flatten()
                .zip(bytes)
                .for_each(|(it, bytes)| *it = f32::from_le_bytes(bytes));
        } else if network.exists() {
            let file =
                File::read(&fs::read(network)?).map_err(io::Error::other)?.ok_or_else(not_a_network)?;
            parameters = Parameters::of(&Model::import(&file), &factors);
        }
        let (average, adam) = (parameters.clone(), Adam::new(&factors));
        Ok(Self { factors, parameters, average, adam, loss: Loss::default() })
    }

    pub fn save(&self, checkpoint: &Path) -> io::Result<()> {
        let bytes: Vec<u8> = self.average.0.iter().flatten().flat_map(|it| it.to_le_bytes()).collect();
        write_sealed(checkpoint, CHECKPOINT, &bytes)
    }

    /// The average, rounded.
    pub fn model(&self) -> Model {
        let mut model = Model::zero();
        self.average.compose(&self.factors, &mut model);
        model.round();
        model
    }

    /// Adds to `loss` that of the average on `records`.
    pub fn test(&self, records: &[&[u8]], loss: &mut Loss) {
        learn(&self.model(), &sorted(records), true, loss, &mut Model::zero());
    }

    /// A step for each whole batch of `records`.
    pub fn train(&mut self, records: &[&[u8]], rate: f32) {
        let (mut model, mut slopes) = (Model::zero(), Model::zero());
        let mut gradient = Parameters::zero(&self.factors);
        for (step, batch) in records.as_chunks::<BATCH>().0.iter().enumerate() {
            self.parameters.compose(&self.factors, &mut model);
            model.round();
            learn(&model, &sorted(batch), true, &mut self.loss, &mut slopes);
            gradient.decompose(&self.factors, &mut slopes, 1.0 / BATCH as f32);
            self.adam.step(&mut self.parameters, &gradient, rate);
            if step % AVERAGE_STEPS == 0 {
                self.average.approach(&self.parameters, AVERAGE_SHARE);
            }
        }
    }
}
