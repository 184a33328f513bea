//! Finds the matches of a pattern in the syntax of the regex crate.
//!
//! Building that crate's fast engines takes as long as searching a kilobyte with its simplest one,
//! and a pattern made from a template is often used once. So they are built only when they pay.

use std::cell::{Cell, OnceCell, RefCell};

use regex_automata::nfa::thompson::pikevm::{Cache, PikeVM};
use regex_automata::nfa::thompson::{Compiler, Config};
use regex_automata::util::captures::Captures;
use regex_automata::util::iter::Searcher;
use regex_automata::{Input, Span, meta};
use regex_syntax::hir::Hir;

const MAX_COMPILED_BYTES: usize = 64 << 20;
const BYTES_BEFORE_FAST_ENGINES: usize = 1024;

thread_local! {
    /// A new compiler would set up its large tables again.
    static COMPILER: Compiler = Compiler::new().configure(Config::new().nfa_size_limit(Some(MAX_COMPILED_BYTES))).clone();
}

pub(crate) struct Matcher {
    pattern: Hir,
    simple: PikeVM,
    scratch: RefCell<Cache>,
    bytes_searched: Cell<usize>,
    fast: OnceCell<Option<meta::Regex>>,
}

impl Matcher {
    /// Fails if the pattern is too deep or too large.
    pub(crate) fn new(pattern: &str) -> Option<Matcher> {
        let pattern = regex_syntax::parse(pattern).ok()?;
        let simple = PikeVM::new_from_nfa(COMPILER.with(|compiler| compiler.build_from_hir(&pattern).ok())?).ok()?;
        let scratch = RefCell::new(simple.create_cache());
        Some(Matcher { pattern, simple, scratch, bytes_searched: Cell::new(0), fast: OnceCell::new() })
    }

    /// The matches in order. Finding their groups too is much slower.
    pub(crate) fn matches<'a>(&'a self, text: &'a str, with_groups: bool) -> Matches<'a> {
        let groups = self.simple.get_nfa().group_info().clone();
        let captures = if with_groups { Captures::all(groups) } else { Captures::matches(groups) };
        self.bytes_searched.update(|bytes| bytes.saturating_add(text.len() + 1));
        let fast = (self.bytes_searched.get() > BYTES_BEFORE_FAST_ENGINES).then(|| self.fast_engines()).flatten();
        Matches { matcher: self, fast, searcher: Searcher::new(Input::new(text)), text, captures }
    }

    fn fast_engines(&self) -> Option<&meta::Regex> {
        let config = meta::Config::new().nfa_size_limit(Some(MAX_COMPILED_BYTES));
        self.fast.get_or_init(|| meta::Builder::new().configure(config).build_from_hir(&self.pattern).ok()).as_ref()
    }
}

/// A cursor over the matches in one text.
pub(crate) struct Matches<'a> {
    matcher: &'a Matcher,
    fast: Option<&'a meta::Regex>,
    searcher: Searcher<'a>,
    text: &'a str,
    captures: Captures,
}

impl<'a> Matches<'a> {
    /// Moves to the next match, and tells where it is.
    pub(crate) fn advance(&mut self) -> Option<Span> {
        let Matches { matcher, fast, searcher, captures, .. } = self;
        let found = searcher.advance(|input| {
            match fast {
                Some(fast) => fast.search_captures(input, captures),
                None => matcher.simple.search(&mut matcher.scratch.borrow_mut(), input, captures),
            }
            Ok(captures.get_match())
        });
        found.map(|found| found.span())
    }

    /// The text of a group of the current match, if it took part. Group 0 is the whole match.
    pub(crate) fn group(&self, number: usize) -> Option<&'a str> {
        self.captures.get_group(number).map(|span| &self.text[span])
    }
}
