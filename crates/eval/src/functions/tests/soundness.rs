//! What a plan says about a value holds for the value that apply gives.

use proptest::prelude::*;

use super::random_expression::Twins;
use super::{evaluate, seeded};
use crate::value::{Kind, Value};

/// Where OpenTofu's own plan misleads, and so presume's does: `@` is first the value, then the unknown.
/// The random expressions keep clear of these.
const UNSOUND_IN_OPENTOFU: &[(&str, &str, &str)] = &[
    // Walking a set takes its unknown elements for distinct ones that sort last.
    (r#"[for x in toset(["a", @]) : x]"#, r#""a""#, "unknown(string)"),
    (r#"toset(["b", @])[*]"#, r#""a""#, "unknown(string)"),
    // `setproduct` takes a collection of bounded length for one that is not empty.
    (r#"length(setproduct(["a"], @))"#, "convert([], list(string))", "assumelistlengthmax(unknown(list(string)), 1)"),
    // `try` and `can` miss an error that only apply will find, in a part that is not in the result.
    (r#"can([1, upper(@)][0])"#, "tostring(null)", "unknown(string)"),
    // `&&` and `||` drop an error only once the other side is known.
    ("null > 1 && @", "false", "unknown(bool)"),
    // `merge` gives an object in place of a map if a type of elements is unknown.
    (r#"merge(tomap({ a = @ }), tomap({ a = "b" }))"#, r#""a""#, "unknown(any)"),
    // These fail on an unknown although they would take its value.
    (r#"assumenotnull(try(@, ""))"#, r#""a""#, "unknown(string)"),
    ("slice(@, 0, 1)", r#"tolist(["a"])"#, "assumelistlength(unknown(list(string)), 1, 1)"),
];

fn fits(real: &Value, planned: &Value) -> bool {
    real.ty().conforms_to(&planned.ty())
        && match planned.kind() {
            Kind::Unknown(unknown) => real.refine(unknown.refinements()).is_ok(),
            Kind::Null(_) => real.is_null(),
            Kind::Bool(_) | Kind::Number(_) | Kind::String(_) => real.is_identical(planned),
            Kind::Set(_) => {
                real.member_values().all(|real| planned.member_values().any(|planned| fits(real, planned)))
                    && planned.member_values().all(|planned| real.member_values().any(|real| fits(real, planned)))
                    && real.member_count() <= planned.member_count()
            }
            _ => {
                real.member_count() == planned.member_count()
                    && real
                        .members()
                        .zip(planned.members())
                        .all(|(real, planned)| real.0 == planned.0 && fits(real.1, planned.1))
            }
        }
}

/// How the plan misleads, if it does. An error that only apply finds is no fault of the plan.
fn contradiction(real: &str, planned: &str) -> Option<String> {
    let real = evaluate(real).ok()?;
    match evaluate(planned) {
        Ok(planned) if fits(&real, &planned) => None,
        Ok(planned) => Some(format!(
            "the plan has {} {} {:?}, but apply {} {}",
            planned.ty(),
            planned.brief(),
            planned.range().describe_bounds(),
            real.ty(),
            real.brief()
        )),
        Err(error) => Some(format!("only the plan fails: {}", error.detail)),
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_real_result_fits_the_planned_one(choices in prop::collection::vec(any::<u16>(), 10..120)) {
        let Twins { real, planned, parts } = Twins::new(&choices);
        let hides_an_error = || parts.iter().any(|part| evaluate(&real[part.clone()]).is_err());
        let may_mislead = || ["try(", "can(", "&&", "||"].iter().any(|form| real.contains(form)) && hides_an_error();
        let found = contradiction(&real, &planned).filter(|_| !may_mislead());
        prop_assert!(found.is_none(), "{}\n   real: {real}\nplanned: {planned}", found.unwrap());
    }
}

#[test]
fn presume_misleads_where_opentofu_does() {
    for (form, value, unknown) in UNSOUND_IN_OPENTOFU {
        assert!(contradiction(&form.replace('@', value), &form.replace('@', unknown)).is_some(), "{form} is sound");
    }
}
