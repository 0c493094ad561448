use plyworks_core::{Evaluator, Rng, Score, Tactics};

use super::loss::{Loss, POLICY_WEIGHT, learn};
use super::model::{Model, randomise};
use super::parameters::{Factors, Parameters};
use super::samples::{LEAST_PROBABILITY, Sample, records};
use super::trainer::{BATCH, Trainer};
use super::{LABEL, episode};
use crate::gomoku::network::weights::File;
use crate::gomoku::patterns::Patterns;
use crate::gomoku::rules::{Gomoku, Rule};

fn self_play(game: &Gomoku, games: usize) -> Vec<Sample> {
    let (mut patterns, mut rng, mut samples) = (Patterns::new(game), Rng::new(1), Vec::new());
    patterns.load_network(game, None).unwrap();
    (0..games).for_each(|_| episode::play(game, &mut patterns, 16, &mut rng, &mut samples));
    samples
}

fn shard(samples: &[Sample]) -> Vec<u8> {
    let mut shard = Vec::new();
    samples.iter().for_each(|sample| sample.clone().write(&mut shard));
    shard
}

#[test]
fn a_sample_is_read_as_it_was_written() {
    let samples = self_play(&Gomoku::new(11, Rule::Renju), 4);
    let shard = shard(&samples);
    assert!(samples.len() > 10 && records(&shard[..shard.len() - 1]).is_none());
    assert_eq!(records(&shard).unwrap().len(), samples.len());
    for (mut sample, read) in samples.into_iter().zip(records(&shard).unwrap().into_iter().map(Sample::read))
    {
        sample.policy.sort_by_key(|&(point, _)| point);
        assert_eq!((read.size, read.role, read.stones), (sample.size, sample.role, sample.stones));
        assert!((read.value - sample.value).abs() < 1e-4 && read.policy.len() == sample.policy.len());
        sample.policy.iter_mut().filter(|(_, it)| *it < LEAST_PROBABILITY).for_each(|(_, it)| *it = 0.0);
        let kept: f32 = sample.policy.iter().map(|(_, it)| it).sum();
        assert!(
            read.policy
                .iter()
                .zip(&sample.policy)
                .all(|(a, b)| a.0 == b.0 && (a.1 - b.1 / kept).abs() < 0.01)
        );
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let (factors, mut rng) = (Factors::new(), Rng::new(2));
    let (parameters, samples) =
        (Parameters::random(&factors, &mut rng), self_play(&Gomoku::new(9, Rule::Renju), 3));
    let loss = |parameters: &Parameters, slopes: &mut Model| {
        let (mut model, mut loss) = (Model::zero(), Loss::default());
        parameters.compose(&factors, &mut model);
        learn(&model, &samples, false, &mut loss, slopes);
        loss.value + f64::from(POLICY_WEIGHT) * loss.policy
    };
    let (mut slopes, mut gradient) = (Model::zero(), Parameters::zero(&factors));
    loss(&parameters, &mut slopes);
    gradient.decompose(&factors, &mut slopes, 1.0);
    for kind in (0..4).cycle().take(12) {
        let mut nudge = vec![0.0; parameters.0[kind].len()];
        randomise(&mut nudge, 1e-4, &mut rng);
        // With the gradient's signs, no part's error can hide behind a sum that is nearly 0.
        nudge.iter_mut().zip(&gradient.0[kind]).for_each(|(it, slope)| *it = it.copysign(*slope));
        let expected: f32 = nudge.iter().zip(&gradient.0[kind]).map(|(it, slope)| it * slope).sum();
        let [more, less] = [1.0, -1.0].map(|sign| {
            let mut nudged = parameters.clone();
            nudged.0[kind].iter_mut().zip(&nudge).for_each(|(it, nudge)| *it += sign * nudge);
            loss(&nudged, &mut slopes)
        });
        let found = (more - less) as f32 / 2.0;
        assert!((found / expected - 1.0).abs() < 0.02, "{kind}: {found} and {expected}");
    }
}

#[test]
fn a_loss_over_no_samples_does_not_read_as_a_perfect_fit() {
    assert_eq!(Loss::default().to_string(), "no samples");
}

#[test]
fn training_goes_on_from_a_network_that_has_no_checkpoint() {
    let (folder, shipped) = (tempfile::tempdir().unwrap(), shipped!("gomoku/network/gomoku.network"));
    let [checkpoint, network] = ["checkpoint", "network"].map(|name| folder.path().join(name));
    std::fs::write(&network, shipped).unwrap();
    let data = plyworks_search::unseal(shipped, LABEL).unwrap();
    let changed = |model: Model| data.iter().zip(model.export()).filter(|&(&a, b)| a != b).count();

    // Only a bias may differ, by its lowest bits, which a float cannot hold.
    assert!(changed(Model::import(File::shipped(Rule::Standard).unwrap())) < 50);
    // A code was rounded from a sum of parameters, so a few come out a step higher or lower.
    let trainer = Trainer::open(&checkpoint, &network, &mut Rng::new(5)).unwrap();
    assert!(changed(trainer.model()) < data.len() / 100);

    std::fs::write(&network, "no network").unwrap();
    assert!(Trainer::open(&checkpoint, &network, &mut Rng::new(5)).is_err());
}

#[test]
fn training_lowers_the_loss_and_the_engine_runs_what_was_trained() {
    let (game, folder) = (Gomoku::new(9, Rule::Freestyle), tempfile::tempdir().unwrap());
    let (samples, file) = (self_play(&game, 4), folder.path().join("file"));
    let (shard, mut trainer) = (shard(&samples), Trainer::open(&file, &file, &mut Rng::new(3)).unwrap());
    let records: Vec<_> = records(&shard).unwrap().into_iter().cycle().take(BATCH * 40).collect();
    let (mut before, mut after) = (Loss::default(), Loss::default());
    trainer.test(&records[..BATCH], &mut before);
    trainer.train(&records, 0.01);
    trainer.save(&file).unwrap();
    let trainer = Trainer::open(&file, &file, &mut Rng::new(4)).unwrap();
    trainer.test(&records[..BATCH], &mut after);
    assert!(after.value < before.value && after.policy < before.policy, "{before}; {after}");

    // Where the engine's judgement is the target, the floating-point network has nothing to learn.
    plyworks_search::write_sealed(&file, LABEL, &trainer.model().export()).unwrap();
    let (mut patterns, mut loss) = (Patterns::new(&game), Loss::default());
    patterns.load_network(&game, Some(&std::fs::read(file).unwrap())).unwrap().unwrap();
    for mut sample in samples {
        let [own, other] = sample.stones;
        let state = game.state(&if own.count() == other.count() { [own, other] } else { [other, own] });
        patterns.reset(&game, &state);
        let logit = patterns.score(&game, &state, state.mover()).raw() as f32 / Score::UNIT as f32;
        let edges = super::playout::Position::new(&game, state, &mut patterns).edges(true);
        sample.value = (logit / 2.0).tanh();
        sample.policy = edges.iter().map(|edge| (edge.point, edge.prior)).collect();
        learn(&trainer.model(), &[sample], true, &mut loss, &mut Model::zero());
    }
    assert!(loss.value.max(loss.policy) < 1e-4 * loss.samples as f64, "{loss:?}");
}
