//! Trains the Kalah network of one board size by self-play: `train-kalah PITS FILE`.

use plyworks_core::parse_count;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, pits, file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: train-kalah PITS FILE".into());
    };
    let pits = parse_count("PITS", pits, 4..=8)? as usize;
    let weights = plyworks_games::train_kalah(pits, &mut |generation, [chance, cost]| {
        eprintln!(
            "generation {generation}: root mean square errors {chance:.4} (chance) and {cost:.4} (log of the nodes)"
        );
    });
    Ok(std::fs::write(file, weights)?)
}
