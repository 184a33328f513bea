//! Rewrites a pattern in Go's syntax for the regex crate.
//!
//! The two look alike but disagree on escapes, classes and braces. So each piece is read by Go's rules
//! and written in a form that has only one meaning.

use std::fmt::Write;

use super::class::{self, Escape};
use crate::functions::families::cursor::{take, take_char, take_while};

const MAX_REPEAT: u32 = 1000;

/// What is wrong with a pattern. It quotes none of it, since the pattern may be secret.
pub(crate) type Mistake = &'static str;

pub(crate) struct Translation {
    pub pattern: String,
    /// One entry for each capture group. They are kept here because Go lets groups share a name.
    pub names: Vec<Option<String>>,
}

#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    multi_line: bool,
    dot_matches_newline: bool,
    lazy: bool,
}

#[derive(Clone, Copy, Default)]
struct Group {
    flags: Flags,
    /// The most copies that nested counted repetitions make of anything inside.
    copies: u32,
}

#[derive(Default)]
struct Translator<'a> {
    rest: &'a str,
    output: String,
    names: Vec<Option<String>>,
    group: Group,
    enclosing: Vec<Group>,
    /// The copies within the last piece, if it can be repeated.
    repeatable: Option<u32>,
}

pub(crate) fn translate(pattern: &str) -> Result<Translation, Mistake> {
    let mut translator = Translator { rest: pattern, ..Translator::default() };
    while let Some(next) = take_char(&mut translator.rest) {
        translator.piece(next)?;
    }
    if !translator.enclosing.is_empty() {
        return Err("a `(` is never closed");
    }
    Ok(Translation { pattern: translator.output, names: translator.names })
}

impl Translator<'_> {
    fn piece(&mut self, first: char) -> Result<(), Mistake> {
        let flags = self.group.flags;
        match first {
            '(' => self.open_group()?,
            ')' => {
                let outer = self.enclosing.pop().ok_or("a `)` has no `(` before it")?;
                self.repeatable = Some(self.group.copies.max(1));
                self.group = Group { copies: outer.copies.max(self.group.copies), ..outer };
                self.output.push(')');
            }
            '|' => {
                self.repeatable = None;
                self.output.push('|');
            }
            '^' => self.atom(if flags.multi_line { "(?m:^)" } else { r"\A" }),
            '$' => self.atom(if flags.multi_line { "(?m:$)" } else { r"\z" }),
            '.' => self.atom(if flags.dot_matches_newline { "(?s:.)" } else { "." }),
            '[' => {
                let class = class::bracketed(&mut self.rest)?;
                self.atom(&class);
            }
            '*' => self.repeat(0, None)?,
            '+' => self.repeat(1, None)?,
            '?' => self.repeat(0, Some(1))?,
            '{' if let Some((min, max, rest)) = counts(self.rest) => {
                self.rest = rest;
                self.repeat(min, max)?;
            }
            '\\' => self.escape()?,
            literal => self.literal(literal.into()),
        }
        Ok(())
    }

    fn atom(&mut self, text: &str) {
        let parts = if self.group.flags.ignore_case { ["(?i:", text, ")"] } else { ["", text, ""] };
        self.output.extend(parts);
        self.repeatable = Some(1);
    }

    fn literal(&mut self, code: u32) {
        self.atom(&match char::from_u32(code) {
            Some(literal) => regex::escape(literal.encode_utf8(&mut [0; 4])),
            None => class::NOTHING.to_owned(),
        });
    }

    fn escape(&mut self) -> Result<(), Mistake> {
        if take(&mut self.rest, "Q") {
            let (quoted, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
            self.rest = rest;
            quoted.chars().for_each(|literal| self.literal(literal.into()));
            return Ok(());
        }
        let anchors = [("A", r"\A"), ("z", r"\z"), ("b", r"(?-u:\b)"), ("B", r"(?-u:\B)")];
        match anchors.iter().find(|(letter, _)| take(&mut self.rest, letter)) {
            Some((_, anchor)) => self.atom(anchor),
            None => match class::escape(&mut self.rest)? {
                Escape::Character(code) => self.literal(code),
                Escape::Class(class) => self.atom(&class),
            },
        }
        Ok(())
    }

    fn repeat(&mut self, min: u32, max: Option<u32>) -> Result<(), Mistake> {
        let inner = self.repeatable.take().ok_or("a repetition has nothing to repeat, or follows another")?;
        let copies = inner.saturating_mul(max.unwrap_or(min.max(1)));
        if copies > MAX_REPEAT || max.is_some_and(|max| max < min) {
            return Err("the counts of a repetition must be in order, and at most 1000 in all");
        }
        self.group.copies = self.group.copies.max(copies);
        let max = max.map(|max| max.to_string()).unwrap_or_default();
        let lazy = if take(&mut self.rest, "?") == self.group.flags.lazy { "" } else { "?" };
        _ = write!(self.output, "{{{min},{max}}}{lazy}");
        Ok(())
    }

    fn open_group(&mut self) -> Result<(), Mistake> {
        let outer = self.group;
        let opening = if take(&mut self.rest, "?P<") || take(&mut self.rest, "?<") {
            let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let (name, rest) = (self.rest.split_once('>').filter(|(name, _)| is_name(name))).ok_or(
                "`(?<` must be followed by a name of letters, digits and underscores; there is no look-behind",
            )?;
            self.rest = rest;
            self.names.push(Some(name.to_owned()));
            "("
        } else if take(&mut self.rest, "?") {
            if self.set_flags()? == ')' {
                return Ok(());
            }
            "(?:"
        } else {
            self.names.push(None);
            "("
        };
        self.output.push_str(opening);
        self.enclosing.push(outer);
        self.group.copies = 0;
        self.repeatable = None;
        Ok(())
    }

    /// Reads flags like `i-s`, and returns the `:` or `)` that ends them.
    fn set_flags(&mut self) -> Result<char, Mistake> {
        let (mut turn_on, mut previous) = (true, '?');
        loop {
            let next = take_char(&mut self.rest).unwrap_or_default();
            match next {
                'i' => self.group.flags.ignore_case = turn_on,
                'm' => self.group.flags.multi_line = turn_on,
                's' => self.group.flags.dot_matches_newline = turn_on,
                'U' => self.group.flags.lazy = turn_on,
                '-' if turn_on => turn_on = false,
                ':' | ')' if previous != '-' => return Ok(next),
                _ => return Err("`(?` must be followed by a name or the flags i, m, s and U; there is no look-ahead"),
            }
            previous = next;
        }
    }
}

/// Reads `n}`, `n,}` or `n,m}`. After anything else, the opening brace is an ordinary character.
fn counts(mut rest: &str) -> Option<(u32, Option<u32>, &str)> {
    fn count(rest: &mut &str) -> Option<u32> {
        let digits = take_while(rest, u8::is_ascii_digit);
        (digits == "0" || digits.starts_with(|first| first != '0')).then(|| digits.parse().unwrap_or(u32::MAX))
    }
    let min = count(&mut rest)?;
    let max = match take(&mut rest, ",") {
        true if rest.starts_with('}') => None,
        true => Some(count(&mut rest)?),
        false => Some(min),
    };
    Some((min, max, rest.strip_prefix('}')?))
}
