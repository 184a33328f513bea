//! `:cd`.

use presume_parser::Diagnostic;

use super::Argument;
use crate::json::Object;
use crate::session::{Done, Outcome, Session, answer};

/// Enters an address, goes up for each `..`, and to the root module for `/` or nothing.
pub fn cd(session: &mut Session, argument: &Argument) -> Outcome {
    let workspace = &mut session.workspace;
    match argument.text() {
        text if text == "/" || argument.is_empty() => while workspace.leave() {},
        text if text.split_terminator('/').all(|step| step == "..") => {
            if text.split_terminator('/').filter(|_| workspace.leave()).count() == 0 {
                return Err(Diagnostic::error("Nothing to leave", "This is the root module.").into());
            }
        }
        text => {
            let mut address = argument.expression();
            if let Err(error) = &mut address
                && text.contains('/')
            {
                error.hints = vec![":cd takes an address, such as module.vpc; :load opens a folder".to_owned()];
            }
            workspace.enter(&address?)?;
        }
    }
    let location = workspace.location();
    let remark = format!("in {}", if location.is_empty() { "the root module" } else { &location });
    answer(Done::new(remark, Object::of("location", location)))
}
