//! What a study found, and its report.

use std::path::{Path, PathBuf};

use maud::{Markup, PreEscaped, html};
use plyworks::Error;
use plyworks_files::{create_folder, write_file};
use serde_json::{Value, json};

use super::{Study, Table};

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
                        td.text[texts.contains(&place)] { (value) @if let Some(interval) = interval { " " small { "(" (interval) ")" } } }
                    }
                } }
            } }
            @if let Some(chart) = &self.chart { (PreEscaped(chart)) }
            p.note { (self.method) }
        } }
    }
}

fn paragraphs(text: &str) -> Markup {
    html! { @for paragraph in text.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) { p { (paragraph) } } }
}

/// The results of a [`Study`].
pub struct Findings {
    /// Whether every part was finished.
    pub complete: bool,
    title: String,
    text: String,
    compact: bool,
    source: String,
    seed: u64,
    parts: Vec<Finding>,
}

impl Findings {
    pub(super) fn new(study: &Study, seed: u64, parts: Vec<Finding>) -> Self {
        let (title, text, source) = (study.title.clone(), study.text.clone(), study.source.clone());
        Self {
            complete: parts.len() == study.parts.len(),
            title,
            text,
            compact: study.compact,
            source,
            seed,
            parts,
        }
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

    /// Writes the report, and each part's table, samples and chart, into `folder`. Gives the report's path.
    pub fn save(&self, folder: &Path) -> Result<PathBuf, Error> {
        create_folder(folder)?;
        for (number, part) in (1..).zip(&self.parts) {
            let words =
                part.title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
            let name: String = words
                .fold(number.to_string(), |name, word| name + "-" + word)
                .to_lowercase()
                .chars()
                .take(60)
                .collect();
            let files = [
                (".csv", Some(part.table.csv())),
                ("-samples.csv", part.samples.as_ref().map(Table::csv)),
                (".svg", part.chart.clone()),
            ];
            for (ending, content) in files {
                content
                    .map_or(Ok(()), |content| write_file(&folder.join(format!("{name}{ending}")), content))?;
            }
        }
        let report = folder.join("report.html");
        write_file(&report, self.html()).map(|()| report)
    }
}
