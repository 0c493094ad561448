//! Gomoku's advice to the engine: results that threats make certain, and the few moves that threats leave.

use plyworks_core::{
    Accumulator, Coverage, Error, Game, Layout, Network, Player, Prover, Score, Tactics, Tuning,
};

use super::board::{Point, Points, REACH};
use super::patterns::Patterns;
use super::rules::{Gomoku, State};
use super::shapes::Shape;
use super::solver::ThreatSolver;
use super::threats::Threat;

/// Without fitted weights, the priority of each point of worth that a stone makes, and that it denies the opponent.
const ATTACK: i32 = 28;
const DEFENCE: i32 = 20;

/// How the search's parameters differ with the network.
const NETWORK_TUNING: &str = "futility*132+futility_base*185+razor*1828+probcut*768+reduction*64+lag_reduction*91\
    +skip_after*3+skip_growth*45+skip_lag*564+skip_lag_growth*142+deficit_lag*32+novelty_lag*16+lone_lag*648\
    +singular*42+doubly_singular*370+history*282+killer*66+aspiration*40";

impl Patterns {
    /// Whether `player` may take the empty `point`. Under renju, only a point that looks like a foul gets the full test.
    #[inline(always)]
    pub(super) fn is_legal(&self, game: &Gomoku, state: &State, player: Player, point: Point) -> bool {
        if !game.rule.restricts(player) {
            return true;
        }
        // An overline leaves its line dead for a player who needs exactly five.
        let suspicion = |direction| match self.shape(player, point, direction) {
            Shape::Dead | Shape::OpenFour => 2,
            shape => u8::from(shape >= Shape::OpenThree),
        };
        (0..4).map(suspicion).sum::<u8>() < 2 || game.foul(state, player, point).is_none()
    }

    /// The first point at which `player` may make `threat`.
    #[inline(always)]
    pub(super) fn find(&self, game: &Gomoku, state: &State, player: Player, threat: Threat) -> Option<Point> {
        if self.count(player, threat) == 0 {
            return None;
        }
        self.points(player, threat).iter().find(|&point| self.is_legal(game, state, player, point))
    }

    /// The candidates for a network. Unless a threat must be answered, they reach a point further from the stones.
    #[inline(always)]
    pub(super) fn wider_candidates(
        &mut self,
        game: &Gomoku,
        state: &State,
        out: &mut Vec<Point>,
    ) -> Coverage {
        let coverage = self.candidates(game, state, out);
        if coverage == Coverage::Partial
            && game.is_plain(state)
            && self.find(game, state, state.mover().other(), Threat::Winning).is_none()
        {
            let near = state.occupied().spread().spread();
            near.spread().and(&game.board).without(&near).list(out);
        }
        coverage
    }

    /// The points at which a stone leaves `attacker` nothing winning at `target`.
    fn defences(&self, attacker: Player, target: Point) -> Points {
        let mut points = Points::default();
        points.toggle(target);
        for direction in (0..4).filter(|&direction| self.shape(attacker, target, direction) >= Shape::Four) {
            for place in (1..2 * REACH).filter(|&place| place != REACH) {
                let point = target.along(direction, place);
                if self.is_empty(point)
                    && !self.if_blocked(attacker, target, direction, place).reaches(Threat::Winning)
                {
                    points.toggle(point);
                }
            }
        }
        points
    }

    /// Against a winning threat, only a defence or a four of one's own puts off the loss.
    pub(super) fn answers(&self, game: &Gomoku, state: &State, target: Point) -> Points {
        let (mover, attacker) = (state.mover(), state.mover().other());
        let targets = self
            .points(attacker, Threat::Winning)
            .iter()
            .filter(|&point| self.is_legal(game, state, attacker, point));
        let mut points =
            targets.fold(game.board, |points, target| points.and(&self.defences(attacker, target)));
        // If nothing stops them all, one block still makes a natural last stand.
        if !points.has(target) && points.count() == 0 {
            points.toggle(target);
        }
        points.or(self.points(mover, Threat::Four)).or(self.points(mover, Threat::StrongFour))
    }
}

impl Tactics<Gomoku> for Patterns {
    const SELDOM_SOLVED: bool = true;

    const TUNING: Tuning = {
        let mut tuning = Tuning::CAUTIOUS;
        tuning.grain = 400;
        tuning.futility = 380;
        tuning.razor = 1500;
        tuning.singular = 80;
        tuning.reduce_after = 1;
        tuning.reduction = 55;
        tuning.lag_reduction = 85;
        tuning.skip_after = 3;
        tuning.skip_growth = 60;
        tuning.skip_lag = 450;
        tuning.skip_lag_growth = 150;
        tuning.history = 500;
        tuning.killer = 200;
        tuning.quiescence_plies = 0;
        tuning
    };

    const LAYOUT: Layout = super::layout::LAYOUT;

    #[inline(always)]
    fn quick_win(
        &mut self,
        game: &Gomoku,
        state: &State,
        proceed: &mut impl FnMut() -> bool,
    ) -> Option<Score> {
        if !game.is_plain(state) {
            return None;
        }
        // One stone cannot close two threes, and the defender has no four to gain time with.
        let (mover, defender) = (state.mover(), state.mover().other());
        let fours =
            |player| [Threat::Four, Threat::StrongFour, Threat::Winning].map(|four| self.count(player, four));
        if self.count(mover, Threat::Fork) > 0 && fours(defender) == [0; 3] && !game.rule.restricts(mover) {
            return Some(Score::win(0, 5));
        }
        super::fours::quick_win(self, game, state, proceed).map(|plies| Score::win(0, plies))
    }

