//! The conformance suite: every promise that the traits make, checked along random games.

mod claims;
mod symmetry;

use std::collections::{HashMap, HashSet};

use plyworks_core::{Click, Evaluator, Picture, Player, Rng, Scene, Tactics, Turn};

use crate::engine::{Engine, FULL_STRENGTH, Level, Pruning, Style};
use crate::repetition::Past;
use crate::textbook::{Algorithm, Recorded, Recorder, Switches};
use crate::{Kit, Limits, Playable, Searcher, outlined};

/// A random game that lasts longer than this is taken to be endless.
const LONGEST_GAME: usize = 100_000;
const SCREEN_COLUMNS: usize = 80;
/// The searches are compared at one position in this many, as deep as about this many leaves allow.
const SEARCH_ODDS: usize = 24;
const SEARCH_LEAVES: f64 = 3000.0;

type Verdict = Result<(), String>;

fn ensure(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// Plays `games` random games from `start`. The error is the first fault found, with its position.
pub(crate) fn check<G: Playable, T: Tactics<G>>(
    kit: &Kit<G, T>,
    start: &G::State,
    games: usize,
    seed: u64,
) -> Verdict {
    for heuristic in kit.heuristics {
        kit.evaluator(Some(heuristic.name), None).map_err(|error| error.to_string())?;
    }
    let mut checker = Checker { kit, game: &kit.game, rng: Rng::new(seed), keys: HashMap::new() };
    (0..games).try_for_each(|round| checker.play_game(start, round % 2 == 1))?;
    // The constants keep these from being compiled where they say nothing.
    if !G::CHANCE && !G::GIVEN && kit.game.players() == 2 {
        symmetry::check(&*kit.game, start, &mut checker.rng)?;
        (0..games).try_for_each(|round| claims::check(kit, start, round % 2 == 1, &mut checker.rng))?;
    }
    Ok(())
}

struct Checker<'a, G: Playable, T> {
    kit: &'a Kit<G, T>,
    game: &'a G,
    rng: Rng,
    keys: HashMap<u64, G::State>,
}

