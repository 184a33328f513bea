//! Which assumptions are worth a trial, and where.

use presume_parser::{Span, parse_expression};
use rustc_hash::FxHashSet;

use super::Trail;
use super::assumption::Assumption;
use super::clues::Clues;
use super::trail::Stop;
use crate::config::data_folder;
use crate::host::path_name;
use crate::plan::Planner;
use crate::value::{Action, Derivation, Provenance, Reason, Type, Value};

/// Those that invent nothing come first; of the rest, those nearest an origin, and then the smallest.
pub(super) fn candidates(planner: Planner, trail: &Trail) -> Vec<Assumption> {
    let (clues, mut seen, mut all) = (Clues::of(planner, trail), FxHashSet::default(), Vec::new());
    for (at, stop) in trail.stops.iter().enumerate().rev() {
        if let Some(span) = wrappable(planner, stop).filter(|span| seen.insert(*span)) {
            all.extend(assumptions(trail, at, span, &clues));
        }
    }
    all.sort_by_key(Assumption::invents);
    all
}

fn assumptions(trail: &Trail, at: usize, span: Span, clues: &Clues) -> Vec<Assumption> {
    let (stop, (ty, is_guess)) = (&trail.stops[at], likely_type(trail, at));
    let is_origin = sources(stop.value).last().is_some_and(|first| step_of(first).is_none());
    let facts = clues.facts(stop, &ty, is_origin);
    let with = |stated, fact, not_null| Assumption { span, stated, fact, not_null };
    let may_be_null = !stop.value.is_surely_not_null();
    // `try` drops the mark, and the type of a secret object would name its keys.
    let is_secret = sources(stop.value).any(Value::holds_secret);
    // Validation sees a module's outputs and a repeated resource without their types.
    let can_be_stated = !ty.has_missing() && !ty.has_dynamic() && (!is_secret || ty.is_primitive());
    let bare = [Some(with(None, None, true)), can_be_stated.then(|| with(Some((ty, is_guess)), None, true))];
    let refined = facts.into_iter().flat_map(|fact| {
        [Some(with(None, Some(fact.clone()), false)), may_be_null.then(|| with(None, Some(fact), true))]
    });
    bare.into_iter().filter(|_| may_be_null).chain(refined).flatten().collect()
}

/// The place of a stop, if it is an expression in a text that its user can edit.
fn wrappable(planner: Planner, stop: &Stop) -> Option<Span> {
    let Some(step) = stop.step() else {
        return stop.origin().filter(|origin| origin.reason == Reason::Declared)?.span;
    };
    let (span, world) = (step.span?, planner.world);
    let source = world.sources.get(span.file);
    let (name, code) = (source.name.as_deref().unwrap_or_default(), source.slice(span));
    let is_native = !name.ends_with(".json");
    let is_expression = match step.action {
        Action::Read => true,
        Action::Call(function) => !matches!(function, "length" | "..."),
        Action::Template => is_native && code.starts_with('"'),
        Action::Loop | Action::Filter => code.starts_with('['),
        Action::Conditional => is_native && !code.contains("<<") && parse_expression(&source, span.range()).is_ok(),
        _ => false,
    };
    let installed = format!("{}/", path_name(&data_folder(&*world.host)));
    let is_editable =
        !name.starts_with(['<']) && !name.starts_with(&installed) && !name.split('/').any(|it| it == ".terraform");
    (is_expression && is_editable && stop.value.as_open().is_none()).then_some(span)
}

fn step_of(value: &Value) -> Option<&Derivation> {
    if let Provenance::Derived(step) = &**value.as_unknown()?.provenance()? { Some(step) } else { None }
}

fn passes_on(step: &Derivation) -> bool {
    matches!(step.action, Action::Read | Action::Named(_) | Action::Call("try"))
}

/// A value, and each that it was passed on from unchanged.
fn sources(value: &Value) -> impl Iterator<Item = &Value> {
    std::iter::successors(Some(value), |value| {
        Some(&step_of(value).filter(|step| passes_on(step))?.operands.first()?.0)
    })
}

/// The type of a stop, or of what it is passed from or to, or else a guess from how it is made and used.
fn likely_type(trail: &Trail, at: usize) -> (Type, bool) {
    let (value, readers) = (trail.stops[at].value, || trail.readers(at).map(|(stop, _)| stop));
    let unchanged = readers().take_while(|stop| stop.step().is_some_and(passes_on)).map(|stop| stop.value);
    if let Some(ty) = sources(value).chain(unchanged).map(Value::ty).find(|ty| !ty.is_dynamic()) {
        return (ty, false);
    }
    let maker = sources(value).last().and_then(step_of).map(|step| &step.action);
    let user = readers().filter_map(Stop::step).find(|step| !passes_on(step)).map(|step| &step.action);
    let guess = match (maker, user) {
        (Some(Action::Call("merge" | "zipmap") | Action::Key), _) | (_, Some(Action::Call("keys" | "values"))) => {
            Type::map(Type::Dynamic)
        }
        (Some(Action::Loop | Action::Filter), _)
        | (_, Some(Action::Loop | Action::Call("length" | "concat" | "flatten" | "compact" | "distinct" | "toset"))) => {
            Type::list(Type::Dynamic)
        }
        _ => Type::String,
    };
    (guess, true)
}