    fn inputs(&self, game: &Gomoku, state: &State, each: &mut impl FnMut(usize)) {
        self.each_input(game, state, each);
    }

    #[inline(always)]
    fn sums(&mut self, _: &Gomoku, state: &State, network: &Network) -> Accumulator {
        self.sums_for(state.mover(), network)
    }

    #[inline(always)]
    fn traits(&self, _: &Gomoku, state: &State, point: Point) -> impl IntoIterator<Item = usize> {
        self.traits_of(state, point)
    }

    fn load_network(&mut self, game: &Gomoku, file: Option<&[u8]>) -> Result<Option<&'static str>, Error> {
        self.network = super::network::Network::open(game, file)?.map(Box::new);
        if self.network.is_some() {
            self.keep_only_threats();
        }
        Ok(self.network.as_ref().map(|_| NETWORK_TUNING))
    }

    #[inline(always)]
    fn ranked(
        &mut self,
        game: &Gomoku,
        state: &State,
        all: bool,
        out: &mut Vec<(i32, Point)>,
    ) -> Option<Coverage> {
        let network = self.network.as_ref().filter(|_| state.choices().is_empty())?;
        let recalled = if all { None } else { network.recall(game.key(state), out) };
        recalled.or_else(|| {
            let mut points = std::mem::take(&mut self.scratch);
            points.clear();
            let mut coverage = self.wider_candidates(game, state, &mut points);
            let network = self.network.as_mut()?;
            if all {
                network.rank(game, state, &points, out);
            } else {
                coverage = network.rank_likeliest(game, state, (&points, coverage), out);
            }
            self.scratch = points;
            Some(coverage)
        })
    }

    fn combination(
        &mut self,
        game: &Gomoku,
        state: &State,
        proceed: &mut dyn FnMut() -> bool,
    ) -> Option<(Score, Vec<Point>)> {
        // A five needs no search, and the search for fours assumes that there is none.
        if self.count(state.mover(), Threat::Five) > 0 || !game.is_plain(state) {
            None
        } else {
            super::fours::shortest_win(self, game, state, proceed)
        }
    }

    fn prover(&self, game: &Gomoku, memory: usize) -> Option<Box<dyn Prover<Gomoku>>> {
        Some(Box::new(ThreatSolver::new(game, memory).guided_by(self.network.clone())))
    }

    #[inline(always)]
    fn proven(&mut self, game: &Gomoku, state: &State) -> Option<Score> {
        if !game.is_plain(state) {
            return self.unusual_proven(game, state);
        }
        let mover = state.mover();
        if self.count(mover, Threat::Five) > 0 {
            return Some(Score::win(0, 1));
        }
        match self.count(mover.other(), Threat::Five) {
            0 => self.find(game, state, mover, Threat::Winning).map(|_| Score::win(0, 3)),
            1 if !game.rule.restricts(mover) || self.forced(game, state).is_some() => None,
            _ => Some(-Score::win(0, 2)),
        }
    }

    #[inline(always)]
    fn forced(&mut self, game: &Gomoku, state: &State) -> Option<Point> {
        if !game.is_plain(state) {
            return self.unusual_forced(game, state);
        }
        let mover = state.mover();
        self.find(game, state, mover, Threat::Five).or_else(|| {
            match self.find(game, state, mover.other(), Threat::Five) {
                Some(block) => self.is_legal(game, state, mover, block).then_some(block),
                None => self.find(game, state, mover, Threat::Winning),
            }
        })
    }

    #[inline(always)]
    fn candidates(&mut self, game: &Gomoku, state: &State, out: &mut Vec<Point>) -> Coverage {
        if !game.is_plain(state) {
            return self.unusual_candidates(game, state, out);
        }
        let mover = state.mover();
        let (points, coverage) = match self.find(game, state, mover.other(), Threat::Winning) {
            // A distant white stone can also defend, by making black's point a forbidden one.
            Some(target) if game.rule.restricts(mover.other()) => {
                (self.answers(game, state, target), Coverage::Partial)
            }
            Some(target) => (self.answers(game, state, target), Coverage::Complete),
            None => (state.occupied().spread().spread().and(&game.empty(state)), Coverage::Partial),
        };
        points.list(out);
        if game.rule.restricts(mover) {
            out.retain(|&point| self.is_legal(game, state, mover, point));
        }
        if state.is_empty() {
            out.push(game.centre());
        } else if out.is_empty() {
            game.moves(state, out);
            return Coverage::Complete;
        }
        // Once the stones have spread over a small board, nothing is left out.
        if coverage == Coverage::Partial && (points != game.empty(state) || game.may_pass(state)) {
            Coverage::Partial
        } else {
            Coverage::Complete
        }
    }

    #[inline(always)]
    fn priority(&self, _: &Gomoku, state: &State, point: Point) -> i32 {
        let [own, other] =
            [state.mover(), state.mover().other()].map(|player| self.whole_pattern(player, point));
        let urgent = i32::from(own.reaches(Threat::StrongFour)) + i32::from(own.reaches(Threat::Winning));
        urgent * Tuning::URGENT + ATTACK * self.worth(own) + DEFENCE * self.worth(other)
    }
}
