//! The check of what a game claims to know: its proven results, its bounds, its forced moves and its complete lists of
//! candidates. A plain search of all moves tries to refute each. It is also the slow twin of the generic solver.

use plyworks_core::{Coverage, Game, Player, Rng, Score, Tactics, Turn};

use super::Verdict;
use crate::agents::mover;
use crate::repetition::Past;
use crate::solve::GenericSolver;
use crate::{Bounds, Budget, Kit, Limits, Playable, Resources, Solver, Stopped, Watch, outlined};

/// Claims are tried at so many of a game's last positions, and at so many of the first at which it claims a result.
const LAST_POSITIONS: usize = 10;
const FIRST_CLAIMS: usize = 4;
/// The nodes of one attempt to refute a claim, and the deepest that it looks.
const NODES: u64 = 1500;
const DEEPEST: usize = 60;
const LONGEST_GAME: usize = 5000;

/// Plays a game from `start` and tries the claims along it. A `careful` game avoids quick ends, and so reaches late ones.
pub(super) fn check<G: Playable, T: Tactics<G>>(
    kit: &Kit<G, T>,
    start: &G::State,
    careful: bool,
    rng: &mut Rng,
) -> Verdict {
    let (game, mut state, mut line) = (&*kit.game, start.clone(), Vec::new());
    let mut past = Past::of(game, start);
    let tactics_at = |state: &G::State| {
        let mut tactics = kit.tactics.clone();
        tactics.reset(game, state);
        tactics
    };
    let (mut tactics, mut claims) = (tactics_at(start), Vec::new());
    while game.turn(&state) != Turn::Over && !past.is_drawn::<G>() && line.len() < LONGEST_GAME {
        let (lower, upper) = tactics.score_bounds(game, &state);
        if outlined::proven(game, &state, &mut tactics).is_some()
            || lower >= Score::ZERO
            || upper <= Score::ZERO
        {
            claims.push(line.len());
        }
        line.push(state.clone());
        let mut moves = outlined::moves(game, &state);
        rng.shuffle(&mut moves);
        let lasts = |&mv: &G::Move| {
            let (mut after, mut tactics) = (state.clone(), tactics.clone());
            outlined::advance(game, &mut after, &mut tactics, mv);
            game.turn(&after) != Turn::Over && outlined::proven(game, &after, &mut tactics).is_none()
        };
        let mv = moves.iter().copied().take(if careful { 8 } else { 0 }).find(lasts).unwrap_or(moves[0]);
        outlined::advance(game, &mut state, &mut tactics, mv);
        past.push(game, &state);
    }
    if G::MARGINS && game.turn(&state) == Turn::Over && game.score_range() != (0.0, 1.0) {
        let (worst, best) = game.score_range();
        let within =
            Player::all(2).all(|player| (worst..=best).contains(&game.outcome(&state, player).score));
        super::ensure(
            within,
            &format!("a score lies outside score_range, at {}", game.position_text(&state)),
        )?;
    }
    let last = line.len().saturating_sub(LAST_POSITIONS);
    for place in
        claims.into_iter().take(FIRST_CLAIMS).filter(|&place| place < last).chain(last..line.len()).rev()
    {
        let at = |fault| format!("{fault}, at {}", game.position_text(&line[place]));
        check_advice(game, &line[place], &mut tactics_at(&line[place])).map_err(at)?;
    }
    // It builds on the claims, so it is tried after them.
    line.get(last).map_or(Ok(()), |state| {
        check_solver(kit, state).map_err(|fault| format!("{fault}, at {}", game.position_text(state)))
    })
}

