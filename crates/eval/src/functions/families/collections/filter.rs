//! Functions that drop or reorder elements by their values.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{LIST, sequence_of};
use crate::convert::unify;
use crate::functions::families::STRINGS;
use crate::functions::{Call, Failure, Function, Outcome, Parameter};
use crate::ops::{ByEquality, decide_equal};
use crate::value::{Need, Reading, Refinements, Type, Value};

const ANY_LENGTH: &str = "One unknown element makes the whole unknown, and its length too.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("compact", &[Parameter::new("list", STRINGS)], STRINGS, compact)
        .never_null()
        .doc("Drops the nulls and empty strings from a list of strings.")
        .unknowns(ANY_LENGTH)
        .examples(&[r#"compact(["a", "", null, "b"])"#, r#"compact(["a", unknown(string)])"#]),
    Function::new("distinct", &[Parameter::new("list", LIST)], LIST, distinct)
        .typed_by(|arguments| Ok(arguments[0].ty()))
        .never_null()
        .doc("Drops each element that equals an earlier one.")
        .unknowns(ANY_LENGTH)
        .examples(&[r#"distinct(["b", "a", "b"])"#, r#"distinct(["a", unknown(string)])"#]),
    Function::new("matchkeys", &[Parameter::new("values", LIST), Parameter::new("keys", LIST), Parameter::new("wanted", LIST)], LIST, matchkeys)
        .typed_by(|arguments| key_list_type(arguments).map(|_| arguments[0].ty()))
        .never_null()
        .doc("Keeps each value whose key, at the same position in the second list, is among the wanted ones.")
        .unknowns("An unknown value or key makes the whole unknown. An unknown among the wanted keys can give an empty list, which apply may then change.")
        .examples(&[r#"matchkeys(["i-1", "i-2", "i-3"], ["west", "east", "west"], ["west"])"#]),
    Function::new("sort", &[Parameter::new("list", STRINGS).unknown()], STRINGS, sort)
        .never_null()
        .doc("Sorts strings by their Unicode code points, so that capitals come first and \"10\" comes before \"2\".")
        .unknowns("One unknown element makes every element unknown, but the length is kept.")
        .examples(&[r#"sort(["b", "a", "B"])"#, r#"sort(["b", unknown(string)])"#]),
];

fn keep<'a>(call: &Call<'a>, test: impl FnMut(&&'a Value) -> bool) -> Outcome {
    if !call.arguments[0].is_wholly_known() {
        return call.unknown();
    }
    Ok(sequence_of(call.result_type, call.items(0).iter().filter(test).cloned().collect()))
}

fn compact(call: &Call) -> Outcome {
    keep(call, |item| item.as_str().is_some_and(|text| !text.is_empty()))
}

#[expect(clippy::mutable_key_type, reason = "what a value remembers has no part in its hash")]
fn distinct(call: &Call) -> Outcome {
    let mut seen = FxHashSet::default();
    keep(call, |item| seen.insert(ByEquality(item)))
}

fn key_list_type(arguments: &[Value]) -> Result<Type, Failure> {
    unify(&[arguments[1].ty(), arguments[2].ty()])
        .ok_or_else(|| Failure::argument(2, "its elements have no type in common with the keys"))
}

fn matchkeys(call: &Call) -> Outcome {
    if call.items(0).len() != call.items(1).len() {
        return Err(Failure::argument(1, "it must have as many elements as the list of values"));
    }
    let nothing = || Ok(sequence_of(call.result_type, Vec::new()));
    if call.items(2).is_empty() {
        return nothing();
    }
    // A real plan may know an undecided key, and then would not give up as it does below.
    if !call.arguments[..2].iter().all(Value::is_wholly_known) || call.arguments[2].is_undecided(Need::Whole) {
        return call.unknown();
    }
    let ty = key_list_type(call.arguments)?;
    let (keys, wanted) = (call.converted(1, &ty)?, call.converted(2, &ty)?);
    let (mut first_places, mut unknowns) = (FxHashMap::default(), Vec::new());
    for (place, key) in wanted.member_values().enumerate() {
        if key.is_wholly_known() {
            first_places.entry(ByEquality(key)).or_insert(place);
        } else {
            unknowns.push((place, key));
        }
    }
    let mut kept = Vec::new();
    for (value, key) in call.items(0).iter().zip(keys.member_values()) {
        let found = first_places.get(&ByEquality(key));
        let mut met_before = unknowns.iter().take_while(|(place, _)| found.is_none_or(|found| place < found));
        if met_before.any(|(_, unknown)| decide_equal(key, unknown).is_none()) {
            return nothing();
        }
        kept.extend(found.map(|_| value.clone()));
    }
    Ok(sequence_of(call.result_type, kept))
}

fn sort(call: &Call) -> Outcome {
    let list = &call.arguments[0];
    if !list.is_wholly_known() {
        let (min, max) = list.length_bounds();
        // The elements of a list of known length each depend on all; any other length on no element.
        let reading = if min == max { Reading::Whole } else { Reading::Passed };
        return Ok(call.unknown_from([list], reading)?.refined(&Refinements::length(min, max)));
    }
    if list.member_values().any(Value::is_null) {
        return Err(Failure::argument(0, "it holds a null, which cannot be sorted").hint("compact drops nulls"));
    }
    let mut items = call.items(0).to_vec();
    items.sort_unstable_by(|a, b| a.as_str().cmp(&b.as_str()));
    Ok(Value::list(Type::String, items))
}
