//! Files of game records in every format and encoding. A first `!` stands for RenLib's header.
#![no_main]

use plyworks_fuzz::{REGISTRY, accepted};
use plyworks_workbench::{Reading, Record, Written, each_game};

const RENLIB: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

fn lines(record: &Record) -> Vec<(Option<usize>, String)> {
    record.tree().nodes().iter().map(|node| (node.parent, node.mv.clone())).collect()
}

fn write_and_read(record: &Record) {
    let position = record.open(&REGISTRY).unwrap().position();
    for format in ["toml", "sgf", "psq", "pos", "lib", "sav", "rif", "rec"] {
        let Some(written) = accepted(Written::new(std::slice::from_ref(record), format)) else { continue };
        let (text, whole) = (String::from_utf8_lossy(&written.bytes), ["toml", "sgf"].contains(&format));
        // The lesser formats lose swap2 and passes, and make moves of set-up stones, which may be in no legal order.
        let is_plain =
            record.position.is_none() && !record.game.contains("swap2") && !record.game.contains("pass");
        match Reading::of(("f", &written.bytes), 1, &REGISTRY, Some(&record.game)) {
            Ok((Reading { record: read, .. }, _)) if whole || is_plain => {
                assert_eq!(read.open(&REGISTRY).unwrap().position(), position, "{text}");
                assert!(
                    !whole || (read.outcomes == record.outcomes && lines(&read) == lines(record)),
                    "{text}"
                );
            }
            Ok(_) => {}
            // A move string cannot be empty.
            Err(error) => assert!(!whole && (!is_plain || record.moves.is_empty()), "{error} in {text}"),
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let bytes = bytes.strip_prefix(b"!").map_or(bytes.to_vec(), |nodes| [RENLIB, nodes].concat());
    accepted(each_game("f", &bytes, &mut |number, game| {
        game.summary(number);
        if let Some(reading) = (number < 4).then(|| accepted(game.read(&REGISTRY, None))).flatten() {
            write_and_read(&reading.record);
        }
    }));
});
