//! A drawing as SVG.

use plyworks_core::escape;

use super::layout::{Drawing, Pen, Point, Stroke, text_width};

fn colour(pen: Pen) -> &'static str {
    match pen {
        Pen::Plain | Pen::Bold => "#111",
        Pen::Faint => "#777",
        Pen::Alert => "#b3261e",
    }
}

fn paint(pen: Pen) -> String {
    let more = match pen {
        Pen::Plain => "",
        Pen::Faint => r#" stroke-dasharray="4 3""#,
        Pen::Bold => r#" stroke-width="3.5""#,
        Pen::Alert => r#" stroke-width="2.4""#,
    };
    format!(r##"fill="#fff" stroke="{}"{more}"##, colour(pen))
}

fn text((x, y): Point, size: f32, content: &str, pen: Pen) -> String {
    let (colour, content) = (colour(pen), escape(&content.replace("-∞", "−∞")));
    format!(r#"<text x="{x:.0}" y="{y:.0}" dy=".35em" font-size="{size}" fill="{colour}">{content}</text>"#)
}

fn element(stroke: &Stroke) -> String {
    match stroke {
        Stroke::Line((x1, y1), (x2, y2), pen) => {
            format!(r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" {}/>"#, paint(*pen))
        }
        Stroke::Shape(corners, pen) => {
            let corners: Vec<String> = corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            format!(r#"<polygon class="node" points="{}" {}/>"#, corners.join(" "), paint(*pen))
        }
        Stroke::Oval((x, y), (wide, high), pen) => {
            format!(
                r#"<ellipse class="node" cx="{x:.1}" cy="{y:.1}" rx="{wide:.1}" ry="{high:.1}" {}/>"#,
                paint(*pen)
            )
        }
        Stroke::Text(place, size, content, pen) => text(*place, *size, content, *pen),
        Stroke::Label(place, size, content, pen) => {
            let width = text_width(content, *size) + 2.0;
            let (x, y) = (place.0 - width / 2.0, place.1 - size / 2.0);
            format!(r##"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{size}" fill="#fff"/>"##)
                + &text(*place, *size, content, *pen)
        }
    }
}

pub(super) fn write(Drawing { size: (width, height), strokes }: &Drawing) -> String {
    let elements: String = strokes.iter().map(element).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="system-ui,sans-serif" text-anchor="middle" stroke-width="1.2" stroke-linejoin="round"><rect width="100%" height="100%" fill="#fff"/>{elements}</svg>
"##
    )
}
