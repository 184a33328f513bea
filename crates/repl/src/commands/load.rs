//! `:load` and `:reload`.

use std::fs::File;
use std::io;
use std::path::Path;

use presume_eval::host::{Unreadable, clean_path, path_name};
use presume_parser::Diagnostic;

use super::Argument;
use super::argument::path;
use crate::json::Object;
use crate::render::counted;
use crate::session::script::{self, Script};
use crate::session::{Done, Failure, Outcome, Session, answer};

pub fn load(session: &mut Session, argument: &Argument) -> Outcome {
    let path = path(argument.text());
    let name = path_name(&path);
    let loaded = Object::of("loaded", &name);
    if session.settings.resolve(&path).metadata().map_err(|error| unreadable(&name, error))?.is_dir() {
        session.settings.check_folder(&path)?;
        check_parses(session, &session.path_to(&path))?;
        let before = session.module().to_owned();
        session.open_module(&path);
        if !session.workspace.has_module() && session.workspace.load_diagnostics().is_empty() {
            session.open_module(&before);
            return Err(Diagnostic::error("No configuration files", format!("{name} has no .tf or .tofu file.")).into());
        }
        session.record_step();
        return opened(session, format!("loaded the module in {name}"), loaded);
    }
    match name.trim_end_matches(".json").rsplit_once('.').map(|(_, extension)| extension) {
        Some("tf" | "tofu") => {
            let count = session.workspace.include(&session.path_to(&path))?;
            session.record_step();
            answer(Done::new(format!("loaded {} from {name}", counted(count, "block")), loaded.with("blocks", count)))
        }
        // Replayed, its values would become locals, which are no secrets.
        Some("tfvars") => Err(belongs_to_flag(&name, "Cannot load a variable file", "-var-file")),
        // Replayed, an error in it would quote its secrets.
        Some("tfstate") => Err(belongs_to_flag(&name, "Cannot load a state file", "-state")),
        _ => {
            let count = replay(session, &path, &name)?;
            answer(Done::new(format!("ran {} from {name}", counted(count, "input")), loaded.with("inputs", count)))
        }
    }
}

fn belongs_to_flag(name: &str, summary: &'static str, flag: &str) -> Failure {
    let error = Diagnostic::error(summary, format!("{name} is not a module or a session."));
    error.hint(format!("start presume with {flag}={name}")).into()
}

pub fn reload(session: &mut Session, _: &Argument) -> Outcome {
    check_parses(session, Path::new("."))?;
    let module = session.module().to_owned();
    session.open_module(&module);
    opened(session, "read the files again".to_owned(), Object::of("loaded", path_name(&module)))
}

/// A file that does not parse is missing as a whole, so a slip in an editor would empty the scope.
fn check_parses(session: &Session, folder: &Path) -> Result<(), Failure> {
    let mut errors = session.workspace.errors_against_reopening(&clean_path(folder));
    let Some(last) = errors.last_mut() else { return Ok(()) };
    last.hints.push("nothing was loaded, so the scope is as it was".to_owned());
    Err(Failure(errors))
}

/// A module with other errors is opened all the same, since that is when the console is needed.
fn opened(session: &Session, remark: String, json: Object) -> Outcome {
    answer(Done { remark, json, notes: session.workspace.load_diagnostics().to_vec() })
}

fn unreadable(name: &str, error: io::Error) -> Diagnostic {
    Diagnostic::error("Failed to read file", format!("{name} {}.", Unreadable::Failed(error)))
}

/// Runs a saved session and counts its inputs. If one fails, the scope is as it was.
fn replay(session: &mut Session, path: &Path, name: &str) -> Result<usize, Failure> {
    let path = session.settings.resolve(path);
    let mut script = Script::new(File::open(&path).map_err(|error| unreadable(name, error))?);
    let path = path.canonicalize().unwrap_or(path);
    if session.replaying.contains(&path) {
        return Err(Diagnostic::error("Session loads itself", format!("{name} is already being loaded.")).into());
    }
    let before = session.journal.clone();
    session.replaying.push(path);
    let mut run_all = || -> Result<usize, Failure> {
        let mut count = 0;
        while let Some(input) = script.next_input(|| {})? {
            session.interpret(&input)?;
            count += usize::from(!script::is_empty(&input));
        }
        Ok(count)
    };
    let result = run_all();
    session.replaying.pop();
    result.map_err(|Failure(mut errors)| {
        session.go_back_to(before);
        let place = format!("that is line {} of {name}; nothing was loaded", script.line());
        errors.last_mut().into_iter().for_each(|last| last.hints.push(place.clone()));
        Failure(errors)
    })
}
