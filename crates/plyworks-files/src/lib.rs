//! Every file that a person may have edited is read here, so that all of them forgive the same things.
//!
//! This crate is a part of `plyworks`, and has no supported API of its own.

mod settings;
mod sheet;
mod text;

pub use settings::{Section, toml_string};
pub use sheet::{Row, read_sheet, write_sheet};
pub use text::{create_folder, decode, folder_of, printable, read_text, shortened, shown, write_file};