fn check_advice<G: Playable, T: Tactics<G>>(game: &G, state: &G::State, tactics: &mut T) -> Verdict {
    let own = mover(game, state);
    if let Some(score) = outlined::proven(game, state, tactics) {
        let (winner, least) = if score.is_win() { (own, score) } else { (own.other(), -score) };
        super::ensure(least.is_win(), "proven gives neither a win nor a loss")?;
        super::ensure(!refutes(game, state, winner, least), "proven gives a result that a search refutes")?;
    }
    let (lower, upper) = tactics.score_bounds(game, state);
    let holds = !refutes(game, state, own, lower) && !refutes(game, state, own.other(), -upper);
    super::ensure(holds, "score_bounds gives a bound that a search refutes")?;

    let (kept, fault) =
        match (outlined::forced(game, state, tactics), outlined::candidates(game, state, tactics)) {
            (Some(mv), _) => (vec![mv], "another move wins, and the forced one does not"),
            (None, (moves, Coverage::Complete)) => {
                (moves, "a move wins that the complete candidates leave out, and none of them does")
            }
            (None, (_, Coverage::Partial)) => return Ok(()),
        };
    let win = Score::win(G::MARGINS.into(), Score::FAR);
    let fails = |&mv: &G::Move| refutes(game, &outlined::after(game, state, mv), own, win);
    let missed = kept != outlined::moves(game, state)
        && refutes(game, state, own.other(), Score::ZERO)
        && kept.iter().all(fails);
    super::ensure(!missed, fault)
}

fn check_solver<G: Playable, T: Tactics<G>>(kit: &Kit<G, T>, state: &G::State) -> Verdict {
    let (game, own) = (&*kit.game, mover(&*kit.game, state));
    let resources = Resources { threads: 1, memory: 1 << 16, cache: None, checkpoint: None };
    let budget = Budget::new(&Limits { nodes: Some(NODES), ..Limits::default() });
    let proof = GenericSolver::new(kit, None, &resources)
        .and_then(|mut solver| solver.prove(state, Bounds::ALL, &budget, &mut |_| {}));
    let Bounds { lower, upper } = proof.map_err(|error| error.to_string())?.bounds;
    let least = |value: i32| match value {
        _ if G::MARGINS => Score::by_margin(value, 0),
        0 => Score::ZERO,
        _ if value > 0 => Score::win(0, Score::FAR),
        _ => -Score::INFINITY,
    };
    let holds = !refutes(game, state, own, least(lower)) && !refutes(game, state, own.other(), least(-upper));
    super::ensure(holds, "the solver finds a value that a search refutes, so a key or some advice is wrong")
}

/// Whether a small search shows that `state` is worth less than `least` to `player`.
fn refutes<G: Game>(game: &G, state: &G::State, player: Player, least: Score) -> bool {
    let budget = Budget::new(&Limits { nodes: Some(NODES), ..Limits::default() });
    let mut refuter = Refuter { game, player, least, watch: budget.watch(), reached_horizon: true };
    for depth in (0..DEEPEST).take_while(|_| least > -Score::INFINITY) {
        refuter.reached_horizon = false;
        match refuter.falls_short(state, 0, depth) {
            Ok(false) if refuter.reached_horizon => {}
            answer => return answer == Ok(true),
        }
    }
    false
}

struct Refuter<'a, G> {
    game: &'a G,
    player: Player,
    least: Score,
    watch: Watch<'a>,
    reached_horizon: bool,
}

impl<G: Game> Refuter<'_, G> {
    fn is_below(&self, score: Score) -> bool {
        match self.least.plies() {
            _ if G::MARGINS => score.margin().unwrap_or(0) < self.least.margin().unwrap_or(0),
            Some(Score::FAR..) if self.least.is_win() => !score.is_win(),
            _ => score < self.least,
        }
    }

    /// Whether the opponent can hold the player below the least within `depth`, from `state` at this `ply`.
    fn falls_short(&mut self, state: &G::State, ply: usize, depth: usize) -> Result<bool, Stopped> {
        self.watch.tick()?;
        let Turn::Player(mover) = self.game.turn(state) else {
            return Ok(self.is_below(Score::of_ending(self.game, state, self.player, ply)));
        };
        if !G::MARGINS && self.is_below(Score::win(0, ply + 1)) {
            return Ok(true);
        } else if ply == depth {
            self.reached_horizon = true;
            return Ok(false);
        }
        // The opponent needs one move that does it, and the player one that does not.
        let wanted = mover != self.player;
        for mv in outlined::moves(self.game, state) {
            if self.falls_short(&outlined::after(self.game, state, mv), ply + 1, depth)? == wanted {
                return Ok(wanted);
            }
        }
        Ok(!wanted)
    }
}
