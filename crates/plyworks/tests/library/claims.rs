//! Small games from outside: the conformance suite must find their false claims, and the solver their true values.

use plyworks::author::{
    Coverage, Evaluator, Game, Kit, Notation, Options, Rng, Score, Tactics, View, mix, parse_count,
};
use plyworks::{Error, LiveGame, Outcome, Player, Scene, Turn};
use plyworks_core::Spec;

use crate::setup::*;

fn options() -> Options {
    Options::read("small", &Spec::new("small"), &[]).unwrap()
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Fault {
    None,
    Proven,
    Distance,
    Lower,
    Upper,
    Forced,
    Candidates,
    Canonical,
    Circle,
}

/// Take one or two from either heap, and win by taking the last. The state is the heaps and the mover.
#[derive(Clone)]
struct Nim(Fault);

type Heaps = [u8; 3];

fn is_won(heaps: &Heaps) -> bool {
    heaps[0] % 3 != heaps[1] % 3
}

impl Game for Nim {
    type State = Heaps;
    type Move = u8;
    type Undo = Heaps;

    fn start(&self) -> Heaps {
        [6, 6, 0]
    }
    fn turn(&self, heaps: &Heaps) -> Turn {
        if heaps[..2] == [0, 0] { Turn::Over } else { Turn::Player(Player::new(heaps[2].into())) }
    }
    fn moves(&self, heaps: &Heaps, out: &mut Vec<u8>) {
        out.extend((0..4).filter(|mv| heaps[usize::from(mv / 2)] > mv % 2));
        out.extend((self.0 == Fault::Circle).then_some(4));
    }
    fn play(&self, heaps: &mut Heaps, mv: u8) -> Heaps {
        let before = *heaps;
        heaps[usize::from(mv / 2 % 2)] -= if mv < 4 { 1 + mv % 2 } else { 0 };
        heaps[2] ^= 1;
        before
    }
    fn undo(&self, heaps: &mut Heaps, _: u8, before: Heaps) {
        *heaps = before;
    }
    fn outcome(&self, heaps: &Heaps, player: Player) -> Outcome {
        Outcome::from_winner(Some(Player::new(heaps[2].into()).other()), player)
    }
    fn key(&self, &[a, b, mover]: &Heaps) -> u64 {
        mix(u32::from_le_bytes([a, b, mover, 0]).into())
    }
    fn canonical_key(&self, &[a, b, _]: &Heaps) -> u64 {
        self.key(&if self.0 == Fault::Canonical { [a + b, 0, 0] } else { [a.min(b), a.max(b), 0] })
    }
    fn code(&self, mv: u8) -> u16 {
        mv.into()
    }
}

impl Notation for Nim {
    fn move_text(&self, mv: u8) -> String {
        mv.to_string()
    }
    fn position_text(&self, [a, b, mover]: &Heaps) -> String {
        format!("{a}{b}{mover}")
    }
    fn parse_position(&self, text: &str) -> Result<Heaps, Error> {
        Ok(std::array::from_fn(|place| text.as_bytes()[place] - b'0'))
    }
}

impl View for Nim {
    fn scene(&self, _: &Heaps, _: Option<(&Heaps, u8)>) -> Scene {
        Scene::default()
    }
}

impl Evaluator<Nim> for Fault {
    fn score(&mut self, _: &Nim, _: &Heaps, _: Player) -> Score {
        Score::ZERO
    }
}

impl Tactics<Nim> for Fault {
    fn proven(&mut self, _: &Nim, heaps: &Heaps) -> Option<Score> {
        match self {
            Self::Proven => (heaps[0] + heaps[1] == 4).then(|| Score::win(0, Score::FAR)),
            Self::Distance => is_won(heaps).then(|| Score::win(0, 1)),
            Self::None => is_won(heaps).then(|| Score::win(0, Score::FAR)),
            _ => None,
        }
    }
    fn score_bounds(&mut self, _: &Nim, heaps: &Heaps) -> (Score, Score) {
        let soonest = Score::win(0, usize::from(heaps[0].div_ceil(2) + heaps[1].div_ceil(2)));
        match self {
            Self::Lower => (Score::ZERO, soonest),
            Self::Upper => (-soonest, Score::win(0, (heaps[0] + heaps[1]).into())),
            _ => (-soonest, soonest),
        }
    }
    fn forced(&mut self, _: &Nim, heaps: &Heaps) -> Option<u8> {
        (*self == Self::Forced && heaps[0] > 0).then_some(0)
    }
    fn candidates(&mut self, game: &Nim, heaps: &Heaps, out: &mut Vec<u8>) -> Coverage {
        game.moves(heaps, out);
        out.retain(|mv| *self != Self::Candidates || mv % 2 == 0);
        Coverage::Complete
    }
}

fn nim(fault: Fault) -> LiveGame {
    Kit::new(Nim(fault), Vec::new(), &[]).unwrap().tactics(|_| fault).start(&options())
}

#[test]
fn each_false_claim_is_found_and_named() {
    nim(Fault::None).check(20, 1).unwrap();
    for (fault, cause) in [
        (Fault::Proven, "proven gives a result"),
        (Fault::Distance, "proven gives a result"),
        (Fault::Lower, "score_bounds"),
        (Fault::Upper, "score_bounds"),
        (Fault::Forced, "the forced one"),
        (Fault::Candidates, "candidates leave out"),
        (Fault::Canonical, "canonical key"),
        (Fault::Circle, "set REPETITIONS"),
    ] {
        let error = nim(fault).check(20, 1).unwrap_err().to_string();
        assert!(error.contains(cause), "{fault:?}: {error}");
    }
}

#[test]
fn a_win_whose_end_is_not_in_sight_still_gets_its_distance() {
    let mut game = nim(Fault::None);
    game.set_position("700").unwrap();
    let solution = solve(&game, |_| {});
    assert_eq!((solution.bounds.value(), solution.plies, solution.best.as_str()), (Some(1), Some(5), "0"));
}

/// A token on a random graph with circles and extra turns. A node has its mover and its exits, or else a margin.
#[derive(Clone)]
struct Maze(Vec<(usize, Vec<usize>, i32)>);

impl Game for Maze {
    type State = usize;
    type Move = usize;
    type Undo = usize;

    const MARGINS: bool = true;
    const REPETITIONS: usize = 2;

    fn start(&self) -> usize {
        0
    }
    fn turn(&self, &node: &usize) -> Turn {
        if self.0[node].1.is_empty() { Turn::Over } else { Turn::Player(Player::new(self.0[node].0)) }
    }
    fn moves(&self, &node: &usize, out: &mut Vec<usize>) {
        out.extend(&self.0[node].1);
    }
    fn play(&self, node: &mut usize, next: usize) -> usize {
        std::mem::replace(node, next)
    }
    fn undo(&self, node: &mut usize, _: usize, before: usize) {
        *node = before;
    }
    fn outcome(&self, &node: &usize, player: Player) -> Outcome {
        let counts = [self.0[node].2, 0];
        Outcome::from_counts(counts[player.index()], counts[player.other().index()])
    }
    fn key(&self, &node: &usize) -> u64 {
        mix(node as u64)
    }
    fn code(&self, next: usize) -> u16 {
        next as u16
    }
}

impl Notation for Maze {
    fn move_text(&self, next: usize) -> String {
        next.to_string()
    }
    fn position_text(&self, node: &usize) -> String {
        node.to_string()
    }
    fn parse_position(&self, text: &str) -> Result<usize, Error> {
        Ok(parse_count("the node", text, 0..=999)? as usize)
    }
}

impl View for Maze {
    fn scene(&self, _: &usize, _: Option<(&usize, usize)>) -> Scene {
        Scene::default()
    }
}

#[test]
fn margins_among_circles_agree_with_value_iteration() {
    let mut draws = 0;
    for seed in 0..300 {
        let (rng, size) = (&mut Rng::new(seed), [8, 40, 600][seed as usize % 3]);
        let node = |node| {
            let count = if node > 0 && rng.below(8) == 0 { 0 } else { 1 + rng.below(3) };
            let mut exits: Vec<usize> = (0..count).map(|_| rng.below(size)).collect();
            exits.sort();
            exits.dedup();
            (if node == 0 { 0 } else { rng.below(2) }, exits, rng.below(9) as i32 - 4)
        };
        let (maze, mut values) = (Maze((0..size).map(node).collect()), vec![0; size]);
        // A game that is cut off after so many plies is a draw, and no forced line needs more.
        for _ in 0..=size {
            let value = |(mover, exits, margin): &(usize, Vec<usize>, i32)| {
                let next = exits.iter().map(|&exit| values[exit]);
                if *mover == 0 { next.max() } else { next.min() }.unwrap_or(*margin)
            };
            values = maze.0.iter().map(value).collect();
        }
        let game = Kit::new(maze, Vec::new(), &[]).unwrap().start(&options());
        assert_eq!(solve(&game, |_| {}).bounds.value(), Some(values[0]), "seed {seed}");
        draws += usize::from(values[0] == 0);
    }
    assert!((50..250).contains(&draws), "{draws}");
}
