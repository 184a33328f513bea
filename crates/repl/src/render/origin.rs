//! Why an origin is unknown, and how to supply one that is undecided.

use presume_eval::value::{Need, Origin, Reason, Value};

use super::Page;

/// A clause to follow the origin's address.
pub fn reason(origin: &Origin) -> String {
    match &origin.reason {
        Reason::Created => "is decided during apply",
        Reason::Replaced => "is decided during apply, since the plan replaces its resource",
        Reason::Updated => "is decided during apply, since the plan updates its resource",
        Reason::Impure => "gives its result only during apply",
        Reason::Declared => "stands for a value known after apply",
        Reason::UntypedNull => "is never known, because it is given a null that has no type",
        Reason::Deferred(why) => return format!("is read during apply: {why}"),
        Reason::Anything => "may be any value",
        Reason::ProviderMayKnow => "may be known to its provider during plan",
        Reason::ProviderMayChange => "may be changed by its provider",
        Reason::MayExist => "belongs to a resource that may exist already",
        Reason::NotRead => "is read by a real plan",
        Reason::SchemaMissing => "has a shape that only its provider's schema tells",
        Reason::VariableUnset => "has no value",
        Reason::ProviderFunction => "needs its provider",
        Reason::ModuleNotInstalled => "comes from a module that is not installed",
        Reason::UndeclaredModule => "comes from a module that is not declared",
    }
    .to_owned()
}

/// A longer address is not said a second time in one hint.
const LONGEST_REPEATED: usize = 40;
const GIVE_SCHEMA: &str = "pass the output of `tofu providers schema -json` as --schema FILE";

/// What the user can do to give an undecided origin a value.
pub fn how_to_supply(origin: &Origin) -> String {
    let what_if = match origin.address.len() {
        ..=LONGEST_REPEATED => format!("type {} = VALUE", origin.address),
        _ => "assign it in the console".to_owned(),
    };
    match origin.reason {
        Reason::SchemaMissing => GIVE_SCHEMA.to_owned(),
        Reason::VariableUnset => match origin.address.strip_prefix("var.") {
            Some(name) => format!("pass -var {name}=VALUE or {what_if}"),
            None => what_if,
        },
        Reason::MayExist => format!("pass -state FILE or --plan FILE, or {what_if}"),
        Reason::ModuleNotInstalled => format!("run `tofu init` or {what_if}"),
        Reason::UndeclaredModule => what_if,
        Reason::ProviderFunction => "put its result in place of the call".to_owned(),
        _ => format!("pass --plan FILE or {what_if}"),
    }
}

/// Writes a hint for each kind of thing that the values lack.
pub fn write_supply_hints<'a>(page: &mut Page, values: impl Iterator<Item = &'a Value>) {
    let undecided: Vec<&Value> = values.filter(|value| value.is_undecided(Need::Whole)).collect();
    if undecided.is_empty() {
        return;
    }
    // One walk over them all visits what they share only once.
    let all = Value::tuple(undecided.into_iter().cloned().collect());
    let origins = all.origins(Need::Whole);
    if !origins.iter().any(|origin| origin.reason.is_undecided()) {
        page.hint(&format!("the result depends on a provider's schema; {GIVE_SCHEMA}"));
    }
    for (first, others) in undecided_by_reason(origins) {
        let likewise = match others[..] {
            [] => String::new(),
            [other] => format!(" (likewise {other})"),
            _ => format!(" (likewise {} others)", others.len()),
        };
        page.hint(&format!("{} {}; {}{likewise}", first.address, reason(first), how_to_supply(first)));
    }
}

/// As [`write_supply_hints`], after a tree that has given the reasons.
pub fn write_ways_to_decide(page: &mut Page, causes: &[Origin]) {
    for (cause, _) in undecided_by_reason(causes) {
        page.hint(&format!("to decide it, {}", how_to_supply(cause)));
    }
}

/// The first undecided origin with each reason, and the addresses of the others.
fn undecided_by_reason<'a>(origins: impl IntoIterator<Item = &'a Origin>) -> Vec<(&'a Origin, Vec<&'a str>)> {
    let mut kinds: Vec<(&Origin, Vec<&str>)> = Vec::new();
    for origin in origins.into_iter().filter(|origin| origin.reason.is_undecided()) {
        match kinds.iter_mut().find(|(first, _)| first.reason == origin.reason) {
            Some((_, others)) => others.push(&origin.address),
            None => kinds.push((origin, Vec::new())),
        }
    }
    kinds
}
