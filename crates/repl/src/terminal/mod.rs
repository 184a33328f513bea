//! The console on a terminal.
//!
//! [`assist`] works out completions, hints and colours from text alone; the rest reads keys and keeps the history.

pub mod assist;
mod editor;
mod greeting;
mod history;
mod paste;
mod plain;
mod secrets;
pub mod waiting;

use std::cell::RefCell;
use std::io;
use std::sync::atomic::Ordering;
use std::time::Duration;

use self::editor::Editor;
use self::history::History;
use crate::cli::{Streams, print_load_messages};
use crate::render::{Channel, Markup, Role, cut};
use crate::session::{INTERRUPT, Session};

/// Reads and answers inputs until the user leaves. Tells whether the terminal could be read.
pub fn run(session: &mut Session, streams: &mut Streams) -> bool {
    // Without the handler, Ctrl-C ends the program instead of the evaluation.
    let _ = ctrlc::set_handler(|| {
        INTERRUPT.store(true, Ordering::Relaxed);
        plain::prompt_again();
    });
    // After `presume learn`, the last words are those that say how to go on.
    if !session.has_spoken() {
        streams.write(Channel::Messages, &greeting::greeting(session));
    }
    streams.flush();
    print_load_messages(session, streams);
    waiting::within(Duration::from_millis(100), || assist::prepare(session));
    let mut page = session.page();
    page.diagnostics(&session.workspace.take_notes());
    page.into_parts().iter().for_each(|(channel, text)| streams.write(*channel, text));
    let Err(error) = converse(&RefCell::new(session), streams) else { return true };
    streams.say(Role::Error, "error", format_args!("cannot read the terminal: {error}"));
    false
}

fn converse(session: &RefCell<&mut Session>, streams: &mut Streams) -> io::Result<()> {
    let (mut history, entries) = History::open(session.borrow().settings.data_folder.as_deref(), streams);
    let mut editor = Editor::open(session, entries, streams.messages_have_colour())?;
    loop {
        let prompt = session.borrow().prompt();
        let read = match &mut editor {
            Some(editor) => editor.read(&prompt),
            None => plain::read(&prompt),
        };
        let text = match read {
            Ok(Some(text)) => text,
            Ok(None) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                streams.say(Role::Error, "error", "the input is not UTF-8 text, so it was dropped");
                continue;
            }
            Err(error) => return Err(error),
        };
        let turn = answer(&mut session.borrow_mut(), &text, streams);
        if !turn.is_secret {
            history.add(&text, streams);
        }
        match (turn.end, &mut editor) {
            (End::Left, _) => return Ok(()),
            (End::Interrupted, Some(editor)) => editor.drop_typed_ahead()?,
            _ => {}
        }
    }
}

/// What came of the text that one press of Enter sent.
struct Turn {
    end: End,
    is_secret: bool,
}

enum End {
    Answered,
    Interrupted,
    Left,
}

fn answer(session: &mut Session, text: &str, streams: &mut Streams) -> Turn {
    INTERRUPT.store(false, Ordering::Relaxed);
    let mut inputs = paste::Inputs::of(text);
    let (is_batch, mut is_secret) = (inputs.len() > 1, false);
    while let Some(input) = inputs.next() {
        session.settings.view.width = streams.view().width;
        let prompt = session.prompt();
        let reply = waiting::with_progress(|| session.run(input));
        let was_interrupted = INTERRUPT.swap(false, Ordering::Relaxed);
        let input_is_secret = secrets::is_in(session, input);
        is_secret |= input_is_secret || reply.was_refused && secrets::may_have_meant_one(input);
        if reply.was_refused && !was_interrupted && inputs.take_apart(input) {
            continue;
        }
        if is_batch {
            streams.write(Channel::Messages, &heading(&prompt, if input_is_secret { "(hidden)" } else { input }));
        }
        streams.print(&reply);
        streams.flush();
        let end = match () {
            _ if reply.ends_session || streams.is_closed() => End::Left,
            _ if was_interrupted => End::Interrupted,
            _ => continue,
        };
        // What was not run may hold a secret too.
        return Turn { end, is_secret: is_secret || inputs.len() > 0 };
    }
    Turn { end: End::Answered, is_secret }
}

/// Says which of several pasted inputs the next answer is to.
fn heading(prompt: &str, input: &str) -> Markup {
    let (first, more) = input.trim().split_once('\n').map_or((input.trim(), ""), |(first, _)| (first, " …"));
    let mut heading = Markup::default();
    heading.line(Role::Comment, cut(format!("{prompt}{first}{more}"), size().columns - 1));
    heading
}

#[derive(Clone, Copy)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

/// The terminal's size as it is now.
fn size() -> Size {
    let (columns, rows) = terminal_size::terminal_size().map_or((80, 24), |(width, height)| (width.0, height.0));
    Size { columns: columns.into(), rows: rows.into() }
}
