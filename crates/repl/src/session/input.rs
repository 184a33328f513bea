//! Tells what kind of input a text is, and runs it.

use std::sync::Arc;

use presume_eval::workspace::{Update, Workspace};
use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Input, Source, join_continued_lines, parse_input};

use super::results::{Nothing, TypeOf, Updated};
use super::{Done, Format, Outcome, Session, Step, answer, script};
use crate::commands::{self, Argument, Command, Effect};
use crate::render::size;

impl Session {
    /// Runs an input, and keeps it in the journal if it changed the scope.
    pub(crate) fn interpret(&mut self, input: &str) -> Outcome {
        let input = join_continued_lines(input.trim_start_matches('\u{feff}'));
        match commands::split(&input) {
            Some((name, argument)) => self.run_command(name, argument),
            None => self.run_code(input.clone()).map_err(|mut failure| {
                if let (Some(hint), [error]) = (commands::hint_if_meant(&input), &mut failure.0[..]) {
                    error.hints = vec![hint];
                }
                failure
            }),
        }
    }

    fn run_command(&mut self, name: &str, argument: &str) -> Outcome {
        let command = commands::find(name);
        // The argument of a misspelt command may be a secret too.
        let source = self.begin_step(command.as_ref().ok().copied(), argument.to_owned());
        let command = command?;
        // A saved session is there to build a scope, so it writes no file and ends no session.
        if command.effect == Effect::None && !self.replaying.is_empty() {
            return answer(Done::default());
        }
        let answer = command.call(self, &Argument(source))?;
        if command.effect == Effect::Edits {
            self.record_step();
        }
        Ok(answer)
    }

    fn run_code(&mut self, input: String) -> Outcome {
        let source = self.begin_step(None, input);
        let (update, named) = match parse_input(&source)? {
            Input::Empty => return answer(Nothing { is_blank: source.text.trim().is_empty() }),
            Input::Expression(expression) => {
                return self.evaluate(&expression);
            }
            Input::Assignment { target, value } => (self.workspace.assign(&target, value)?, false),
            Input::Blocks(blocks) => (self.workspace.declare(blocks)?, true),
        };
        let is_silent = update.results.is_empty() && update.conditions.is_empty();
        let updated = self.updated(update, named, is_silent.then_some("ignored"));
        self.record_step();
        updated
    }

    fn evaluate(&self, expression: &Expr) -> Outcome {
        let subject = Workspace::type_query(expression);
        let value = self.workspace.evaluate(subject.unwrap_or(expression))?;
        let too_large = |limit| Diagnostic::from(limit).at(expression.span).hint("ask for a part of it");
        if subject.is_some() {
            size::check_type(&value.ty()).map_err(too_large)?;
            return answer(TypeOf(value));
        }
        match self.settings.format {
            Format::Text if self.settings.view.room().is_some() => {}
            Format::Text | Format::Plain => size::check(&value).map_err(too_large)?,
            Format::Json => size::check_json(&value).map_err(too_large)?,
        }
        answer(value)
    }

    /// The answer to an edit of the scope.
    pub fn updated(&mut self, update: Update, named: bool, remark: Option<&str>) -> Outcome {
        if let Some(step) = &mut self.step {
            step.holds_secret |= update.holds_secret;
        }
        answer(Updated { update, named, remark: remark.map(str::to_owned) })
    }

    fn begin_step(&mut self, command: Option<&'static Command>, text: String) -> Arc<Source> {
        let source = self.workspace.sources().add(None, text);
        let is_at_root = self.workspace.location().is_empty();
        let is_comment = |step: &Step| {
            let text = &step.source.text;
            step.command.is_none() && script::is_empty(text) && !text.trim().is_empty()
        };
        let comment = self.step.take().filter(is_comment);
        let comments_above =
            comment.map(|step| step.comments_above + step.source.text.trim() + "\n").unwrap_or_default();
        self.step = Some(Step { command, source: source.clone(), comments_above, is_at_root, holds_secret: false });
        source
    }

    /// Keeps the input being run among those that built the scope.
    pub(crate) fn record_step(&mut self) {
        self.journal.steps.extend(self.step.clone());
    }
}
