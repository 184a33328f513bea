//! The text after a command's name.

use std::path::PathBuf;
use std::sync::Arc;

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Source, parse_assignment, parse_expression};

use crate::session::script;

/// It is a source of its own, so that errors can point into it.
pub struct Argument(pub Arc<Source>);

impl Argument {
    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_empty() || self.text().starts_with('#') && script::is_empty(self.text())
    }

    /// Whether this flag stands at either end, with one dash or two, and the rest of the text.
    pub fn without_flag(&self, name: &str) -> (bool, &str) {
        let text = self.text();
        let is_flag = |word: &str| word.strip_prefix("--").or(word.strip_prefix('-')) == Some(name);
        match (text.split_once(' ').unwrap_or((text, "")), text.rsplit_once(' ').unwrap_or_default()) {
            ((flag, rest), _) | (_, (rest, flag)) if is_flag(flag) => (true, rest.trim()),
            _ => (false, text),
        }
    }

    pub fn expression(&self) -> Result<Expr, Diagnostic> {
        parse_expression(&self.0, 0..self.text().len())
    }

    /// The target and the value of `ADDRESS = EXPR`.
    pub fn assignment(&self) -> Result<(Expr, Expr), Diagnostic> {
        parse_assignment(&self.0, 0..self.text().len())
    }
}

/// A path as people type one: perhaps in quotes, perhaps starting at `~/`.
pub fn path(text: &str) -> PathBuf {
    let text = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text);
    text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or_else(|| text.into())
}
