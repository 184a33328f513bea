//! The copy of the text that hcl-rs reads. Every token keeps its place.
//!
//! | written | masked | because hcl-rs |
//! |---|---|---|
//! | a byte order mark, a comment, a line break in brackets | blanks | refuses some of them |
//! | `1e400`, `a.01` | `00000`, `a. 0` | reads numbers as `f64` |
//! | `-x` | `!x` | binds the sign of a number tighter than an index |
//! | `{a = 1}` | `[a , 1]` | compares every key with every other, and refuses repeats |
//! | `"a${x}%{if y}"`, heredocs | `[   x,     y,]` | gets escapes, indentation and end markers wrong |
//!
//! The mask also stops at the mistakes that hcl-rs would accept, or would retry at every level of nesting.

use super::Goal;
use super::directive::{self, Directive};
use super::runs::{Cutter, Run};
use crate::lexer::{Lexed, TokenKind, TokenKind::*};

pub(super) struct Mask {
    bytes: Vec<u8>,
    /// The offset in the source of the mask's first byte. It wraps, as the mask has a spare byte at each end.
    origin: u32,
}

impl Mask {
    /// The text without the blanks around it, which hcl-rs refuses, and its offset in the source.
    pub fn trimmed(&self) -> (&str, u32) {
        let blanks = self.bytes.len() - self.bytes.trim_ascii_start().len();
        let text = str::from_utf8(self.bytes.trim_ascii()).expect("tokens are copied whole");
        (text, self.origin.wrapping_add(blanks as u32))
    }

    /// Blanks a run but for one separator, and gives it as a body or an array of its own.
    pub fn take_out(&mut self, run: Run) -> (Goal, Mask) {
        let origin = self.origin.wrapping_add(*run.start() as u32);
        let mut bytes = self.bytes[run.clone()].to_vec();
        self.bytes[*run.start()..*run.end()].fill(b' ');
        let goal = match &mut bytes[..] {
            [first @ b',', .., last] => {
                (*first, *last) = (b'[', b']');
                Goal::Expression
            }
            _ => Goal::Body,
        };
        (goal, Mask { bytes, origin })
    }
}

/// Gives the mask and its runs, innermost first. Fails with the index of a token that cannot be right.
pub(super) fn mask(lexed: &Lexed, goal: Goal) -> Result<(Mask, Vec<Run>), usize> {
    let place = match goal {
        Goal::Expression => Place::Brackets,
        Goal::Template => Place::Template,
        Goal::Body => Place::Body { in_value: false },
    };
    let bytes = vec![b' '; lexed.range.len() + 2];
    let mut masker = Masker {
        lexed,
        bytes,
        place,
        cutter: (goal == Goal::Body).then(Cutter::default),
        runs: Vec::new(),
        outer: Vec::new(),
        index: 0,
        previous: None,
        after_operand: false,
    };
    while let Some(kind) = lexed.kind(masker.index) {
        masker.token(kind).ok_or(masker.index)?;
        masker.index += 1;
    }
    if !masker.outer.is_empty() {
        return Err(masker.index);
    }
    let mut bytes = masker.bytes;
    if goal == Goal::Template {
        (bytes[0], bytes[lexed.range.len() + 1]) = (b'[', b']');
    }
    Ok((Mask { bytes, origin: (lexed.range.start as u32).wrapping_sub(1) }, masker.runs))
}

/// The innermost construct around a token.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Body {
        in_value: bool,
    },
    /// A colon ends the key only when no `?` is waiting for it.
    Object {
        in_value: bool,
        open_conditionals: u32,
    },
    Brackets,
    For,
    Template,
    Sequence,
}

const OBJECT_KEY: Place = Place::Object { in_value: false, open_conditionals: 0 };
const OBJECT_VALUE: Place = Place::Object { in_value: true, open_conditionals: 0 };

