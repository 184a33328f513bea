//! Inputs read from a pipe or a saved session.

use std::io::{BufRead, BufReader, Read};

use presume_eval::host::CONFIGURATION_LIMIT;
use presume_parser::{Diagnostic, InputEnd, TokenKind, tokens};

/// Gives each input without its last line break. One left open at the end is given as it is.
pub struct Script<R> {
    reader: BufReader<R>,
    lines_read: usize,
    first_line: usize,
}

impl<R: Read> Script<R> {
    pub fn new(reader: R) -> Script<R> {
        Script { reader: BufReader::with_capacity(64 << 10, reader), lines_read: 0, first_line: 0 }
    }

    /// The line on which the last input began.
    pub fn line(&self) -> usize {
        self.first_line
    }

    /// Reads one input, calling `before_waiting` whenever that may block.
    pub fn next_input(&mut self, mut before_waiting: impl FnMut()) -> Result<Option<String>, Diagnostic> {
        self.first_line = self.lines_read + 1;
        let (mut input, mut end) = (String::new(), InputEnd::default());
        loop {
            if !self.reader.buffer().contains(&b'\n') {
                before_waiting();
            }
            if !self.read_line(&mut input)? {
                return Ok(Some(input).filter(|input| !input.is_empty()));
            }
            if let Some(line_break) = end.find(&input) {
                input.truncate(line_break.start);
                return Ok(Some(input));
            }
        }
    }

    /// Appends a line that ends in `\n` alone, if in anything. False at the end.
    fn read_line(&mut self, input: &mut String) -> Result<bool, Diagnostic> {
        self.lines_read += 1;
        let unreadable = |why: &str| Diagnostic::error("Unreadable input", format!("Line {} {why}.", self.lines_read));
        let room = CONFIGURATION_LIMIT - input.len() as u64;
        let mut bytes = Vec::new();
        let read = (&mut self.reader).take(room + 1).read_until(b'\n', &mut bytes);
        if read.map_err(|error| unreadable(&format!("cannot be read: {error}")))? as u64 > room {
            return Err(unreadable("takes one input past the limit of 64 MB"));
        }
        let line =
            str::from_utf8(&bytes).map_err(|_| unreadable("is not UTF-8 text").hint("save the input as UTF-8"))?;
        match line.strip_suffix("\r\n") {
            Some(line) => input.extend([line, "\n"]),
            None => input.push_str(line),
        }
        Ok(!bytes.is_empty())
    }
}

/// Whether an input has only blanks and comments.
pub fn is_empty(input: &str) -> bool {
    tokens(input).all(|token| matches!(token.kind, TokenKind::Comment | TokenKind::Newline))
}
