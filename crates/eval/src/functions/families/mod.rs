//! The entries of the table, one file or folder a family.

mod assume;
mod forms;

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

    // Encodings

    // Files and templates

    // Dates and times

    // Hashes and cryptography

    // IP networks
    Family { title: "Types and errors", parts: &[forms::FUNCTIONS] },
    // Secrets

    // Providers
];
