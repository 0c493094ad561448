//! Kalah as students misread it: the rules played stone by stone, with one of them changed.

use std::ops::Range;

use plyworks_core::Turn;
use plyworks_search::{LiveGame, Misplay, Misreading};

use crate::text::join;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    NoSweep,
    SweepCrosswise,
    FillsBothStores,
    NoExtraTurn,
    NoCapture,
    /// The last stone is taken even if the pit opposite is empty.
    CapturesEmpty,
    /// The last stone stays where it fell.
    CapturesOpposite,
    CapturesStandard,
    /// The pit opposite is counted from the wrong end.
    CapturesMirrored,
}

macro_rules! misreading {
    ($slip:ident, $name:literal, $help:literal) => {
        Misreading { name: $name, help: $help, play: |game, mv| misplay(game, mv, Slip::$slip) }
    };
}

pub(super) const MISREADINGS: &[Misreading] = &[
    misreading!(
        NoSweep,
        "no-final-sweep",
        "When the game ends, the stones left in a row are not added to its store."
    ),
    misreading!(
        SweepCrosswise,
        "wrong-final-sweep",
        "When the game ends, the stones left go to the wrong store."
    ),
    misreading!(
        FillsBothStores,
        "sows-both-stores",
        "Sowing drops a stone in the opponent's store. Skip that one."
    ),
    misreading!(
        NoExtraTurn,
        "no-extra-turn",
        "A last stone in the mover's store does not earn another move."
    ),
    misreading!(NoCapture, "wrong-capture", "A last stone in an empty pit of the mover's captures nothing."),
    misreading!(
        CapturesEmpty,
        "wrong-capture",
        "The last stone goes to the store although the pit opposite is empty."
    ),
    misreading!(
        CapturesOpposite,
        "wrong-capture",
        "A capture takes the stones opposite, but leaves the last stone."
    ),
    misreading!(
        CapturesStandard,
        "wrong-capture",
        "Captures follow the standard rule, and this game has another."
    ),
    misreading!(
        CapturesMirrored,
        "wrong-capture",
        "A capture takes from the wrong pit. Pit 1 faces the last pit."
    ),
];

/// Only the board and the capture may differ from the standard game.
pub(super) fn covers(spec: &str) -> bool {
    let mut options = spec.split([':', ',']).skip(1);
    options.all(|option| ["pits=", "stones=", "capture="].iter().any(|key| option.starts_with(key)))
}

pub(super) fn moves_again(game: &LiveGame, mv: &str) -> bool {
    let (Turn::Player(mover), Ok(pit)) = (game.turn(), mv.parse::<usize>()) else { return false };
    let cells = game.numbers();
    let own = row(&cells, mover.index());
    (pit - 1 + cells[own.start + pit - 1] as usize) % (cells.len() - 1) == own.len()
}

fn misplay(game: &LiveGame, mv: &str, slip: Slip) -> Option<Misplay> {
    let (Turn::Player(mover), Ok(pit)) = (game.turn(), mv.parse::<usize>()) else { return None };
    let rule = [("capture=empty", Slip::CapturesEmpty), ("capture=opposite", Slip::CapturesOpposite)]
        .into_iter()
        .find_map(|(option, rule)| game.spec().contains(option).then_some(rule))
        .unwrap_or(Slip::CapturesStandard);
    let cells = game.numbers();
    let [right, wrong] =
        [Slip::None, slip].map(|slip| sow(cells.clone(), (mover.index(), pit - 1), rule, slip));
    (wrong != right).then(|| match wrong {
        Ok((cells, next)) => {
            let [first, second] = [0, 1].map(|side| row(&cells, side));
            let rows = [&first, &second].map(|row| join(&cells[row.clone()], ",")).join("/");
            Misplay::Position(format!("{rows} {}-{} {}", cells[first.end], cells[second.end], next + 1))
        }
        Err(margin) => Misplay::Margin(margin),
    })
}

/// The places of a side's pits among `cells`. Its store comes just after them.
fn row(cells: &[i32], side: usize) -> Range<usize> {
    let half = cells.len() / 2;
    side * half..(side + 1) * half - 1
}

/// The cells and the side to move after a sowing, or else player 1's final margin.
fn sow(
    mut cells: Vec<i32>,
    (side, pit): (usize, usize),
    rule: Slip,
    slip: Slip,
) -> Result<(Vec<i32>, usize), i32> {
    let (own, other) = (row(&cells, side), row(&cells, 1 - side));
    let mut at = own.start + pit;
    for _ in 0..std::mem::take(&mut cells[at]) {
        at = (at + 1) % cells.len();
        if at == other.end && slip != Slip::FillsBothStores {
            at = own.start;
        }
        cells[at] += 1;
    }
    if own.contains(&at) && cells[at] == 1 && slip != Slip::NoCapture {
        let is_rule = matches!(slip, Slip::CapturesEmpty | Slip::CapturesOpposite | Slip::CapturesStandard);
        let (rule, offset) = (if is_rule { slip } else { rule }, at - own.start);
        let facing =
            if slip == Slip::CapturesMirrored { other.start + offset } else { other.end - 1 - offset };
        if rule == Slip::CapturesEmpty || rule == Slip::CapturesStandard && cells[facing] > 0 {
            cells[own.end] += std::mem::take(&mut cells[at]);
        }
        cells[own.end] += std::mem::take(&mut cells[facing]);
    }
    let left = [0, 1].map(|side| cells[row(&cells, side)].iter().sum::<i32>());
    if left.contains(&0) {
        let swept = match slip {
            Slip::NoSweep => 0,
            Slip::SweepCrosswise => left[1] - left[0],
            _ => left[0] - left[1],
        };
        return Err(cells[row(&cells, 0).end] - cells[row(&cells, 1).end] + swept);
    }
    Ok((cells, if at == own.end && slip != Slip::NoExtraTurn { side } else { 1 - side }))
}

#[cfg(test)]
mod tests {
    use plyworks_core::Rng;

    use super::*;

    #[test]
    fn without_a_slip_these_are_the_rules() {
        let mut rng = Rng::new(1);
        for (name, rule) in [
            ("standard", Slip::CapturesStandard),
            ("empty", Slip::CapturesEmpty),
            ("opposite", Slip::CapturesOpposite),
        ] {
            for _ in 0..30 {
                let mut game =
                    crate::registry().open(&format!("kalah:pits=4,stones=5,capture={name}")).unwrap();
                while let Turn::Player(mover) = game.turn() {
                    let mv = game.legal().swap_remove(rng.below(game.legal().len()));
                    let sown = sow(
                        game.numbers(),
                        (mover.index(), mv.parse::<usize>().unwrap() - 1),
                        rule,
                        Slip::None,
                    );
                    let again = moves_again(&game, &mv);
                    game.play(&mv).unwrap();
                    assert!(game.turn() == Turn::Over || again == (game.turn() == Turn::Player(mover)));
                    match (game.turn(), game.outcomes()) {
                        (Turn::Player(next), _) => assert_eq!(sown, Ok((game.numbers(), next.index()))),
                        (_, ends) => {
                            assert_eq!(sown.err(), ends.map(|ends| (ends[0].score - ends[1].score) as i32))
                        }
                    }
                }
            }
        }
    }
}
