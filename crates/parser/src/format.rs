//! The layout of `tofu fmt`.
//!
//! Only the blanks between tokens change, so no value can. The formatter of hcl-rs would rewrite
//! numbers and heredocs, and does not align.

use unicode_segmentation::UnicodeSegmentation;

use crate::lexer::{Token, TokenKind::*, tokens};
use crate::{Sources, parse_body, parse_expression};

/// Indents, spaces and aligns a file or an expression. Gives `None` if the text is neither.
pub fn format(text: &str) -> Option<String> {
    let source = Sources::default().add(None, text.to_owned());
    if parse_body(&source).is_err() {
        parse_expression(&source, 0..text.len()).ok()?;
    }
    Some(lay_out(text))
}

/// As [`format()`], for text that a program wrote and that needs no check.
pub fn lay_out(text: &str) -> String {
    let tokens: Vec<_> = tokens(text).collect();
    let mut indentation = Indentation::default();
    let mut lines: Vec<_> = tokens
        .split_inclusive(|token| token.kind == Newline)
        .map(|tokens| Line::new(text, tokens, &mut indentation))
        .collect();
    align(&mut lines, |line| line.assignment.take());
    align(&mut lines, |line| line.comment.take().map(str::to_owned));
    lines.iter().flat_map(|line| [&line.start, line.line_break]).collect()
}

/// A line, with the parts that are yet to be aligned with those of its neighbours.
struct Line<'a> {
    start: String,
    /// From the `=` on, unless the value opens a bracket that goes on below.
    assignment: Option<String>,
    comment: Option<&'a str>,
    line_break: &'a str,
}

impl<'a> Line<'a> {
    fn new(text: &'a str, mut tokens: &[Token], indentation: &mut Indentation) -> Self {
        let mut take_last = |kind, least| {
            let is_there = tokens.len() >= least && tokens[tokens.len() - 1].kind == kind;
            is_there.then(|| tokens.split_off_last()).flatten().map(|token| &text[token.range.clone()])
        };
        let (line_break, comment) = (take_last(Newline, 1).unwrap_or_default(), take_last(Comment, 2));
        let level = if tokens.is_empty() { 0 } else { indentation.level(net_brackets(tokens)) };
        let equals = tokens.iter().position(|token| token.kind == Equals);
        let equals = equals.filter(|&equals| net_brackets(&tokens[equals..]) == 0);
        Self {
            start: "  ".repeat(level) + &spaced(text, &tokens[..equals.unwrap_or(tokens.len())]),
            assignment: equals.map(|equals| spaced(text, &tokens[equals..])),
            comment,
            line_break,
        }
    }
}

/// Appends a part to each line that has one, in one column for each run of such lines.
fn align(lines: &mut [Line], mut take_part: impl FnMut(&mut Line) -> Option<String>) {
    let mut lines: Vec<_> = lines.iter_mut().map(|line| (take_part(line), &mut line.start)).collect();
    for run in lines.chunk_by_mut(|(above, _), (below, _)| above.is_some() && below.is_some()) {
        let column = run.iter().map(|(_, start)| width(start)).max().unwrap_or_default() + 1;
        for (part, start) in run {
            if let Some(part) = part {
                start.push_str(&" ".repeat(column - width(start)));
                start.push_str(part);
            }
        }
    }
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).count() }
}

/// For each level, how many brackets are still open of those that began it. One line begins at most one.
#[derive(Default)]
struct Indentation(Vec<isize>);

impl Indentation {
    fn level(&mut self, mut net_brackets: isize) -> usize {
        while net_brackets < 0 {
            net_brackets = self.0.pop().map_or(0, |open| open + net_brackets);
            if net_brackets > 0 {
                self.0.push(net_brackets);
                return self.0.len();
            }
        }
        let level = self.0.len();
        self.0.extend((net_brackets > 0).then_some(net_brackets));
        level
    }
}

fn net_brackets(tokens: &[Token]) -> isize {
    tokens.iter().map(bracket).sum()
}

fn bracket(token: &Token) -> isize {
    match token.kind {
        OpenParen | OpenBracket | OpenBrace | OpenInterpolation | OpenDirective => 1,
        CloseParen | CloseBracket | CloseBrace | CloseSequence => -1,
        _ => 0,
    }
}

fn spaced(text: &str, tokens: &[Token]) -> String {
    let mut line = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && has_space_before(text, &tokens[..index], token) {
            line.push(' ');
        }
        line.push_str(&text[token.range.clone()]);
    }
    line
}

fn has_space_before(text: &str, earlier: &[Token], right: &Token) -> bool {
    let left = &earlier[earlier.len() - 1];
    let before_left = earlier.len().checked_sub(2).map(|index| earlier[index].kind);
    let left_text = &text[left.range.clone()];
    match (left.kind, right.kind) {
        // Closing up `1 .5` would make another number.
        (Number, Dot) => left.range.end < right.range.start,
        (Dot | DoubleColon | Text | OpenQuote | OpenHeredoc, _) | (Identifier, OpenParen) => false,
        (_, Dot | DoubleColon | Text | CloseQuote | CloseHeredoc | Comma | Ellipsis) => false,
        (Comma, _) => true,
        (Identifier, _) if left_text == "in" && before_left == Some(Identifier) => true,
        (Identifier | Number | CloseParen | CloseBracket | CloseBrace, OpenBracket) => false,
        (Operator, _) if left_text == "!" => false,
        (Operator, _) if matches!(left_text, "-" | "+") => !before_left.is_none_or(|kind| {
            matches!(kind, OpenParen | OpenBracket | OpenBrace | Equals | Colon | Comma | Question | Operator)
        }),
        (OpenBrace, CloseBrace) | (CloseSequence, OpenInterpolation | OpenDirective) => false,
        (OpenBrace, _) | (_, CloseBrace) | (OpenInterpolation, OpenBrace) | (CloseBrace, CloseSequence) => true,
        _ => bracket(left) <= 0 && bracket(right) >= 0,
    }
}
