//! How likely a move is to win or to defend. It only orders the search, and so cannot change a result. The numbers
//! were tuned for the fewest nodes on renju problems: the network's one at a time, and the others by SPSA.

use plyworks_core::Player;
use plyworks_search::Model;

use super::sketch::Sketch;
use crate::gomoku::board::Point;
use crate::gomoku::network::VALUE_ONE;
use crate::gomoku::shapes::{SHAPES, Shape};
use crate::gomoku::threats::THREATS;

/// So much promise halves the cost of an attack, which is 1 at the second number.
const HALVING: i32 = 28;
const CERTAIN: i32 = 302;
/// The promise of each shape that a stone makes, and of its threat.
const SHAPE: [i32; SHAPES.len()] = [0, 0, 0, 0, 39, 48, 51, 43, 59, 105, 116, 50, 160, 160];
const THREAT: [i32; THREATS] = [0, -24, -14, -5, 12, -36, 3, 27, 0, 0];
/// The promise of taking the point of each threat of the defender's.
const DENIAL: [i32; THREATS] = [0, 9, 16, 35, 18, 53, 37, 37, 37, 37];
/// The promise of being in line with the attacker's last stone, and of each step away from it up to the farthest.
const IN_LINE: i32 = 28;
const STEP: i32 = -5;
const FARTHEST: usize = 6;
/// The promise of the move that last won at this ply, and at the attacker's ply before.
const KILLERS: [i32; 2] = [64, 46];
/// What all moves gain if they are the few that stop the defender's threat, for each four that the defender can make up
/// to the most, and if the defender has forbidden points.
const PRESSED: i32 = 28;
const COUNTER_FOUR: i32 = -10;
const MOST_COUNTER_FOURS: i32 = 8;
const AGAINST_BLACK: i32 = -36;
/// In a defence, the weights of the shapes that it denies and that it makes, and the promise of lying in the zone.
const DEFENCE: (i32, i32) = (2, 3);
const IN_ZONE: i32 = 860;

/// With a network, an attack lacks this much, and only so many sixteenths of what it lacks without one.
const GUIDED: (i32, i32) = (90, 10);
/// What it also lacks for each factor of e by which the policy ranks it behind the likeliest, and the promise of each
/// factor of e in the attacker's odds, between the limits.
const LAG: i32 = 20;
const ODDS: i32 = 36;
const ODDS_LIMITS: (i32, i32) = (-2, 6);
/// The most that it lacks at the root, and what each further attack adds to that. A problem's first moves are often the
/// ones that the policy dislikes most, and near the root it costs little to try them all.
const MOST_LACK: (i32, i32) = (200, 40);
/// What a defence loses for each factor of e by which the policy ranks it behind the likeliest.
const DEFENCE_LAG: i32 = 1500;

fn promise(shapes: [Shape; 4]) -> i32 {
    shapes.iter().map(|&shape| SHAPE[shape as usize]).sum()
}

/// What the attacks of one position have in common.
pub struct Situation {
    pub attacker: Player,
    /// Whether the defender threatens a win by fours.
    pub pressed: bool,
    /// The attacks between the root and this position.
    pub attacks: usize,
    pub counter_fours: i32,
    /// The attacker's last stone.
    pub last: Option<Point>,
    pub killers: [Point; 2],
    /// The network's value, if there is a network.
    pub value: Option<i16>,
}

impl Situation {
    /// What a stone at `point`, which the policy gives this `rank`, adds to the proof number.
    #[inline(always)]
    pub fn attack_cost(&self, sketch: &Sketch, point: Point, rank: i32) -> u16 {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        let level = |player| sketch.patterns.pattern(player, point).level();
        let nearness = |last: Point| {
            let steps = last.column().abs_diff(point.column()).max(last.row().abs_diff(point.row()));
            IN_LINE * i32::from(last.is_in_line(point)) + STEP * steps.min(FARTHEST) as i32
        };
        let promise = promise(sketch.shapes(attacker, point))
            + THREAT[level(attacker)]
            + DENIAL[level(defender)]
            + self.last.map_or(0, nearness)
            + (0..2).map(|age| KILLERS[age] * i32::from(self.killers[age] == point)).sum::<i32>()
            + PRESSED * i32::from(self.pressed)
            + COUNTER_FOUR * self.counter_fours.min(MOST_COUNTER_FOURS)
            + AGAINST_BLACK * i32::from(sketch.game.rule.restricts(defender));
        let lack = self.value.map_or(CERTAIN - promise, |value| {
            let value = i32::from(value).clamp(ODDS_LIMITS.0 * VALUE_ONE, ODDS_LIMITS.1 * VALUE_ONE);
            let lack = GUIDED.0 + GUIDED.1 * (CERTAIN - promise) / 16
                - LAG * rank / Model::NAT
                - ODDS * value / VALUE_ONE;
            lack.min(MOST_LACK.0 + MOST_LACK.1 * self.attacks as i32)
        });
        // Two to the power of the halvings that are lacking, by straight lines between the whole ones.
        let lack = lack.clamp(0, HALVING * u16::BITS as i32 - 1);
        (((HALVING + lack % HALVING) << (lack / HALVING)) / HALVING) as u16
    }
}

/// The higher it is, the sooner a defence is tried. `rank` is the policy's.
pub fn defence_rank(sketch: &Sketch, defender: Player, (rank, point): (i32, Point), in_zone: bool) -> i32 {
    let promise = |player| promise(sketch.shapes(player, point));
    DEFENCE.0 * promise(defender.other())
        + DEFENCE.1 * promise(defender)
        + IN_ZONE * i32::from(in_zone)
        + DEFENCE_LAG * rank / Model::NAT
}
