//! The JSON forms of explanations and suggestions.

use presume_eval::value::Origin;
use presume_eval::workspace::{Diagnosis, Hop, Suggestion, Wrap};

use super::Object;
use super::results::place;
use crate::render::{Page, excerpt, origin};

pub fn diagnosis(page: &Page, causes: &[Origin], diagnosis: &Diagnosis) -> Object {
    let suggestions = diagnosis.suggestion.iter().map(|(found, _)| suggestion(page, found));
    Object::of("causes", causes.iter().map(|cause| cause.address.as_str()).collect::<Vec<_>>())
        .with("paths", hops(page, &diagnosis.explanation.hops))
        .with("suggestions", suggestions.collect::<Vec<_>>())
        .with("advice", &diagnosis.advice)
}

fn hops(page: &Page, all: &[Hop]) -> Vec<Object> {
    let hop = |hop: &Hop| {
        let code = hop.span.filter(|_| hop.address.is_none() && hop.origins.is_empty());
        Object::default()
            .with_some("address", hop.address.as_deref())
            .with_some("code", code.map(|span| excerpt::inline(page, span, usize::MAX)))
            .with_any("origins", hop.origins.iter().map(|origin| origin.address.as_str()))
            .with_some("note", hop.note.clone().or_else(|| hop.origins.first().map(origin::reason)))
            .with_some("loses", hop.loses.then_some(true))
            .and(place(page, hop.span))
            .with_any("from", hops(page, &hop.next))
    };
    all.iter().map(hop).collect()
}

pub fn suggestion(page: &Page, Suggestion { wraps }: &Suggestion) -> Object {
    let promise = |wrap: &Wrap| format!("{} {}", excerpt::inline(page, wrap.span, usize::MAX), wrap.promise);
    Object::of("edits", wraps.iter().flat_map(|wrap| edits(page, wrap)).collect::<Vec<_>>())
        .with("promises", wraps.iter().map(promise).collect::<Vec<_>>())
        .with_any("examples", wraps.iter().filter_map(|wrap| wrap.example.as_ref()))
}

/// One replacement, or two insertions if the expression spells out a secret.
fn edits(page: &Page, Wrap { span, before, after, .. }: &Wrap) -> Vec<Object> {
    let edit = |start: u32, end: u32, text: &str| {
        place(page, Some(*span)).with("start", start).with("end", end).with("text", text)
    };
    if page.secrets(span.file).is_some_and(|secrets| !secrets.overlapping(span.range()).is_empty()) {
        return vec![edit(span.start, span.start, before), edit(span.end, span.end, after)];
    }
    vec![edit(
        span.start,
        span.end,
        &format!("{before}{}{after}", page.workspace.sources().get(span.file).slice(*span)),
    )]
}
