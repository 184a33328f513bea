//! The lessons that are part of the program, and how a lesson is found.

use std::path::Path;

use presume_eval::host::path_name;
use presume_eval::spelling::{closest_or_longer, did_you_mean};
use presume_parser::Diagnostic;

use super::format;
use super::host::read_file;
use super::lesson::Lesson;
use crate::session::Session;

macro_rules! lessons {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../lessons/", $name, ".md")))),*] };
}

/// Names and texts, in the order to take them.
static BUILT_IN: &[(&str, &str)] = lessons![
    "unknowns",
    "types",
    "conditionals",
    "not-null",
    "prefixes",
    "list-lengths",
    "sets-and-maps",
    "equal",
    "convert",
    "lost",
    "undecided",
    "why",
    "apply",
    "rewrites",
    "repair",
];

/// The names of the built-in lessons.
pub fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(name, _)| name)
}

pub fn all(session: &Session) -> Result<Vec<Lesson>, Diagnostic> {
    names().map(|name| find(session, name.as_ref())).collect()
}

/// The built-in lesson with this name or number, or else the one in this file.
pub fn find(session: &Session, wanted: &Path) -> Result<Lesson, Diagnostic> {
    let word = wanted.to_string_lossy();
    let mut numbered = (1..).zip(BUILT_IN);
    if let Some((number, (name, text))) =
        numbered.find(|(number, (name, _))| *name == word || word.parse() == Ok(*number))
    {
        return read(session, name, Some(number), text);
    }
    let path = session.settings.resolve(wanted);
    if !path.exists() && !word.contains(['.', '/', '\\']) {
        let hint = match closest_or_longer(&word, names()) {
            Some(near) => did_you_mean(near),
            None => format!("they are numbered 1 to {}; :learn lists them", BUILT_IN.len()),
        };
        return Err(Diagnostic::error("Unknown lesson", format!("No lesson or file is called {word}.")).hint(hint));
    }
    let text = read_file(&path)
        .map_err(|why| Diagnostic::error("Failed to read file", format!("{} {why}.", path_name(wanted))))?;
    read(session, &path.to_string_lossy(), None, &text)
}

fn read(session: &Session, name: &str, number: Option<usize>, text: &str) -> Result<Lesson, Diagnostic> {
    let text = format::cleaned(text);
    format::read(name, number, &text).map_err(|mistake| mistake.located(session, name, &text))
}
