//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, StdoutLock, Write};

use crate::render::{Channel, Extent, Markup, Role, View};
use crate::session::Reply;

pub(super) fn allows_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Prints replies. Results wait in a buffer until it is flushed or a message must follow them.
pub struct Streams {
    results: BufWriter<StdoutLock<'static>>,
    results_on_terminal: bool,
    messages_on_terminal: bool,
    allows_colour: bool,
    /// Why results can no longer be written.
    error: Option<io::Error>,
}

impl Streams {
    pub fn new(no_color: bool) -> Streams {
        Streams {
            results: BufWriter::with_capacity(64 << 10, io::stdout().lock()),
            results_on_terminal: io::stdout().is_terminal(),
            messages_on_terminal: io::stderr().is_terminal(),
            allows_colour: !no_color && allows_colour(),
            error: None,
        }
    }

    /// Whether results are printed in colour.
    pub fn has_colour(&self) -> bool {
        self.allows_colour && self.results_on_terminal
    }

    pub fn messages_have_colour(&self) -> bool {
        self.allows_colour && self.messages_on_terminal
    }

    /// The view that suits the output as it is now. Off a terminal, `COLUMNS` sets where prose wraps.
    pub fn view(&self) -> View {
        let extent = if self.results_on_terminal { Extent::Screen } else { Extent::Stream };
        let width = match self.results_on_terminal {
            true => Some(terminal_size::terminal_size().map_or(80, |(width, _)| usize::from(width.0))),
            false => std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()),
        };
        View { reveal: false, width, extent }
    }

    pub fn print(&mut self, reply: &Reply) {
        reply.parts.iter().for_each(|(channel, text)| self.write(*channel, text));
    }

    pub fn write(&mut self, channel: Channel, text: &Markup) {
        let result = match channel {
            _ if self.is_closed() => return,
            Channel::Exact if !self.results_on_terminal => self.results.write_all(text.as_str().as_bytes()),
            Channel::Exact | Channel::Results => self.results.write_all(text.paint(self.has_colour()).as_bytes()),
            Channel::Messages => return self.write_message(text),
        };
        self.error = result.err();
    }

    pub fn flush(&mut self) {
        if !self.is_closed() {
            self.error = self.results.flush().err();
        }
    }

    /// Whether nobody takes results any more.
    pub fn is_closed(&self) -> bool {
        self.error.is_some()
    }

    /// Flushes, and tells whether results were lost. A reader that has had enough loses none.
    pub fn finish(mut self) -> bool {
        self.flush();
        let error = self.error.as_ref().filter(|error| error.kind() != ErrorKind::BrokenPipe).map(ToString::to_string);
        error
            .inspect(|error| self.say(Role::Error, "error", format_args!("cannot write the output: {error}")))
            .is_some()
    }

    /// Prints a line about the program itself, such as `warning: …`.
    pub fn say(&mut self, role: Role, label: &str, text: impl Display) {
        self.write_message(Markup::of(role, format_args!("{label}: ")).line(Role::Plain, text));
    }

    fn write_message(&mut self, text: &Markup) {
        self.flush();
        // If standard error is gone, there is nowhere to say so.
        let _ = io::stderr().write_all(text.paint(self.messages_have_colour()).as_bytes());
    }
}