impl<G: Playable, T: Tactics<G>> Checker<'_, G, T> {
    /// A `purposeful` game follows the playout guide or the tactics, and so reaches endings that chance never would.
    fn play_game(&mut self, start: &G::State, purposeful: bool) -> Verdict {
        let game = self.game;
        let mut state = start.clone();
        let mut tactics = self.kit.tactics.clone();
        tactics.reset(game, &state);
        let (mut certain, mut past, mut seen) = (None, Past::of(game, &state), HashSet::new());
        for _ in 0..LONGEST_GAME {
            let at = |fault| format!("{fault}, at {}", game.position_text(&state));
            self.check_position(&state).map_err(at)?;
            certain = certain.or(game.certain_winner(&state));
            if game.turn(&state) == Turn::Over {
                let ranks = Player::all(game.players()).map(|player| game.outcome(&state, player).rank);
                return check_ranks(&Vec::from_iter(ranks), certain).map_err(at);
            } else if past.is_drawn::<G>() {
                return ensure(certain.is_none(), "the certain winner was held to a draw by repetition")
                    .map_err(at);
            }
            let may_repeat = G::CHANCE || G::REPETITIONS > 0;
            let fault =
                "a position has come again, so the game need not end: set REPETITIONS, or count in the state";
            ensure(may_repeat || seen.insert(game.key(&state)), fault).map_err(at)?;
            let moves = outlined::moves(game, &state);
            self.check_moves(&state, &moves, &mut tactics).map_err(at)?;
            let mut mv = moves[self.rng.below(moves.len())];
            if game.turn(&state) != Turn::Chance {
                self.check_advice(&state, &moves, &mut tactics).map_err(at)?;
                if self.rng.below(SEARCH_ODDS) == 0 {
                    self.check_picture(&state, &moves).map_err(at)?;
                    self.check_searches(&state, &past, moves.len()).map_err(at)?;
                }
                if purposeful {
                    let rival = moves[self.rng.below(moves.len())];
                    let likelier =
                        std::cmp::max_by_key(mv, rival, |&mv| outlined::priority(game, &state, &tactics, mv));
                    mv = self.kit.guide.map_or(likelier, |guide| guide(game, &state, &moves, &mut self.rng));
                }
            }
            outlined::advance(game, &mut state, &mut tactics, mv);
            past.push(game, &state);
        }
        Err(format!("a random game did not end within {LONGEST_GAME} plies"))
    }

    fn check_position(&mut self, state: &G::State) -> Verdict {
        let game = self.game;
        let read = game
            .parse_position(&game.position_text(state))
            .map_err(|error| format!("its own text is refused: {error}"))?;
        ensure(game.key(&read) == game.key(state), "the key kept during play differs from a fresh one")?;
        ensure(read == *state, "the position's text reads back as another position")?;
        ensure(self.keys.entry(game.key(state)).or_insert(read) == state, "two positions have the same key")?;
        ensure(G::CHANCE || game.turn(state) != Turn::Chance, "a die is rolled although CHANCE is false")?;
        check_width(&game.scene(state, None))
    }

    fn check_picture(&self, state: &G::State, moves: &[G::Move]) -> Verdict {
        let (game, mut numbers) = (self.game, Vec::new());
        game.numbers(state, &mut numbers);
        check_numbers(&game.scene(state, None), &numbers)?;
        check_clicks(
            &game.picture(state, None),
            moves.iter().map(|&mv| game.gesture(state, mv).clicks).collect(),
        )
    }

    fn check_moves(&mut self, state: &G::State, moves: &[G::Move], tactics: &mut T) -> Verdict {
        let game = self.game;
        ensure(!moves.is_empty(), "an unfinished game has no move")?;
        let texts = outlined::texts(game, moves);
        check_spellings(&texts)?;
        for (&mv, text) in moves.iter().zip(&texts) {
            ensure(game.turn(state) != Turn::Chance || game.weight(state, mv) > 0, "a roll has no weight")?;
            let mut copy = state.clone();
            let undo = outlined::advance(game, &mut copy, tactics, mv);
            tactics.pop(game, &copy, mv, &undo);
            game.undo(&mut copy, mv, undo);
            ensure(
                copy == *state && game.key(&copy) == game.key(state),
                &format!("undoing {text} does not restore the position"),
            )?;
        }
        Ok(())
    }

    fn check_advice(&mut self, state: &G::State, moves: &[G::Move], tactics: &mut T) -> Verdict {
        let game = self.game;
        let advice = |tactics: &mut T| {
            let ((candidates, _), mut noisy) = (outlined::candidates(game, state, tactics), Vec::new());
            tactics.noisy(game, state, &mut noisy);
            let scores: Vec<_> = Player::all(game.players())
                .map(|player| outlined::score(game, state, tactics, player))
                .collect();
            (
                candidates,
                noisy,
                outlined::forced(game, state, tactics),
                outlined::proven(game, state, tactics),
                scores,
            )
        };
        let mut fresh = self.kit.tactics.clone();
        fresh.reset(game, state);
        let kept = advice(tactics);
        ensure(kept == advice(&mut fresh), "the tactics kept during play differ from fresh ones")?;

        let inputs = outlined::inputs(game, state, &fresh);
        ensure(inputs.iter().all(|&input| input < T::LAYOUT.inputs), "an input lies outside the layout")?;
        let traits = outlined::traits(game, state, &fresh, moves);
        ensure(traits.iter().all(|&index| index < T::LAYOUT.traits), "a trait lies outside the layout")?;
        if let Some(model) = self.kit.model().map_err(|error| error.to_string())? {
            let mut sums = model.network.blank();
            inputs.iter().for_each(|&input| model.network.add(&mut sums, input));
            ensure(
                tactics.sums(game, state, &model.network) == sums,
                "the sums differ from those of the inputs",
            )?;
        }
        let (candidates, noisy, forced, _, scores) = kept;
        ensure(!candidates.is_empty(), "there is no candidate move")?;
        let random = game.random_move(state, &mut self.rng, &mut Vec::new());
        let offered = [&candidates, &noisy, forced.as_slice(), &[random]].concat();
        ensure(offered.iter().all(|mv| moves.contains(mv)), "an illegal move is offered")?;
        let within = |score: plyworks_core::Score, bound| score.is_decisive() || score.max(-score) < bound;
        ensure(
            scores.iter().all(|&score| within(score, tactics.bound(game))),
            "an estimate reaches its bound",
        )?;
        for heuristic in self.kit.heuristics {
            let mut evaluator =
                self.kit.evaluator(Some(heuristic.name), None).map_err(|error| error.to_string())?;
            let score = evaluator.score(game, state, Player::FIRST);
            ensure(within(score, evaluator.bound(game)), "a feature passes its limit")?;
        }
        Ok(())
    }

    /// Minimax, alpha-beta and the engine without its selective features must find one value.
    fn check_searches(&mut self, state: &G::State, past: &Past, branching: usize) -> Verdict {
        let depth = (SEARCH_LEAVES.ln() / (branching as f64 + 2.0).ln()).max(2.0) as usize;
        let limits = Limits { depth: Some(depth), past: past.clone(), ..Limits::default() };
        let value = |searcher: &mut dyn Searcher<G>| {
            searcher.search(state, &limits, &mut |_| {}).map(|report| report.value)
        };
        let textbook = |algorithm| {
            let (game, evaluator) = (self.kit.game.clone(), Box::new(self.kit.tactics.clone()));
            value(&mut Recorded {
                observer: Recorder::new(0),
                game,
                evaluator,
                switches: Switches::plain(algorithm, depth),
                rng: Rng::new(0),
            })
        };
        let style = Style {
            threads: 1,
            selective: false,
            pruning: Pruning::Cautious,
            best_reply: false,
            level: Level::new(FULL_STRENGTH, G::CHANCE),
            seed: 0,
            tuning: T::TUNING,
        };
        let minimax = textbook(Algorithm::Minimax);
        ensure(
            textbook(Algorithm::AlphaBeta) == minimax,
            &format!("alpha-beta differs from minimax at depth {depth}"),
        )?;
        if G::GIVEN {
            return Ok(());
        }
        let engine = Engine::new(self.kit.game.clone(), (&self.kit.tactics, None), style, 1 << 16, None);
        let engine = engine.and_then(|mut engine| value(&mut engine));
        ensure(
            engine == minimax,
            &format!("the engine finds {engine:?} and minimax {minimax:?} at depth {depth}"),
        )
    }
}

