//! What a Tab can put at the cursor.

mod code;
mod members;
mod paths;
mod types;

use presume_eval::functions;

pub(super) use self::code::takes_completion_in_text;
pub(super) use self::types::is_type_constructor;
use super::context::{Context, last_input};
use super::{Edit, Menu};
use crate::commands::{self, COMMANDS, Completes};
use crate::lessons::catalog;
use crate::manual::TOPICS;
use crate::session::Session;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    /// What takes the place of the typed text.
    pub text: String,
    /// What the menu shows.
    pub label: String,
}

#[derive(Debug, Default)]
pub struct Completion {
    /// How many bytes before the cursor a candidate replaces.
    pub typed: usize,
    pub candidates: Vec<Candidate>,
}

/// The ways to go on from the text before the cursor.
pub fn complete(session: &Session, before: &str) -> Completion {
    let input = last_input(before);
    let completion = match commands::after_colon(input) {
        None => code::complete(session, &Context::new(input)),
        Some((name, "")) => {
            let blank = |arguments: &str| if arguments.is_empty() { "" } else { " " };
            let usable = COMMANDS.iter().filter(|it| !it.is_for_lessons || session.learning.sitting.is_some());
            let all = usable.map(|command| format!(":{}{}", command.name, blank(command.arguments)));
            Some(Completion::among(&format!(":{name}"), all))
        }
        Some((name, argument)) => {
            commands::find(name).ok().and_then(|command| of_argument(session, command, argument.trim_start()))
        }
    };
    completion.unwrap_or_default()
}

fn of_argument(session: &Session, command: &commands::Command, typed: &str) -> Option<Completion> {
    let function_names = || functions::all().map(|function| function.name);
    match command.completes {
        Completes::Nothing => None,
        Completes::Function => Some(Completion::among(typed, function_names())),
        Completes::Topic => {
            let names = TOPICS.iter().map(|topic| topic.name).chain(COMMANDS.iter().map(|command| command.name));
            Some(Completion::among(typed, names.chain(function_names().filter(|_| !typed.is_empty()))))
        }
        Completes::Expression => code::complete(session, &Context::new(typed)),
        Completes::Address => code::complete_address(session, &Context::new(typed), |_| true),
        Completes::Instance => code::complete_instance(session, &Context::new(typed)),
        Completes::Lesson => Some(Completion::among(typed, catalog::names()))
            .filter(|lessons| !lessons.candidates.is_empty())
            .or_else(|| of_path(session, "--verify ", typed)),
        Completes::Path => of_path(session, if command.arguments.contains("--force") { "--force " } else { "" }, typed),
    }
}

/// A path, which may follow a flag.
fn of_path(session: &Session, flag: &str, typed: &str) -> Option<Completion> {
    match typed.strip_prefix(flag) {
        None if typed.starts_with('-') => Some(Completion::among(typed, [flag])),
        path => paths::of_argument(session, path.unwrap_or(typed).trim_start()),
    }
}

impl Completion {
    /// Those of the words that start with what was typed.
    fn among(typed: &str, words: impl IntoIterator<Item = impl AsRef<str>>) -> Completion {
        let candidate = |word: &str| Candidate { text: word.to_owned(), label: word.trim_end().to_owned() };
        let fitting = words.into_iter().filter(|word| word.as_ref().starts_with(typed));
        Completion::of(typed, fitting.map(|word| candidate(word.as_ref())))
    }

    fn of(typed: &str, candidates: impl IntoIterator<Item = Candidate>) -> Completion {
        let mut candidates: Vec<_> = candidates.into_iter().collect();
        // Shorter indexes first, so that [2] comes before [10].
        let digits =
            |text: &str| text.strip_prefix('[').map_or(0, |rest| rest.bytes().take_while(u8::is_ascii_digit).count());
        candidates.sort_by(|a, b| (digits(&a.text), a).cmp(&(digits(&b.text), b)));
        candidates.dedup();
        Completion { typed: typed.len(), candidates }
    }

    /// What all candidates share, if that goes beyond what was typed.
    pub fn edit(&self, before: &str) -> Option<Edit> {
        let texts: Vec<&str> = self.candidates.iter().map(|candidate| &*candidate.text).collect();
        let shared = rustyline::completion::longest_common_prefix(&texts)?;
        let start = before.len() - self.typed;
        let adds = shared.len() > self.typed || texts.len() == 1 && shared != &before[start..];
        adds.then(|| Edit { start, text: shared.to_owned() })
    }

    pub fn menu(self) -> Option<Menu> {
        (self.candidates.len() > 1).then(|| Menu(self.candidates.into_iter().map(|it| it.label).collect()))
    }
}
