//! CSV, as spreadsheets save it and safe for them to open.

use csv::StringRecord;
use plyworks_core::Error;

/// Far more than any class has, yet little enough to hold.
const LARGEST_MIB: usize = 4;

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
    if text.len() > LARGEST_MIB << 20 {
        return Err(Error::input(format!("it is larger than the limit of {LARGEST_MIB} MiB for a sheet")));
    }
    let heading = |cell: &str| cell.to_lowercase().replace(['_', '-'], " ");
    // The header alone tells the separator. A sniffer that weighs all the rows is misled by the commas in specs.
    let readings = b"|\t;,".iter().filter_map(|&separator| {
        let mut rows = records(text, separator);
        let (_, header) =
            rows.find(|(_, cells)| cells.iter().any(|cell| needed.contains(&&*heading(cell))))?;
        Some((header, rows))
    });
    let Some((header, rows)) = readings.max_by_key(|(header, _)| header.len()) else {
        return Err(Error::input(format!("no header row has a column called {}", needed.join(" or "))));
    };
    let place = |names: &&[&str]| header.iter().position(|cell| names.contains(&&*heading(cell)));
    let places: Vec<Option<usize>> = columns.iter().map(place).collect();
    let pick = |(line, cells): (usize, StringRecord)| {
        if cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            let advice = "put a cell that holds the separator in double quotes";
            return Err(Error::input(format!("line {line} has more cells than the header; {advice}")));
        }
        let cell =
            |place: &Option<usize>| place.and_then(|place| cells.get(place)).unwrap_or_default().into();
        Ok(Row { line, cells: places.iter().map(cell).collect() })
    };
    rows.filter(|(_, cells)| *cells != header && cells.iter().any(|cell| !cell.is_empty()))
        .map(pick)
        .collect()
}

/// Each record with its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut reader, mut buffer) = (builder.from_reader(text.as_bytes()), StringRecord::new());
    std::iter::from_fn(move || {
        reader.read_record(&mut buffer).ok().filter(|&more| more)?;
        // A record's position lies before any blank lines that were skipped to reach it.
        let (line, start) = buffer.position().map_or((0, 0), |at| (at.line() as usize, at.byte() as usize));
        let blank = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        Some((line + blank, buffer.iter().map(str::trim).collect()))
    })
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
    use proptest::prelude::*;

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
            prop_assert_eq!(found.into_iter().map(|row| row.cells).collect::<Vec<_>>(), rows);
        }

        #[test]
        fn any_text_gives_whole_rows_in_order_or_an_error(text in "(agent|name|[xé ,;|\t\"\n]){0,30}") {
            let rows = read(&text).unwrap_or_default();
            prop_assert!(rows.iter().all(|row| row.cells.len() == 2 && row.line <= text.lines().count()));
            prop_assert!(rows.is_sorted_by(|above, below| above.line < below.line));
        }
    }
}
