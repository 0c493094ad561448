//! The cross, with each hole's number beside its stones.

use plyworks_core::{
    Caption, Game, Gesture, Ground, Guide, Motion, Picture, Piece, Place, Player, Scene, Turn, View,
};

use super::board::{ARM, Direction, MANCALA_NAMES, PLACES, arm_mancala, hole_of, is_mancala, owner};
use super::rules::{CrossMancala, Move, QUIET_LIMIT, State};
use crate::text::{counted, counter_text, heap_on, join};

/// The middle of the picture, and the length in it of one step of [`PLACES`].
const CENTRE: f32 = 5.9;
const STEP: f32 = 0.66;

fn name(cell: usize) -> String {
    if is_mancala(cell) { MANCALA_NAMES[cell / ARM].into() } else { hole_of(cell).to_string() }
}

fn place((across, down): Place) -> Place {
    (CENTRE + STEP * across, CENTRE + STEP * down)
}

/// A place on the north arm, turned to the same place on another.
fn turned(place: Place, arm: usize) -> Place {
    (0..arm).fold(place, |(across, down), _| (down, -across))
}

impl View for CrossMancala {
    fn scene(&self, state: &State, last: Option<(&State, Move)>) -> Scene {
        let mut scene = Scene::default();
        for (cell, (across, down)) in PLACES.into_iter().enumerate() {
            let (column, row) = (((across + 7) * 9 / 2) as usize, (down + 7) as usize);
            let name = name(cell);
            // The brackets show the owner where there is no colour.
            let (open, close) = if owner(cell) == Player::FIRST { ('[', ']') } else { ('<', '>') };
            let sown = last.is_some_and(|(_, mv)| usize::from(mv.from) == cell);
            scene.label(column, row, format!("{name:>2}"));
            scene
                .cell(column + 3, row, name, format!("{open}{:>2}{close}", state.cells[cell]))
                .owned_by(owner(cell))
                .mark(sown);
        }
        for (player, sample) in Player::all(2).zip(["[ ]", "< >"]) {
            let text = format!("{sample} Player {player} has {}", state.in_mancalas(player));
            scene.label(0, player.index(), text).owned_by(player);
        }
        scene.label(50, 0, "ccw: numbers rise");
        scene.label(50, 1, " cw: numbers fall");
        scene
    }

    fn picture(&self, state: &State, last: Option<(&State, Move)>) -> Picture {
        let mut picture = Picture::new(2.0 * CENTRE, 2.0 * CENTRE);
        let arm = |arm| [(2.5, -2.5), (2.5, -8.3), (-2.5, -8.3)].map(|corner| place(turned(corner, arm)));
        picture.slab((0..4).flat_map(arm));
        for arm in 0..4 {
            for side in [-1.0, 1.0] {
                picture.arrow(place(turned((2.3 * side, -5.7), arm)), place(turned((2.3 * side, -6.6), arm)));
                picture.arrow(place(turned((2.3 * side, -6.6), arm)), place(turned((2.3 * side, -5.7), arm)));
            }
        }
        for (cell, (across, down)) in PLACES.into_iter().enumerate() {
            let (across, down) = (across as f32, down as f32);
            let (ground, label) = match (is_mancala(cell), owner(cell) == Player::FIRST) {
                (true, true) => (Ground::Pit(2.2, 1.15), (0.0, down * 1.19)),
                (true, false) => (Ground::Pit(1.15, 2.2), (across * 1.19, 0.0)),
                _ if across.abs() == down.abs() => (Ground::Pit(1.12, 1.12), (across * 2.05, down * 2.05)),
                (_, true) => (Ground::Pit(1.12, 1.12), (across * 2.3, down)),
                (_, false) => (Ground::Pit(1.12, 1.12), (across, down * 2.4)),
            };
            let sown = last.is_some_and(|(_, mv)| usize::from(mv.from) == cell);
            let spot = picture.spot(name(cell), place((across, down)), ground);
            spot.holding(Piece::Heap(state.cells[cell].into())).owned_by(owner(cell)).mark(sown);
            picture.label(place(label), name(cell), None);
        }
        picture
    }

