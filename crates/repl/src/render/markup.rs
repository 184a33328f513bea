//! Text with meaning attached, which gets its colours last.

use std::fmt::{self, Write};

use nu_ansi_term::{Color, Style};

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Comment,
    String,
    /// A number, bool or null.
    Literal,
    Unknown,
    Undecided,
    Secret,
    /// An address, or something to type.
    Code,
    Heading,
    Good,
    Error,
    Warning,
    Note,
}

impl Role {
    /// Only basic colours, which a terminal's theme keeps readable on its own background.
    pub fn style(self) -> Style {
        match self {
            Role::Plain => Style::new(),
            Role::Comment => Style::new().dimmed(),
            Role::String => Color::Green.normal(),
            Role::Literal | Role::Code => Color::Cyan.normal(),
            Role::Unknown => Color::Purple.normal(),
            Role::Undecided => Color::Yellow.normal(),
            Role::Secret => Color::Red.normal(),
            Role::Heading => Style::new().bold(),
            Role::Good => Color::Green.bold(),
            Role::Error => Color::Red.bold(),
            Role::Warning => Color::Yellow.bold(),
            Role::Note => Color::Cyan.bold(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Markup {
    text: String,
    /// Where each run of one role starts.
    runs: Vec<(usize, Role)>,
}

impl Markup {
    pub fn of(role: Role, text: impl fmt::Display) -> Markup {
        let mut markup = Markup::default();
        markup.put(role, text);
        markup
    }

    /// The text so far. What is appended to it has this role.
    pub fn writer(&mut self, role: Role) -> &mut String {
        if self.runs.last().is_none_or(|&(_, last)| last != role) {
            self.runs.push((self.text.len(), role));
        }
        &mut self.text
    }

    pub fn put(&mut self, role: Role, text: impl fmt::Display) -> &mut Markup {
        // Writing to a string cannot fail.
        let _ = write!(self.writer(role), "{text}");
        self
    }

    pub fn plain(&mut self, text: &str) -> &mut Markup {
        self.writer(Role::Plain).push_str(text);
        self
    }

    pub fn spaces(&mut self, count: usize) -> &mut Markup {
        self.writer(Role::Plain).extend(std::iter::repeat_n(' ', count));
        self
    }

    /// Appends the text and ends the line.
    pub fn line(&mut self, role: Role, text: impl fmt::Display) -> &mut Markup {
        self.put(role, text).plain("\n")
    }

    pub fn append(&mut self, other: &Markup) -> &mut Markup {
        other.pieces().for_each(|(role, text)| self.writer(role).push_str(text));
        self
    }

    /// Appends whole lines, moved to the right.
    pub fn append_indented(&mut self, other: &Markup, indent: usize) -> &mut Markup {
        for (role, piece) in
            other.pieces().flat_map(|(role, text)| text.split_inclusive('\n').map(move |it| (role, it)))
        {
            if piece != "\n" && (self.text.is_empty() || self.text.ends_with('\n')) {
                self.spaces(indent);
            }
            self.writer(role).push_str(piece);
        }
        self
    }

    /// The text exactly as given, control characters included.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The text as it is safe to show on a terminal.
    pub fn paint(&self, colour: bool) -> String {
        let mut out = String::with_capacity(self.text.len());
        for (role, text) in self.pieces().filter(|(_, text)| !text.is_empty()) {
            let style = if colour { role.style() } else { Style::new() };
            let _ = write!(out, "{}{}{}", style.prefix(), Escaped(text), style.suffix());
        }
        out
    }

    fn pieces(&self) -> impl Iterator<Item = (Role, &str)> {
        let ends = self.runs.iter().skip(1).map(|&(start, _)| start).chain([self.text.len()]);
        self.runs.iter().zip(ends).map(|(&(start, role), end)| (role, &self.text[start..end]))
    }
}

/// Whether a terminal would obey this character, or reorder the text around it, rather than show it.
pub fn is_control(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Prints text with its control characters as escape sequences.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = 0;
        for (at, control) in self.0.char_indices().filter(|&(_, c)| is_control(c)) {
            f.write_str(&self.0[shown..at])?;
            match control {
                '\r' => f.write_str("\\r"),
                _ => write!(f, "\\u{:04x}", u32::from(control)),
            }?;
            shown = at + control.len_utf8();
        }
        f.write_str(&self.0[shown..])
    }
}
