//! The Kalah board: player 1 along the bottom with the store on the right, so that sowing runs anticlockwise.

use plyworks_core::{Caption, Gesture, Ground, Guide, Motion, Picture, Piece, Player, Scene, View};

use super::board::Board;
use super::rules::{Kalah, Pit, State};
use super::sowing::Capture;
use super::variants::{Pie, SWAP};
use crate::text::{counted, heap_on, join};

const STORE_WIDTH: usize = 7;
const PIT_SPACING: f32 = 1.3;

impl<B: Board> View for Kalah<B> {
    fn scene(&self, state: &State<B>, last: Option<(&State<B>, Pit)>) -> Scene {
        let mut scene = Scene::default();
        // Twelve pits fit 80 columns only at the narrower width.
        let width = if self.pits <= 10 { 6 } else { 5 };
        let rule = |left: &str, joint: &str, right: &str| {
            format!("{left}{}{right}", vec!["─".repeat(width - 1); self.pits].join(joint))
        };
        let (edge, gap) = ("─".repeat(STORE_WIDTH - 1), " ".repeat(STORE_WIDTH - 1));
        let walls = format!("│{gap}│{}{gap}│", format!("{:>width$}", "│").repeat(self.pits));
        scene.label(0, 1, format!("╭{edge}{}{edge}╮", rule("┬", "┬", "┬")));
        scene.label(0, 2, &walls);
        scene.label(0, 3, format!("│{gap}{}{gap}│", rule("├", "┼", "┤")));
        scene.label(0, 4, &walls);
        scene.label(0, 5, format!("╰{edge}{}{edge}╯", rule("┴", "┴", "┴")));

        let right_store = STORE_WIDTH + self.pits * width;
        for (player, row, number_row, store_column) in
            [(Player::FIRST, 4, 6, right_store), (Player::SECOND, 2, 0, 0)]
        {
            // Counts end in the same column, whatever their length.
            let column = |end: usize, text: &str| end + 1 - text.len();
            for pit in 0..self.pits {
                let place = if player == Player::FIRST { pit } else { self.pits - 1 - pit };
                let end = STORE_WIDTH + place * width + 3;
                let (count, number) = (state.board.pit(player, pit).to_string(), (pit + 1).to_string());
                let sown =
                    last.is_some_and(|(before, last)| before.mover() == player && usize::from(last) == pit);
                scene
                    .cell(column(end, &count), row, self.cell(player, pit), count)
                    .owned_by(player)
                    .mark(sown);
                scene.label(column(end, &number), number_row, number);
            }
            let count = state.board.store(player).to_string();
            scene
                .cell(column(store_column + 4, &count), 3, self.cell(player, self.pits), count)
                .owned_by(player);
        }
        scene.label(1, 0, "◂ P2").owned_by(Player::SECOND);
        scene.label(right_store + 3, 6, "P1 ▸").owned_by(Player::FIRST);
        scene
    }

    fn picture(&self, state: &State<B>, last: Option<(&State<B>, Pit)>) -> Picture {
        let across = |place: usize| 0.95 + PIT_SPACING * place as f32;
        let width = across(self.pits + 1) + across(0);
        let mut picture = Picture::new(width, 4.4);
        picture.full_slab();
        for (player, row, number_row, way) in
            [(Player::FIRST, 2.95, 3.95, 1.0), (Player::SECOND, 1.4, 0.45, -1.0)]
        {
            let place = |pit| across(if player == Player::FIRST { pit + 1 } else { self.pits - pit });
            for pit in 0..self.pits {
                let sown =
                    last.is_some_and(|(before, last)| before.mover() == player && usize::from(last) == pit);
                let spot = picture.spot(self.cell(player, pit), (place(pit), row), Ground::Pit(1.15, 1.25));
                spot.holding(Piece::Heap(state.board.pit(player, pit))).owned_by(player).mark(sown);
                picture.label((place(pit), number_row), pit + 1, None);
            }
            let store =
                picture.spot(self.cell(player, self.pits), (place(self.pits), 2.175), Ground::Pit(1.15, 2.8));
            store.holding(Piece::Heap(state.board.store(player))).owned_by(player);
            picture.label((place(self.pits), number_row), format!("Player {player}"), player);
            let tail = width - place(self.pits);
            picture.arrow((tail - 0.25 * way, number_row), (tail + 0.35 * way, number_row));
        }
        picture
    }

