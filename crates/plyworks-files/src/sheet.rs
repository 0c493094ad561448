//! CSV, as spreadsheets save it and safe for them to open.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use csv_core::ReadFieldResult;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use plyworks_core::Error;

use crate::shown;
use crate::text::{encoding_of, tidy};

/// Far more than any class has, yet little enough to hold.
const LARGEST_MIB: usize = 4;

/// One row of a sheet.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its line in the file.
    pub line: usize,
    cells: Vec<String>,
    /// Where each cell is written, quotes and all.
    spans: Vec<Range<usize>>,
    /// The line of a quote in it that is never closed.
    open_quote: Option<usize>,
}

impl Row {
    /// The trimmed cell in `column`; empty if there is none.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }
}

/// A CSV file that can be written again with some cells changed, and every other byte as it was.
#[derive(Debug)]
pub struct Sheet {
    /// The names of the columns.
    pub header: Vec<String>,
    /// The rows below them that hold anything.
    pub rows: Vec<Row>,
    text: String,
    encoding: &'static Encoding,
    separator: u8,
}

fn heading(cell: &str) -> String {
    cell.to_lowercase().replace(['_', '-'], " ")
}

impl Sheet {
    /// Reads a file, as [`parse`](Self::parse) does.
    pub fn read(path: &Path, known: &[&str]) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take((LARGEST_MIB as u64) << 20 | 1).read_to_end(&mut bytes))
            .map_err(|error| Error::input(format!("cannot read {}: {error}", shown(path))))?;
        Self::parse(&bytes, known).map_err(|error| error.within(shown(path)))
    }

    /// The header is the first row with the most `known` headings. Cells may be separated by commas, semicolons,
    /// tabs or bars.
    pub fn parse(bytes: &[u8], known: &[&str]) -> Result<Self, Error> {
        if bytes.len() > LARGEST_MIB << 20 {
            return Err(Error::input(format!(
                "it is larger than the limit of {LARGEST_MIB} MiB for a sheet"
            )));
        } else if bytes.starts_with(b"PK\x03\x04") {
            return Err(Error::input("it is a workbook; save it as CSV"));
        }
        let encoding = encoding_of(bytes);
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        // The header alone tells the separator. A sniffer that weighs all the rows is misled by the commas in specs.
        let mut best = ((0, 0), b',', 0);
        for separator in *b",;\t|" {
            for (place, row) in rows(&text, separator).enumerate() {
                let count = row.cells.iter().filter(|cell| known.contains(&&*heading(cell))).count();
                if count > best.0.0 || count == best.0.0 && place == best.2 && row.cells.len() > best.0.1 {
                    best = ((count, row.cells.len()), separator, place);
                }
            }
        }
        let ((count, _), separator, place) = best;
        let mut rows: Vec<Row> = rows(&text, separator).collect();
        if let Some(line) = rows.iter().find_map(|row| row.open_quote) {
            return Err(Error::input(format!("line {line} has a double quote that is never closed")));
        } else if count == 0 {
            let names = known[..known.len().min(4)].join(", ");
            return Err(Error::input(format!("no header row names a column such as {names}")));
        }
        let header = rows.drain(..=place).next_back().map(|row| row.cells).unwrap_or_default();
        rows.retain(|row| row.cells != header && row.cells.iter().any(|cell| !cell.is_empty()));
        match rows.iter().find(|row| row.cells.iter().skip(header.len()).any(|cell| !cell.is_empty())) {
            Some(Row { line, .. }) => Err(Error::input(format!(
                "line {line} has more cells than the header; put a cell that holds the separator in double quotes"
            ))),
            None => Ok(Self { header, rows, text, encoding, separator }),
        }
    }

    /// The column of the first of `names` that it has, in any letter case.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.header.iter().position(|cell| heading(cell) == heading(name)))
    }

    /// Whether its numbers are likely to have a decimal comma: whether it has such a cell, and none with a point.
    pub fn has_decimal_commas(&self) -> bool {
        let has = |mark| {
            let is_digits = |part: &str| part.parse::<u32>().is_ok();
            let mut cells = self.rows.iter().flat_map(|row| &row.cells);
            cells.any(|cell| {
                cell.split_once(mark).is_some_and(|(whole, part)| is_digits(whole) && is_digits(part))
            })
        };
        has(',') && !has('.')
    }

    /// The file with new cells, each given by its place in [`rows`](Self::rows), its column and its text.
    pub fn filled(&self, mut cells: Vec<(usize, usize, String)>) -> Vec<u8> {
        cells.sort();
        let (mut text, mut done, mut reached) = (String::new(), 0, (0, 0));
        let separator = char::from(self.separator);
        for (row, column, cell) in cells {
            let spans = &self.rows[row].spans;
            let end = spans.last().map_or(0, |last| last.end);
            let span = spans.get(column).cloned().unwrap_or(end..end);
            text += &self.text[done..span.start];
            // A row that ends early gets the empty cells that it lacks.
            let last = if reached.0 == row { reached.1 } else { 0 }.max(spans.len() - 1);
            text.extend(std::iter::repeat_n(separator, column.saturating_sub(last)));
            let cell = defused(cell);
            let is_plain = !cell.contains([separator, '"', '\n', '\r']);
            text += &if is_plain { cell } else { format!("\"{}\"", cell.replace('"', "\"\"")) };
            (done, reached) = (span.end, (row, column));
        }
        text += &self.text[done..];
        match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let (mut buffer, mut line) = (vec![0; text.len() + 1], 1);
    let (mut at, mut counted) = (text.len() - text.trim_start_matches('\u{feff}').len(), 0);
    std::iter::from_fn(move || {
        let mut row = Row { line, cells: Vec::new(), spans: Vec::new(), open_quote: None };
        let (mut start, mut length) = (at, 0);
        loop {
            let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut buffer[length..]);
            (at, length) = (at + read, length + written);
            let is_last = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => return None,
                _ => continue,
            };
            // What was read includes the blank lines before the cell, and the sign that ends it.
            let end = at - read.min(1);
            let raw = text[start..end].trim_start_matches(['\r', '\n']);
            let before = &text[counted..end - raw.len()];
            line += before.matches('\r').count().max(before.matches('\n').count());
            counted = end - raw.len();
            let runs_on = raw.contains(['\r', '\n']) && !raw.trim_end().ends_with('"');
            if raw.starts_with('"') && (runs_on || raw.matches('"').count() % 2 == 1) {
                row.open_quote.get_or_insert(line);
            }
            row.line = if row.cells.is_empty() { line } else { row.line };
            row.cells.push(tidy(&String::from_utf8_lossy(&buffer[..length])).trim().into());
            row.spans.push(counted..end);
            (start, length) = (at, 0);
            if is_last {
                return Some(row);
            }
        }
    })
}

