//! The JSON forms of diagnostics, updates and predicted plans.

use std::collections::BTreeMap;

use presume_eval::inputs::{Input, Inputs};
use presume_eval::value::Value;
use presume_eval::workspace::{ConditionResult, ConditionStatus, Entry, Problem, Report, Update, Verdict};
use presume_parser::{Diagnostic, Severity, Span, Text};

use super::{Object, value};
use crate::render::Page;
use crate::render::inputs::level_name;

pub fn diagnostic(page: &Page, diagnostic: &Diagnostic) -> Object {
    diagnostic_at(place(page, diagnostic.span), &page.discreet(diagnostic))
}

fn diagnostic_at(place: Object, diagnostic: &Diagnostic) -> Object {
    let severity = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
        Severity::Hint => "hint",
    };
    Object::of("severity", severity)
        .with("summary", &diagnostic.summary)
        .with("detail", &diagnostic.detail)
        .with_some("label", diagnostic.label.as_ref())
        .and(place)
        .with_any("hints", &diagnostic.hints)
}

/// `file` and `line`, both null for what is not in a file.
pub(super) fn place(page: &Page, span: Option<Span>) -> Object {
    let source = span.map(|span| (page.workspace.sources().get(span.file), span.start));
    let (file, line) = source.and_then(|(source, at)| Some((source.name.clone()?, source.line(at)))).unzip();
    Object::of("file", file).with("line", line)
}

/// `error` is the first error, and `errors` lists them all if there are several.
pub fn failure(page: &Page, errors: &[Diagnostic]) -> Object {
    let first = errors.iter().find(|error| error.is_error()).or(errors.first());
    let all = errors.iter().filter(|_| errors.len() > 1).map(|error| diagnostic(page, error));
    Object::of("error", first.map(|error| diagnostic(page, error))).with_any("errors", all)
}

fn result(page: &Page, result: &Result<Value, Diagnostic>) -> Object {
    match result {
        Ok(result) => value(result, page.view.reveal),
        Err(error) => Object::of("error", diagnostic(page, error)),
    }
}

pub fn entry(page: &Page, entry: &Entry) -> Object {
    Object::of("address", entry.address.as_str()).and(result(page, &entry.value))
}

pub fn inputs(page: &Page, inputs: &Inputs) -> Object {
    let one = |input: &Input| {
        let places: Vec<_> = input.places.iter().map(|&span| place(page, Some(span))).collect();
        Object::of("needs", level_name(input.needs)).with("places", places)
    };
    let all = inputs.variables.iter().fold(Object::default(), |all, input| all.with(&input.name, one(input)));
    Object::of("inputs", all).with_any("warnings", inputs.notes.iter().map(|note| diagnostic(page, note)))
}

/// With `named`, the results are a list. Otherwise the fields of the one result stand at the top.
pub fn update(page: &Page, update: &Update, named: bool) -> Object {
    let results = match &update.results[..] {
        [only] if !named => entry(page, only),
        all => Object::of("results", all.iter().map(|result| entry(page, result)).collect::<Vec<_>>()),
    };
    let changes = update.changes.iter().map(|change| {
        Object::of("address", change.address.as_str())
            .with("before", result(page, &change.before))
            .with("after", result(page, &change.after))
    });
    results.with_any("conditions", conditions(page, &update.conditions)).with_any("changes", changes)
}

fn conditions(page: &Page, conditions: &[ConditionResult]) -> impl Iterator<Item = Object> {
    conditions.iter().map(|condition| {
        Object::of("address", condition.address.as_str())
            .with("status", status(condition.status))
            .with_some("undecided", (condition.status == ConditionStatus::Undecided).then_some(true))
            .with_some("message", condition.message.as_ref())
            .and(place(page, Some(condition.span)))
    })
}

fn status(status: ConditionStatus) -> &'static str {
    match status {
        ConditionStatus::Pass => "pass",
        ConditionStatus::Deferred | ConditionStatus::Undecided => "unknown",
        ConditionStatus::Fail => "fail",
    }
}

/// The verdict, and the problems that it rests on.
pub fn problems(page: &Page, report: &Report) -> Object {
    let verdict = match report.verdict {
        Verdict::Ok => "ok",
        Verdict::Undecided => "undecided",
        Verdict::Error => "error",
    };
    let is_partial = !report.is_mended_by_suggestions();
    let problems =
        |problems: &[Problem]| problems.iter().map(|each| problem(page, each, is_partial)).collect::<Vec<_>>();
    Object::of("plan", verdict).with("errors", problems(&report.errors)).with("undecided", problems(&report.undecided))
}

pub fn report(page: &Page, report: &Report) -> Object {
    let outputs = report
        .outputs
        .iter()
        .chain(&report.dropped_outputs)
        .map(|(name, output)| (name.as_str(), value(output, page.view.reveal)));
    let mut worst = BTreeMap::new();
    for ConditionResult { address, status, .. } in &report.conditions {
        let so_far = worst.entry(address.as_str()).or_insert(*status);
        *so_far = (*status).max(*so_far);
    }
    problems(page, report)
        .with("instances", [names(&report.instances), names(&report.leftovers)].concat())
        .with("leftovers", names(&report.leftovers))
        .with("outputs", outputs.collect::<BTreeMap<_, _>>())
        .with("checks", worst.into_iter().map(|(address, worst)| (address, status(worst))).collect::<BTreeMap<_, _>>())
        .with("warnings", report.notes.iter().map(|note| diagnostic(page, note)).collect::<Vec<_>>())
}

fn problem(page: &Page, problem: &Problem, is_partial: bool) -> Object {
    // As in a recorded plan, a problem of no one place has an empty file and line 0.
    let nowhere = || Object::of("file", "").with("line", 0);
    let place = problem.diagnostic.span.map_or_else(nowhere, |span| place(page, Some(span)));
    diagnostic_at(place, &page.discreet(&problem.diagnostic))
        .with("addresses", names(&problem.addresses))
        .and(super::diagnosis(page, &problem.causes, &problem.diagnosis, is_partial))
}

fn names(names: &[Text]) -> Vec<&str> {
    names.iter().map(Text::as_str).collect()
}
