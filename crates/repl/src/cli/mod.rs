//! The command line.

mod arguments;
mod dashes;
mod habits;
mod streams;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::CommandFactory;
use etcetera::BaseStrategy;

pub use self::arguments::{Arguments, Flags, Task};
pub use self::streams::Streams;
use crate::render::{Channel, Markup, Role};
use crate::session::script::{self, Script};
use crate::session::{Format, Session, Settings};
use crate::terminal::{self, waiting::with_progress};

pub fn run() -> ExitCode {
    let Arguments { task, flags } = Arguments::read(std::env::args_os().skip(1).collect()).unwrap_or_else(|e| e.exit());
    let mut streams = Streams::new(flags.no_color);
    let settings = Settings { data_folder: data_folder(), ..flags.settings(streams.view()) };
    if flags.json_into.is_some() {
        streams.say(Role::Warning, "warning", "-json-into writes nothing here; use --json and redirect the output");
    }
    let succeeded = match task.unwrap_or(Task::Console) {
        Task::Console => in_console(settings, &mut streams, converse),
        Task::Eval { inputs } => in_console(settings, &mut streams, |session, out| eval(session, &inputs, out)),
        Task::Check { module } => {
            in_module(settings, &module, &mut streams, |session, out| once(session, ":check", out))
        }
        Task::Inputs { module } => {
            in_module(settings, &module, &mut streams, |session, out| once(session, ":inputs", out))
        }
        Task::Learn { lesson, verify } => learn(&mut Session::empty(settings), lesson, verify, &mut streams),
        Task::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "presume", &mut script);
            streams.write(Channel::Exact, &Markup::of(Role::Plain, String::from_utf8_lossy(&script)));
            true
        }
    };
    let lost_output = streams.finish();
    if succeeded && !lost_output { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// presume's own folder among the user's data.
fn data_folder() -> Option<PathBuf> {
    etcetera::choose_base_strategy().ok().map(|folders| folders.data_dir().join("presume"))
}

/// Opens a session on the module in this folder and does the work in it. Tells whether all went well.
fn in_module(
    settings: Settings,
    module: &Path,
    streams: &mut Streams,
    work: impl FnOnce(&mut Session, &mut Streams) -> bool,
) -> bool {
    if let Err(error) = settings.check_folder(module) {
        streams.print(&Session::empty(settings).reply(Err(error.into())));
        return false;
    }
    // The process is about to end, and taking a big module apart would only delay that.
    let mut session = ManuallyDrop::new(with_progress(|| Session::open(settings, module)));
    work(&mut session, streams)
}

/// As [`in_module`] for the working folder. A module with errors opens, but a flag with one stops all input.
fn in_console(
    settings: Settings,
    streams: &mut Streams,
    work: impl FnOnce(&mut Session, &mut Streams) -> bool,
) -> bool {
    in_module(settings, Path::new("."), streams, |session, streams| {
        let errors = session.workspace.option_errors().to_vec();
        if errors.is_empty() {
            return work(session, streams);
        }
        streams.print(&session.reply(Err(errors.into())));
        false
    })
}

fn converse(session: &mut Session, streams: &mut Streams) -> bool {
    if io::stdin().is_terminal() { terminal::run(session, streams) } else { pipe(session, streams) }
}

/// Runs the command that a subcommand stands for.
fn once(session: &mut Session, command: &str, streams: &mut Streams) -> bool {
    session.settings.is_single_input = true;
    let reply = with_progress(|| session.run(command));
    streams.print(&reply);
    !reply.failed
}

fn learn(session: &mut Session, lesson: Option<String>, verify: bool, streams: &mut Streams) -> bool {
    let lesson = lesson.filter(|lesson| !lesson.is_empty()).map(|lesson| format!("\"{lesson}\"")).unwrap_or_default();
    if verify {
        return once(session, &format!(":learn --verify {lesson}"), streams);
    }
    let reply = session.run(&format!(":learn {lesson}"));
    streams.print(&reply);
    !reply.failed && converse(session, streams)
}

fn eval(session: &mut Session, inputs: &[String], streams: &mut Streams) -> bool {
    let mut succeeded = print_load_messages(session, streams);
    for input in inputs {
        let reply = with_progress(|| session.run(input));
        streams.print(&reply);
        succeeded &= !reply.failed;
        if reply.ends_session || streams.is_closed() {
            break;
        }
    }
    succeeded
}

fn pipe(session: &mut Session, streams: &mut Streams) -> bool {
    let mut succeeded = print_load_messages(session, streams);
    let mut script = Script::new(io::stdin().lock());
    while !streams.is_closed() {
        let reply = match script.next_input(|| streams.flush()) {
            Ok(Some(input)) if session.settings.format == Format::Json && script::is_empty(&input) => continue,
            Ok(Some(input)) => session.run(&input),
            Ok(None) => break,
            Err(error) => session.reply(Err(error.into())),
        };
        streams.print(&reply);
        succeeded &= !reply.failed;
        if reply.was_refused && script.line() > 1 {
            streams.say(Role::Note, "note", format_args!("stopped at line {} of the input", script.line()));
        }
        if reply.was_refused || reply.ends_session {
            break;
        }
    }
    succeeded
}

/// Tells whether the module loaded without an error.
pub fn print_load_messages(session: &Session, streams: &mut Streams) -> bool {
    let reply = session.load_messages();
    streams.print(&reply);
    !reply.failed
}
