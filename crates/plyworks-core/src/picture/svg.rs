//! A picture as SVG. It carries its own colours and needs no style sheet, font or script.

use std::sync::LazyLock;

use super::pieces::{self, colour};
use super::{Decoration, Ground, Picture, Piece, Place, Spot};
use crate::Player;

/// The SVG units in one unit of a picture.
pub(super) const UNIT: f32 = 60.0;
/// A slab reaches this far beyond its corners.
pub(super) const SLAB_EDGE: f32 = 0.3;
const WOOD: &str = "#e6bf83";
const WOOD_RIM: &str = "#a9763c";
pub(super) const INK: &str = "#4a3115";

/// `text` as it must be written in HTML or SVG to stay text, also within a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            '\n' | '\t' => escaped.push(character),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A coordinate to the nearest pixel. Integers are written many times faster than floats.
pub(super) fn pixel(coordinate: f32) -> i32 {
    coordinate.round_ties_even() as i32
}

fn points(places: &[Place]) -> String {
    let pairs: Vec<String> =
        places.iter().map(|(x, y)| format!("{},{}", pixel(x * UNIT), pixel(y * UNIT))).collect();
    pairs.join(" ")
}

/// The corners of a regular polygon around the origin, with one straight up if `turn` is 0.
pub(super) fn regular(corners: u8, radius: f32, turn: f32) -> String {
    let corner = |index: u8| {
        let (sin, cos) = ((f32::from(index) + turn) * std::f32::consts::TAU / f32::from(corners)).sin_cos();
        format!("{:.1},{:.1}", radius * sin, -radius * cos)
    };
    (0..corners).map(corner).collect::<Vec<_>>().join(" ")
}

/// The corners of a tile, of which a board may have hundreds.
static HEXAGON: LazyLock<String> = LazyLock::new(|| regular(6, 33.5, 0.0));

