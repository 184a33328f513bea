//! Turns flags as OpenTofu takes them into flags as clap does.

use std::ffi::OsString;

use clap::{Arg, Command};
use presume_eval::spelling::closest;

/// Gives each flag two dashes and its value, and orders the words as subcommand, flags, the rest.
///
/// After `eval`, a word that is no flag is an input even if it starts with a dash, as `-1 + 2` does.
pub fn normalise(command: &Command, words: Vec<OsString>) -> Vec<OsString> {
    let (mut flags, mut others) = (Vec::new(), Vec::<OsString>::new());
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let Some(flag) = text.strip_prefix("--").or(text.strip_prefix('-')) else {
            others.push(word);
            continue;
        };
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let mut long = OsString::from(if text.starts_with("--") { "" } else { "-" });
        long.push(&word);
        match (find(command, name), value) {
            _ if text == "--" => others.extend(&mut words),
            (Some(arg), Some(value)) if !arg.get_action().takes_values() => match value {
                "true" | "1" => flags.push(format!("--{name}").into()),
                "false" | "0" => {}
                _ => flags.push(long),
            },
            (Some(arg), None) if arg.get_action().takes_values() && !arg.is_require_equals_set() => {
                if let Some(value) = words.next() {
                    long.push("=");
                    long.push(value);
                }
                flags.push(long);
            }
            (Some(_), _) => flags.push(long),
            _ if matches!(name, "help" | "version") => flags.push(long),
            _ if matches!(&*text, "-h" | "-V") => flags.push(word),
            _ if others.first().is_some_and(|first| first == "eval") && !looks_like_flag(command, &text, name) => {
                others.push(word)
            }
            _ => flags.push(long),
        }
    }
    let mut others = others.into_iter().peekable();
    let subcommand = others.next();
    let separator =
        (others.peek().is_some() && subcommand.as_ref().is_some_and(|name| name != "help")).then(|| "--".into());
    subcommand.into_iter().chain(flags).chain(separator).chain(others).collect()
}

fn all_flags(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().chain(command.get_subcommands().flat_map(Command::get_arguments))
}

fn find<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    all_flags(command).find(|arg| {
        arg.get_long() == Some(name) || arg.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
    })
}

/// Whether a misspelt flag is likelier than a negated name.
fn looks_like_flag(command: &Command, word: &str, name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphabetic() || c == '-')
        && (word.starts_with("--") || closest(name, all_flags(command).filter_map(Arg::get_long)).is_some())
}
