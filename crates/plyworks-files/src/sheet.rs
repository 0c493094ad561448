//! CSV, as spreadsheets save it and safe for them to open.

use plyworks_core::Error;

/// One row of a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its line in the file.
    pub line: usize,
    /// Its trimmed cells in the columns asked for; empty where the sheet has no such column.
    pub cells: Vec<String>,
}

/// The rows under the header, which is the first row that names one of the `needed` columns. Each of `columns`
/// lists its accepted names. Cells may be separated by commas, semicolons, tabs or bars.
pub fn read_sheet(text: &str, columns: &[&[&str]], needed: &[&str]) -> Result<Vec<Row>, Error> {
    let heading = |cell: &str| cell.to_lowercase().replace(['_', '-'], " ");
    let readings = b",;\t|".iter().filter_map(|&separator| {
        let rows = split(text, separator);
        let top =
            rows.iter().position(|row| row.cells.iter().any(|cell| needed.contains(&&*heading(cell))))?;
        Some((rows, top))
    });
    let Some((rows, top)) = readings.rev().max_by_key(|(rows, top)| rows[*top].cells.len()) else {
        return Err(Error::input(format!("no header row has a column called {}", needed.join(" or "))));
    };
    let header = &rows[top].cells;
    let place = |names: &&[&str]| header.iter().position(|cell| names.contains(&&*heading(cell)));
    let places: Vec<Option<usize>> = columns.iter().map(place).collect();
    let pick = |row: &Row| {
        if row.cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            let advice = "put a cell that holds the separator in double quotes";
            return Err(Error::input(format!("line {} has more cells than the header; {advice}", row.line)));
        }
        let cell =
            |place: &Option<usize>| place.and_then(|place| row.cells.get(place)).cloned().unwrap_or_default();
        Ok(Row { line: row.line, cells: places.iter().map(cell).collect() })
    };
    let is_data = |row: &&Row| row.cells != *header && row.cells.iter().any(|cell| !cell.is_empty());
    rows[top..].iter().filter(is_data).map(pick).collect()
}

fn split(text: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.map(|record| {
        // A record's position lies before any blank lines that were skipped to reach it.
        let (line, start) = record.position().map_or((0, 0), |at| (at.line() as usize, at.byte() as usize));
        let blank = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: line + blank, cells: record.iter().map(String::from).collect() }
    });
    rows.collect()
}

/// CSV of `rows`. A cell that a spreadsheet would run as a formula gets a leading apostrophe.
pub fn write_sheet(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let defuse = |cell: String| {
        let formula =
            cell.trim_start().starts_with(['=', '+', '-', '@']) && !cell.parse().is_ok_and(f64::is_finite);
        if formula || cell.starts_with(['\t', '\r']) { format!("'{cell}") } else { cell }
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(defuse)).expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Row>, Error> {
        read_sheet(text, &[&["name", "display name"], &["agent"]], &["agent"])
    }

    #[test]
    fn separators_titles_and_blank_rows_make_no_difference() {
        for (text, line) in [
            ("name,agent\nAnn,\"a:b=1,c=2\"\n", 2),
            ("sep=;\nClass of 2026\n;;\nAGENT ; Display_Name;Mark\n\na:b=1,c=2; Ann ;\n;;\n", 6),
            ("Name\tAgent\nAnn\ta:b=1,c=2", 2),
        ] {
            assert_eq!(
                read(text),
                Ok(vec![Row { line, cells: vec!["Ann".into(), "a:b=1,c=2".into()] }]),
                "{text}"
            );
        }
        assert!(read("name,agent\nAnn,a:b=1,c=2").unwrap_err().to_string().contains("line 2 has more cells"));
        assert!(read("Ann,greedy").unwrap_err().to_string().contains("no header"));
    }

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let row = ["=1+1", "-3.5", "@x", "-x", "a,\"b"].map(String::from).to_vec();
        assert_eq!(write_sheet([row]), "'=1+1,-3.5,'@x,'-x,\"a,\"\"b\"\n");
    }
}
