//! Values that the console has set, for the plan or for apply.

use presume_parser::Diagnostic;

use super::blocks::Work;
use super::{Faults, Scope, WhatIf};
use crate::config::Symbol;
use crate::convert::convert;
use crate::expression::with_close_name;
use crate::ops::decide_equal;
use crate::value::{Key, Kind, Value, replace_at, value_at};

impl Work<'_> {
    pub(super) fn what_ifs(&self) -> &[WhatIf] {
        self.scope.planner.world.edits.what_ifs(&self.scope.instance.path, self.symbol)
    }

    pub(super) fn with_what_ifs(&self, value: Value) -> Result<Value, Faults> {
        self.what_ifs().iter().try_fold(value, |value, what_if| self.with_what_if(value, what_if))
    }

    fn with_what_if(&self, whole: Value, what_if: &WhatIf) -> Result<Value, Faults> {
        let Scope { planner, instance, .. } = self.scope;
        let home = instance.home_of(what_if);
        let own = (what_if.home_depth == instance.path.steps().len()).then_some((self.symbol, &whole));
        let given = Scope { own, each: &what_if.each, ..planner.scope(&home) }.answer(&what_if.value)?;

        let steps: String = what_if.path.iter().map(Key::to_string).collect();
        let address = format!("{}{}{steps}", instance.prefix, self.symbol);
        let nowhere = || {
            let error =
                Diagnostic::error("Invalid address", format!("There is no {address} to set.")).at(what_if.target);
            let last = what_if.path.split_last().and_then(|(key, around)| Some((key, value_at(&whole, around)?)));
            match last {
                Some((Key::Name(name), around)) if around.as_mapping().is_some() => {
                    with_close_name(error, &around, name)
                }
                _ => {
                    error.hint("inside a value that is null or unknown, nothing can be set; set that value as a whole")
                }
            }
        };
        let part = match (value_at(&whole, &what_if.path), what_if.path.split_last()) {
            (Some(before), _) if !what_if.path.is_empty() || what_if.is_final => {
                fit(given, &before, what_if, self.symbol, &address)?
            }
            (Some(before), _) => given.with_marks(before.marks().secrets()),
            (None, Some((_, around)))
                if let Some(map) = value_at(&whole, around).filter(|around| matches!(around.kind(), Kind::Map(_))) =>
            {
                let element = map.ty().element_or_dynamic();
                fit(given, &Value::unknown(element).with_marks(map.marks()), what_if, self.symbol, &address)?
            }
            (None, _) => return Err(nowhere().into()),
        };
        Ok(replace_at(&whole, &what_if.path, part).ok_or_else(nowhere)?)
    }
}

/// The given value, with the type and secrecy of the one that it replaces.
fn fit(given: Value, before: &Value, what_if: &WhatIf, symbol: &Symbol, address: &str) -> Result<Value, Diagnostic> {
    let (ty, span) = (before.ty(), what_if.value.span);
    let given = given.with_marks(before.marks().secrets());
    let is_typed = !ty.has_missing() && (ty.is_primitive() || ty.is_collection() || !before.is_known());
    let given = match convert(&given, &ty) {
        Ok(converted) if is_typed => converted,
        Err(mismatch) if is_typed => {
            let detail = format!("{address} cannot take this value: {}.", mismatch.describe(&given));
            return Err(Diagnostic::error("Incorrect attribute value type", detail).at(span));
        }
        _ => given,
    };
    if !what_if.is_final || decide_equal(before, &given) != Some(false) {
        return Ok(given);
    }
    let promise = match before.as_unknown().map(|unknown| unknown.refinements()) {
        _ if before.holds_secret() => "something else".to_owned(),
        Some(_) if given.is_null() => "not null".to_owned(),
        Some(known) => known.describe_bounds().join(", "),
        None => before.brief(),
    };
    // What a resource's attribute promises is its provider's word, since no assumption survives a provider.
    let is_assumed = !before.is_known() && !before.holds_secret() && !matches!(symbol, Symbol::Resource(..));
    let summary =
        if is_assumed { "This assumption would fail during apply" } else { "This value contradicts the plan" };
    let mut error = Diagnostic::error(summary, format!("The plan says of {address}: {promise}.")).at(span);
    let hint = "apply changes nothing that the plan knows; for a what-if, leave out :apply, after :plan if need be";
    error.hints.extend(before.is_known().then(|| hint.to_owned()));
    Err(error)
}
