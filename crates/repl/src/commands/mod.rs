//! The `:commands`. A new one is a row in [`COMMANDS`] and a file with its handler.

mod apply;
mod argument;
mod cd;
mod check;
mod doc;
mod explain;
mod help;
mod learn;
mod load;
mod lookup;
mod save;
mod scope;
mod why;

use presume_parser::Diagnostic;

pub use self::argument::{Argument, path};
pub use self::lookup::{after_colon, find, hint_if_meant, split};
use crate::json::Object;
use crate::session::{Done, Outcome, Session, answer};

pub struct Command {
    pub name: &'static str,
    /// As `:help` shows them. What is in brackets may be left out.
    pub arguments: &'static str,
    pub summary: &'static str,
    pub completes: Completes,
    pub effect: Effect,
    /// `:help` lists it only in a lesson.
    pub is_for_lessons: bool,
    handler: Handler,
}

type Handler = fn(&mut Session, &Argument) -> Outcome;

/// What a command's argument is, for completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completes {
    Nothing,
    /// A page of the manual, a command or a function.
    Topic,
    Function,
    /// An address in the scope.
    Address,
    /// A module or resource instance.
    Instance,
    Expression,
    /// A built-in lesson, or a file.
    Lesson,
    Path,
}

/// What a command does to the scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing, so `:load` skips it in a saved session.
    None,
    /// It changes the scope, so `:save` writes it.
    Edits,
    /// It changes the scope, and its handler keeps the journal up to date.
    Rebuilds,
}

#[rustfmt::skip]
pub static COMMANDS: &[Command] = {
    use {Completes::*, Effect::{Edits, Rebuilds}};
    &[
        row("help",   "[TOPIC]",        Topic,      help::help,   "list the commands, or show a page of the manual"),
        row("doc",    "[FUNCTION]",     Function,   doc::doc,     "describe a function, or list them all"),
        row("list",   "[TEXT]",         Address,    scope::list,  "show the scope, or the addresses with TEXT in them"),
        row("unset",  "ADDRESS",        Address,    scope::unset, "remove a local, block or what-if that you typed").with(Edits),
        row("reset",  "",               Nothing,    scope::reset, "forget everything that you typed").with(Rebuilds),
        row("load",   "PATH",           Path,       load::load,   "read a module folder, a .tf file or a saved session").with(Rebuilds),
        row("reload", "",               Nothing,    load::reload, "read the files again, keeping what you typed").with(Rebuilds),
        row("save",   "[--force] FILE", Path,       save::save,   "write the session, or its code if FILE ends in .tf"),
        row("cd",     "[ADDRESS]",      Instance,   cd::cd,       "enter a module or resource instance; .. leaves it").with(Edits),
        row("explain", "EXPR",          Expression, explain::explain, "show each part of an expression with its result"),
        row("why",    "EXPR",           Expression, why::why,     "show where an unknown comes from"),
        row("suggest", "[EXPR]",        Expression, why::suggest, "find assume* edits that make it known, or the plan pass"),
        row("check",  "",               Nothing,    check::check, "predict the plan, with what you typed"),
        row("inputs", "",               Nothing,    check::inputs, "show what a plan must know of each variable"),
        row("apply",  "ADDRESS = EXPR", Expression, apply::apply, "give an unknown its final value and test assumptions").with(Edits),
        row("plan",   "",               Nothing,    apply::plan,  "forget the final values").with(Edits),
        row("learn",  "[LESSON]",       Lesson,     learn::learn, "list the lessons, or open one"),
        row("hint",   "",               Nothing,    learn::hint,  "get a hint for the exercise").in_lessons(),
        row("solution", "",             Nothing,    learn::solution, "show an answer to the exercise").in_lessons(),
        row("task",   "[NUMBER]",       Nothing,    learn::task,  "show the exercise again, or open another").in_lessons(),
        row("next",   "",               Nothing,    learn::next,  "go on to the next exercise").in_lessons(),
        row("skip",   "",               Nothing,    learn::skip,  "leave the exercise for later").in_lessons(),
        row("leave",  "",               Nothing,    learn::leave, "end the lesson and get your own scope back").in_lessons(),
        row("all",    "",               Nothing,    all,          "show the last result with nothing left out"),
        row("exit",   "",               Nothing,    exit,         "leave the console"),
    ]
};

const fn row(
    name: &'static str,
    arguments: &'static str,
    completes: Completes,
    handler: Handler,
    summary: &'static str,
) -> Command {
    Command { name, arguments, summary, completes, effect: Effect::None, is_for_lessons: false, handler }
}

impl Command {
    const fn with(self, effect: Effect) -> Command {
        Command { effect, ..self }
    }

    const fn in_lessons(self) -> Command {
        Command { is_for_lessons: true, ..self }
    }

    /// `:unset ADDRESS`.
    pub fn usage(&self) -> String {
        format!(":{} {}", self.name, self.arguments).trim_end().to_owned()
    }

    pub(crate) fn call(&self, session: &mut Session, argument: &Argument) -> Outcome {
        let is_required = !self.arguments.is_empty() && !self.arguments.ends_with(']');
        let (summary, fault) = match argument.is_empty() {
            true if is_required => ("Missing argument", "needs an argument"),
            false if self.arguments.is_empty() => ("Unexpected argument", "takes no argument"),
            _ => return (self.handler)(session, argument),
        };
        let error = Diagnostic::error(summary, format!(":{} {fault}.", self.name));
        Err(error.hint(format!("usage: {}", self.usage())).into())
    }
}

fn all(session: &mut Session, _: &Argument) -> Outcome {
    let nothing = || Diagnostic::error("Nothing to show", ":all repeats the last result, and there has been none.");
    Ok(session.repeat_in_full().ok_or_else(nothing)?)
}

fn exit(session: &mut Session, _: &Argument) -> Outcome {
    session.end();
    answer(Done::new("", Object::of("exit", true)))
}
