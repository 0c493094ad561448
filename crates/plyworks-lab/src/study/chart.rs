//! Charts as SVG.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plyworks::Error;
use plyworks_arena::Interval;
use plyworks_files::shortened;

use super::table::rounded;

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

const WIDTH: u32 = 720;
const FONT: (&str, i32) = ("sans-serif", 16);
/// The width of a character of that font, a little generous.
const LETTER: u32 = 8;
const ROW: u32 = 24;
const LONGEST_LABEL: usize = 44;
const GRID: RGBColor = RGBColor(225, 229, 233);
/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Log,
    Percent,
}

impl Scale {
    fn place(self, value: f64) -> f64 {
        if self == Self::Log { value.max(1.0).log10() } else { value }
    }

    /// On a logarithmic scale, whole powers of ten.
    fn range(self, values: impl Iterator<Item = Interval> + Clone) -> Range<f64> {
        if self == Self::Percent {
            return 0.0..100.0;
        }
        let low = values.clone().map(|value| self.place(value.low)).fold(f64::MAX, f64::min).floor();
        low..values.map(|value| self.place(value.high)).fold(low + 1.0, f64::max).ceil()
    }

    fn ticks(self, range: &Range<f64>) -> usize {
        if self == Self::Log { (range.end - range.start) as usize + 1 } else { 6 }
    }

    fn label(self, place: f64) -> String {
        if self == Self::Log { rounded(10_f64.powf(place)) } else { rounded(place) }
    }
}

/// Short labels that still tell `names` apart. A long name keeps its ends, unless it differs from another only between
/// them: then it shows the difference. Should that fail too, it gets its number.
fn labels<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let names = Vec::from_iter(names);
    let ends = Vec::from_iter(names.iter().map(|name| shortened(name, LONGEST_LABEL)));
    let label = |(name, own): (&&String, &String)| {
        let rivals = names.iter().zip(&ends).filter(|(other, ends)| *ends == own && *other != name);
        let shared =
            rivals.map(|(other, _)| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count());
        let Some(shared) = shared.min() else { return own.clone() };
        let middle = name.chars().skip(shared.saturating_sub(LONGEST_LABEL / 2)).take(LONGEST_LABEL - 2);
        format!("…{}…", String::from_iter(middle))
    };
    let labels = Vec::from_iter(names.iter().zip(&ends).map(label));
    let numbered =
        |(place, label): (usize, &String)| match labels.iter().filter(|other| *other == label).count() {
            1 => label.clone(),
            _ => format!("{label} ({})", place + 1),
        };
    labels.iter().enumerate().map(numbered).collect()
}

fn room_for(labels: &[String]) -> u32 {
    16 + LETTER * labels.iter().map(|label| label.chars().count() as u32).max().unwrap_or(0)
}

fn draw(
    height: u32,
    content: impl FnOnce(&DrawingArea<SVGBackend<'_>, plotters::coord::Shift>) -> Drawn,
) -> Result<String, Error> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    let drawn = area.fill(&WHITE).and_then(|()| content(&area)).and_then(|()| area.present());
    drop(area);
    drawn.map(|()| svg).map_err(|error| Error::Failed(format!("cannot draw a chart: {error}")))
}

