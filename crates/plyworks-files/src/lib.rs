//! Every file that a person may have edited is read here, so that all of them forgive the same things.
//!
//! This crate is a part of `plyworks`, and has no supported API of its own.

mod lock;
mod outputs;
mod settings;
mod sheet;
mod text;
mod writing;

pub use lock::Lock;
pub use outputs::{check_outputs, csv_mark, files_named, write_csv};
pub use settings::{Section, toml_string};
pub use sheet::{Row, Sheet, write_sheet};
pub use text::{
    decode, decode_as, decode_many, folder_of, printable, read_all, read_bytes, read_text, shortened, shown,
};
pub use writing::{create_folder, replace_file, write_file};

/// The same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
