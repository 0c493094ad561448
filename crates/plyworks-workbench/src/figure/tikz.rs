//! A drawing as TikZ. It needs no library of TikZ, and no package beside it.

use super::layout::{Drawing, Pen, Point, Stroke};

/// The points in a pixel, unless the figure has to shrink into the width of the text.
const POINTS: f32 = 0.75;
const TEXT_WIDTH: f32 = 480.0;

/// `text` as it must be written in LaTeX to stay text.
pub(crate) fn tex_text(text: &str) -> String {
    let letter = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"$\sim$".into(),
        '<' | '>' | '|' => format!("${letter}$"),
        '≥' => r"$\geq$".into(),
        '≤' => r"$\leq$".into(),
        '∞' => r"$\infty$".into(),
        'α' => r"$\alpha$".into(),
        'β' => r"$\beta$".into(),
        _ if letter.is_control() => " ".into(),
        _ => letter.into(),
    };
    // A hyphen before a number is a minus sign.
    let next = text.chars().skip(1).map(Some).chain([None]);
    let spelled = text.chars().zip(next).map(|pair| match pair {
        ('-', Some('0'..='9' | '∞')) => "$-$".into(),
        (other, _) => letter(other),
    });
    spelled.collect()
}

fn options(pen: Pen) -> &'static str {
    match pen {
        Pen::Plain => "black",
        Pen::Faint => "gray,dashed",
        Pen::Bold => "line width=2pt",
        Pen::Alert => "red!70!black,line width=1.3pt",
    }
}

pub(super) fn write(Drawing { size, strokes }: &Drawing) -> String {
    let scale = POINTS.min(TEXT_WIDTH / size.0);
    let at = |(x, y): &Point| format!("({x:.1},{y:.1})");
    let text = |place: &Point, size: &f32, content: &str, pen: &Pen, ground: &str| {
        let colour = if *pen == Pen::Faint { "gray" } else { "black" };
        format!(
            "\\node[{colour}{ground},scale={:.2}] at {} {{{}}};\n",
            size * scale / 10.0,
            at(place),
            tex_text(content)
        )
    };
    let command = |stroke: &Stroke| match stroke {
        Stroke::Line(from, to, pen) => format!("\\draw[{}] {} -- {};\n", options(*pen), at(from), at(to)),
        Stroke::Shape(corners, pen) => {
            let path: String = corners.iter().map(|corner| at(corner) + " -- ").collect();
            format!("\\draw[{},fill=white] {path}cycle;\n", options(*pen))
        }
        Stroke::Oval(centre, (wide, high), pen) => {
            format!(
                "\\draw[{},fill=white] {} ellipse ({wide:.1} and {high:.1});\n",
                options(*pen),
                at(centre)
            )
        }
        Stroke::Text(place, size, content, pen) => text(place, size, content, pen, ""),
        Stroke::Label(place, size, content, pen) => text(place, size, content, pen, ",fill=white"),
    };
    format!(
        "\\begin{{tikzpicture}}[x={scale:.3}pt,y=-{scale:.3}pt,inner sep=1pt,font=\\sffamily]\n{}\\end{{tikzpicture}}\n",
        strokes.iter().map(command).collect::<String>()
    )
}

/// A whole document with one of `pages` on each sheet.
pub(crate) fn document(pages: &[String]) -> String {
    format!(
        "\\documentclass{{article}}\n\\usepackage[margin=18mm]{{geometry}}\n\\usepackage{{tikz}}\n\\pagestyle{{empty}}\n\
         \\setlength{{\\parindent}}{{0pt}}\n\\setlength{{\\parskip}}{{1em}}\n\\begin{{document}}\n{}\\end{{document}}\n",
        pages.join("\\newpage\n")
    )
}

#[test]
fn text_stays_text() {
    assert_eq!(
        tex_text("\\input{a_b} 5% cut-off ≤-1"),
        r"\textbackslash{}input\{a\_b\} 5\% cut-off $\leq$$-$1"
    );
}
