//! Judges an answer by evaluating it, in a scope apart from the learner's.

mod difference;
mod typed;

use std::collections::BTreeMap;

use presume_eval::value::Value;
use presume_eval::workspace::{Report, Verdict};
use presume_parser::{Diagnostic, TokenKind, join_continued_lines, parse_expression, tokens};

use self::difference::difference;
pub use self::typed::Typed;
use super::lesson::{Attempt, Check, CheckKind, Exercise, Mistake, in_brief};
use super::stage::{run, run_all};
use crate::render::counted;
use crate::session::{Session, Settings};

/// The local that checks read an expression from.
pub const ANSWER: &str = "answer";

/// The input that makes an expression the answer. One that reads a local of that name stands for it.
pub fn as_answer(expression: &str) -> Option<String> {
    (!names_in(expression).any(|name| name == ANSWER)).then(|| format!("{ANSWER} = {expression}"))
}

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(|token| token.kind == TokenKind::Identifier).map(|token| &text[token.range])
}

/// What an answer lacks, in words for the learner. `None` is a right answer.
pub type Shortfall = Option<String>;

impl Exercise {
    /// What the solution ends with: an expression to type, or else an edit of the scope.
    pub fn form(&self) -> Typed {
        self.solutions[0].last().map_or(Typed::Other, |last| Typed::of(&last.text))
    }

    /// An answer from the lesson's file, in the form to judge.
    pub fn inputs_of(&self, attempt: &Attempt) -> Vec<String> {
        let expression = attempt.last().filter(|last| Typed::of(&last.text).is_expression());
        let answer = expression.filter(|_| self.form().is_expression()).and_then(|last| as_answer(&last.text));
        attempt.iter().map(|input| input.text.clone()).chain(answer).collect()
    }

    /// Judges these inputs. What-ifs and final values among them are left out, and the setup is restored.
    pub fn judge(&self, inputs: &[String], settings: &Settings) -> Result<Shortfall, Mistake> {
        let solution = self.inputs_of(&self.solutions[0]);
        for checks in &self.trials {
            let (learner, solved) = (self.scope_after(inputs, settings)?, self.scope_after(&solution, settings)?);
            let mut trial = Trial { learner, solved, givens: Vec::new(), has_checked: false };
            for check in checks {
                if let Some(shortfall) = trial.run(check)? {
                    return Ok(Some(trial.sentence(&shortfall, check)));
                }
            }
        }
        Ok(None)
    }

    fn scope_after(&self, inputs: &[String], settings: &Settings) -> Result<Session, Mistake> {
        let mut session = self.task.stage.open(settings)?;
        for input in inputs.iter().filter(|input| Typed::of(input).counts()) {
            // One that worked only because of a what-if leaves a gap, which the checks find.
            let _ = run(&mut session, input);
        }
        let _ = run(&mut session, ":cd");
        // The setup ran before, so if it fails now, the answer is to blame and the checks will tell.
        let _ = run_all(&mut session, &self.task.stage.setup);
        Ok(session)
    }
}

/// One block of checks, run on the learner's answer and on the solution side by side.
struct Trial<'a> {
    learner: Session,
    solved: Session,
    /// The latest run of `given` lines.
    givens: Vec<&'a str>,
    has_checked: bool,
}

impl<'a> Trial<'a> {
    fn run(&mut self, check: &'a Check) -> Result<Shortfall, Mistake> {
        let Check { kind, argument, .. } = check;
        let text = argument.text.as_str();
        let subject = check.subject.as_deref().unwrap_or(if text == ANSWER { "your answer" } else { text });
        let solution_fails = |error| argument.failure("With the solution, this fails:", &error);
        if std::mem::replace(&mut self.has_checked, *kind != CheckKind::Given) && *kind == CheckKind::Given {
            self.givens.clear();
        }
        Ok(match kind {
            CheckKind::Given => {
                run(&mut self.solved, text).map_err(solution_fails)?;
                self.givens.extend(Some(text).filter(|text| !text.starts_with(":cd")));
                run(&mut self.learner, text).err().map(|error| format!("there is an error: {}", in_brief(&error)))
            }
            CheckKind::Compare => {
                let wanted = evaluate(&self.solved, text).map_err(solution_fails)?;
                match evaluate(&self.learner, text) {
                    Ok(found) => difference(subject, &found, &wanted),
                    Err(error) => Some(format!("{subject} fails: {}", in_brief(&error))),
                }
            }
            CheckKind::Expect => match evaluate(&self.learner, text) {
                Ok(value) if value.as_bool() == Some(true) => None,
                _ if check.advice.is_some() => Some(String::new()),
                Ok(value) => Some(format!("{subject} should be true, but is {}.", value.brief())),
                Err(error) => Some(format!("{subject} fails: {}", in_brief(&error))),
            },
            CheckKind::Fails => {
                let value = evaluate(&self.learner, text).ok();
                value.map(|value| format!("{subject} should fail, but is {}.", value.brief()))
            }
            CheckKind::Plan => {
                let wanted = self.solved.workspace.check();
                if let Some(fault) = fault_of(&wanted) {
                    return Err(argument.mistake(format!("With the solution, {fault}")));
                }
                let found = self.learner.workspace.check();
                fault_of(&found).or_else(|| missing_instances(&found, &wanted))
            }
        })
    }

    fn sentence(&self, shortfall: &str, check: &Check) -> String {
        let advice = check.advice.as_deref().unwrap_or_default();
        if shortfall.is_empty() {
            return advice.to_owned();
        }
        let givens = match &self.givens[..] {
            [] => String::new(),
            givens => format!("with {}, ", givens.join(" and ")),
        };
        format!("{givens}{shortfall} {advice}").trim_end().to_owned()
    }
}

fn evaluate(session: &Session, text: &str) -> Result<Value, Diagnostic> {
    let source = session.workspace.sources().add(None, join_continued_lines(text));
    let expression = parse_expression(&source, 0..source.text.len())?;
    session.workspace.evaluate(&expression).map_err(|mut errors| errors.swap_remove(0))
}

fn fault_of(report: &Report) -> Shortfall {
    let problem = report.errors.iter().chain(&report.undecided).next()?;
    let verdict = if report.verdict == Verdict::Error { "fails" } else { "is undecided" };
    let place = problem.addresses.first().map(|address| format!(" in {address}")).unwrap_or_default();
    Some(format!("the plan {verdict}: {}{place}.", problem.diagnostic.summary))
}

/// Compares how many instances each resource has. Their keys are the learner's choice.
fn missing_instances(found: &Report, wanted: &Report) -> Shortfall {
    let mut counts = BTreeMap::<String, [usize; 2]>::new();
    for (side, report) in [found, wanted].into_iter().enumerate() {
        for address in &report.instances {
            counts.entry(names_in(address).collect::<Vec<_>>().join(".")).or_default()[side] += 1;
        }
    }
    let (resource, [found, wanted]) = counts.into_iter().find(|(_, [found, wanted])| found != wanted)?;
    Some(format!("{resource} should have {}, but has {found}.", counted(wanted, "instance")))
}
