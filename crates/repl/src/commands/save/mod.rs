//! `:save`.

mod code;
mod comments;
mod file;
mod needs;
mod redaction;

use std::path::Path;

use presume_eval::host::path_name;
use presume_parser::{Diagnostic, Severity, split_inputs};

use self::redaction::Redactor;
use super::Argument;
use super::argument::path;
use crate::json::Object;
use crate::render::counted;
use crate::session::script::Script;
use crate::session::{Done, Failure, Outcome, Session, answer};

/// What goes into the file.
struct Contents {
    text: String,
    /// Such as `3 inputs`.
    amount: String,
    /// What a module would have to add or replace before the code works there.
    needs: Vec<String>,
    /// The addresses that were set in a way that a module file cannot say.
    left_out: Vec<String>,
}

pub fn save(session: &mut Session, argument: &Argument) -> Outcome {
    let (force, text) = argument.without_flag("force");
    let path = path(text);
    let name = path_name(&path);
    let mut redactor = Redactor::new(&session.workspace, session.settings.view.reveal);
    let extension = path.extension().and_then(|extension| extension.to_str());
    let is_code = matches!(extension, Some("tf" | "tofu"));
    let contents = match extension {
        _ if text.is_empty() => return Err(Diagnostic::error("Missing argument", ":save needs a file name.").into()),
        _ if is_code => code::write(session, &mut redactor),
        Some("json" | "tfvars" | "tfstate") => {
            let detail = format!("{name} would pass for JSON, variables or a state, and :save writes none of those.");
            let error = Diagnostic::error("Cannot save under that name", detail);
            return Err(error.hint("end the name in .tf for code, or in .presume for a session").into());
        }
        _ => write_session(session, &mut redactor),
    };
    if contents.text.is_empty() {
        return Err(Diagnostic::error("Nothing to save", "Nothing that was typed would go into that file.").into());
    }
    let is_private = redactor.secrets > 0 && session.settings.view.reveal;
    file::write(&session.settings.resolve(&path), &name, &contents.text, force, is_private)?;

    let note = |text: String| Diagnostic::new(Severity::Note, text, "");
    let mut notes = Vec::new();
    if is_private {
        notes.push(note("it holds secrets, so only you can read it".to_owned()));
    } else if redactor.secrets > 0 {
        notes.push(note(format!("{} left out; the file marks where", counted(redactor.secrets, "secret"))));
        notes.extend((!is_code).then(|| first_failure(session, &contents.text)).flatten().map(note));
    }
    let (stand_ins, undeclared): (Vec<_>, Vec<_>) = contents
        .needs
        .iter()
        .map(String::as_str)
        .partition(|need| need.ends_with("(…)") || need.starts_with("output."));
    for (what, needs) in [("", undeclared), ("a value in place of ", stand_ins)] {
        notes
            .extend((!needs.is_empty()).then(|| note(format!("a module would still need {what}{}", needs.join(", ")))));
    }
    if !contents.left_out.is_empty() {
        notes.push(note(format!("only a saved session can keep {}", contents.left_out.join(", "))));
    }
    let json = Object::of("saved", &name).with_any("needs", &contents.needs).with_any("left_out", &contents.left_out);
    answer(Done { remark: format!("saved {} to {name}", contents.amount), json, notes })
}

/// Tries a session whose secrets are left out, since no unknown can stand for one that `count` or `for_each` needs.
fn first_failure(session: &Session, text: &str) -> Option<String> {
    let (mut trial, mut script) =
        (Session::open(session.settings.clone(), Path::new(".")), Script::new(text.as_bytes()));
    while let Ok(Some(input)) = script.next_input(|| {}) {
        if let Err(Failure(errors)) = trial.interpret(&input) {
            let (line, summary) = (script.line(), &errors.first()?.summary);
            return Some(format!("it will not load with secrets left out, since line {line} fails: {summary}"));
        }
    }
    None
}

fn write_session(session: &Session, redactor: &mut Redactor) -> Contents {
    let journal = &session.journal;
    let mut inputs: Vec<_> = journal.module.iter().map(|module| format!(":load {}", path_name(module))).collect();
    for step in &journal.steps {
        let input = step.spelt_with(&redactor.for_session(step));
        // An argument of `presume eval` may break its lines anywhere; a file needs a backslash for that.
        inputs.push(split_inputs(&input).map(|piece| &input[piece]).collect::<Vec<_>>().join(" \\\n"));
    }
    let text = inputs.iter().flat_map(|input| [input, "\n"]).collect();
    Contents { text, amount: counted(inputs.len(), "input"), needs: Vec::new(), left_out: Vec::new() }
}
