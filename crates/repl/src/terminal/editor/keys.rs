//! What Enter, Tab and a few other keys do, whether typed or pasted by a terminal that does not mark pastes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use presume_parser::{is_complete, is_identifier};
use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, RepeatCount};

use super::tty::has_keys_waiting;
use crate::terminal::assist::{Edit, INDENT, indentation, tab_is_text};
use crate::terminal::size;

/// No hand presses two keys within this time.
const AT_ONCE: Duration = Duration::from_millis(40);
const MOST_ROWS: usize = 40;
const RETURN: KeyEvent = KeyEvent(KeyCode::Enter, Modifiers::NONE);

/// What the key bindings and the helper both know. rustyline wants bindings that threads can share.
#[derive(Clone, Default)]
pub struct SharedKeys(Arc<Mutex<Keys>>);

#[derive(Default)]
pub struct Keys {
    /// The lines of a tall input that can no longer be edited, since the screen could not redraw them.
    pub earlier: String,
    pub errand: Option<Errand>,
    /// Nothing had been typed when the last key came.
    pub was_empty: bool,
    /// How many times in a row Tab has been pressed.
    pub tabs: usize,
    /// When the last completion ended.
    pub completed_at: Option<Instant>,
    /// The name that was the whole input when those Tabs came.
    lone_name: Option<String>,
    /// The columns of automatic indentation, which blanks that follow at once stand in for.
    indented: usize,
    follows_return: bool,
    is_searching: bool,
}

/// What the completer is to do in place of completing. A binding has no other way to replace text, and
/// rustyline's own moves drop the hint.
pub enum Errand {
    Replace(Edit),
    Left,
    Right,
}

impl SharedKeys {
    pub fn lock(&self) -> MutexGuard<'_, Keys> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ConditionalEventHandler for SharedKeys {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        self.lock().press(*event.get(0)?, context.line(), context.pos())
    }
}

impl Keys {
    /// The indentation that the editable lines start with.
    pub fn begin_lines(&mut self) -> String {
        self.indented = if self.is_flooded() { 0 } else { indentation(&self.earlier) };
        " ".repeat(self.indented)
    }

    /// A long input is being pasted, and reading all of it again for each line would take quadratic time.
    pub fn is_flooded(&self) -> bool {
        !self.earlier.is_empty() && has_keys_waiting()
    }

    fn press(&mut self, key: KeyEvent, lines: &str, cursor: usize) -> Option<Cmd> {
        let follows_return = std::mem::replace(&mut self.follows_return, key == RETURN);
        if key == KeyEvent::ctrl('J') && follows_return {
            return Some(Cmd::Noop);
        }
        let (tabs, indented) = (std::mem::take(&mut self.tabs), std::mem::take(&mut self.indented));
        let lone_name = self.lone_name.take();
        self.errand = None;
        self.was_empty = lines.is_empty() && self.earlier.is_empty();
        let was_searching = self.is_searching;
        self.is_searching = match key {
            KeyEvent(KeyCode::Char('R'), Modifiers::CTRL) => true,
            KeyEvent(KeyCode::Char(_) | KeyCode::Backspace, Modifiers::NONE) => was_searching,
            _ => false,
        };
        let before = &lines[..cursor];
        match key {
            KeyEvent(KeyCode::Enter, Modifiers::ALT) => Some(self.new_line(before)),
            RETURN | KeyEvent(KeyCode::Char('J'), Modifiers::CTRL) => {
                let is_too_tall = cursor == lines.len() && lines.lines().count() + 3 > size().rows.min(MOST_ROWS);
                let ends = is_too_tall || self.is_flooded() || is_complete(&self.after_earlier(lines));
                Some(if ends { Cmd::AcceptLine } else { self.new_line(before) })
            }
            _ if was_searching => None,
            KeyEvent(KeyCode::Left, Modifiers::NONE) => self.send(Errand::Left),
            KeyEvent(KeyCode::Right, Modifiers::NONE) => self.send(Errand::Right),
            KeyEvent(blank @ (KeyCode::Char(' ') | KeyCode::Tab), Modifiers::NONE) if indented > 0 => {
                self.indented = indented.saturating_sub(if blank == KeyCode::Tab { INDENT } else { 1 });
                Some(Cmd::Noop)
            }
            KeyEvent(KeyCode::Tab, Modifiers::NONE)
                if self.is_flooded() || tab_is_text(&self.after_earlier(before)) =>
            {
                Some(Cmd::Insert(1, "\t".to_owned()))
            }
            KeyEvent(KeyCode::Tab, Modifiers::NONE) => {
                self.tabs = tabs + 1;
                self.lone_name =
                    lone_name.or_else(|| Some(before.to_owned()).filter(|name| is_identifier(name.trim())));
                None
            }
            KeyEvent(KeyCode::Char(closer @ (')' | ']' | '}')), Modifiers::NONE) => self.close(before, closer),
            KeyEvent(KeyCode::Char(next @ ('=' | '"' | '{')), Modifiers::NONE) => {
                let name = lone_name.filter(|_| self.tab_was_a_blank(before, next))?;
                self.send(Errand::Replace(Edit { start: 0, text: format!("{name} {next}") }))
            }
            _ => None,
        }
    }

    fn after_earlier(&self, text: &str) -> String {
        [&self.earlier, text].concat()
    }

    fn new_line(&mut self, before: &str) -> Cmd {
        self.indented = indentation(&(self.after_earlier(before) + "\n"));
        Cmd::Insert(1, format!("\n{:1$}", "", self.indented))
    }

    /// Moves a bracket that starts a line back under the line that opened it.
    fn close(&mut self, before: &str, closer: char) -> Option<Cmd> {
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        if self.is_flooded() || !before[start..].trim_ascii().is_empty() {
            return None;
        }
        let indent = indentation(&self.after_earlier(&before[..start])).checked_sub(INDENT)?;
        self.send(Errand::Replace(Edit { start, text: format!("{:indent$}{closer}", "") }))
    }

    /// Whether the key after a completed name shows that the Tab was pasted, as in `name⇥= 1` and `output⇥"id" {`.
    fn tab_was_a_blank(&self, completed: &str, next: char) -> bool {
        let came_at_once = self.completed_at.is_some_and(|time| time.elapsed() < AT_ONCE);
        completed.ends_with('.') || next == '=' && (completed.ends_with('(') || came_at_once)
    }

    fn send(&mut self, errand: Errand) -> Option<Cmd> {
        self.errand = Some(errand);
        Some(Cmd::Complete)
    }
}
