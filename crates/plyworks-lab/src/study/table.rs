//! A table of results, for people, spreadsheets and programs.

use plyworks_arena::{Interval, number};
use plyworks_files::write_sheet;
use serde_json::Value;

use crate::grouped;

#[derive(Clone, Debug)]
pub(super) enum Cell {
    Text(String),
    Number(f64),
    /// An estimate with its 95% interval.
    Range(Interval),
}

/// Rows under named columns.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The names of the columns.
    pub columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

/// About three significant digits, and all of a whole part.
pub(super) fn rounded(value: f64) -> String {
    if value >= 99.95 {
        return grouped(value.round() as u64);
    }
    let decimals = if value.abs() >= 10.0 {
        1
    } else if value.abs() >= 0.1 {
        2
    } else {
        3
    };
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
}

impl Table {
    pub(super) fn new<'a>(columns: impl IntoIterator<Item = &'a str>) -> Self {
        Self { columns: columns.into_iter().map(String::from).collect(), rows: Vec::new() }
    }

    pub(super) fn add(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Adds a column of `texts`, unless there are none.
    pub(super) fn add_column(&mut self, name: &str, texts: &[String]) {
        if !texts.is_empty() {
            let texts = texts.iter().cloned().chain(std::iter::repeat(String::new()));
            self.add_cells(name, texts.map(Cell::Text));
        }
    }

    /// Adds a column, with one of `cells` for each row.
    pub(super) fn add_cells(&mut self, name: &str, cells: impl Iterator<Item = Cell>) {
        self.columns.push(name.into());
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }

    /// The places of the columns that hold text.
    pub fn text_columns(&self) -> Vec<usize> {
        (0..self.columns.len())
            .filter(|&column| self.rows.iter().all(|row| matches!(row[column], Cell::Text(_))))
            .collect()
    }

    /// Each cell for reading: its value, and its interval if it has one.
    pub fn readable(&self) -> impl Iterator<Item = Vec<(String, Option<String>)>> {
        let cell = |cell: &Cell| match cell {
            Cell::Text(text) => (text.clone(), None),
            Cell::Number(value) => (rounded(*value), None),
            Cell::Range(range) => {
                let [value, low, high] = [range.value, range.low, range.high].map(rounded);
                (value, (low != high).then(|| format!("{low}–{high}")))
            }
        };
        self.rows.iter().map(move |row| row.iter().map(cell).collect())
    }

    /// Each row as keys and values. An interval's ends get keys of their own.
    fn fields(&self) -> impl Iterator<Item = Vec<(String, Value)>> {
        let key = |name: &String| {
            let name = name.to_lowercase().replace('%', "percent").replace("'s", "");
            name.replace(|c: char| !c.is_alphanumeric(), "_")
        };
        let exact = |value: f64| number((value * 1e6).round() / 1e6);
        let fields = move |(key, cell): (String, &Cell)| match cell {
            Cell::Text(text) => vec![(key, text.replace('\u{a0}', " ").into())],
            Cell::Number(value) => vec![(key, exact(*value))],
            Cell::Range(range) => vec![
                (key.clone(), exact(range.value)),
                (format!("{key}_low"), exact(range.low)),
                (format!("{key}_high"), exact(range.high)),
            ],
        };
        self.rows.iter().map(move |row| self.columns.iter().map(key).zip(row).flat_map(fields).collect())
    }

    pub(super) fn json(&self) -> Value {
        self.fields().map(|fields| fields.into_iter().collect::<Value>()).collect()
    }

    pub(super) fn csv(&self) -> String {
        let header = self.fields().take(1).map(|fields| fields.into_iter().map(|(key, _)| key).collect());
        let text =
            |(_, value): (String, Value)| value.as_str().map_or_else(|| value.to_string(), String::from);
        write_sheet(header.chain(self.fields().map(|fields| fields.into_iter().map(text).collect())))
    }
}
