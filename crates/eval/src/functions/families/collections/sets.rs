//! The operations of set theory.

use rustc_hash::FxHashSet;

use super::{Container, carried, container, outer_marks, wrong_kind};
use crate::convert::{convert, unify};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::limits::Limit;
use crate::ops::ByEquality;
use crate::value::{Need, Refinements, Type, Value};

const SET: Shape = Shape::Set(&Shape::Any);
const FIRST: Parameter = Parameter::new("set", SET);
const OTHERS: Parameter = Parameter::new("others", SET);
const ALL_OR_NOTHING: &str = "Any unknown inside makes the whole unknown.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("setintersection", &[FIRST], SET, |call| keep_where(call, true))
        .variadic(OTHERS)
        .typed_by(shared_set_type)
        .never_null()
        .doc("Gives the elements that are in all of the sets.")
        .unknowns(ALL_OR_NOTHING)
        .examples(&[r#"setintersection(["a", "b"], ["b", "c"])"#]),
    Function::new("setproduct", &[], Shape::Any, product)
        .variadic(carried("sets", Shape::Any).unknown())
        .typed_by(product_type)
        .never_null()
        .doc("Gives every way to take one element from each of two or more sequences. The result is a list if none of them is a set.")
        .unknowns("Unknown elements stay in their places. A sequence of unknown length makes the whole unknown.")
        .examples(&[r#"setproduct(["dev", "prod"], [80, unknown(number)])"#]),
    Function::new("setsubtract", &[FIRST, Parameter::new("unwanted", SET)], SET, |call| keep_where(call, false))
        .typed_by(shared_set_type)
        .never_null()
        .doc("Gives the elements of the first set that are not in the second.")
        .unknowns(ALL_OR_NOTHING)
        .examples(&[r#"setsubtract(["a", "b"], ["b", "c"])"#]),
    Function::new("setunion", &[FIRST], SET, union)
        .variadic(OTHERS)
        .typed_by(shared_set_type)
        .never_null()
        .doc("Gives the elements that are in any of the sets.")
        .unknowns("Unknown elements are kept. They may turn out to equal others, so the length is unknown.")
        .examples(&[r#"setunion(["a", "b"], ["b", "c"])"#, r#"setunion(["a"], [unknown(string)])"#]),
];

fn no_shared_type() -> Failure {
    Failure::call("the elements of the sets have no type in common")
}

fn shared_set_type(sets: &[Value]) -> Result<Type, Failure> {
    let typed = sets.iter().map(|set| (set, set.ty().element_or_dynamic()));
    let typed = typed.filter(|(set, element)| *element != Type::Dynamic || set.member_count() != Some(0));
    match &typed.map(|(_, element)| element).collect::<Vec<_>>()[..] {
        [] => Ok(Type::set(Type::Dynamic)),
        elements => unify(elements).map(Type::set).ok_or_else(no_shared_type),
    }
}

/// Conversion leaves types apart where the shared one has a dynamic part.
fn check_same_type(a: &Value, b: &Value) -> Result<(), Failure> {
    if a.ty() == b.ty() { Ok(()) } else { Err(no_shared_type()) }
}

/// The elements of the first set that each other set holds, or that none does.
#[expect(clippy::mutable_key_type, reason = "what a value remembers has no part in its hash")]
fn keep_where(call: &Call, is_held: bool) -> Outcome {
    let first = call.converted(0, call.result_type)?;
    if !first.is_wholly_known() {
        return call.unknown();
    }
    let mut items = first.as_sequence().unwrap_or_default().to_vec();
    for position in 1..call.arguments.len() {
        let other = call.converted(position, call.result_type)?;
        if !other.is_wholly_known() {
            return call.unknown();
        }
        check_same_type(&first, &other)?;
        let held: FxHashSet<_> = other.member_values().map(ByEquality).collect();
        items.retain(|item| held.contains(&ByEquality(item)) == is_held);
    }
    Ok(Value::set(first.ty().element_or_dynamic(), items))
}

fn union(call: &Call) -> Outcome {
    Limit::check_elements(call.arguments.iter().filter_map(Value::member_count).sum())?;
    let sets: Vec<Value> = (0..call.arguments.len())
        .map(|position| call.converted(position, call.result_type))
        .collect::<Result<_, _>>()?;
    if call.result_type.has_missing() && sets.iter().any(|set| set.ty() != *call.result_type) {
        return Ok(Value::needing_schema(call.result_type.clone(), call.arguments));
    }
    sets.iter().try_for_each(|set| check_same_type(&sets[0], set))?;
    Ok(Value::set(sets[0].ty().element_or_dynamic(), sets.iter().flat_map(Value::member_values).cloned().collect()))
}

fn product_type(factors: &[Value]) -> Result<Type, Failure> {
    if factors.len() < 2 {
        return Err(Failure::call("it needs at least two sets or lists"));
    }
    let column = |(position, factor): (usize, &Value)| match factor.ty() {
        Type::List(element) | Type::Set(element) => Ok(Type::clone(&element)),
        Type::Tuple(tuple) if tuple.elements().is_empty() => Ok(Type::Dynamic),
        Type::Tuple(tuple) => {
            unify(tuple.elements()).ok_or_else(|| Failure::argument(position, "its elements have no type in common"))
        }
        _ => Err(wrong_kind(factors, position, "a list, set or tuple")),
    };
    let row = Type::tuple(factors.iter().enumerate().map(column).collect::<Result<_, _>>()?);
    let has_set = factors.iter().any(|factor| container(factor) == Some(Container::Set));
    Ok(if has_set { Type::set(row) } else { Type::list(row) })
}

fn product(call: &Call) -> Outcome {
    let (factors, marks) = (call.arguments, outer_marks(call.arguments));
    if factors.iter().any(|factor| !factor.is_known() || factor.length_bounds().0 != factor.length_bounds().1) {
        return Ok(call.unknown()?.refined(&product_length(factors)).with_marks(marks));
    }
    let count = factors.iter().filter_map(Value::member_count).fold(1, usize::saturating_mul);
    check_product_size(factors, count)?;
    let row_type = call.result_type.element_or_dynamic();
    let rows = product_rows(factors, count, &row_type)?;
    let is_set = matches!(call.result_type, Type::Set(_));
    let product = match (is_set, row_type.has_dynamic()) {
        (true, true) => Value::infer_set(rows, &row_type)?,
        (true, false) => Value::set(row_type, rows),
        (false, true) => Value::infer_list(rows, &row_type)?,
        (false, false) => Value::list(row_type, rows),
    };
    Ok(product.with_marks(marks))
}

fn check_product_size(factors: &[Value], count: usize) -> Result<(), Limit> {
    // Each element of a factor is in as many rows as the other factors make.
    let in_all_rows = |size: fn(&Value) -> usize| {
        let repeats = |factor: &Value| count.checked_div(factor.member_count()?);
        factors
            .iter()
            .map(|factor| size(factor).saturating_mul(repeats(factor).unwrap_or(0)))
            .fold(count, usize::saturating_add)
    };
    Limit::check_elements(in_all_rows(Value::deep_size))?;
    Limit::check_bytes(in_all_rows(|factor| factor.summary().bytes as usize))
}

/// The `count` combinations as tuples, with the last factor changing fastest.
fn product_rows(factors: &[Value], count: usize, row_type: &Type) -> Result<Vec<Value>, Failure> {
    let mut rows = vec![Vec::new(); count];
    let mut run_length = count;
    for ((position, factor), ty) in factors.iter().enumerate().zip(row_type.members()).filter(|_| count > 0) {
        let column: Result<Vec<Value>, _> = factor.member_values().map(|item| convert(item, ty)).collect();
        let column = column.map_err(|mismatch| Failure::argument(position, mismatch.describe(factor)))?;
        run_length /= column.len();
        for (run, item) in rows.chunks_mut(run_length).zip(column.iter().cycle()) {
            for row in run {
                row.reserve_exact(factors.len() - position);
                row.push(item.clone());
            }
        }
    }
    Ok(rows.into_iter().map(Value::tuple).collect())
}

/// OpenTofu bounds only small products, and takes any that may have an element to have one.
fn product_length(factors: &[Value]) -> Refinements {
    let mut most = 1;
    for factor in factors {
        let is_tuple = container(factor) == Some(Container::Tuple);
        let length = if is_tuple { factor.length_bounds().1 } else { factor.range().max_length };
        if length > 1024 || most * length > 2048 {
            return Refinements::NONE;
        }
        most *= length;
    }
    let may_be_known = factors.iter().any(|factor| factor.is_undecided(Need::Shape));
    Refinements::length(if may_be_known { 0 } else { most.min(1) }, most)
}
