//! Which dice can be knocked into the gutter, and from where.
//!
//! A *lane* is a line from a die to the gutter with no other die on it. Any opposing die behind it knocks it out if
//! it shows as many steps as there are empty cells between itself and the lane's end.

use plyworks_core::Player;

use super::board::{Directions, SLOTS};
use super::rules::{Die, Knockabout, State};
use crate::bits::{cells, ones};

/// An opposing die in line behind a lane.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub from: usize,
    pub die: Die,
    pub direction: usize,
    /// The face that it needs.
    pub steps: u8,
}

impl Shot {
    #[inline(always)]
    pub fn reaches(self) -> bool {
        self.die.face() >= self.steps
    }
}

/// The lines of sight in one position.
pub(super) struct Field<'a> {
    game: &'a Knockabout,
    state: &'a State,
    empty: u128,
    /// Where each player's dice are seen.
    sightings: [Directions; 2],
}

impl<'a> Field<'a> {
    #[inline(always)]
    pub fn new(game: &'a Knockabout, state: &'a State) -> Self {
        let sightings = [
            game.board.sightings(state.army(Player::FIRST)),
            game.board.sightings(state.army(Player::SECOND)),
        ];
        Self { game, state, empty: !(state.army(Player::FIRST) | state.army(Player::SECOND)), sightings }
    }

    /// The cells of the dice that `player` has in the field.
    #[inline(always)]
    pub fn dice(&self, player: Player) -> impl Iterator<Item = usize> {
        cells(self.state.army(player) & !self.game.board.gutter)
    }

    /// The directions of the lanes of the die in `cell` that are short enough for some face, as bits.
    #[inline(always)]
    pub fn lanes(&self, cell: usize) -> u8 {
        self.game.board.short_rays(cell) & !(self.sightings[0].0[cell] | self.sightings[1].0[cell])
    }

    /// Gives `each` cell of the field behind a lane, with the face that a die there needs, up to `highest`.
    #[inline(always)]
    fn behind(&self, cell: usize, direction: usize, highest: u8, mut each: impl FnMut(usize, u8)) {
        let board = self.game.board;
        let mut steps = board.track(cell, direction).len() as u8;
        let back = board.track(cell, (direction + 3) % 6);
        for &from in &back[..back.len().saturating_sub(1)] {
            if steps > highest {
                break;
            }
            each(from.into(), steps);
            steps += u8::from(self.state.die(from.into()).is_none());
        }
    }

    /// Gives `each` shot that `attacker` has at the die in `cell`.
    #[inline(always)]
    pub fn shots(&self, attacker: Player, cell: usize, mut each: impl FnMut(Shot)) {
        let (board, opposed) = (self.game.board, self.sightings[attacker.index() % 2].0[cell]);
        for direction in ones((self.lanes(cell) & (opposed << 3 | opposed >> 3)).into()) {
            for from in
                cells(board.rays(cell)[(direction + 3) % 6] & self.state.army(attacker) & !board.gutter)
            {
                if let Some(die) = self.state.die(from) {
                    let steps = (board.rays(from)[direction] & self.empty).count_ones() as u8;
                    each(Shot { from, die, direction, steps });
                }
            }
        }
    }

    /// The cells in which `attacker` could knock out a die, if one came there from nowhere.
    #[inline(always)]
    fn danger(&self, attacker: Player) -> u128 {
        let (board, mut danger) = (self.game.board, 0);
        for cell in self.dice(attacker) {
            let face = self.state.die(cell).map_or(0, Die::face);
            for (direction, &ray) in board.rays(cell).iter().enumerate() {
                let (empty, dice) = (ray & self.empty, ray & !self.empty | 1 << cell);
                if empty.count_ones() <= u32::from(face) + 1 && empty & board.gutter != 0 {
                    // Cells are numbered in reading order, so along a line their numbers only rise or only fall.
                    let last = if (1..4).contains(&direction) { dice.trailing_zeros() } else { dice.ilog2() };
                    danger |= board.rays(last as usize)[direction];
                }
            }
        }
        danger & !board.gutter
    }
}