    fn gesture(&self, state: &State<B>, pit: Pit) -> Gesture {
        if pit == SWAP {
            return Gesture::default();
        }
        let (mover, captured) = (state.mover(), self.effect(state, state.mover(), pit).captured);
        let (from, store) = (self.cell(mover, pit.into()), self.cell(mover, self.pits));
        let ring =
            (0..=self.pits).map(|pit| (mover, pit)).chain((0..self.pits).map(|pit| (mover.other(), pit)));
        let stones = state.board.pit(mover, pit.into()) as usize;
        let sown: Vec<_> = ring.cycle().skip(usize::from(pit) + 1).take(stones).collect();
        let mut gesture = Gesture::on([&from]);
        gesture
            .motions
            .extend(sown.iter().map(|&(side, pit)| Motion::Stones(from.clone(), self.cell(side, pit), 1)));
        if let Some(&(_, last)) = sown.last().filter(|_| captured > 0) {
            let own = u32::from(self.capture != Capture::Opposite);
            let taken = [
                (self.cell(mover.other(), self.pits - 1 - last), captured - own),
                (self.cell(mover, last), own),
            ];
            let taken = taken.into_iter().filter(|&(_, count)| count > 0);
            gesture.motions.extend(taken.map(|(pit, count)| Motion::Stones(pit, store.clone(), count)));
        }
        gesture
    }

    /// Player 1's pits and store, then player 2's.
    fn numbers(&self, state: &State<B>, out: &mut Vec<i32>) {
        for player in Player::all(2) {
            out.extend((0..self.pits).map(|pit| state.board.pit(player, pit) as i32));
            out.push(state.board.store(player) as i32);
        }
    }

    fn guide(&self) -> Option<Guide> {
        let capture = match self.capture {
            Capture::Standard => "goes to your store with the stones opposite, if there are any",
            Capture::Empty => "goes to your store with the stones opposite, even if there are none",
            Capture::Opposite => "stays there, and the stones opposite go to your store",
        };
        let mut rules = format!(
            "Click one of your pits. Its stones are sown one by one, the way your arrow points: through your store, \
             and on along your opponent's pits. A last stone in your store earns another move. A last stone in an \
             empty pit of yours {capture}. When either row is empty, each player keeps the stones left in their own \
             row, and the larger store wins."
        );
        if self.variants.majority {
            rules += " The game also ends once a store holds more than half of the stones.";
        }
        if self.variants.swap {
            rules +=
                " Player 2 may answer the first sowing with the button Swap, and so take over that side.";
        }
        Some(Guide::new("Kalah", rules))
    }

    fn caption(&self, state: &State<B>) -> Caption {
        let mut caption = Caption::default();
        caption.standings =
            Player::all(2).map(|player| counted(state.board.store(player), "stone")).collect();
        caption.stage = state.is_over().then(|| "All stones are in the stores".into());
        caption.prompt = (state.pie() == Some(Pie::Offer)).then(|| "Sow, or take the other side".into());
        caption
    }

    fn palette(&self) -> Vec<Piece> {
        vec![Piece::Heap(0)]
    }

    fn arrange(&self, _: &State<B>, pieces: &[(String, Piece)], mover: Player) -> Option<String> {
        let count = |player, pit| heap_on(pieces, &self.cell(player, pit));
        let rows = Player::all(2).map(|player| join((0..self.pits).map(|pit| count(player, pit)), ","));
        let stores = Player::all(2).map(|player| count(player, self.pits));
        Some(format!("{} {} {mover}", join(rows, "/"), join(stores, "-")))
    }
}

impl<B: Board> Kalah<B> {
    /// The name of a pit, or after the last pit, of the store.
    fn cell(&self, player: Player, pit: usize) -> String {
        if pit == self.pits { format!("{player}:store") } else { format!("{player}:{}", pit + 1) }
    }
}
