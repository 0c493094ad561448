//! The grammar that names a game or an agent: `name` or `name:key=value,key=value`.

use crate::{Error, quote};

/// A spec split into its parts. [`Options`](crate::Options) checks them against a table.
#[derive(Clone, Copy, Debug)]
pub struct Spec<'a> {
    name: &'a str,
    settings: &'a str,
}

impl<'a> Spec<'a> {
    /// Splits off the name. The rest is read only once the name is known to be right.
    pub fn new(text: &'a str) -> Self {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        Self { name: name.trim_start_matches('\u{feff}').trim(), settings }
    }

    /// The name, in lower case.
    pub fn name(&self) -> String {
        self.name.to_ascii_lowercase()
    }

    /// Each key, in lower case, with its value.
    #[doc(hidden)]
    pub fn settings(&self) -> impl Iterator<Item = Result<(String, &'a str), Error>> {
        self.settings.split(',').map(str::trim).filter(|setting| !setting.is_empty()).map(|setting| {
            let (key, value) = setting
                .split_once('=')
                .ok_or_else(|| Error::input(format!("{} is not of the form key=value", quote(setting))))?;
            Ok((key.trim().to_ascii_lowercase(), value.trim()))
        })
    }
}
