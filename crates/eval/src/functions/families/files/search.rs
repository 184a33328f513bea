//! `fileset`: the files whose paths match a pattern.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use globset::GlobBuilder;
use regex::{Regex, RegexBuilder};

use super::PATH;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::host::{FileKind, Host, Unreadable, clean_path, path_name};
use crate::limits::{Limit, MAX_NESTING};
use crate::value::{Type, Value};

pub(crate) const FUNCTIONS: &[Function] = &[Function::new(
    "fileset",
    &[PATH.marked(), Parameter::string("pattern").marked()],
    Shape::Set(&Shape::String),
    fileset,
)
.never_null()
.doc(
    "The files below a folder that match a pattern, as paths relative to it. The pattern may have `*`, `?`, \
     `[a-z]`, `{a,b}`, and `**` for any number of folders.",
)
.unknowns("An unknown argument gives an unknown set that is not null, so it cannot feed `for_each`.")
.examples(&[r#"fileset("policies", "**/*.{json,yaml}")"#])];

fn fileset(call: &Call) -> Outcome {
    let context = call.context.borrow();
    let folder = clean_path(Path::new(call.str(0)));
    // As in OpenTofu, the folder becomes part of the pattern.
    let pattern = path_name(&folder.join(call.str(1).trim_start_matches('/')));
    let found = match pattern.find(['*', '?', '[', '{', '}', '\\']) {
        Some(wildcard) => {
            let (start, rest) = pattern.split_at(pattern[..wildcard].rfind('/').map_or(0, |slash| slash + 1));
            search(context.host(), Path::new(start), rest)?
        }
        None if matches!(context.host().kind(Path::new(&pattern)), Ok(FileKind::File)) => vec![pattern.into()],
        None => Vec::new(),
    };
    let names = found.iter().map(|path| Ok(Value::string(relative(path, &folder)?))).collect::<Result<_, Failure>>()?;
    Ok(Value::set(Type::String, names).with_marks(call.arguments[0].marks() | call.arguments[1].marks()))
}

fn compile(pattern: &str) -> Result<Regex, Failure> {
    const TOO_COMPLEX: &str = "it is too long or too deeply nested";
    // globset recurses for each brace.
    if pattern.matches('{').count() > MAX_NESTING {
        return Err(Failure::argument(1, TOO_COMPLEX));
    }
    let glob = GlobBuilder::new(pattern)
        .literal_separator(true)
        .backslash_escape(true)
        .empty_alternates(true)
        .build()
        .map_err(|error| Failure::argument(1, error.kind().to_string()))?;
    // globset matches bytes, but for OpenTofu `?` and a class match one character.
    let mut regex = glob.regex().trim_start_matches("(?-u)").to_owned();
    for c in pattern.chars().filter(|c| !c.is_ascii()).map(String::from).collect::<BTreeSet<_>>() {
        regex = regex.replace(&c.bytes().map(|byte| format!(r"\x{byte:02x}")).collect::<String>(), &c);
    }
    RegexBuilder::new(&regex).dot_matches_new_line(true).build().map_err(|_| Failure::argument(1, TOO_COMPLEX))
}

fn search(host: &dyn Host, start: &Path, pattern: &str) -> Result<Vec<PathBuf>, Failure> {
    let matcher = compile(pattern)?;
    let levels = if pattern.contains("**") { MAX_NESTING } else { pattern.matches('/').count() };
    let (mut found, mut pending, mut dead_ends) = (Vec::new(), vec![(String::new(), 0)], 0);
    while let Some((folder, level)) = pending.pop() {
        if host.interrupted() {
            return Err(Limit::Interrupted.into());
        }
        // OpenTofu passes over a folder that is missing or closed to it.
        for name in host.list(&clean_path(&start.join(&folder))).unwrap_or_default() {
            let name = format!("{folder}{name}");
            let is_match = matcher.is_match(&name);
            if !is_match && level == levels {
                continue;
            }
            let path = start.join(&name);
            match host.kind(&path) {
                Ok(FileKind::File) if is_match => found.push(path),
                Ok(FileKind::Folder) if level < levels => pending.push((name + "/", level + 1)),
                Err(error) if is_match => {
                    return Err(Failure::call(format!("{path:?} matches, but {}", Unreadable::Failed(error))));
                }
                Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) => {
                    dead_ends += 1;
                }
                _ => {}
            }
        }
        // The system ends each round of a loop of links with an error, but two loops branch without end.
        if dead_ends > MAX_NESTING {
            return Err(Failure::call("symbolic links in these folders lead in circles"));
        }
        Limit::check_elements(found.len())?;
    }
    Ok(found)
}

fn relative(path: &Path, folder: &Path) -> Result<String, Failure> {
    let [path, folder] =
        [path, folder].map(|path| path.components().filter(|part| *part != Component::CurDir).collect::<Vec<_>>());
    let shared = path.iter().zip(&folder).take_while(|(a, b)| a == b).count();
    if folder[shared..].contains(&Component::ParentDir) {
        return Err(Failure::call("a match has no path from the folder"));
    }
    let climb = folder[shared..].iter().map(|_| &Component::ParentDir);
    Ok(path_name(&climb.chain(&path[shared..]).collect::<PathBuf>()))
}
