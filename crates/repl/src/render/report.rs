//! The prediction of a plan.

use std::cmp::Reverse;

use presume_eval::value::Reason;
use presume_eval::workspace::{ConditionResult, ConditionStatus, Problem, Report, Verdict};

use super::{Channel, Markup, Page, Role, counted, explanation, origin, scope, some_of, suggestion, table, update};

pub fn write(page: &mut Page, report: &Report) {
    if !report.notes.is_empty() {
        page.diagnostics(&report.notes);
        page.messages().plain("\n");
    }
    write_problems(page, report);
    // The outputs of a plan that fails would only push its errors off the screen.
    if report.verdict != Verdict::Error {
        write_conditions(page, &report.conditions);
        write_outputs(page, report);
    }
    write_verdict(page, report);
}

/// Each problem with its causes and its fix. Those that share them with an earlier one only say so.
pub fn write_problems(page: &mut Page, report: &Report) {
    let all: Vec<&Problem> = report.errors.iter().chain(&report.undecided).collect();
    let (shown, others) = page.fold(&all);
    for (at, problem) in shown.iter().enumerate() {
        let is_repeated = shown[..at].iter().any(|earlier| has_same_diagnosis(earlier, problem));
        page.diagnostic_with(&problem.diagnostic, |page| write_diagnosis(page, problem, is_repeated));
        page.messages().plain("\n");
    }
    if others > 0 {
        page.messages().line(Role::Comment, format_args!("… and {others} more")).plain("\n");
    }
}

fn has_same_diagnosis(a: &Problem, b: &Problem) -> bool {
    let [fix_a, fix_b] = [a, b].map(|problem| problem.diagnosis.suggestion.as_ref().map(|(suggestion, _)| suggestion));
    !a.causes.is_empty() && a.causes == b.causes && fix_a == fix_b
}

fn write_diagnosis(page: &mut Page, problem: &Problem, is_repeated: bool) {
    let mut line = |label, text: &str| page.paragraph(Channel::Messages, (Role::Note, label), Role::Plain, text);
    if !problem.addresses.is_empty() {
        line("in: ", &some_of(&problem.addresses));
    }
    let causes: Vec<&str> = problem.causes.iter().map(|cause| cause.address.as_str()).collect();
    if is_repeated {
        return line("why: ", &format!("{}, as above; the same fix applies", some_of(&causes)));
    }
    if causes.is_empty() {
        return;
    }
    explanation::write(page, Channel::Messages, &problem.diagnosis.explanation, None);
    origin::write_ways_to_decide(page, &problem.causes);
    if !problem.causes.iter().any(|cause| cause.reason == Reason::VariableUnset) {
        suggestion::write(page, Channel::Messages, &problem.diagnosis);
    }
}

fn write_conditions(page: &mut Page, conditions: &[ConditionResult]) {
    if conditions.is_empty() {
        return;
    }
    let mut open: Vec<_> = conditions.iter().filter(|condition| condition.status != ConditionStatus::Pass).collect();
    open.sort_by_key(|condition| Reverse(condition.status));
    let passing = format!(": {} of {} pass during plan", conditions.len() - open.len(), conditions.len());
    page.results().put(Role::Heading, "Conditions").line(Role::Plain, passing);
    let (shown, others) = page.fold(&open);
    let row = |condition: &&ConditionResult| {
        let (role, outcome) = update::outcome(condition.status);
        let place = Markup::of(Role::Comment, page.place(condition.span).unwrap_or_default());
        vec![Markup::of(Role::Code, &condition.address), Markup::of(role, outcome), place]
    };
    let mut rows: Vec<_> = shown.iter().map(row).collect();
    rows.extend((others > 0).then(|| vec![Markup::of(Role::Comment, format_args!("… and {others} more"))]));
    let width = page.view.width;
    table::write(&rows, 2, width, page.results());
    page.results().plain("\n");
}

fn write_outputs(page: &mut Page, report: &Report) {
    if !report.outputs.is_empty() {
        page.results().line(Role::Heading, "Outputs");
        scope::write(page, 2, report.outputs.iter().map(|(name, value)| (name.as_str(), Ok(value))));
        origin::write_supply_hints(page, report.outputs.iter().map(|(_, value)| value));
        page.results().plain("\n");
    }
}

fn write_verdict(page: &mut Page, report: &Report) {
    let instances = counted(report.instances.len(), "resource instance");
    let (role, verdict, rest) = match report.verdict {
        Verdict::Ok => (Role::Good, "The plan would succeed", format!(", with {instances}.")),
        Verdict::Error => {
            (Role::Error, "The plan would fail", format!(", with {}.", counted(report.errors.len(), "error")))
        }
        Verdict::Undecided => {
            let open = counted(report.undecided.len(), "open question");
            (Role::Warning, "The plan is undecided", format!(", with {open} and at least {instances}."))
        }
    };
    page.results().put(role, verdict).line(Role::Plain, rest);
}
