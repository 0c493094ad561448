//! Caro, in which five stones between two opposing ones win nothing. The edge of the board blocks no five.
//!
//! A four can so be stopped from outside it, and one stone may stop two. The table of shapes allows for that, but takes
//! an edge for a stone: every threat that it shows is real, and some real ones are missing. So fives are looked for here.

use plyworks_core::{Coverage, Game, Player, Score};

use super::board::{Line, Point, Points, REACH, run};
use super::patterns::Patterns;
use super::rules::{Gomoku, Rule, State};
use super::swap2::Stage;
use super::threats::Threat;

/// Whether a stone in the middle of a line with these `own` and opposing stones wins under `rule`.
pub(super) fn is_five(own: Line, opposing: Line, rule: Rule) -> bool {
    let run = run(own);
    match run.count_ones() {
        5 => ((run << 1 | run >> 1) & !run & opposing).count_ones() < 2,
        length => length > 5 && rule == Rule::Caro6,
    }
}

/// Whether a stone on `point` wins for the owner of `own`.
#[inline(never)]
pub(super) fn wins(own: &Points, opposing: &Points, point: Point, rule: Rule) -> bool {
    own.lines(point)
        .into_iter()
        .zip(opposing.lines(point))
        .any(|(own, opposing)| is_five(own, opposing, rule))
}

/// The points at which `player` would win.
#[inline(always)]
pub(super) fn fives(game: &Gomoku, state: &State, player: Player) -> Points {
    let (own, mut points) = (state.stones(player), Points::default());
    for direction in 0..4 {
        let [a, b, c, d, e, f, g, h] = [-4, -3, -2, -1, 1, 2, 3, 4].map(
            #[inline(always)]
            |steps| own.before(direction, steps),
        );
        let (below, above) = (c.and(&d), e.and(&f));
        points = points.or(&below.and(&b.and(&a.or(&e)).or(&above))).or(&above.and(&g.and(&d.or(&h))));
    }
    points = points.and(&game.empty(state));
    if points != Points::default() {
        for point in points.clone().iter() {
            if !wins(own, state.stones(player.other()), point, game.rule) {
                points.toggle(point);
            }
        }
    }
    points
}

/// The stones that leave the opponent no five, or `None` if there is none to stop.
#[inline(always)]
fn blocks(game: &Gomoku, state: &State) -> Option<Points> {
    let (mover, attacker) = (state.mover(), state.mover().other());
    let threats = fives(game, state, attacker);
    let (first, mut blocks) = (threats.iter().next()?, Points::default());
    let ends = (0..4).flat_map(|direction| {
        let run = run(state.stones(attacker).line(first, direction));
        let ends = if run.count_ones() == REACH as u32 { (run << 1 | run >> 1) & !run } else { 0 };
        crate::bits::ones(ends.into()).map(move |place| first.along(direction, place))
    });
    for block in ends.chain([first]).filter(|&point| game.board.has(point) && state.owner(point).is_none()) {
        let mut own = *state.stones(mover);
        own.toggle(block);
        if threats.iter().all(|five| five == block || !wins(state.stones(attacker), &own, five, game.rule)) {
            blocks.toggle(block);
        }
    }
    Some(blocks)
}

/// What the mover must do about fives, the own and the opponent's.
enum Duty {
    Win(Point),
    /// Play one of these, or lose at once.
    Block(Points),
    None,
}

fn duty(game: &Gomoku, state: &State) -> Duty {
    plyworks_search::with_simd!(simd => plyworks_search::vectorized!(simd, {
        match fives(game, state, state.mover()).iter().next() {
            Some(five) => Duty::Win(five),
            None => blocks(game, state).map_or(Duty::None, Duty::Block),
        }
    }))
}

/// The advice where a position is not [plain](Gomoku::is_plain): in caro, and during the opening, whose few stones
/// make no threat for the colour to move.
impl Patterns {
    #[inline(never)]
    pub(super) fn unusual_proven(&self, game: &Gomoku, state: &State) -> Option<Score> {
        match duty(game, state) {
            Duty::Win(_) => Some(Score::win(0, 1)),
            Duty::Block(blocks) => (blocks.count() == 0).then(|| -Score::win(0, 2)),
            Duty::None => (self.count(state.mover(), Threat::Winning) > 0).then(|| Score::win(0, 3)),
        }
    }

    #[inline(never)]
    pub(super) fn unusual_forced(&self, game: &Gomoku, state: &State) -> Option<Point> {
        match duty(game, state) {
            Duty::Win(five) => Some(five),
            Duty::Block(blocks) => blocks.iter().next().filter(|_| blocks.count() == 1),
            Duty::None => self.find(game, state, state.mover(), Threat::Winning),
        }
    }

    #[inline(never)]
    pub(super) fn unusual_candidates(&self, game: &Gomoku, state: &State, out: &mut Vec<Point>) -> Coverage {
        if state.stage() != Stage::Play {
            game.moves(state, out);
            return Coverage::Complete;
        }
        let (points, coverage) = match duty(game, state) {
            Duty::Win(five) => {
                out.push(five);
                return Coverage::Complete;
            }
            Duty::Block(blocks) if blocks.count() > 0 => (blocks, Coverage::Complete),
            Duty::Block(_) => (fives(game, state, state.mover().other()), Coverage::Complete),
            Duty::None => match self.find(game, state, state.mover().other(), Threat::Winning) {
                Some(target) => (self.answers(game, state, target), Coverage::Partial),
                None => (state.occupied().spread().spread().and(&game.empty(state)), Coverage::Partial),
            },
        };
        points.list(out);
        if out.is_empty() {
            out.push(game.centre());
        }
        if points == game.empty(state) && !game.may_pass(state) { Coverage::Complete } else { coverage }
    }
}
