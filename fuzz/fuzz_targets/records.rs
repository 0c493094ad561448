//! Game records in every format and encoding.
#![no_main]

use plyworks_files::decode;
use plyworks_fuzz::{REGISTRY, accepted};
use plyworks_workbench::Record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(record) = accepted(Record::parse("f", &decode(bytes), &REGISTRY, None)) else { return };
    let position = record.open(&REGISTRY).unwrap().position();
    for format in ["toml", "sgf", "psq", "pos"] {
        let Some(text) = accepted(record.text(format)) else { continue };
        // A move string cannot be empty, and the three lists of stones cannot give a position that has no order of play.
        let whole = format == "toml" || (record.position.is_none() && !record.moves.is_empty());
        match Record::parse("f", &decode(text.as_bytes()), &REGISTRY, Some(&record.game)) {
            Ok(read) => {
                assert_eq!(read.open(&REGISTRY).unwrap().position(), position, "{text}");
                assert!(!["toml", "sgf"].contains(&format) || read.outcomes == record.outcomes, "{text}");
            }
            Err(error) => assert!(!whole, "{error} in {text}"),
        }
    }
});