/// What makes a move worth trying in one position.
#[derive(Clone)]
pub(super) struct Aims {
    /// The mover's dice that the opponent could knock out.
    pub victims: u128,
    /// The dice that could do it.
    pub attackers: u128,
    /// The lanes of those shots. A die in the gutter at the end of one blocks it.
    pub lanes: u128,
    /// The cells in which a die of the mover's would be knocked out.
    pub danger: u128,
    /// For each cell, the least face with which a die of the mover's would threaten from it, if one shows as much.
    pub faces: [u8; SLOTS],
}

impl Aims {
    pub const NONE: Self = Self { victims: 0, attackers: 0, lanes: 0, danger: 0, faces: [u8::MAX; SLOTS] };

    #[inline(always)]
    pub fn new(game: &Knockabout, state: &State) -> Self {
        let (field, opponent) = (Field::new(game, state), state.mover.other());
        let mut aims = Self { danger: field.danger(opponent), ..Self::NONE };
        for cell in field.dice(state.mover) {
            field.shots(opponent, cell, |shot| {
                if shot.reaches() {
                    aims.victims |= 1 << cell;
                    aims.attackers |= 1 << (shot.from % SLOTS);
                    aims.lanes |= game.board.rays(cell)[shot.direction];
                }
            });
        }
        let highest = field
            .dice(state.mover)
            .filter_map(|cell| state.die(cell))
            .fold(0, |face, die| die.face().max(face));
        for cell in field.dice(opponent) {
            for direction in ones(field.lanes(cell).into()) {
                field.behind(cell, direction, highest, |from, steps| {
                    aims.faces[from % SLOTS] = aims.faces[from % SLOTS].min(steps);
                });
            }
        }
        aims
    }
}

#[cfg(test)]
mod tests {
    use plyworks_core::{Game, Rng, Turn};

    use super::*;
    use crate::bits::set_of;

    /// The dice of the player who is not to move that some move knocks out, found by playing every move.
    fn knocked_out(game: &Knockabout, dice: &[(usize, Die)], mover: Player) -> u128 {
        let (state, mut moves, mut lost) = (game.state(dice.iter().copied(), mover, 0), Vec::new(), 0);
        game.moves(&state, &mut moves);
        for mv in moves {
            let super::super::rules::Move::Slide { cell, direction } = mv else { unreachable!() };
            game.follow(&state, cell, direction, |from, to| {
                lost |= u128::from(game.board.in_gutter(to) && !game.board.in_gutter(from)) << from;
            });
        }
        lost & state.army(mover.other())
    }

    #[test]
    fn the_aims_are_what_trying_every_move_finds() {
        let (game, mut rng, mut victims) = (Knockabout::new(), Rng::new(1), 0);
        for _ in 0..10 {
            let mut state = game.start();
            while game.turn(&state) != Turn::Over {
                if let Turn::Player(mover) = game.turn(&state) {
                    let dice: Vec<_> = Player::all(2).flat_map(|player| state.dice(player)).collect();
                    let (aims, other) = (Aims::new(&game, &state), mover.other());
                    let with = |cell, face| [&dice[..], &[(cell, Die::new(mover, 8, face))]].concat();
                    let free = |&cell: &usize| state.die(cell).is_none() && !game.board.in_gutter(cell);
                    let falls = |&cell: &usize| knocked_out(&game, &with(cell, 1), other) >> cell & 1 == 1;
                    assert_eq!(aims.victims, knocked_out(&game, &dice, other));
                    assert_eq!(aims.danger, set_of(game.board.grid.cells().filter(free).filter(falls)));
                    for cell in game.board.grid.cells().filter(free) {
                        let face = aims.faces[cell];
                        assert!(face == u8::MAX || knocked_out(&game, &with(cell, face), mover) != 0);
                    }
                    victims += aims.victims.count_ones();
                }
                let mv = game.random_move(&state, &mut rng, &mut Vec::new());
                game.play(&mut state, mv);
            }
        }
        assert!(victims > 50, "{victims}");
    }
}
