//! Compiled patterns, remembered because a module applies the same few to many strings.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::matcher::{Matcher, Matches};
use super::translate::{Mistake, translate};

const CACHED_PATTERNS: usize = 256;

thread_local! {
    static CACHE: RefCell<FxHashMap<Box<str>, Rc<Pattern>>> = RefCell::default();
}

pub(crate) struct Pattern {
    pub matcher: Matcher,
    /// The name of each capture group, if it has one.
    pub names: Vec<Option<String>>,
}

/// A part of the replacement in `replace`.
pub(crate) enum Piece<'a> {
    Text(&'a str),
    /// The first of these groups that took part in the match.
    Groups(Vec<usize>),
}

impl Pattern {
    pub(crate) fn compile(source: &str) -> Result<Rc<Pattern>, Mistake> {
        CACHE.with_borrow_mut(|cache| {
            if let Some(pattern) = cache.get(source) {
                return Ok(Rc::clone(pattern));
            }
            let translation = translate(source)?;
            let matcher = Matcher::new(&translation.pattern)
                .ok_or("it is past the limit of 250 levels of nesting, or of 64 MB once compiled")?;
            let pattern = Rc::new(Pattern { matcher, names: translation.names });
            if cache.len() == CACHED_PATTERNS {
                cache.clear();
            }
            cache.insert(source.into(), Rc::clone(&pattern));
            Ok(pattern)
        })
    }

    /// Splits a replacement at `$1`, `$name` and `${name}`. `$$`, or a `$` before no name, is a dollar sign.
    pub(crate) fn replacement<'a>(&self, mut template: &'a str) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        while let Some((text, after)) = template.split_once('$') {
            let (piece, rest) = match group_reference(after) {
                Some((name, rest)) => (Piece::Groups(self.groups_called(name)), rest),
                None => (Piece::Text("$"), after.strip_prefix('$').unwrap_or(after)),
            };
            pieces.extend([Piece::Text(text), piece]);
            template = rest;
        }
        pieces.push(Piece::Text(template));
        pieces
    }

    fn groups_called(&self, name: &str) -> Vec<usize> {
        match name.parse() {
            Ok(number) if name == "0" || !name.starts_with('0') => vec![number],
            _ => (1..=self.names.len()).filter(|group| self.names[group - 1].as_deref() == Some(name)).collect(),
        }
    }
}

impl<'a> Piece<'a> {
    pub(crate) fn text(&self, found: &Matches<'a>) -> &'a str {
        match self {
            Piece::Text(text) => text,
            Piece::Groups(groups) => groups.iter().find_map(|&group| found.group(group)).unwrap_or_default(),
        }
    }
}

/// The name after a `$`, which is as long as it can be, and the text after it.
fn group_reference(text: &str) -> Option<(&str, &str)> {
    let braced = text.strip_prefix('{');
    let text = braced.unwrap_or(text);
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let rest = if braced.is_some() { rest.strip_prefix('}')? } else { rest };
    (!name.is_empty()).then_some((name, rest))
}