/// A row for each name, with a dot at its value and a bar over its interval.
pub(super) fn dots(rows: &[(String, Interval)], title: &str, scale: Scale) -> Result<String, Error> {
    let (range, count) = (scale.range(rows.iter().map(|row| row.1)), rows.len() as f64);
    let labels = labels(rows.iter().map(|row| &row.0));
    draw(ROW * rows.len() as u32 + 60, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(6)
            .margin_right(48)
            .margin_left(room_for(&labels))
            .x_label_area_size(50)
            .build_cartesian_2d(range.clone(), 0.0..count)?;
        let label = |place: &f64| scale.label(*place);
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh()
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .x_labels(scale.ticks(&range));
        mesh.x_label_formatter(&label).x_desc(title).label_style(FONT).draw()?;
        if scale == Scale::Percent {
            chart.draw_series([PathElement::new([(50.0, 0.0), (50.0, count)], RGBColor(130, 138, 146))])?;
        }
        for (row, (_, value)) in rows.iter().enumerate() {
            let (y, value) = (count - row as f64 - 0.5, value.map(|value| scale.place(value)));
            chart.draw_series([PathElement::new(
                [(value.low, y), (value.high, y)],
                COLOURS[0].stroke_width(2),
            )])?;
            chart.draw_series([Circle::new((value.value, y), 4, COLOURS[0].filled())])?;
            let (left, level) = chart.backend_coord(&(range.start, y));
            area.draw_text(
                &labels[row],
                &TextStyle::from(FONT).pos(Pos::new(HPos::Right, VPos::Center)),
                (left - 10, level),
            )?;
        }
        Ok(())
    })
}

/// A line for each name, of nodes against depth.
pub(super) fn lines(series: &[(String, Vec<(usize, Interval)>)]) -> Result<String, Error> {
    let points = series.iter().flat_map(|(_, points)| points);
    let range = Scale::Log.range(points.clone().map(|point| point.1));
    let (first, last) =
        points.fold((usize::MAX, 0), |(first, last), point| (first.min(point.0), last.max(point.0)));
    let labels = labels(series.iter().map(|line| &line.0));
    let key = room_for(&labels) + 30;
    draw((ROW * series.len() as u32 + 20).max(300), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(12)
            .margin_right(key)
            .x_label_area_size(50)
            .y_label_area_size(44 + LETTER * Scale::Log.label(range.end).len() as u32)
            .build_cartesian_2d(first..last.max(first + 1), range.clone())?;
        let label = |place: &f64| Scale::Log.label(*place);
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .y_labels(Scale::Log.ticks(&range))
            .y_label_formatter(&label);
        mesh.x_labels(12)
            .x_desc("Depth (plies)")
            .y_desc("Nodes for each search (log scale)")
            .label_style(FONT)
            .draw()?;
        for (place, (_, points)) in series.iter().enumerate() {
            let colour = COLOURS[place % COLOURS.len()];
            let mut points: Vec<_> = points
                .iter()
                .map(|&(depth, nodes)| (depth, nodes.map(|nodes| Scale::Log.place(nodes))))
                .collect();
            points.sort_by_key(|point| point.0);
            chart.draw_series(LineSeries::new(
                points.iter().map(|(depth, nodes)| (*depth, nodes.value)),
                colour.stroke_width(2),
            ))?;
            chart.draw_series(points.iter().map(|&(depth, nodes)| {
                PathElement::new([(depth, nodes.low), (depth, nodes.high)], colour)
            }))?;
            chart.draw_series(
                points.iter().map(|&(depth, nodes)| Circle::new((depth, nodes.value), 3, colour.filled())),
            )?;
            let (x, y) = ((WIDTH - key) as i32 + 14, (20 + ROW * place as u32) as i32);
            area.draw(&PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(3)))?;
            area.draw_text(
                &labels[place],
                &TextStyle::from(FONT).pos(Pos::new(HPos::Left, VPos::Center)),
                (x + 24, y),
            )?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_what_tells_them_apart() {
        let spec = |depth, order| {
            format!("alphabeta:eval=balanced,depth={depth},table=true,deepen=true,order={order}")
        };
        let names = [spec(4, "sort"), spec(5, "sort"), spec(4, "none"), "greedy".into(), "greedy".into()];
        let labels = labels(names.iter());
        assert!(
            labels[0].contains("depth=4")
                && labels[1].contains("depth=5")
                && labels[2].ends_with("order=none")
        );
        assert_eq!(labels[3..], ["greedy (4)", "greedy (5)"]);
        assert!(labels.iter().all(|label| label.chars().count() <= LONGEST_LABEL));
    }
}
