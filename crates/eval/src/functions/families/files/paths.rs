//! Paths as text. Nothing here looks at a file.

use std::path::{Path, is_separator};

use super::PATH;
use crate::functions::families::UNKNOWN_STRING;
use crate::functions::{Call, Failure, Function, Outcome, Shape};
use crate::host::{Host, path_name};
use crate::value::Value;

const fn of_path(name: &'static str, body: fn(&Call) -> Outcome) -> Function {
    Function::new(name, &[PATH], Shape::String, body).never_null().unknowns(UNKNOWN_STRING)
}

pub(crate) const FUNCTIONS: &[Function] = &[
    of_path("abspath", absolute)
        .doc("Makes a path absolute, starting from the root module's folder, and resolves `.` and `..`.")
        .examples(&[r#"abspath("/srv/app/../data")"#]),
    of_path("basename", base).doc("The last part of a path.").examples(&[r#"basename("modules/vpc/main.tf")"#]),
    of_path("dirname", folder).doc("A path without its last part.").examples(&[r#"dirname("modules/vpc/main.tf")"#]),
    of_path("pathexpand", |call| Ok(Value::string(expand_home(call.context.borrow().host(), call.str(0))?)))
        .doc("Replaces a `~` at the start of a path with the user's home folder. Any other path stays as it is.")
        .examples(&[r#"pathexpand("/etc/hosts")"#]),
];

fn absolute(call: &Call) -> Outcome {
    Ok(Value::string(path_name(&call.context.borrow().host().root().join(call.str(0)))))
}

fn base(call: &Call) -> Outcome {
    let path = call.str(0);
    let nameless = if path.is_empty() { "." } else { "/" };
    Ok(Value::string(path.rsplit(is_separator).find(|part| !part.is_empty()).unwrap_or(nameless)))
}

fn folder(call: &Call) -> Outcome {
    Ok(Value::string(path_name(Path::new(call.str(0).trim_end_matches(|c| !is_separator(c))))))
}

pub(super) fn expand_home(host: &dyn Host, path: &str) -> Result<String, Failure> {
    match path.strip_prefix('~') {
        None => Ok(path.to_owned()),
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => {
            let home = host.home().ok_or(Failure::argument(0, "it starts with ~, but the home folder is not set"))?;
            Ok(path_name(&home.join(rest.trim_start_matches('/'))))
        }
        Some(_) => Err(Failure::argument(0, "~ stands only for the current user's home folder, as in ~/file")),
    }
}