    fn gesture(&self, state: &State, mv: Move) -> Gesture {
        let (from, last) = (usize::from(mv.from), mv.landing(state));
        let mut gesture = Gesture::on([name(from)]);
        let way = if mv.direction == Direction::Clockwise { "↻ cw" } else { "↺ ccw" };
        gesture.choose(name(mv.direction.advance(from, 1)), "Which way do you sow?", way);
        let (mut cells, mut cell, mut meetings) = (state.cells, from, 0);
        let mut hand = std::mem::take(&mut cells[from]);
        while hand > 0 {
            cell = mv.direction.advance(cell, 1);
            let opposing = is_mancala(cell) && owner(cell) != state.mover;
            if opposing {
                let raid = mv.raids >> meetings & 1 == 1;
                meetings += 1;
                let question = format!("You reach the opposing Mancala {} with {hand} in hand.", name(cell));
                gesture.choose(name(cell), question, if raid { "raid" } else { "skip" });
                if !raid {
                    continue;
                }
            }
            (hand, cells[cell]) = (hand - 1, cells[cell] + 1);
            gesture.motions.push(Motion::Stones(name(from), name(cell), 1));
            if opposing {
                let taken = cells[cell].min(2);
                cells[cell] -= taken;
                gesture.motions.push(Motion::Stones(
                    name(cell),
                    name(Direction::Clockwise.advance(cell, ARM)),
                    taken.into(),
                ));
            }
        }
        if let Some(target) = mv.capture.map(usize::from) {
            let question =
                format!("You land in the empty hole {}. Which neighbour do you capture?", name(last));
            gesture.choose(name(target), question, format!("take {}", cells[target]));
            gesture.motions.push(Motion::Stones(name(target), name(arm_mancala(last)), cells[target].into()));
        }
        gesture
    }

    /// The stones round the ring: holes 1 to 3, N, holes 4 to 8, W, and so on.
    fn numbers(&self, state: &State, out: &mut Vec<i32>) {
        out.extend(state.cells.map(i32::from));
    }

    fn guide(&self) -> Option<Guide> {
        let rules = format!(
            "Player 1 owns the north and south arms, and player 2 the other two. Click one of your holes, and answer \
             with the green buttons. The stones are sown round the cross, clockwise (cw) or counter-clockwise (ccw). \
             At each opposing Mancala you skip it, or raid it: drop a stone and take two. A last stone in your \
             Mancala earns another move. A last stone in an empty hole of yours captures one neighbouring hole. The \
             game ends when either player's holes are empty, or after {QUIET_LIMIT} moves with no stone put in a \
             Mancala. You score your Mancalas and your holes."
        );
        Some(Guide::new("Cross Mancala", rules))
    }

    fn caption(&self, state: &State) -> Caption {
        let (mut caption, over) = (Caption::default(), self.turn(state) == Turn::Over);
        let standing = |player| match (state.in_mancalas(player), state.in_holes(player)) {
            (stored, left) if over => counted(stored + left, "stone"),
            (stored, _) => format!("{stored} in the Mancalas"),
        };
        caption.standings = Player::all(2).map(standing).collect();
        caption.stage = over.then(|| match Player::all(2).find(|&player| state.in_holes(player) == 0) {
            Some(player) => format!("Player {player}'s holes are empty"),
            None => format!("No stone has entered a Mancala for {QUIET_LIMIT} moves"),
        });
        caption
    }

    fn palette(&self) -> Vec<Piece> {
        vec![Piece::Heap(0)]
    }

    fn arrange(&self, like: &State, pieces: &[(String, Piece)], mover: Player) -> Option<String> {
        let arm = |arm: usize| join((1..=5).map(|hole| heap_on(pieces, &(5 * arm + hole).to_string())), ",");
        let mancalas = join(MANCALA_NAMES.map(|name| heap_on(pieces, name)), ",");
        let quiet = counter_text((like.quiet % QUIET_LIMIT).into());
        Some(format!("{} {mancalas} {mover}{quiet}", join((0..4).map(arm), "/")))
    }
}