impl Decoration {
    fn svg(&self) -> String {
        let shape = |corners, paint: &str, width: f32, more: &str| {
            format!(
                r#"<polygon points="{}" fill="{paint}" stroke="{paint}" stroke-width="{width:.0}"{more}/>"#,
                points(corners)
            )
        };
        match self {
            Self::Slab(corners) => {
                let width = 2.0 * SLAB_EDGE * UNIT;
                shape(corners, WOOD_RIM, width, "") + &shape(corners, WOOD, width - 8.0, "")
            }
            Self::Field(corners, owner) => shape(corners, colour(*owner), 0.9 * UNIT, r#" opacity=".42""#),
            Self::Line(places) => {
                format!(
                    r#"<polyline points="{}" fill="none" stroke="{INK}" stroke-width="1.6"/>"#,
                    points(places)
                )
            }
            Self::Arrow(from, to) => {
                let length = (to.0 - from.0).hypot(to.1 - from.1);
                let (along, aside) = (0.13 * (to.0 - from.0) / length, 0.13 * (to.1 - from.1) / length);
                let barb = |side: f32| (to.0 - along + 0.7 * side * aside, to.1 - aside - 0.7 * side * along);
                let path = format!("M{}M{}", points(&[*from, *to]), points(&[barb(1.0), *to, barb(-1.0)]));
                format!(r#"<path d="{path}" fill="none" stroke="{INK}" stroke-width="2" opacity=".7"/>"#)
            }
            Self::Label((x, y), text, owner) => format!(
                r#"<text x="{}" y="{}" dy=".35em" font-size="17" font-weight="600" fill="{}">{}</text>"#,
                pixel(x * UNIT),
                pixel(y * UNIT),
                owner.map_or(INK, colour),
                escape(text)
            ),
        }
    }
}

impl Spot {
    /// The outline of the ground, as an element that still lacks its paint and its end.
    fn outline(&self) -> String {
        match self.ground {
            Ground::Point | Ground::Hole => r#"<circle r="28""#.into(),
            Ground::Tile | Ground::Gutter => format!(r#"<polygon points="{}""#, *HEXAGON),
            Ground::Pit(width, height) => {
                let (width, height) = (width * UNIT, height * UNIT);
                let (x, y, radius) = (-width / 2.0, -height / 2.0, width.min(height) / 2.0);
                format!(
                    r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" rx="{radius:.0}""#
                )
            }
        }
    }

    fn ground(&self) -> String {
        let outline = self.outline();
        match self.ground {
            Ground::Point => String::new(),
            Ground::Hole => r##"<circle r="12" fill="#6b4820"/>"##.into(),
            Ground::Tile => format!(r##"{outline} fill="#f7ebd2"/>"##),
            Ground::Gutter => format!(r##"{outline} fill="#6b4820"/>"##),
            Ground::Pit(..) => {
                let (paint, rim) =
                    (if self.marked { "#dcae6a" } else { "#c4914e" }, self.owner.map_or(WOOD_RIM, colour));
                format!(r#"{outline} fill="{paint}" stroke="{rim}" stroke-width="2.5"/>"#)
            }
        }
    }

    fn group(&self, attributes: &str, content: &str) -> String {
        format!(r#"<g transform="translate({})"{attributes}>{content}</g>"#, points(&[self.place]))
    }
}

impl Piece {
    fn alone(&self) -> Spot {
        let (name, piece) = (String::new(), Some(self.clone()));
        Spot {
            name,
            place: (0.0, 0.0),
            ground: Ground::Point,
            piece,
            owner: None,
            marked: false,
            stands_for: None,
        }
    }

    /// A small SVG of the piece by itself.
    #[doc(hidden)]
    pub fn token(&self) -> String {
        let piece = pieces::draw(&self.alone()).unwrap_or_default();
        format!(r#"<svg viewBox="-30 -30 60 60" text-anchor="middle" stroke-linejoin="round">{piece}</svg>"#)
    }

    /// The piece in words, which differ for any two pieces of a game.
    #[doc(hidden)]
    pub fn words(&self) -> String {
        pieces::describe(&self.alone())
    }
}

impl Picture {
    /// The picture as an SVG element, which can also stand alone as a file.
    pub fn svg(&self) -> String {
        self.draw(false)
    }

    /// As [`svg`](Self::svg), with an element for each spot (`data-spot`) and each piece (`data-piece`).
    #[doc(hidden)]
    pub fn interactive_svg(&self) -> String {
        self.draw(true)
    }

    /// A small SVG of the marble or the stone that stands for `player` here, if this picture has one.
    #[doc(hidden)]
    pub fn token(&self, player: Player) -> Option<String> {
        let own = [Piece::Marble(player), Piece::Stone(player)].map(Some);
        Some(self.spots.iter().find(|spot| own.contains(&spot.piece))?.piece.as_ref()?.token())
    }

    fn draw(&self, interactive: bool) -> String {
        let (width, height) = (self.size.0 * UNIT, self.size.1 * UNIT);
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}" font-family="system-ui,sans-serif" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">"#
        );
        svg.extend(self.decorations.iter().map(Decoration::svg));
        for spot in &self.spots {
            let mut ground = spot.ground();
            if spot.marked {
                ground += &format!(
                    r##"{} fill="none" stroke="#111" stroke-width="2.5" stroke-dasharray="1 6"/>"##,
                    spot.outline()
                );
            }
            if interactive {
                let (name, content) = (escape(&spot.name), escape(&pieces::describe(spot)));
                let target = format!(r#"{} class="target" fill="transparent"/>"#, spot.outline());
                let other = spot.stands_for.as_ref().map(|other| format!(r#" data-for="{}""#, escape(other)));
                let other = other.unwrap_or_default();
                svg += &spot.group(
                    &format!(r#" data-spot="{name}"{other} aria-label="{name}: {content}""#),
                    &(ground + &target),
                );
            } else if !ground.is_empty() {
                svg += &spot.group("", &ground);
            }
        }
        for (spot, piece) in self.spots.iter().filter_map(|spot| Some((spot, pieces::draw(spot)?))) {
            let name =
                if interactive { format!(r#" data-piece="{}""#, escape(&spot.name)) } else { String::new() };
            svg += &spot.group(&name, &format!("<g>{piece}</g>"));
        }
        svg + "</svg>"
    }
}
