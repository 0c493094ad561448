//! The pieces as SVG, each around the origin. Two players' pieces always differ by more than their colour.

use super::svg::{INK, UNIT, escape, pixel, regular};
use super::{Ground, Piece, Spot};
use crate::{MAX_PLAYERS, Player};

const COLOURS: [&str; MAX_PLAYERS] = ["#1f5fc4", "#c92f2a", "#16803f", "#b87400", "#8338b8", "#0b8285"];
const PEBBLES: [&str; 4] = ["#f6f1e7", "#cfdde4", "#e9d3c4", "#d5dfc4"];
/// A heap shows no more stones than this; its number tells the rest.
const MOST_PEBBLES: u32 = 30;
/// The turn between successive seeds of a sunflower, which packs them evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub(super) fn colour(player: Player) -> &'static str {
    COLOURS[player.index()]
}

fn text(y: f32, size: u8, paint: &str, text: &str) -> String {
    format!(
        r#"<text y="{y:.0}" dy=".35em" font-size="{size}" font-weight="700" fill="{paint}">{}</text>"#,
        escape(text)
    )
}

/// The piece in words.
pub(super) fn describe(spot: &Spot) -> String {
    match &spot.piece {
        None => "empty".into(),
        Some(Piece::Heap(count)) => format!("{count} stones"),
        Some(Piece::Marble(owner)) => format!("player {owner}"),
        Some(Piece::Stone(colour)) => ["black", "white"][colour.index() % 2].into(),
        Some(Piece::Die(owner, sides, face)) => {
            format!(
                "player {owner}, d{sides}{}",
                face.map_or(String::new(), |face| format!(" showing {face}"))
            )
        }
        Some(Piece::Ban) => "forbidden".into(),
        Some(Piece::Text(text)) => text.clone(),
    }
}

pub(super) fn draw(spot: &Spot) -> Option<String> {
    Some(match spot.piece.as_ref()? {
        Piece::Heap(count) => heap(spot, *count),
        Piece::Marble(owner) => marble(*owner),
        Piece::Stone(owner) => {
            let (paint, shine) = [("#1c1c20", "#55555e"), ("#f4f2ec", "#fff")][owner.index() % 2];
            let mark = if spot.marked { r##"<circle r="8" fill="#e0392f"/>"## } else { "" };
            format!(
                r##"<circle r="27" fill="{paint}" stroke="#333" stroke-width="1.2"/><ellipse cx="-9" cy="-11" rx="8" ry="6" fill="{shine}"/>{mark}"##
            )
        }
        Piece::Die(owner, sides, face) => {
            let shape = match sides {
                4 => regular(3, 29.0, 0.0),
                6 => regular(4, 27.0, 0.5),
                _ => regular(4, 27.0, 0.0),
            };
            // The first player's dice are solid, and the second's are white with a rim.
            let own = colour(*owner);
            let (paint, ink) = if *owner == Player::FIRST { (own, "#fff") } else { ("#fff", own) };
            format!(r#"<polygon points="{shape}" fill="{paint}" stroke="{own}" stroke-width="4"/>"#)
                + &text(0.0, 24, ink, &face.map_or("?".into(), |face| face.to_string()))
        }
        Piece::Ban => r##"<path d="M-11-11 11 11M-11 11 11-11" stroke="#c92f2a" stroke-width="5"/>"##.into(),
        Piece::Text(shown) => text(0.0, 24, if spot.owner.is_some() { "#fff" } else { INK }, shown),
    })
}

fn marble(owner: Player) -> String {
    let sign = match owner.index() {
        0 => regular(16, 8.0, 0.0),
        1 => regular(4, 10.0, 0.5),
        2 => regular(3, 11.0, 0.0),
        3 => regular(4, 11.0, 0.0),
        4 => "0,-12 3,-4 11,-4 5,2 7,10 0,5 -7,10 -5,2 -11,-4 -3,-4".into(),
        _ => regular(3, 11.0, 0.5),
    };
    format!(
        r##"<circle r="23" fill="{}" stroke="#222" stroke-width="1.2"/><polygon points="{sign}" fill="#fff" opacity=".9"/>"##,
        colour(owner)
    )
}

fn heap(spot: &Spot, count: u32) -> String {
    let Ground::Pit(width, height) = spot.ground else { return text(0.0, 20, INK, &count.to_string()) };
    let (half_width, half_height, shown) = (width * UNIT / 2.0, height * UNIT / 2.0, count.min(MOST_PEBBLES));
    let spacing = 6.6_f32.min((half_width - 10.0) / (shown as f32).sqrt());
    let pebble = |index: u32| {
        let (radius, (sin, cos)) =
            (spacing * (index as f32 + 0.4).sqrt(), (index as f32 * GOLDEN_ANGLE).sin_cos());
        let (x, y) = (pixel(radius * cos), pixel(radius * sin * (height / width).sqrt() - 4.0));
        format!(r#"<circle cx="{x}" cy="{y}" r="6" fill="{}"/>"#, PEBBLES[index as usize % PEBBLES.len()])
    };
    // The second player's badge is square.
    let (paint, rounding) =
        (spot.owner.map_or(INK, colour), if spot.owner == Some(Player::SECOND) { 2 } else { 10 });
    format!(
        r#"<g stroke="{INK}" stroke-width=".8">{}</g><rect x="-15" y="{:.0}" width="30" height="20" rx="{rounding}" fill="{paint}"/>{}"#,
        (0..shown).map(pebble).collect::<String>(),
        half_height - 14.0,
        text(half_height - 4.0, 16, "#fff", &count.to_string())
    )
}
