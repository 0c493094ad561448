//! What a study found, and its report.

use std::path::{Path, PathBuf};

use maud::{Markup, PreEscaped, html};
use plyworks::Error;
use plyworks_files::{write_csv, write_file};
use serde_json::{Value, json};

use super::{Study, Table};

pub(super) const REPORT: &str = "report.html";
const LONGEST_WORD: usize = 20;
const STYLE: &str = "
section { break-inside: avoid; } td { white-space: nowrap; } td.text { white-space: normal; overflow-wrap: normal; }
th.text { overflow-wrap: normal; } table { font-size: .9em; } small { color: #5b6570; }
@page { margin: 12mm; } @media print { details { display: none; } .note { font-size: .85em; } svg { max-width: 150mm; } }";
const COMPACT: &str = "
@media print { body { font-size: 7.5pt; line-height: 1.25; } main { columns: 2; gap: 6mm; } h1 { margin: 0; }
h2 { margin: .6em 0 .2em; font-size: 1.25em; } p, table { margin: .3em 0; } th, td { padding: 0 .3em; } small { display: block; }
svg { max-width: 90mm; } section:last-child { column-span: all; } }";

/// What one part found.
#[derive(Default)]
pub(super) struct Finding {
    pub title: String,
    pub text: String,
    pub method: String,
    /// What a reader must know in order not to take the table for more than it is.
    pub caveat: Option<&'static str>,
    pub table: Table,
    pub chart: Option<String>,
    /// Every search or game behind the table.
    pub samples: Option<Table>,
}

impl Finding {
    pub fn of(table: Table) -> Self {
        Self { table, ..Self::default() }
    }

    fn html(&self) -> Markup {
        let texts = self.table.text_columns();
        html! { section {
            h2 { (self.title) }
            (paragraphs(&self.text))
            .scroll { table {
                tr { @for (place, name) in self.table.columns.iter().enumerate() { th.text[texts.contains(&place)] { (name) } } }
                @for row in self.table.readable() { tr {
                    @for (place, (value, interval)) in row.iter().enumerate() {
                        td.text[texts.contains(&place)] { (breakable(value)) @if let Some(interval) = interval { " " small { "(" (interval) ")" } } }
                    }
                } }
            } }
            @if let Some(chart) = &self.chart { (PreEscaped(chart)) }
            p.note { (self.method) @if let Some(caveat) = self.caveat { " " (caveat) } }
        } }
    }
}

/// A spec has no spaces, so a long one is let break after its options, or it would push columns off a printed page.
fn breakable(text: &str) -> Markup {
    let is_long = text.split(' ').any(|word| word.len() > LONGEST_WORD);
    html! { @for piece in text.split_inclusive([',', ':', '/', '\\', '+']) { (piece) @if is_long { wbr; } } }
}

fn paragraphs(text: &str) -> Markup {
    html! { @for paragraph in text.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) { p { (paragraph) } } }
}

/// The results of a [`Study`].
pub struct Findings {
    /// Whether every part was finished.
    pub complete: bool,
    /// Why a part could not be run or written, if one could not.
    pub failure: Option<Error>,
    /// The report's file, if it was written.
    pub report: Option<PathBuf>,
    title: String,
    text: String,
    compact: bool,
    source: String,
    seed: u64,
    parts: Vec<Finding>,
}

impl Findings {
    pub(super) fn new(study: &Study, seed: u64) -> Self {
        let (title, text, source) = (study.title.clone(), study.text.clone(), study.source.clone());
        let (compact, parts) = (study.compact, Vec::new());
        Self { complete: false, failure: None, report: None, title, text, compact, source, seed, parts }
    }

    /// Adds a part, and writes it into `out` with the report so far.
    pub(super) fn add(&mut self, part: Finding, out: Option<&Path>) {
        self.parts.push(part);
        if let Some(folder) = out {
            let saved = self.save_last(folder);
            self.report = saved.map_err(|error| _ = self.failure.get_or_insert(error)).ok();
        }
    }

    fn save_last(&self, folder: &Path) -> Result<PathBuf, Error> {
        let (place, report) = (self.parts.len() - 1, folder.join(REPORT));
        let part = &self.parts[place];
        let [table, samples, chart] = names(place, &part.title).map(|name| folder.join(name));
        write_csv(&table, &part.table.csv())?;
        part.samples.as_ref().map_or(Ok(()), |rows| write_csv(&samples, &rows.csv()))?;
        part.chart.as_ref().map_or(Ok(()), |svg| write_file(&chart, svg))?;
        write_file(&report, self.html()).map(|()| report)
    }

    /// What must be said beside the tables, each after its part's title.
    pub fn caveats(&self) -> impl Iterator<Item = String> {
        self.parts.iter().filter_map(|part| Some(format!("{}: {}", part.title, part.caveat?)))
    }

    /// Each part's title and table.
    pub fn tables(&self) -> impl Iterator<Item = (&str, &Table)> {
        self.parts.iter().map(|part| (part.title.as_str(), &part.table))
    }

    /// The title, the seed, and the rows of each part.
    pub fn json(&self) -> Value {
        let parts: Value = self
            .parts
            .iter()
            .map(|part| json!({ "title": part.title, "method": part.method, "rows": part.table.json() }))
            .collect();
        json!({ "title": self.title, "seed": self.seed, "parts": parts })
    }

    /// The report, as one page that needs no other file.
    pub fn html(&self) -> String {
        let body = html! {
            h1 { (self.title) }
            (paragraphs(&self.text))
            p.note {
                "Seed " (self.seed) ". Brackets and bars give 95% intervals. Times depend on the machine."
                @if !self.complete { strong { " The study was stopped, and its later parts are missing." } }
            }
            main { @for part in &self.parts { (part.html()) } }
            details { summary { "The study's file" } pre { (self.source) } }
        };
        plyworks_arena::page(&self.title, &[STYLE, if self.compact { COMPACT } else { "" }].concat(), &body)
    }
}

/// The files of the part at `place`: its table, its samples and its chart.
pub(super) fn names(place: usize, title: &str) -> [String; 3] {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.fold((place + 1).to_string(), |name, word| name + "-" + word).to_lowercase();
    [".csv", "-samples.csv", ".svg"].map(|ending| format!("{name:.60}{ending}"))
}
