//! Gives rustyline the completions, hints and colours.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::line_buffer::LineBuffer;
use rustyline::validate::Validator;
use rustyline::{Changeset, Context};

use super::keys::{Errand, SharedKeys};
use super::tty::has_keys_waiting;
use crate::session::Session;
use crate::terminal::assist::{self, Edit, Menu};
use crate::terminal::size;
use crate::terminal::waiting::within;

pub struct Helper<'a, 's> {
    session: &'a RefCell<&'s mut Session>,
    keys: SharedKeys,
    colour: bool,
    /// The choices that the last Tab left, and how many Tabs in a row have shown them before.
    menu: RefCell<Option<(Menu, usize)>>,
    /// The input may not be drawn again, so no bracket stays marked.
    is_final: Cell<bool>,
    rows_below: Cell<usize>,
}

impl<'a, 's> Helper<'a, 's> {
    pub fn new(session: &'a RefCell<&'s mut Session>, keys: SharedKeys, colour: bool) -> Self {
        let (menu, is_final, rows_below) = Default::default();
        Helper { session, keys, colour, menu, is_final, rows_below }
    }

    /// How many rows a hint or menu takes under the input.
    pub fn rows_below(&self) -> usize {
        self.rows_below.get()
    }

    /// The whole input, and where its editable lines start.
    fn whole(&self, lines: &str) -> (String, usize) {
        let earlier = &self.keys.lock().earlier;
        ([earlier, lines].concat(), earlier.len())
    }
}

impl Completer for Helper<'_, '_> {
    type Candidate = String;

    /// Always gives one replacement, and leaves the choices to the hint: rustyline's own list would take
    /// pasted keys for answers to its questions, and is partly erased under an input of several rows.
    fn complete(&self, lines: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        if self.keys.lock().errand.is_some() {
            return Ok((cursor, vec![String::new()]));
        }
        let (before, offset) = self.whole(&lines[..cursor]);
        let completion = within(Duration::from_secs(3), || assist::complete(&self.session.borrow(), &before));
        let edit = completion.edit(&before).filter(|edit| edit.start >= offset);
        let mut keys = self.keys.lock();
        let page = self.menu.take().filter(|_| keys.tabs > 1 && edit.is_none()).map_or(0, |(_, page)| page + 1);
        self.menu.replace(completion.menu().map(|menu| (menu, page)));
        keys.completed_at = Some(Instant::now());
        Ok(edit.map_or((cursor, vec![String::new()]), |edit| (edit.start - offset, vec![edit.text])))
    }

    fn update(&self, lines: &mut LineBuffer, start: usize, elected: &str, changes: &mut Changeset) {
        match self.keys.lock().errand.take() {
            None => lines.replace(start..lines.pos(), elected, changes),
            Some(Errand::Replace(Edit { start, text })) => lines.replace(start..lines.pos(), &text, changes),
            Some(Errand::Left) => _ = lines.move_backward(1),
            Some(Errand::Right) => _ = lines.move_forward(1),
        }
    }
}

/// Rows under the input, which no key inserts.
pub struct Below(String);

impl Hint for Below {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper<'_, '_> {
    type Hint = Below;

    fn hint(&self, lines: &str, cursor: usize, _: &Context) -> Option<Below> {
        self.rows_below.set(0);
        if has_keys_waiting() {
            return None;
        }
        let follows_tab = self.keys.lock().tabs > 0;
        let mut room = size();
        room.rows = room.rows.saturating_sub(lines.lines().count() + 1);
        let rows = match &*self.menu.borrow() {
            Some((menu, page)) if follows_tab => menu.page(*page, room, self.colour),
            _ => {
                let (text, offset) = self.whole(lines);
                vec![assist::hint(&text, offset + cursor)?.paint(room.columns, self.colour)]
            }
        };
        self.rows_below.set(rows.len());
        // Without the blank, rustyline counts a row too many after an input that ends at the screen's edge.
        Some(Below(format!(" \n{}", rows.join("\n"))))
    }
}

impl Highlighter for Helper<'_, '_> {
    fn highlight<'l>(&self, lines: &'l str, cursor: usize) -> Cow<'l, str> {
        if !self.colour || self.keys.lock().is_flooded() {
            return assist::visible(lines).into();
        }
        let (text, offset) = self.whole(lines);
        let cursor = (!self.is_final.get()).then_some(offset + cursor);
        assist::paint(&text, offset, &assist::highlight(&text, cursor)).into()
    }

    fn highlight_char(&self, lines: &str, _: usize, kind: CmdKind) -> bool {
        // Each redrawing of a paste that is taller than the screen would leave a copy above it.
        let is_tall = lines.lines().count() >= size().rows;
        self.is_final.set(is_tall || kind == CmdKind::ForcedRefresh);
        let redraws = self.colour && !is_tall && !has_keys_waiting();
        if redraws && kind == CmdKind::MoveCursor {
            // rustyline redraws without the hint then.
            self.rows_below.set(0);
        }
        redraws
    }
}

impl Validator for Helper<'_, '_> {}

impl rustyline::Helper for Helper<'_, '_> {}
