//! Trains a Kalah network by self-play: `train-kalah PITS FILE`, or `train-kalah CAPTURE FILE` for six stones in six pits.

use plyworks_core::parse_count;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, subject, file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: train-kalah PITS FILE, or train-kalah CAPTURE FILE".into());
    };
    let mut progress = |generation, [chance, cost]: [f32; 2]| {
        eprintln!(
            "generation {generation}: root mean square errors {chance:.4} (chance) and {cost:.4} (log of the nodes)"
        );
    };
    let weights = match plyworks_games::train_large_kalah(subject, &mut progress) {
        Some(weights) => weights,
        None => plyworks_games::train_kalah(parse_count("PITS", subject, 4..=8)? as usize, &mut progress),
    };
    Ok(std::fs::write(file, weights)?)
}
