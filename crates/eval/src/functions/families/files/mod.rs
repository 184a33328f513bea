//! Files, their paths, and templates. All of them reach the machine through the host.

mod content;
mod paths;
mod search;
mod templates;

use crate::functions::{Function, Parameter};

pub(crate) const PARTS: &[&[Function]] =
    &[content::FUNCTIONS, search::FUNCTIONS, paths::FUNCTIONS, templates::FUNCTIONS];

const PATH: Parameter = Parameter::string("path");
