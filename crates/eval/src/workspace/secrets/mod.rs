//! The parts of a source that spell out a secret.

mod declarations;
mod search;
mod tokens;

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use presume_parser::{Diagnostic, FileId, Severity, Source, Span};
use rustc_hash::FxHashMap;

use super::Workspace;

const WITHHELD: &str = "The details are withheld, because they could show a secret.";

/// Searches each source once, for as long as the scope does not change.
pub struct SecretFinder<'a> {
    workspace: &'a Workspace,
    found: RefCell<FxHashMap<FileId, Rc<Secrets>>>,
}

impl SecretFinder<'_> {
    /// A finder that has searched nothing yet.
    pub fn new(workspace: &Workspace) -> SecretFinder<'_> {
        SecretFinder { workspace, found: RefCell::default() }
    }

    /// As [`Workspace::secrets`], but remembered.
    pub fn of(&self, file: FileId) -> Rc<Secrets> {
        self.found.borrow_mut().entry(file).or_insert_with(|| Rc::new(self.workspace.secrets(file))).clone()
    }
}

/// The secrets of one source. Each list is in order, and no item lies within another.
pub struct Secrets {
    source: Arc<Source>,
    /// The values that are written out.
    pub values: Vec<Span>,
    /// What a quote must mask: those values, and the keys of objects that are marked as a whole.
    pub masked: Vec<Span>,
    /// The expressions around them, whose parts carry no mark yet while they are evaluated.
    expressions: Vec<Span>,
}

impl Secrets {
    /// The masked spans that overlap this range of bytes.
    pub fn overlapping(&self, range: Range<usize>) -> &[Span] {
        let later = &self.masked[self.masked.partition_point(|secret| secret.range().end <= range.start)..];
        &later[..later.partition_point(|secret| secret.range().start < range.end)]
    }

    /// The diagnostic without its details, if it is about the inside of a secret and repeats a word of it.
    pub fn withhold<'d>(&self, diagnostic: &'d Diagnostic) -> Cow<'d, Diagnostic> {
        let around = diagnostic.span.and_then(|span| {
            // What is left open is reported at the very end, past any blank lines.
            let start = span.start.min(self.source.text.trim_end().len() as u32);
            let first = self.expressions.partition_point(|expression| expression.end < start);
            self.expressions.get(first).filter(|expression| expression.start <= start)
        });
        let secrets = around.map_or(&[][..], |around| self.overlapping(around.range()));
        let secret_words = || secrets.iter().flat_map(|&secret| words(self.source.slice(secret)));
        let repeats = |text: &str| words(text).any(|word| secret_words().any(|it| it.eq_ignore_ascii_case(word)));
        let mut shown = Cow::Borrowed(diagnostic);
        if [&diagnostic.detail].into_iter().chain(&diagnostic.hints).chain(&diagnostic.label).any(|it| repeats(it)) {
            let shown = shown.to_mut();
            (shown.detail, shown.hints, shown.label) = (WITHHELD.to_owned(), Vec::new(), None);
        }
        // The summary of an error is fixed text, but for a name in quotes.
        match diagnostic.summary.splitn(3, '"').collect::<Vec<_>>()[..] {
            _ if diagnostic.severity == Severity::Hint && repeats(&diagnostic.summary) => {
                shown.to_mut().summary = "a hint is withheld, because it could show a secret".into();
            }
            [before, name, after] if repeats(name) => shown.to_mut().summary = format!("{before}\"…\"{after}").into(),
            _ => {}
        }
        shown
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
