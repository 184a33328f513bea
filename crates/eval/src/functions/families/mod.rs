//! The entries of the table, one file or folder a family.

mod assume;
mod encodings;
mod forms;
mod hashes;
mod providers;

use super::Function;

pub struct Family {
    pub title: &'static str,
    parts: &'static [&'static [Function]],
}

impl Family {
    pub fn functions(&self) -> impl Iterator<Item = &'static Function> + use<> {
        self.parts.iter().copied().flatten()
    }
}

pub static FAMILIES: &[Family] = &[
    Family { title: "Assumptions", parts: &[assume::FUNCTIONS] },
    // Numbers

    // Strings

    // Collections
    Family {
        title: "Encodings",
        parts: &[encodings::binary::FUNCTIONS, encodings::json::FUNCTIONS, encodings::url::FUNCTIONS],
    },
    // Files and templates

    // Dates and times
    Family { title: "Hashes and cryptography", parts: &[hashes::digest::FUNCTIONS, hashes::identifiers::FUNCTIONS] },
    // IP networks
    Family { title: "Types and errors", parts: &[forms::FUNCTIONS] },
    // Secrets
    Family { title: "Providers", parts: &[providers::aws::FUNCTIONS] },
];
