//! Completion of file paths.

use std::path::Path;

use presume_parser::{TokenKind, quote};

use super::{Candidate, Completion};
use crate::commands;
use crate::render::is_control;
use crate::session::Session;
use crate::terminal::assist::context::{Context, Open};
use crate::terminal::assist::peek;

/// A command's argument, which starts at the working folder.
pub fn of_argument(session: &Session, typed: &str) -> Option<Completion> {
    let closing = typed.get(..typed.ceil_char_boundary(1)).filter(|first| matches!(*first, "\"" | "'")).unwrap_or("");
    let (folder, name) = split(&typed[closing.len()..]);
    let spell = |name: &str| (!name.contains(|c| is_control(c) || c == '\n')).then(|| name.to_owned());
    entries(&session.settings.resolve(&commands::path(folder)), name, closing, spell)
}

/// The string that opens here, which starts at the root module's folder and may have interpolations.
pub fn in_string(session: &Session, context: &Context, open: &Open) -> Option<Completion> {
    let last = context.tokens.len() - 1;
    let (_, name) = split(if context.kind(last) == Some(TokenKind::Text) { context.text(last) } else { "" });
    let spelt_folder = &context.code[context.start(open.at)..context.code.len() - name.len()];
    let folder = peek(session, &format!("{spelt_folder}\"")).filter(|folder| !folder.holds_secret())?;
    let folder = folder.as_str().filter(|folder| folder.is_empty() || folder.ends_with('/'))?;
    let spell = |name: &str| Some(quote(name).strip_prefix('"')?.strip_suffix('"')?.to_owned());
    entries(&session.settings.resolve(session.module()).join(commands::path(folder)), name, "\"", spell)
}

fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}

/// What is in a folder. Hidden names come only after a dot, and `closing` follows the name of a file.
fn entries(folder: &Path, typed: &str, closing: &str, spell: impl Fn(&str) -> Option<String>) -> Option<Completion> {
    let candidates = folder.read_dir().ok()?.flatten().filter_map(|entry| {
        let name = spell(entry.file_name().to_str()?)?;
        if !name.starts_with(typed) || typed.is_empty() && name.starts_with('.') {
            return None;
        }
        Some(match entry.path().is_dir() {
            true => Candidate { text: format!("{name}/"), label: format!("{name}/") },
            false => Candidate { text: format!("{name}{closing}"), label: name },
        })
    });
    Some(Completion::of(typed, candidates))
}
