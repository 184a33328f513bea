//! The line editor.

mod helper;
mod keys;
mod tty;

use std::cell::RefCell;
use std::io;

use presume_parser::InputEnd;
use rustyline::config::{Behavior, BellStyle};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{ColorMode, CompletionType, Config, Event, EventHandler, GraphemeClusterMode};

use self::helper::Helper;
use self::keys::SharedKeys;
use self::tty::Tty;
use super::history::KEPT_ENTRIES;
use super::size;
use crate::render::{Markup, Role};
use crate::session::Session;

pub struct Editor<'a, 's> {
    lines: rustyline::Editor<Helper<'a, 's>, MemHistory>,
    config: Config,
    keys: SharedKeys,
    tty: Tty,
    session: &'a RefCell<&'s mut Session>,
    colour: bool,
}

impl<'a, 's> Editor<'a, 's> {
    /// There is no editor for a terminal that cannot be drawn on.
    pub fn open(session: &'a RefCell<&'s mut Session>, entries: Vec<String>, colour: bool) -> io::Result<Option<Self>> {
        let Some(tty) = Tty::take() else { return Ok(None) };
        let config = config(&tty).map_err(into_io)?;
        let lines = rustyline::Editor::with_history(config.clone(), MemHistory::with_config(&config));
        let mut editor =
            Editor { lines: lines.map_err(into_io)?, config, keys: SharedKeys::default(), tty, session, colour };
        editor.equip();
        entries.iter().for_each(|entry| editor.remember(entry));
        Ok(Some(editor))
    }

    fn equip(&mut self) {
        self.lines.set_helper(Some(Helper::new(self.session, self.keys.clone(), self.colour)));
        self.lines.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(self.keys.clone())));
    }

    fn remember(&mut self, entry: &str) {
        // A history in memory cannot fail.
        let _ = self.lines.add_history_entry(entry.trim());
    }

    /// Forgets the keys that were read with an input but belong to later ones.
    pub fn drop_typed_ahead(&mut self) -> io::Result<()> {
        let history = std::mem::take(self.lines.history_mut());
        self.lines = rustyline::Editor::with_history(self.config.clone(), history).map_err(into_io)?;
        self.equip();
        Ok(())
    }

    /// Reads up to an Enter that leaves nothing open. There is no text once the user has left.
    pub fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let place = self.session.borrow().workspace.location();
        let (mut start, mut end) = (0, InputEnd::default());
        loop {
            let is_first = self.keys.lock().earlier.is_empty();
            let prompt = if is_first { styled(prompt, &place) } else { Markup::default() };
            let indent = self.keys.lock().begin_lines();
            let read =
                self.lines.readline_with_initial(&(prompt.paint(false), prompt.paint(self.colour)), (&indent, ""));
            let mut text = std::mem::take(&mut self.keys.lock().earlier);
            match read {
                Ok(lines) => text += &lines,
                Err(ReadlineError::Interrupted) => {
                    self.tty.erase_rows_above(self.lines.helper().map_or(0, Helper::rows_below));
                    if self.keys.lock().was_empty {
                        self.tty.write(&Markup::of(Role::Comment, "# Ctrl-D or exit leaves\n").paint(self.colour));
                    }
                    (start, end) = Default::default();
                    continue;
                }
                Err(ReadlineError::Eof) => return Ok(None),
                Err(error) => return Err(into_io(error)),
            }
            text.push('\n');
            while let Some(line_break) = end.find(&text[start..]) {
                (start, end) = (start + line_break.end, InputEnd::default());
            }
            if start == text.len() {
                self.remember(&text);
                return Ok(Some(text));
            }
            self.keys.lock().earlier = text;
        }
    }
}

fn config(tty: &Tty) -> rustyline::Result<Config> {
    // Only these modes give a control character the column in which it is shown.
    let widths = match GraphemeClusterMode::from_env() {
        GraphemeClusterMode::WcWidth => GraphemeClusterMode::NoZwj,
        mode => mode,
    };
    Ok(Config::builder()
        .max_history_size(KEPT_ENTRIES)?
        .behavior(if tty.is_standard_output { Behavior::Stdio } else { Behavior::PreferTerm })
        .completion_type(CompletionType::List)
        .bell_style(BellStyle::None)
        // The highlighter also keeps control characters from the terminal, so it runs without colour too.
        .color_mode(ColorMode::Forced)
        .grapheme_cluster_mode(widths)
        .build())
}

/// The prompt, with the start of a long place left out so that half the row stays free.
fn styled(prompt: &str, place: &str) -> Markup {
    let (marks, rest) =
        prompt.split_at(prompt.rfind(place).filter(|_| !place.is_empty()).or(prompt.rfind('>')).unwrap_or(0));
    let room = (size().columns / 2).saturating_sub(marks.len()).max(4);
    let mut styled = Markup::of(Role::Unknown, marks);
    match rest.char_indices().nth_back(room - 2).filter(|_| rest.chars().count() > room) {
        Some((at, _)) => styled.put(Role::Note, format_args!("…{}", &rest[at..])),
        None => styled.put(Role::Note, rest),
    };
    styled
}

fn into_io(error: ReadlineError) -> io::Error {
    match error {
        ReadlineError::Io(error) => error,
        error => io::Error::other(error),
    }
}