/// A cell that a spreadsheet would run as a formula gets a leading apostrophe.
fn defused(cell: String) -> String {
    let is_number = cell.replacen(',', ".", 1).parse().is_ok_and(f64::is_finite);
    let formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    if formula || cell.starts_with(['\t', '\r']) { format!("'{cell}") } else { cell }
}

/// CSV of `rows`, none of whose cells a spreadsheet would run.
pub fn write_sheet(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(defused)).expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const KNOWN: [&str; 3] = ["name", "display name", "agent"];

    /// Each row's line, name and agent.
    fn read(text: &str) -> Result<Vec<(usize, [String; 2])>, Error> {
        let sheet = Sheet::parse(text.as_bytes(), &KNOWN)?;
        let columns = [sheet.column(&KNOWN[..2]), sheet.column(&KNOWN[2..])];
        Ok(sheet.rows.iter().map(|row| (row.line, columns.map(|column| row.cell(column).into()))).collect())
    }

    #[test]
    fn a_quote_that_is_never_closed_is_an_error_with_its_line() {
        for rest in ["\"Bo,x\nCy,y\n", "\"Bo, B,x\r\n\"Cy, C\",y\r\n", "Bo,\"x"] {
            let error = read(&format!("name,agent\nAnn,w\n{rest}")).unwrap_err().to_string();
            assert!(error.contains("line 3 has a double quote"), "{error}");
        }
    }

    #[test]
    fn filling_cells_leaves_every_other_byte() {
        let [before, after] = [
            "\u{feff}Title\r\n\"Name\";Mark;Note\r\n\r\n\"Zoë\";\"1\"; x \r\nBo\r\nCy;;",
            "\u{feff}Title\r\n\"Name\";Mark;Note\r\n\r\n\"Zoë\";-2,5; x \r\nBo;3;\"a;\"\"b\"\r\nCy;;'=c",
        ];
        let encodings: [fn(&str) -> Vec<u8>; 3] = [
            |text| text.into(),
            |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            |text| encoding_rs::WINDOWS_1252.encode(&text[3..]).0.into(),
        ];
        for encode in encodings {
            let cells = [(1, 2, "a;\"b"), (0, 1, "-2,5"), (1, 1, "3"), (2, 2, "=c")];
            let cells = cells.map(|(row, column, text)| (row, column, text.into())).into();
            assert_eq!(Sheet::parse(&encode(before), &KNOWN).unwrap().filled(cells), encode(after));
        }
    }

    #[test]
    fn separators_titles_and_blank_rows_make_no_difference() {
        for (text, line) in [
            ("name,agent\nAnn,\"a:b=1,c=2\"\n", 2),
            ("sep=;\nClass of 2026\n;;\nAGENT ; Display_Name;Mark\n\na:b=1,c=2; Ann ;\n;;\n", 6),
            ("Name\rAgent,Name\r\r\"a:b=1,c=2\",Ann\r", 4),
            ("Name\tAgent\nAnn\ta:b=1,c=2", 2),
        ] {
            assert_eq!(read(text), Ok(vec![(line, ["Ann".into(), "a:b=1,c=2".into()])]), "{text}");
        }
        assert!(read("name,agent\nAnn,a:b=1,c=2").unwrap_err().to_string().contains("line 2 has more cells"));
        assert!(read("Ann,greedy").unwrap_err().to_string().contains("no header"));
    }

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let row = ["=1+1", "-3.5", "@x", "-x", "a,\"b"].map(String::from).to_vec();
        assert_eq!(write_sheet([row]), "'=1+1,-3.5,'@x,'-x,\"a,\"\"b\"\n");
    }

    #[test]
    fn a_huge_sheet_is_refused() {
        assert!(read(&"agent\n".repeat(1 << 20)).unwrap_err().to_string().contains("limit of 4 MiB"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_cells_read_back_under_any_separator_and_title(
            rows in prop::collection::vec(["[B-Zé]([a-z ,;|\t\"\n]{0,6}[a-z])?"; 2], 0..5),
            separator in prop::sample::select(b",;\t|"),
            title in "([0-9A-F ,;]{0,9}\n){0,3}",
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(title.into_bytes());
            writer.write_record(["Name", "Agent"]).unwrap();
            rows.iter().try_for_each(|row| writer.write_record(row)).unwrap();
            let found = read(str::from_utf8(&writer.into_inner().unwrap()).unwrap())?;
            prop_assert_eq!(found.into_iter().map(|row| row.1).collect::<Vec<_>>(), rows);
        }

        #[test]
        fn any_text_gives_whole_rows_in_order_or_an_error(text in "(agent|name|[xé ,;|\t\"\n]){0,30}") {
            let rows = read(&text).unwrap_or_default();
            prop_assert!(rows.iter().all(|row| row.0 <= text.lines().count()));
            prop_assert!(rows.is_sorted_by(|above, below| above.0 < below.0));
        }
    }
}
