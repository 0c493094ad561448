//! The rules, and their notation.

use plyworks::author::{Game, Notation, mix, parse_count, parse_seat};
use plyworks::{Error, Outcome, Player, Turn};

pub const HOUSES: usize = 6;
pub const SEEDS: u8 = 48;

pub struct Oware;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The mover's houses and then the opponent's, in the order of sowing.
    pub houses: [u8; 2 * HOUSES],
    /// By player.
    pub captured: [u8; 2],
    pub mover: Player,
}

impl State {
    pub fn row(&self, player: Player) -> &[u8] {
        &self.houses[if player == self.mover { 0 } else { HOUSES }..][..HOUSES]
    }

    pub fn lead(&self, player: Player) -> i32 {
        i32::from(self.captured[player.index()]) - i32::from(self.captured[player.other().index()])
    }

    #[inline(always)]
    fn is_legal(&self, house: usize) -> bool {
        let must_feed = self.houses[HOUSES..] == [0; HOUSES];
        usize::from(self.houses[house]) >= if must_feed { HOUSES - house } else { 1 }
    }
}

impl Game for Oware {
    type State = State;
    type Move = usize;
    type Undo = State;

    const REPETITIONS: usize = 3;

    fn start(&self) -> State {
        State { houses: [4; 2 * HOUSES], captured: [0; 2], mover: Player::FIRST }
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Turn {
        let is_won = state.captured.iter().any(|&seeds| seeds > SEEDS / 2);
        if !is_won && (0..HOUSES).any(|house| state.is_legal(house)) {
            Turn::Player(state.mover)
        } else {
            Turn::Over
        }
    }

    #[inline(always)]
    fn moves(&self, state: &State, out: &mut Vec<usize>) {
        out.extend((0..HOUSES).filter(|&house| state.is_legal(house)));
    }

    #[inline(always)]
    fn play(&self, state: &mut State, house: usize) -> State {
        let (before, mut last) = (*state, house);
        let houses = &mut state.houses;
        for _ in 0..std::mem::take(&mut houses[house]) {
            last = (last + if (last + 1) % houses.len() == house { 2 } else { 1 }) % houses.len();
            houses[last] += 1;
        }
        let run = (HOUSES..=last).rev().take_while(|&house| matches!(houses[house], 2 | 3)).count();
        let taken: u8 = houses[last + 1 - run..=last].iter().sum();
        if taken < houses[HOUSES..].iter().sum() {
            houses[last + 1 - run..=last].fill(0);
            state.captured[before.mover.index()] += taken;
        }
        houses.rotate_left(HOUSES);
        state.mover = before.mover.other();
        before
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, _: usize, before: State) {
        *state = before;
    }

    fn score_range(&self) -> (f32, f32) {
        (0.0, SEEDS.into())
    }

    /// Each player keeps the seeds in their own row.
    fn outcome(&self, state: &State, player: Player) -> Outcome {
        let total = |player: Player| state.captured[player.index()] + state.row(player).iter().sum::<u8>();
        Outcome::from_counts(total(player).into(), total(player.other()).into())
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        let word =
            |bytes: &[u8], first: u64| bytes.iter().fold(first, |word, &byte| word << 8 | u64::from(byte));
        let own = word(&state.houses[..HOUSES], word(&state.captured, 0));
        mix(mix(own) ^ word(&state.houses[HOUSES..], state.mover.index() as u64))
    }

    fn code(&self, house: usize) -> u16 {
        house as u16
    }
}

impl Notation for Oware {
    fn move_text(&self, house: usize) -> String {
        (house + 1).to_string()
    }

    fn position_text(&self, state: &State) -> String {
        let row = |player| state.row(player).iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        let [first, second] = state.captured;
        format!("{}/{} {first}-{second} {}", row(Player::FIRST), row(Player::SECOND), state.mover)
    }

    fn parse_position(&self, text: &str) -> Result<State, Error> {
        let misshapen =
            || Error::input(format!("write a position as in {}", self.position_text(&self.start())));
        let (counts, seat) = text.rsplit_once(' ').ok_or_else(misshapen)?;
        let count = |text| parse_count("a count", text, 0..=SEEDS.into()).map(|count| count as u8);
        let counts = counts.split([',', '/', ' ', '-']).map(count).collect::<Result<Vec<_>, _>>()?;
        let Ok([mut houses @ .., first, second]) = <[u8; 2 * HOUSES + 2]>::try_from(&counts[..]) else {
            return Err(misshapen());
        };
        if counts.iter().map(|&count| u32::from(count)).sum::<u32>() != SEEDS.into() {
            return Err(Error::input(format!("there must be {SEEDS} seeds in all")));
        }
        let mover = parse_seat(seat, 2)?;
        houses.rotate_left(HOUSES * mover.index());
        Ok(State { houses, captured: [first, second], mover })
    }
}