// The checks below need none of a game's types, so all games share one copy of them.

fn check_width(scene: &Scene) -> Verdict {
    let fits = scene.items().iter().all(|item| item.column + item.text.chars().count() < SCREEN_COLUMNS);
    ensure(fits, "the scene is too wide")
}

fn check_numbers(scene: &Scene, numbers: &[i32]) -> Verdict {
    let cells = scene.items().iter().filter(|item| item.cell.is_some()).count();
    ensure(numbers.len() == cells, "the numbers are not one for each cell")
}

/// `clicks` are those of each legal move.
fn check_clicks(picture: &Picture, mut clicks: Vec<Vec<Click>>) -> Verdict {
    clicks.retain(|clicks| !clicks.is_empty());
    ensure(clicks.iter().flatten().all(|click| picture.has_spot(&click.spot)), "a click is on no spot")?;
    let alone = |start: &Vec<_>| clicks.iter().filter(|other| other.starts_with(start)).count() == 1;
    ensure(clicks.iter().all(alone), "one move's clicks are the start of another's")
}

fn check_spellings(texts: &[String]) -> Verdict {
    let mut seen = HashSet::new();
    texts.iter().try_for_each(|text| {
        let one_word = !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c == ',');
        ensure(
            one_word && seen.insert(text.to_ascii_lowercase()),
            &format!("'{text}' is not one word of its own"),
        )
    })
}

/// `certain` is the player whom the game has called the certain winner, if any.
fn check_ranks(ranks: &[u8], certain: Option<Player>) -> Verdict {
    let better = |rank| ranks.iter().filter(|&&other| other < rank).count();
    ensure(
        ranks.iter().all(|&rank| usize::from(rank) == 1 + better(rank)),
        "a rank is not 1 plus the number who did better",
    )?;
    ensure(
        certain.is_none_or(|winner| ranks[winner.index()] == 1 && better(2) == 1),
        "the certain winner did not win",
    )
}
