//! The inputs in a text that was pasted at once.

use std::collections::VecDeque;
use std::ops::Range;

use presume_parser::{Input, Sources, parse_input, split_inputs};

use crate::session::script;

/// Blocks that follow each other are one input, so that, as in a file, their order does not matter.
pub struct Inputs<'a>(VecDeque<&'a str>);

impl<'a> Inputs<'a> {
    pub fn of(text: &'a str) -> Inputs<'a> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        let mut follows_block = false;
        for range in filled(text) {
            let source = Sources::default().add(None, text[range.clone()].to_owned());
            let is_block = matches!(parse_input(&source), Ok(Input::Blocks(_)));
            match ranges.last_mut() {
                Some(last) if follows_block && is_block => last.end = range.end,
                _ => ranges.push(range),
            }
            follows_block = is_block;
        }
        Inputs(ranges.into_iter().map(|range| &text[range]).collect())
    }

    /// Puts back blocks that failed together, to be run one by one. False if the input is a single one.
    pub fn take_apart(&mut self, input: &'a str) -> bool {
        let parts: Vec<_> = filled(input).collect();
        if parts.len() > 1 {
            parts.iter().rev().for_each(|part| self.0.push_front(&input[part.clone()]));
        }
        parts.len() > 1
    }
}

fn filled(text: &str) -> impl Iterator<Item = Range<usize>> {
    split_inputs(text).filter(|range| !script::is_empty(&text[range.clone()]))
}

impl<'a> Iterator for Inputs<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.0.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Inputs<'_> {}
