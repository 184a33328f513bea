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
    // Problems come last, and without outputs if they are errors, so that they stay on the screen.
    if report.verdict != Verdict::Error {
        write_conditions(page, &report.conditions);
        write_outputs(page, report);
    }
    write_problems(page, report);
    write_verdict(page, report);
}

/// Each problem with its causes and its fix, and after it those that share both.
pub fn write_problems(page: &mut Page, report: &Report) {
    let mut groups: Vec<Vec<&Problem>> = Vec::new();
    for problem in report.errors.iter().chain(&report.undecided) {
        let may_join = !problem.causes.is_empty();
        match groups.iter_mut().take_while(|_| may_join).find(|group| has_same_diagnosis(group[0], problem)) {
            Some(group) => group.push(problem),
            None => groups.push(vec![problem]),
        }
    }
    let (shown, others) = page.fold(&groups);
    let mut closing = None;
    for group in shown {
        // What mends all problems at once is said once.
        let advice = &group[0].diagnosis.advice;
        let is_repeated = advice.len() > 1 && advice.last().is_some_and(|last| closing.replace(last) == Some(last));
        let advice = &advice[..advice.len() - usize::from(is_repeated)];
        page.diagnostic_with(&group[0].diagnostic, |page| write_diagnosis(page, group[0], advice));
        write_alike(page, group[0], &group[1..]);
        page.messages().plain("\n");
    }
    if others > 0 {
        page.messages().line(Role::Comment, format_args!("… and {others} more")).plain("\n");
    }
}

fn write_alike(page: &mut Page, first: &Problem, problems: &[&Problem]) {
    if problems.is_empty() {
        return;
    }
    page.messages().put(Role::Note, "also: ").line(Role::Plain, "these have the same cause and the same fix");
    let (shown, others) = page.fold(problems);
    for alike in shown.chunk_by(|a, b| a.diagnosis.advice == b.diagnosis.advice) {
        let row = |problem: &&Problem| {
            let place = problem.diagnostic.span.and_then(|span| page.place(span)).unwrap_or_default();
            vec![Markup::of(Role::Code, blocks(problem)), Markup::of(Role::Comment, place)]
        };
        let (rows, width): (Vec<_>, _) = (alike.iter().map(row).collect(), page.view.width);
        table::write(&rows, 2, width, page.messages());
        for advice in alike[0].diagnosis.advice.iter().filter(|advice| !first.diagnosis.advice.contains(advice)) {
            page.paragraph(Channel::Messages, (Role::Note, "    or: "), Role::Plain, advice);
        }
    }
    if others > 0 {
        page.messages().line(Role::Comment, format_args!("  … and {others} more"));
    }
}

fn blocks(problem: &Problem) -> String {
    match &problem.addresses[..] {
        [first, others @ ..] if others.len() > 1 => format!("{first} and {} more", others.len()),
        few => some_of(few),
    }
}

/// Without an edit, the advice is the fix.
fn has_same_diagnosis(a: &Problem, b: &Problem) -> bool {
    let (mine, theirs) = (&a.diagnosis, &b.diagnosis);
    a.diagnostic.severity == b.diagnostic.severity
        && a.causes == b.causes
        && mine.suggestion == theirs.suggestion
        && (mine.suggestion.is_some() || mine.advice == theirs.advice)
}

fn write_diagnosis(page: &mut Page, problem: &Problem, advice: &[String]) {
    if !problem.addresses.is_empty() {
        page.paragraph(Channel::Messages, (Role::Note, "in: "), Role::Plain, &blocks(problem));
    }
    if problem.causes.is_empty() {
        return;
    }
    explanation::write(page, Channel::Messages, &problem.diagnosis.explanation, None);
    origin::write_ways_to_decide(page, &problem.causes);
    let wants_input = problem.causes.iter().any(|cause| cause.reason == Reason::VariableUnset)
        || problem.causes.iter().all(|cause| cause.as_address().is_none());
    if !wants_input {
        suggestion::write(page, Channel::Messages, &problem.diagnosis, advice);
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
    let mut instances = counted(report.instances.len(), "resource instance");
    if !report.leftovers.is_empty() {
        instances += &format!(" ({} in the state would go)", report.leftovers.len());
    }
    let (role, verdict, rest) = match report.verdict {
        Verdict::Ok => (Role::Good, "The plan would succeed", format!(", with {instances}.")),
        Verdict::Error => {
            (Role::Error, "The plan would fail", format!(", with {}.", counted(report.errors.len(), "error")))
        }
        Verdict::Undecided => {
            let open = counted(report.undecided.len(), "open question");
            let least = if report.instances.is_empty() { String::new() } else { format!(" and at least {instances}") };
            (Role::Warning, "The plan is undecided", format!(", with {open}{least}."))
        }
    };
    page.results().put(role, verdict).line(Role::Plain, rest);
}