struct Masker<'a> {
    lexed: &'a Lexed<'a>,
    bytes: Vec<u8>,
    place: Place,
    /// Set in a tuple, object or body.
    cutter: Option<Cutter>,
    runs: Vec<Run>,
    /// For each open construct, its closing token and what is around it.
    outer: Vec<(TokenKind, Place, Option<Cutter>)>,
    index: usize,
    /// The last token that is not blank in the mask.
    previous: Option<TokenKind>,
    after_operand: bool,
}

impl Masker<'_> {
    fn token(&mut self, kind: TokenKind) -> Option<()> {
        let mut ends_operand = false;
        match (kind, self.place) {
            (Invalid | UnclosedComment, _) | (Newline, Place::Template) | (Comma, Place::Sequence) => return None,
            (Text, _) | (Newline, Place::Brackets | Place::For | Place::Sequence) => return Some(()),
            (Newline, Place::Body { in_value }) => {
                // After a bracket or a call, hcl-rs lets an argument run on into the next line.
                let next = self.lexed.kind(self.index + 1);
                require(self.after_operand || !in_value)?;
                require(matches!(next, None | Some(Identifier | Newline | CloseBrace)))?;
                self.place = Place::Body { in_value: false };
                self.put(b'\n');
                self.end_item();
            }
            (Equals, Place::Body { .. }) => {
                self.place = Place::Body { in_value: true };
                self.copy();
            }
            (OpenQuote, Place::Body { in_value: false }) => self.label()?,
            (Newline, OBJECT_KEY) if self.between_items() => {}
            (Equals | Colon, OBJECT_KEY) => self.separator(OBJECT_VALUE)?,
            (Newline | Comma, OBJECT_VALUE) => self.separator(OBJECT_KEY)?,
            (Newline | Comma, Place::Object { .. }) => return None,
            (Question | Colon, Place::Object { in_value, open_conditionals }) => {
                let open_conditionals = open_conditionals.checked_add_signed(if kind == Question { 1 } else { -1 })?;
                self.place = Place::Object { in_value, open_conditionals };
                self.copy();
            }
            (Comma, _) => self.separator(self.place)?,
            (Ellipsis, _) => {
                self.copy();
                ends_operand = true;
            }
            (Identifier, _) => ends_operand = self.identifier()?,
            (Operator, _) => ends_operand = self.operator()?,
            (Number, _) => {
                let after_dot = self.previous == Some(Dot);
                let digits = self.slot();
                let first = if after_dot { digits.len() - 1 } else { 0 };
                digits[first..].fill(b'0');
                ends_operand = true;
            }
            _ if let Some(closer) = kind.closer() => self.open(kind, closer)?,
            _ if kind.is_closer() => {
                self.close(kind)?;
                ends_operand = true;
            }
            _ => self.copy(),
        }
        (self.previous, self.after_operand) = (Some(kind), ends_operand);
        Some(())
    }

    fn between_items(&self) -> bool {
        matches!(self.previous, Some(OpenBrace | Comma | Newline))
    }

    fn separator(&mut self, next: Place) -> Option<()> {
        self.place = next;
        self.put(b',');
        if matches!(next, OBJECT_KEY | Place::Brackets) {
            self.end_item();
        }
        require(self.after_operand)
    }

    fn end_item(&mut self) {
        let (offset, depth) = (self.offset(), self.outer.len());
        self.runs.extend(self.cutter.as_mut().and_then(|cutter| cutter.after_item(offset, depth)));
    }

    /// A label becomes an empty string, followed by blanks.
    fn label(&mut self) -> Option<()> {
        let start = self.offset();
        self.bytes[start..start + 2].fill(b'"');
        self.index += if self.lexed.kind(self.index + 1) == Some(Text) { 2 } else { 1 };
        require(self.lexed.kind(self.index) == Some(CloseQuote))
    }

    /// Tells whether the name is an operand. A name right after an operand can only be a keyword.
    fn identifier(&mut self) -> Option<bool> {
        self.copy();
        match self.place {
            // hcl-rs would read `inputs` as `in puts`.
            Place::For if self.after_operand => require(matches!(self.lexed.text(self.index), "in" | "if"))?,
            // What is a variable here would be a keyword at the start of an array.
            Place::Sequence if self.lexed.text(self.index) == "for" => self.put(b'_'),
            _ => {}
        }
        Some(!self.after_operand)
    }

    /// Tells whether the operator ends an operand, as the star of a splat does.
    fn operator(&mut self) -> Option<bool> {
        self.copy();
        match (self.lexed.text(self.index), self.after_operand) {
            ("*", false) => return self.splat().map(|()| true),
            ("-" | "!", false) => self.put(b'!'),
            ("!", true) | (_, false) => return None,
            _ => {}
        }
        Some(false)
    }

    /// Unlike an index, `[*]` does not hide line breaks from the argument or object around it.
    fn splat(&self) -> Option<()> {
        let is_broken = [self.index.wrapping_sub(1), self.index + 1].map(|index| self.lexed.kind(index));
        let minds_lines = matches!(self.outer.last(), Some((_, Place::Body { .. } | Place::Object { .. }, _)));
        require(self.previous == Some(Dot) || !(minds_lines && is_broken.contains(&Some(Newline))))
    }

    fn open(&mut self, kind: TokenKind, closer: TokenKind) -> Option<()> {
        let first = self.lexed.skip_newlines(self.index + 1);
        let is_index = kind == OpenBracket && self.after_operand;
        let (place, byte) = match kind {
            OpenBrace if self.place == (Place::Body { in_value: false }) => (self.place, b'{'),
            OpenBrace | OpenBracket if !is_index && self.lexed.is_keyword(first, "for") => {
                require(self.lexed.kind(self.lexed.skip_newlines(first + 1)) == Some(Identifier))?;
                self.copy();
                self.index = first;
                (Place::For, b'f')
            }
            OpenBrace => (OBJECT_KEY, b'['),
            OpenBracket => (Place::Brackets, b'['),
            OpenParen => (Place::Brackets, b'('),
            OpenQuote | OpenHeredoc => (Place::Template, b'['),
            _ => (Place::Sequence, b' '),
        };
        // `a {b = 1}` must not turn into an index.
        require(byte != b'[' || is_index || !self.after_operand)?;
        if place == Place::For {
            self.copy();
        }
        self.put(byte);
        if kind == OpenDirective {
            let (directive, next) = directive::read(self.lexed, self.index).ok()?;
            if !matches!(directive, Directive::If | Directive::For { .. }) {
                self.index = next;
                return Some(());
            }
            self.index = next - 1;
        }
        let has_items = matches!(kind, OpenBrace | OpenBracket) && place != Place::For && !is_index;
        self.outer.push((closer, self.place, self.cutter));
        (self.place, self.cutter) = (place, has_items.then(Cutter::default));
        Some(())
    }

    fn close(&mut self, kind: TokenKind) -> Option<()> {
        let (closer, outer, cutter) = self.outer.pop()?;
        let byte = match self.place {
            OBJECT_KEY if self.between_items() => b']',
            OBJECT_VALUE if self.after_operand => b']',
            Place::Sequence if self.after_operand => b',',
            Place::Object { .. } | Place::Sequence => return None,
            Place::Template => b']',
            _ => self.lexed.text(self.index).as_bytes()[0],
        };
        *self.slot().last_mut()? = byte;
        (self.place, self.cutter) = (outer, cutter);
        // In a file, the line that ends a heredoc needs its line break.
        let is_cut_short = kind == CloseHeredoc && self.lexed.kind(self.index + 1).is_none();
        require(kind == closer && !(is_cut_short && matches!(outer, Place::Body { .. })))
    }

    /// Where the current token is in the mask.
    fn offset(&self) -> usize {
        self.lexed.tokens[self.index].range.start + 1 - self.lexed.range.start
    }

    fn slot(&mut self) -> &mut [u8] {
        let offset = self.offset();
        &mut self.bytes[offset..][..self.lexed.tokens[self.index].range.len()]
    }

    fn put(&mut self, byte: u8) {
        self.slot()[0] = byte;
    }

    fn copy(&mut self) {
        let text = self.lexed.text(self.index);
        self.slot().copy_from_slice(text.as_bytes());
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
