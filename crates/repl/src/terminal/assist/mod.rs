//! Help with an input while it is typed. Nothing here touches the terminal or changes the session.

mod complete;
mod context;
mod highlight;
mod hint;
mod menu;
mod spacing;

use presume_eval::value::Value;
use presume_parser::parse_expression;

pub use self::complete::{Candidate, Completion, complete};
pub(super) use self::context::subject_start;
pub use self::highlight::{Class, highlight, paint};
pub use self::hint::{Hint, hint};
pub use self::menu::Menu;
pub use self::spacing::{INDENT, indentation, tab_is_text};
use crate::render::is_control;
use crate::session::Session;

/// Text to put in place of what lies between a byte offset and the cursor.
#[derive(Debug)]
pub struct Edit {
    pub start: usize,
    pub text: String,
}

/// The text with a picture, one column wide, for each control character. Those that have no width are left out.
pub fn visible(text: &str) -> String {
    let shown = |c: char| match c {
        _ if !is_control(c) => Some(c),
        ..' ' => char::from_u32(0x2400 + u32::from(c)),
        _ => c.is_control().then_some(char::REPLACEMENT_CHARACTER),
    };
    text.chars().filter_map(shown).collect()
}

/// The value of an expression, if it has one, with no trace left in the session.
pub(super) fn peek(session: &Session, code: &str) -> Option<Value> {
    session.workspace.peek(&parse(session, code)?)
}

/// Evaluates the module calls, which would otherwise delay the first completion of an output. This leaves notes.
pub(super) fn prepare(session: &Session) {
    let addresses = session.workspace.addresses();
    let calls = addresses.iter().filter(|address| address.starts_with("module."));
    calls.filter_map(|call| parse(session, call)).for_each(|call| _ = session.workspace.evaluate(&call));
}

fn parse(session: &Session, code: &str) -> Option<presume_parser::ast::Expr> {
    parse_expression(&session.workspace.sources().add(None, code.to_owned()), 0..code.len()).ok()
}
