//! The entries of the table, one file or folder a family.

mod assume;
mod collections;
mod conversions;
mod cursor;
mod encodings;
mod files;
mod format;
mod forms;
mod hashes;
mod network;
mod numeric;
mod pattern;
mod providers;
mod secrets;
mod string;
mod time;

use super::{Function, Parameter, Shape};

const STRING: Parameter = Parameter::string("string");
const STRINGS: Shape = Shape::List(&Shape::String);
const UNKNOWN_STRING: &str = "An unknown argument gives an unknown string that is not null and has no prefix.";

/// Functions that the manual lists together.
pub struct Family {
    /// Its heading in the manual.
    pub title: &'static str,
    parts: &'static [&'static [Function]],
}

impl Family {
    /// Its functions, in the manual's order.
    pub fn functions(&self) -> impl Iterator<Item = &'static Function> + use<> {
        self.parts.iter().copied().flatten()
    }
}

/// The whole table.
pub static FAMILIES: &[Family] = &[
    Family { title: "Assumptions", parts: &[assume::FUNCTIONS] },
    Family { title: "Numbers", parts: &[numeric::FUNCTIONS] },
    Family { title: "Strings", parts: &[string::FUNCTIONS, format::FUNCTIONS, pattern::FUNCTIONS] },
    Family { title: "Collections", parts: collections::PARTS },
    Family {
        title: "Encodings",
        parts: &[
            encodings::binary::FUNCTIONS,
            encodings::csv::FUNCTIONS,
            encodings::json::FUNCTIONS,
            encodings::charset::FUNCTIONS,
            encodings::url::FUNCTIONS,
            encodings::yaml::FUNCTIONS,
        ],
    },
    Family { title: "Files and templates", parts: files::PARTS },
    Family { title: "Dates and times", parts: &[time::FUNCTIONS] },
    Family {
        title: "Hashes and cryptography",
        parts: &[hashes::digest::FUNCTIONS, hashes::identifiers::FUNCTIONS, hashes::decrypt::FUNCTIONS],
    },
    Family { title: "IP networks", parts: &[network::FUNCTIONS] },
    Family { title: "Types and errors", parts: &[conversions::FUNCTIONS, forms::FUNCTIONS] },
    Family { title: "Secrets", parts: &[secrets::FUNCTIONS] },
    Family { title: "Providers", parts: &[providers::aws::FUNCTIONS, providers::terraform::FUNCTIONS] },
];
