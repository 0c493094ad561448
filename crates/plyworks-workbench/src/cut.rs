//! The two rules by which courses cut a search off.

use std::str::FromStr;

use plyworks::Error;
use plyworks_core::unknown;
use serde::{Deserialize, Serialize};

/// When the window of alpha-beta counts as closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cut {
    /// When α ≥ β.
    #[default]
    #[serde(rename = ">=")]
    OnTies,
    /// Only when α > β.
    #[serde(rename = ">")]
    Strictly,
}

impl Cut {
    pub(crate) fn closes(self, alpha: f64, beta: f64) -> bool {
        alpha > beta || alpha == beta && self == Self::OnTies
    }

    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::OnTies => "≥",
            Self::Strictly => ">",
        }
    }
}

impl FromStr for Cut {
    type Err = Error;

    /// The words spare a shell's quotes.
    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            ">=" | "≥" | "ge" => Ok(Self::OnTies),
            ">" | "gt" => Ok(Self::Strictly),
            other => Err(unknown("rule for cutting", other, [">=", ">", "ge", "gt"])),
        }
    }
}
