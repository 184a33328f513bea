//! The console on a terminal.

use std::sync::atomic::Ordering;

use presume_parser::is_complete;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::{Streams, print_load_messages};
use crate::render::{Channel, Markup, Role};
use crate::session::{INTERRUPT, Session};

/// Reads and answers inputs until the user leaves. Tells whether the terminal could be read.
pub fn run(session: &mut Session, streams: &mut Streams) -> bool {
    // Without the handler, Ctrl-C ends the program instead of the evaluation.
    let _ = ctrlc::set_handler(|| INTERRUPT.store(true, Ordering::Relaxed));
    let greeting = concat!("presume ", env!("CARGO_PKG_VERSION"), " · :help lists what you can type\n");
    streams.write(Channel::Messages, &Markup::of(Role::Comment, greeting));
    print_load_messages(session, streams);
    let Err(error) = converse(session, streams) else { return true };
    streams.say(Role::Error, "error", format_args!("cannot read the terminal: {error}"));
    false
}

fn converse(session: &mut Session, streams: &mut Streams) -> rustyline::Result<()> {
    let mut editor = DefaultEditor::new()?;
    let mut pending = String::new();
    loop {
        let prompt = if pending.is_empty() { session.prompt() } else { String::new() };
        match editor.readline(&prompt) {
            Ok(line) => pending += &line,
            Err(ReadlineError::Interrupted) => pending.clear(),
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(error),
        }
        if !is_complete(&pending) {
            pending.push('\n');
            continue;
        }
        let text = std::mem::take(&mut pending);
        editor.add_history_entry(&text)?;
        for input in presume_parser::split_inputs(&text) {
            INTERRUPT.store(false, Ordering::Relaxed);
            session.settings.view.width = streams.view().width;
            let reply = session.run(&text[input]);
            streams.print(&reply);
            streams.flush();
            if reply.ends_session || streams.is_closed() {
                return Ok(());
            }
        }
    }
}
