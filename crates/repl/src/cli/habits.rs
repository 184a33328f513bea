//! Tips for what people type from habit, in place of clap's guesses by spelling.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue};

const HABITS: [(&[&str], &str); 6] = [
    (&["plan", "validate"], "'presume check' validates the module and predicts its plan"),
    (&["apply", "destroy", "init", "fmt"], "presume changes nothing; 'presume check' predicts the plan"),
    (&["version", "--v"], "--version prints the version"),
    (&["--target", "--exclude"], "presume has no counterpart; it always predicts the whole plan"),
    (&["--refresh", "--refresh-only"], "presume has no counterpart; it never refreshes the state"),
    (&["--out", "--destroy", "--replace", "--parallelism", "--detailed-exitcode"], "presume has no counterpart"),
];

/// Improves an error about a word that is no command or flag. `typed` has the words as they were given.
pub fn with_tip(mut error: clap::Error, typed: &[OsString]) -> clap::Error {
    let (word, is_command) = match (error.get(ContextKind::InvalidSubcommand), error.get(ContextKind::InvalidArg)) {
        (Some(ContextValue::String(word)), _) => (word.clone(), true),
        (_, Some(ContextValue::String(word))) if word.starts_with("--") => (word.clone(), false),
        _ => return error,
    };
    if !is_command && typed.iter().any(|typed| typed.to_string_lossy().split('=').next() == Some(&word[1..])) {
        error.insert(ContextKind::InvalidArg, ContextValue::String(word[1..].to_owned()));
    }
    let tip = match HABITS.iter().find(|(words, _)| words.contains(&&*word)) {
        Some(&(_, tip)) => tip,
        None if !is_command => return error,
        None if Path::new(&word).is_dir() => "-chdir=DIR opens the console in a folder",
        None if word.chars().all(char::is_alphabetic) => return error,
        None => "'presume eval INPUT' evaluates an expression",
    };
    for guess in [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg] {
        error.remove(guess);
    }
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.to_string().into()]));
    error
}
