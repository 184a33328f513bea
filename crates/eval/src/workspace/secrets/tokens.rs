//! The secrets that tokens alone show, which is all there is to go by in text that does not parse.

use std::ops::Range;

use presume_parser::{Source, Token, TokenKind, tokens};

use super::search::Regions;

/// Arguments of a secret variable or output that say nothing of its value.
const NEVER_SECRET: [&str; 7] =
    ["const", "depends_on", "deprecated", "description", "ephemeral", "nullable", "sensitive"];

/// The tokens of a source, without its comments. Positions count tokens, and regions bytes.
pub(super) struct Tokens<'a> {
    source: &'a Source,
    all: Vec<Token>,
}

impl<'a> Tokens<'a> {
    pub(super) fn of(source: &'a Source) -> Tokens<'a> {
        Tokens { source, all: tokens(&source.text).filter(|token| token.kind != TokenKind::Comment).collect() }
    }

    /// Finds calls of `sensitive` and `ephemeral`, secret blocks, and values typed for secret variables.
    pub(super) fn search(&self, is_secret_variable: impl Fn(&str) -> bool, regions: &mut Regions) {
        let is_file = self.source.name.is_some();
        for (at, token) in self.all.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Identifier) {
            match (self.text(at), self.text(at + 1)) {
                (_, "(")
                    if self.is_mark(at) && regions.keyed.last().is_none_or(|last| last.end <= token.range.start) =>
                {
                    let arguments = self.region(at + 1..self.end_of_brackets(at + 1));
                    regions.literals.push(arguments.clone());
                    regions.keyed.push(arguments);
                }
                (kind @ ("variable" | "output"), _)
                    if let Some(open) = (at + 2..at + 5).find(|&open| self.text(open) == "{") =>
                {
                    let block = open..self.end_of_brackets(open);
                    // A quote comes before a quoted name.
                    let name = self.text(if open == at + 2 { at + 1 } else { at + 2 });
                    if self.sets_mark(block.clone()) || kind == "variable" && is_file && is_secret_variable(name) {
                        self.add_secret_block(block, regions);
                    }
                }
                ("var", ".") if !is_file && is_secret_variable(self.text(at + 2)) => {
                    let end = self.end_of_line(at);
                    let equals = (at..end).find(|&at| self.text(at) == "=");
                    regions.whole.extend(equals.map(|equals| self.region(equals + 1..end)));
                }
                _ => {}
            }
        }
    }

    fn add_secret_block(&self, block: Range<usize>, regions: &mut Regions) {
        let line_starts = std::iter::successors(Some(block.start + 1), |&at| Some(self.end_of_line(at) + 1));
        for at in line_starts.take_while(|&at| at + 2 < block.end) {
            let value = self.region(at + 2..self.end_of_line(at + 2));
            match (self.text(at), self.text(at + 1)) {
                (name, _) if NEVER_SECRET.contains(&name) => {}
                ("type" | "value", "=" | ":") => regions.literals.push(value),
                // The default, however its name is spelt.
                (_, "=" | ":") => regions.whole.push(value),
                _ => {}
            }
        }
    }

    /// Every default in a JSON file, if the file has a secret anywhere.
    pub(super) fn add_json_defaults(&self, regions: &mut Regions) {
        let positions = 0..self.all.len();
        if positions.clone().any(|at| self.is_mark(at)) {
            let defaults = positions.filter(|&at| self.text(at) == "default" && self.text(at + 2) == ":");
            regions.whole.extend(defaults.map(|at| self.region(at + 3..self.end_of_brackets(at + 3))));
        }
    }

    /// The strings and numbers in these regions.
    pub(super) fn literals_in(&self, regions: &[Range<usize>]) -> Vec<Range<usize>> {
        self.select(regions, |at| matches!(self.all[at].kind, TokenKind::Text | TokenKind::Number))
    }

    /// The bare keys of objects in these regions, none of which starts at the first token.
    pub(super) fn keys_in(&self, regions: &[Range<usize>]) -> Vec<Range<usize>> {
        use TokenKind::*;
        self.select(regions, |at| {
            self.all[at].kind == Identifier
                && matches!(self.all[at - 1].kind, OpenBrace | Comma | Newline)
                && self.all.get(at + 1).is_some_and(|next| matches!(next.kind, Equals | Colon))
        })
    }

    fn select(&self, regions: &[Range<usize>], is_wanted: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
        let position = |offset| self.all.partition_point(|token| token.range.start < offset);
        let positions = regions.iter().flat_map(|region| position(region.start)..position(region.end));
        positions.filter(|&at| is_wanted(at)).map(|at| self.all[at].range.clone()).collect()
    }

    fn text(&self, at: usize) -> &'a str {
        self.all.get(at).map_or("", |token| &self.source.text[token.range.clone()])
    }

    fn is_mark(&self, at: usize) -> bool {
        matches!(self.text(at), "sensitive" | "ephemeral")
    }

    fn sets_mark(&self, mut block: Range<usize>) -> bool {
        block.any(|at| self.is_mark(at) && self.text(at + 1) == "=" && self.text(at + 2) != "false")
    }

    /// The bytes of these tokens, or at least of the first.
    fn region(&self, Range { start, end }: Range<usize>) -> Range<usize> {
        self.all.get(start).map_or(0..0, |first| first.range.start..self.all[end.max(start + 1) - 1].range.end)
    }

    /// The position after the bracket that closes the one at `start`, or else after that token.
    fn end_of_brackets(&self, start: usize) -> usize {
        self.end_of(start, false)
    }

    /// The position of the next line break outside brackets.
    fn end_of_line(&self, start: usize) -> usize {
        self.end_of(start, true)
    }

    fn end_of(&self, start: usize, to_line_end: bool) -> usize {
        let mut open = Vec::new();
        for (at, token) in self.all.iter().enumerate().skip(start) {
            match token.kind {
                TokenKind::Newline if open.is_empty() => return at,
                kind if open.last() == Some(&kind) => _ = open.pop(),
                kind => open.extend(kind.closer()),
            }
            if open.is_empty() && !to_line_end {
                return at + 1;
            }
        }
        self.all.len()
    }
}
