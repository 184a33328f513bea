//! The prediction of a plan.

use std::cmp::Reverse;

use presume_eval::workspace::{ConditionResult, ConditionStatus, Problem, Report, Verdict};

use super::{Channel, Markup, Page, Role, counted, origin, scope, some_of, table, update};

/// How many causes of one problem are named.
const MOST_CAUSES: usize = 5;

pub fn write(page: &mut Page, report: &Report) {
    if !report.notes.is_empty() {
        page.diagnostics(&report.notes);
        page.messages().plain("\n");
    }
    for problem in report.errors.iter().chain(&report.undecided) {
        page.diagnostic_with(&problem.diagnostic, |page| write_causes(page, problem));
        page.messages().plain("\n");
    }
    // The outputs of a plan that fails would only push its errors off the screen.
    if report.verdict != Verdict::Error {
        write_conditions(page, &report.conditions);
        write_outputs(page, report);
    }
    write_verdict(page, report);
}

fn write_causes(page: &mut Page, problem: &Problem) {
    if !problem.addresses.is_empty() {
        page.paragraph(Channel::Messages, (Role::Comment, "  in: "), Role::Plain, &some_of(&problem.addresses));
    }
    let mut write = |text: String| page.paragraph(Channel::Messages, (Role::Comment, "  cause: "), Role::Plain, &text);
    for cause in problem.causes.iter().take(MOST_CAUSES) {
        write(format!("{} {}", cause.address, origin::reason(cause)));
    }
    if problem.causes.len() > MOST_CAUSES {
        write(format!("… and {} more", problem.causes.len() - MOST_CAUSES));
    }
    for (cause, _) in origin::undecided_by_reason(&problem.causes) {
        page.hint(&format!("to decide it, {}", origin::how_to_supply(cause)));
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
