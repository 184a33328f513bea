//! The events of libyaml-safer, kept clear of the inputs on which it panics.

use std::borrow::Cow;
use std::io::Cursor;
use std::sync::LazyLock;

use libyaml_safer::{Event, EventData, Mark, Parser, ScalarStyle};
use regex::Regex;

use super::masks::{mask, unmask};
use crate::functions::Failure;

/// The library panics if the text ends within a line of a block scalar. This line break ends
/// that line, and is one that a scalar keeps as it is, so it can be told apart and taken off.
const LAST_BREAK: char = '\u{2028}';

/// What [`with_tags_set_apart`] makes of a comma.
const PARTED_COMMA: &str = " \t,";

pub(crate) struct Events<'a> {
    parser: Parser<Cursor<String>>,
    /// Owned if it has masks.
    text: Cow<'a, str>,
    /// Where the latest event starts.
    pub place: Mark,
}

impl<'a> Events<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let text = mask(text.strip_prefix('\u{feff}').unwrap_or(text));
        let mut parser = Parser::new();
        // Without a byte order mark, the library mistakes any character from U+F000 to U+FFFF for a broken one.
        parser.set_input(Cursor::new(format!("\u{feff}{text}{LAST_BREAK}")));
        Events { parser, text, place: Mark::default() }
    }

    pub(crate) fn next(&mut self) -> Result<EventData, Failure> {
        let Event { mut data, start_mark, end_mark, .. } = self.parser.parse().map_err(|error| {
            let context = error.context().map_or_else(String::new, |context| format!(" {context}"));
            match error.problem_mark() {
                Some(place) => invalid(place, &format!("{}{context}", error.problem())),
                None => Failure::call(format!("the text is not YAML: {}", error.problem())),
            }
        })?;
        if let EventData::Scalar { value, style: ScalarStyle::Literal | ScalarStyle::Folded, .. } = &mut data
            && end_mark.index > self.text.len() as u64
            && value.ends_with(LAST_BREAK)
        {
            value.pop();
        }
        if let EventData::Scalar { style: ScalarStyle::DoubleQuoted, .. } = data
            && let Some(written) = self.text.get(start_mark.index as usize..end_mark.index as usize)
            && written.contains('\\')
            && written.split(r"\\").any(|piece| piece.contains(r"\/"))
        {
            return Err(invalid(start_mark, r"OpenTofu does not know the escape \/"));
        }
        if let EventData::Scalar { tag: Some(_), style: ScalarStyle::Plain, value, .. } = &data
            && value.is_empty()
            && self.text.get(end_mark.index as usize..).is_some_and(|rest| rest.starts_with(PARTED_COMMA))
        {
            return Err(invalid(start_mark, "a tag needs a space after it"));
        }
        if let (EventData::Scalar { value, style, .. }, Cow::Owned(_)) = (&mut data, &self.text) {
            unmask(value, *style == ScalarStyle::DoubleQuoted);
        }
        self.place = start_mark;
        Ok(data)
    }
}

pub(crate) fn invalid(place: Mark, problem: &str) -> Failure {
    Failure::call(format!("the YAML cannot be read at line {}, column {}: {problem}", place.line + 1, place.column + 1))
}

/// The library also panics on a tag that touches a comma, which OpenTofu refuses. If the text may have
/// one, this is a copy to read first: there such a tag is an error, and the like in a string is harmless.
pub(crate) fn with_tags_set_apart(text: &str) -> Option<String> {
    static TAG_AND_COMMA: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(!<[^\s>]*>|![[:word:];/?:@&=+$.%!~*'()-]*),").expect("the pattern is valid"));
    match TAG_AND_COMMA.replace_all(text, format!("${{1}}{PARTED_COMMA}")) {
        Cow::Owned(copy) => Some(copy),
        Cow::Borrowed(_) => None,
    }
}
