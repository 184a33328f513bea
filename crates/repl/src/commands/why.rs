//! `:why` and `:suggest`.

use presume_eval::value::{Need, Status};
use presume_eval::workspace::{self, Report, Verdict};
use presume_parser::Span;
use presume_parser::ast::ExprKind;

use super::Argument;
use crate::json::{self, Object};
use crate::render::{Channel, Page, Role, excerpt, explanation, facts, origin, report, suggestion};
use crate::session::{Answer, Outcome, Session, answer};

const LONGEST_CODE: usize = 50;

struct Asked {
    found: workspace::Answer,
    question: Span,
    is_bare_local: bool,
    /// Show the fix in full, and not the way.
    wants_fix: bool,
}

fn ask(session: &Session, argument: &Argument, wants_fix: bool) -> Outcome {
    let expr = argument.expression()?;
    let (question, is_bare_local) = (expr.span, matches!(expr.kind, ExprKind::Variable(_)));
    answer(Asked { found: session.workspace.diagnose(&expr)?, question, is_bare_local, wants_fix })
}

pub fn why(session: &mut Session, argument: &Argument) -> Outcome {
    ask(session, argument, false)
}

pub fn suggest(session: &mut Session, argument: &Argument) -> Outcome {
    if argument.is_empty() { answer(Fixes(session.workspace.check())) } else { ask(session, argument, true) }
}

impl Asked {
    fn subject(&self, page: &Page) -> String {
        let code = excerpt::inline(page, self.question, LONGEST_CODE);
        if self.is_bare_local { format!("local.{code}") } else { code }
    }

    fn write_status(&self, page: &mut Page, subject: &str) {
        let (value, reveal) = (&self.found.value, page.view.reveal);
        let status = match self.found.blocker {
            Some(span) => {
                let place = page.place(span).map(|place| format!(" at {place}")).unwrap_or_default();
                format!("cannot be planned: {}{place} is unknown", excerpt::inline(page, span, LONGEST_CODE))
            }
            None if value.status() == Status::Known => format!("is known: {}", facts::brief(value, reveal)),
            None => format!("is {}", facts::status(value)),
        };
        page.results().put(Role::Code, subject).line(Role::Plain, format_args!(" {status}"));
    }

    /// What the suggestion would come to, as the end of a sentence.
    fn outcome(&self, page: &Page, subject: &str) -> Option<String> {
        let value = facts::brief(self.found.outcome.as_ref()?, page.view.reveal);
        Some(if self.found.blocker.is_some() { "it can be planned".into() } else { format!("{subject} is {value}") })
    }
}

impl Answer for Asked {
    fn text(&self, page: &mut Page) {
        let (subject, diagnosis) = (self.subject(page), &self.found.diagnosis);
        self.write_status(page, &subject);
        if self.found.blocker.is_none() && self.found.value.is_wholly_known() {
            return;
        }
        if self.wants_fix {
            suggestion::write(page, Channel::Results, diagnosis, &diagnosis.advice);
            self.outcome(page, &subject).iter().for_each(|outcome| page.comment(&format!("with the edit, {outcome}")));
        } else {
            let full = [page.workspace.location(), subject.clone()].join(".");
            explanation::write(page, Channel::Results, &diagnosis.explanation, Some(full.trim_start_matches('.')));
            match diagnosis.suggestion.as_ref().zip(self.outcome(page, &subject)) {
                Some((found, outcome)) => {
                    let calls: Vec<String> = found.wraps.iter().map(|wrap| suggestion::wrapped(page, wrap)).collect();
                    let is_example = found.wraps.iter().any(|wrap| wrap.example.is_some());
                    let caveat = match found.wraps.iter().any(|wrap| wrap.risk.is_some()) {
                        _ if is_example => " (an example; see :suggest)",
                        true => " (not for every setting; see :suggest)",
                        false => "",
                    };
                    page.hint(&format!("with {}, {outcome}{caveat}", calls.join(" and ")));
                }
                None => diagnosis.advice.iter().take(1).for_each(|advice| page.hint(advice)),
            }
        }
        if self.found.value.is_undecided(Need::Whole) {
            origin::write_ways_to_decide(page, &diagnosis.explanation.causes);
        }
    }

    fn json(&self, page: &Page) -> Object {
        let (diagnosis, reveal) = (&self.found.diagnosis, page.view.reveal);
        json::value(&self.found.value, reveal)
            .and(json::diagnosis(page, &diagnosis.explanation.causes, diagnosis, false))
            .with_some("result", self.found.outcome.as_ref().map(|value| json::value(value, reveal)))
    }
}

/// The problems of the plan, each with its fix.
struct Fixes(Report);

impl Answer for Fixes {
    fn text(&self, page: &mut Page) {
        if self.0.verdict == Verdict::Ok {
            return page.comment("the plan would succeed, so there is nothing to fix");
        }
        report::write_problems(page, &self.0);
    }

    fn json(&self, page: &Page) -> Object {
        let mut found: Vec<_> =
            self.0.errors.iter().chain(&self.0.undecided).filter_map(|it| it.diagnosis.suggestion.as_ref()).collect();
        found.dedup();
        let suggestions: Vec<_> = found.into_iter().map(|found| json::suggestion(page, found)).collect();
        json::problems(page, &self.0).with("suggestions", suggestions)
    }
}
