//! What Knockabout's fitted weights see. New inputs and traits go at the end, so that older files still serve.

use plyworks_core::{Layout, Player, Score};

use super::board::{GUTTER_RING, LONGEST_SLIDE, SLOTS};
use super::rules::{Die, Knockabout, LOSING_DICE, Move, State};
use super::threats::{Aims, Field};

const RINGS: usize = GUTTER_RING as usize + 1;
/// With 0 for none.
const FACES: usize = LONGEST_SLIDE as usize + 1;
const DIE_KINDS: usize = 3 * FACES;
const LOSSES: usize = LOSING_DICE as usize;
/// Counts of shots, victims or long dice are told apart below this.
const COUNTS: usize = 4;
/// No shot at a die, one that no face could make, one that a roll could, or one that reaches.
const PERILS: usize = 4;

/// Where each kind of input begins, among a player's first inputs.
const DICE: usize = 0;
const SHOTS: usize = DICE + RINGS * DIE_KINDS;
const FIRST_INPUTS: usize = SHOTS + LOSSES * COUNTS;
/// The same among their further ones.
const LANES: usize = 0;
const IN_PERIL: usize = LANES + FACES * 2 * COUNTS;
const VICTIMS: usize = IN_PERIL + RINGS * PERILS;
const FURTHER_INPUTS: usize = VICTIMS + LOSSES * LOSSES * COUNTS;

/// A move hits no die, or last hits an opposing one, or one of the mover's.
const TARGETS: usize = 3;
/// Where each kind of trait begins.
const FIRST_TRIP: usize = 0;
const LAST_TRIP: usize = FIRST_TRIP + RINGS * RINGS * TARGETS;
const LAST_DIE: usize = LAST_TRIP + RINGS * RINGS * TARGETS;
const DEFENCE: usize = LAST_DIE + RINGS * RINGS * TARGETS;
const ATTACK: usize = DEFENCE + 3 * 16 * TARGETS;
const MOVED_DIE: usize = ATTACK + 2 * 16 * TARGETS;
const TRAITS: usize = MOVED_DIE + RINGS * FACES * TARGETS;

pub(super) const LAYOUT: Layout = {
    let mut layout = Layout::new(2 * (FIRST_INPUTS + FURTHER_INPUTS), TRAITS, Score::UNIT);
    layout.earlier = &[(2 * FIRST_INPUTS, DEFENCE)];
    // A die learns from those in its ring, and from those with its face.
    layout.input_groups = |input| {
        let (side, index) = (1000 * (input / FIRST_INPUTS), input % FIRST_INPUTS);
        if input < 2 * FIRST_INPUTS && index < SHOTS {
            vec![(side + index / DIE_KINDS) as u32, (side + 100 + index % DIE_KINDS) as u32]
        } else {
            Vec::new()
        }
    };
    layout
};

#[inline(always)]
fn die_kind(die: Die) -> usize {
    usize::from(die.sides() / 2 - 2) * FACES + usize::from(die.face())
}

/// For each player: each die's ring, sides and face; how exposed those in the field are; and the dice lost, with the
/// knock-outs on offer.
#[inline(always)]
pub(super) fn inputs(game: &Knockabout, state: &State, each: &mut impl FnMut(usize)) {
    let lost = |player: Player| (game.lost_dice(state, player) as usize).min(LOSSES - 1);
    let field = Field::new(game, state);
    for (side, player) in [state.mover, state.mover.other()].into_iter().enumerate() {
        let (first, further) = (side * FIRST_INPUTS, 2 * FIRST_INPUTS + side * FURTHER_INPUTS);
        for (cell, die) in state.dice(player) {
            each(first + DICE + game.board.ring(cell) * DIE_KINDS + die_kind(die));
        }

        // Four bits for each face, which count the opposing dice that show at least as much.
        let mut long_dice = 0_u64;
        for die in field.dice(player.other()).filter_map(|cell| state.die(cell)) {
            long_dice += 0x1111_1111 >> (4 * (LONGEST_SLIDE - die.face())) << 4;
        }
        let (mut shots, mut victims) = (0, 0);
        for cell in field.dice(player) {
            let mut peril = 0;
            field.shots(
                player.other(),
                cell,
                #[inline(always)]
                |shot| {
                    shots += usize::from(shot.reaches());
                    peril = peril
                        .max(1 + usize::from(shot.die.sides() >= shot.steps) + usize::from(shot.reaches()));
                },
            );
            victims += usize::from(peril == PERILS - 1);
            let lane = game.board.shortest_ray(cell, field.lanes(cell));
            each(
                further
                    + LANES
                    + lane * 2 * COUNTS
                    + (long_dice as usize >> (4 * lane) & 15).min(2 * COUNTS - 1),
            );
            each(further + IN_PERIL + game.board.ring(cell) * PERILS + peril);
        }
        each((1 - side) * FIRST_INPUTS + SHOTS + lost(player.other()) * COUNTS + shots.min(COUNTS - 1));
        each(
            further
                + VICTIMS
                + (lost(player) * LOSSES + lost(player.other())) * COUNTS
                + victims.min(COUNTS - 1),
        );
    }
}

/// Where the die goes and where the last one hit goes; what those two are; and what the move does about `aims`.
#[inline(always)]
pub(super) fn traits(game: &Knockabout, state: &State, aims: &Aims, mv: Move) -> [usize; 6] {
    let Move::Slide { cell, direction } = mv else { return [0; 6] };
    let (mut first, mut last, mut hit) = (None, (0, 0), 0_u128);
    game.follow(
        state,
        cell,
        direction,
        #[inline(always)]
        |from, to| {
            hit |= u128::from(first.is_some()) << (from % SLOTS);
            last = (from, to);
            first = first.or(Some(last));
        },
    );
    let (first, board) = (first.unwrap_or(last), game.board);
    let (Some(moved), Some(last_die)) = (state.die(first.0), state.die(last.0)) else { return [0; 6] };
    let target = if hit == 0 { 0 } else { 1 + usize::from(last_die.owner() == state.mover) };

    let trip = |(from, to)| board.ring(from) * RINGS + board.ring(to);
    let has = |set: u128, cell: usize| set >> (cell % SLOTS) & 1 == 1;
    let number = |facts: [bool; 4]| facts.into_iter().fold(0, |number, fact| 2 * number + usize::from(fact));
    let victims = (aims.victims.count_ones() as usize).min(2);
    let defence = [
        has(aims.victims, first.0),
        aims.victims & hit != 0,
        aims.attackers & hit != 0,
        has(aims.lanes, last.1),
    ];
    let attack = [
        aims.faces[first.1 % SLOTS] <= moved.face(),
        aims.faces[first.0 % SLOTS] <= moved.face(),
        has(aims.danger, first.1),
        has(aims.danger, last.1),
    ];
    [
        FIRST_TRIP + trip(first) * TARGETS + target,
        LAST_TRIP + trip(last) * TARGETS + target,
        LAST_DIE + die_kind(last_die) * TARGETS + target,
        DEFENCE + (victims * 16 + number(defence)) * TARGETS + target,
        ATTACK + (victims.min(1) * 16 + number(attack)) * TARGETS + target,
        MOVED_DIE + (board.ring(first.0) * FACES + usize::from(moved.face())) * TARGETS + target,
    ]
}
