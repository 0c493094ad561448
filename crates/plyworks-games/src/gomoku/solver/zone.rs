//! The relevance zone of a threat: the points at which one stone of the defender's could stop a win by fours.

use plyworks_core::Player;

use super::sketch::{Sketch, insert, threes};
use crate::gomoku::board::{Point, Points};

/// The zone of `line`, by which `attacker` would win if it were their move, without the fours that the defender can
/// make at once. Any other stone outside it leaves every move of the line possible, and every reply forced.
pub fn zone(sketch: &mut Sketch, attacker: Player, line: &[Point]) -> Points {
    let (defender, mut zone) = (attacker.other(), Points::default());
    let owner = |index: usize| if index.is_multiple_of(2) { attacker } else { defender };
    for (index, &point) in line.iter().enumerate() {
        // 1. The defender may take a point of the line.
        insert(&mut zone, point);
        // 2. Black's four may also make two threes, and be allowed only because one is false. White may make it real.
        if owner(index) == attacker
            && sketch.game.rule.restricts(attacker)
            && threes(sketch.shapes(attacker, point)) > 1
        {
            sketch.add_foul_changers(defender, point, &mut zone);
        }
        sketch.put(point, owner(index));
        // 3. The defender may prepare for one of the forced replies to make a four.
        if owner(index) == defender {
            sketch.each_four(defender, point, |next| _ = insert(&mut zone, next));
        }
    }
    // 4. The defender may take a point that completes the last four.
    let (last, mut completions) = (line[line.len() - 1], 0);
    sketch.each_five(attacker, last, |five| {
        insert(&mut zone, five);
        completions += 1;
    });
    // 5. If there is only one, it is forbidden to black, who may lift the ban.
    if completions == 1 {
        sketch.add_foul_changers(defender, sketch.completion(attacker, last), &mut zone);
    }
    line.iter().enumerate().for_each(|(index, &point)| sketch.lift(point, owner(index)));
    zone
}
