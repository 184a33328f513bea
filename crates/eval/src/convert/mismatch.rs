//! Why a value does not convert.

use std::fmt::Write;

use presume_parser::Text;

use crate::value::{Key, MixedTypes, Type, Value};

/// It never quotes the value, though its path may name keys.
#[derive(Clone, Debug)]
pub(crate) struct Mismatch {
    /// From the innermost step outwards.
    path: Vec<Key>,
    problem: Problem,
}

#[derive(Clone, Debug)]
pub(super) enum Problem {
    Kind { found: Type, wanted: Type },
    Attribute(Text),
    Length { found: usize, wanted: usize },
    Text(&'static str),
}

impl From<Problem> for Mismatch {
    fn from(problem: Problem) -> Mismatch {
        Mismatch { path: Vec::new(), problem }
    }
}

impl From<MixedTypes> for Mismatch {
    fn from(_: MixedTypes) -> Mismatch {
        Problem::Text("the elements have no type in common").into()
    }
}

impl Mismatch {
    pub(super) fn within(mut self, key: Key) -> Mismatch {
        self.path.push(key);
        self
    }

    /// A clause such as `at .ports[0], a number is required, not a bool`. Keys of a secret are left out.
    pub(crate) fn describe(&self, value: &Value) -> String {
        let mut out = String::new();
        if !self.path.is_empty() && !value.holds_secret() {
            let path: String = self.path.iter().rev().map(Key::to_string).collect();
            out = format!("at {path}, ");
        }
        let _ = match &self.problem {
            Problem::Kind { found, wanted } => {
                write!(out, "{} is required, not {}", wanted.with_article(), found.with_article())
            }
            Problem::Attribute(name) => write!(out, "the attribute {name:?} is required"),
            Problem::Length { found, wanted } => write!(out, "a tuple of {wanted} is required, not one of {found}"),
            Problem::Text(text) => write!(out, "{text}"),
        };
        out
    }
}
