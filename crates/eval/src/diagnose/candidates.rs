//! Which assumptions are worth a trial, and where.

use indexmap::IndexMap;
use presume_parser::Span;

use super::assumption::Assumption;
use super::clues::{Clues, input_behind};
use super::spot::{Form, Spot, allows_absence};
use super::trail::Stop;
use super::{Trail, code};
use crate::plan::{Planner, World};
use crate::value::{Action, Derivation, Origin, Provenance, Type, Value};

/// How many instances of one expression are asked for their values after apply.
const INPUTS_READ: usize = 8;

/// The worst that can be said against an assumption.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    None,
    /// Other settings would break it.
    Risky,
    /// It needs a prefix or a length from the author.
    Invented,
    /// The configuration shows that its example is wrong.
    Untrue,
}

/// The least doubtful come first; of equals, those nearest an origin, and then the smallest.
pub(super) fn candidates(planner: Planner, trail: &Trail) -> Vec<(Doubt, Assumption)> {
    let (clues, risks) = (Clues::of(planner, trail), risks(planner.world, trail));
    let mut places = IndexMap::<Span, (Vec<Spot>, Vec<usize>)>::new();
    for (at, stop) in trail.stops.iter().enumerate().rev() {
        match stop.span().and_then(|span| places.get_mut(&span)) {
            Some((_, stops)) => stops.push(at),
            None => {
                let spots = Spot::all_of(planner.world, stop);
                places.extend(spots.first().map(|first| first.span).map(|span| (span, (spots, vec![at]))));
            }
        }
    }
    let mut all = Vec::new();
    for (spots, stops) in places.into_values() {
        let origins = stops.iter().take(INPUTS_READ).filter_map(|&at| own_origin(trail.stops[at].value));
        let inputs: Vec<Value> = origins.filter_map(|origin| input_behind(planner, origin)).collect();
        for spot in spots {
            let risk = stops.iter().find_map(|&at| risks[at]).or_else(|| callers_choice(planner.world, spot.span));
            let risk = risk.filter(|_| !matches!(spot.form, Form::Guarded { .. }));
            let plain = Assumption { spot, risk, stated: None, fact: None, not_null: false };
            all.extend(assumptions(trail, stops[0], &plain, &clues, &inputs).map(|assumption| {
                let is_untrue = assumption.fact.iter().any(|fact| !inputs.iter().all(|input| fact.holds_for(input)));
                let doubt = match risk {
                    _ if is_untrue => Doubt::Untrue,
                    _ if assumption.invents() => Doubt::Invented,
                    Some(_) => Doubt::Risky,
                    None => Doubt::None,
                };
                (doubt, assumption)
            }));
        }
    }
    // A conversion to an object type drops the attributes that are added later.
    all.sort_by_key(|(doubt, it)| (*doubt, it.risk.is_some(), matches!(it.stated, Some((Type::Object(_), _)))));
    all
}

fn assumptions(
    trail: &Trail,
    at: usize,
    plain: &Assumption,
    clues: &Clues,
    inputs: &[Value],
) -> impl Iterator<Item = Assumption> {
    let (stop, (ty, is_guess)) = (&trail.stops[at], likely_type(trail, at));
    // A tuple type would promise a length without saying so.
    let ty = match (&ty, sole_member_type(&ty)) {
        (Type::Tuple(_), Some(element)) if stop.value.has_dynamic_type() => Type::list(element),
        _ => ty,
    };
    let facts = clues.facts(stop, &ty, own_origin(stop.value).is_some(), inputs);
    let with = |stated, fact, not_null| Assumption { stated, fact, not_null, ..plain.clone() };
    let may_be_null = !stop.value.is_surely_not_null();
    // `try` drops the mark, and the type of a secret object would name its keys.
    let is_secret = sources(stop.value).any(Value::holds_secret);
    // Validation sees a module's outputs and a repeated resource without their types.
    let can_be_stated = !ty.has_missing() && !ty.has_dynamic() && (!is_secret || ty.is_primitive());
    let bare = [Some(with(None, None, true)), can_be_stated.then(|| with(Some((ty, is_guess)), None, true))];
    let refined = facts.into_iter().flat_map(move |fact| {
        [Some(with(None, Some(fact.clone()), false)), may_be_null.then(|| with(None, Some(fact), true))]
    });
    bare.into_iter().filter(move |_| may_be_null).chain(refined).flatten()
}

/// The type that all members have, so that a list or map of them changes none.
pub(super) fn sole_member_type(ty: &Type) -> Option<Type> {
    ty.members().next().filter(|first| !first.has_dynamic() && ty.members().all(|other| other == *first)).cloned()
}

/// For each stop, the code that passes it on and gives null or an empty value with other settings.
fn risks(world: &World, trail: &Trail) -> Vec<Option<Span>> {
    let (mut risks, mut judged) = (vec![None; trail.stops.len()], IndexMap::new());
    for (at, stop) in trail.stops.iter().enumerate().rev() {
        let own = stop.span().filter(|_| stop.step().is_some_and(|step| step.action != Action::Access));
        risks[at] =
            own.filter(|span| *judged.entry(*span).or_insert_with(|| allows_absence(world, stop))).or(risks[at]);
        if let Some((reader, _)) = stop.reader.filter(|(reader, _)| trail.stops[*reader].step().is_some_and(passes_on))
        {
            risks[reader] = risks[at];
        }
    }
    risks
}

/// A variable is whatever the next caller makes it.
fn callers_choice(world: &World, span: Span) -> Option<Span> {
    let is_in_file = world.sources.get(span.file).name.is_some();
    (is_in_file && code::text(world, span).starts_with("var.")).then_some(span)
}

/// The origin whose value this is, unchanged.
fn own_origin(value: &Value) -> Option<&Origin> {
    let Provenance::Origin(origin) = &**sources(value).last()?.as_unknown()?.provenance()? else { return None };
    Some(origin)
}

pub(super) fn step_of(value: &Value) -> Option<&Derivation> {
    if let Provenance::Derived(step) = &**value.as_unknown()?.provenance()? { Some(step) } else { None }
}

fn passes_on(step: &Derivation) -> bool {
    matches!(step.action, Action::Read | Action::Chosen | Action::Each | Action::Named(_) | Action::Call("try"))
}

/// A value, and each that it was passed on from unchanged.
pub(super) fn sources(value: &Value) -> impl Iterator<Item = &Value> {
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
