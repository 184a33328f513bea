//! The JSON forms of explanations and suggestions.

use presume_eval::value::Origin;
use presume_eval::workspace::{Diagnosis, Hop, Suggestion, Wrap};
use presume_parser::Span;

use super::Object;
use super::results::place;
use crate::render::{Page, excerpt, origin, suggestion};

/// `is_partial` tells that the plan fails even with every suggested edit.
pub fn diagnosis(page: &Page, causes: &[Origin], diagnosis: &Diagnosis, is_partial: bool) -> Object {
    let suggestions = |wanted| diagnosis.suggestion.iter().filter(move |_| wanted).map(|found| suggestion(page, found));
    Object::of("causes", causes.iter().filter_map(Origin::as_address).collect::<Vec<_>>())
        .with("paths", hops(page, &diagnosis.explanation.hops))
        .with("suggestions", suggestions(!is_partial).collect::<Vec<_>>())
        .with_any("partial_suggestions", suggestions(is_partial))
        .with_some("cut_short", diagnosis.is_cut_short.then_some(true))
        .with("advice", &diagnosis.advice)
}

fn hops(page: &Page, all: &[Hop]) -> Vec<Object> {
    let hop = |hop: &Hop| {
        let code = hop.span.filter(|_| hop.address.is_none() && hop.origins.is_empty());
        Object::default()
            .with_some("address", hop.address.as_deref())
            .with_some("code", code.map(|span| excerpt::inline(page, span, usize::MAX)))
            .with_any("origins", hop.origins.iter().filter_map(Origin::as_address))
            .with_some("note", hop.note.clone().or_else(|| hop.origins.first().map(origin::reason)))
            .with_some("loses", hop.loses.then_some(true))
            .and(place(page, hop.span))
            .with_any("from", hops(page, &hop.next))
    };
    all.iter().map(hop).collect()
}

pub fn suggestion(page: &Page, Suggestion { wraps, .. }: &Suggestion) -> Object {
    let promise = |wrap: &Wrap| format!("{} {}", suggestion::promised(page, wrap, usize::MAX), wrap.promise);
    let risk = |span| Object::of("code", excerpt::inline(page, span, usize::MAX)).and(place(page, Some(span)));
    Object::of("edits", wraps.iter().flat_map(|wrap| edits(page, wrap)).collect::<Vec<_>>())
        .with("promises", wraps.iter().map(promise).collect::<Vec<_>>())
        .with_any("examples", wraps.iter().filter_map(|wrap| wrap.example.as_ref()))
        .with_any("risks", wraps.iter().filter_map(|wrap| wrap.risk).map(risk))
}

/// One replacement, or those around the code if that spells out a secret.
fn edits(page: &Page, wrap: &Wrap) -> Vec<Object> {
    let edit = |span: Span, text: &str| {
        place(page, Some(span)).with("start", span.start).with("end", span.end).with("text", text)
    };
    if page.secrets(wrap.span.file).is_some_and(|secrets| !secrets.overlapping(wrap.span.range()).is_empty()) {
        return wrap.changes.iter().map(|(span, text)| edit(*span, text)).collect();
    }
    let source = page.workspace.sources().get(wrap.span.file);
    vec![edit(wrap.span, &wrap.text(|span| source.slice(span).to_owned()))]
}
