//! The mistakes in a reference that show without its value.

use presume_parser::ast::{Call, Step};
use presume_parser::{Diagnostic, Severity, Span};

use super::places::Place;
use crate::config::{DeclarationKind, Resource, Symbol, attribute_name, literal_key};
use crate::plan::{Planner, Scope};
use crate::spelling::closest;
use crate::value::OpenObject;

impl Scope<'_> {
    /// The mistakes in the steps after a declared name, which is written at `span`.
    pub(super) fn mistaken_steps(
        &self,
        symbol: &Symbol,
        kind: &DeclarationKind,
        steps: &[Step],
        place: Place,
        span: Span,
    ) -> Vec<Diagnostic> {
        let has_key = literal_key(steps.first()).is_some();
        let after_key = &steps[usize::from(has_key)..];
        let output = usize::from(matches!(symbol, Symbol::Module(_)));
        if place == Place::DependsOn && after_key.len() > output {
            let detail = format!("depends_on takes whole objects, such as {symbol}, not their attributes.");
            return vec![Diagnostic::error("Invalid depends_on reference", detail).at(span)];
        }
        match kind {
            DeclarationKind::Resource(resource) if place != Place::Trigger => {
                self.hint_at_near_argument(symbol, resource, after_key);
                let mistakes = [
                    mistaken_key(symbol, resource, has_key, after_key),
                    self.out_of_check(symbol, resource),
                    self.mistaken_attribute(symbol, after_key),
                ];
                let placed = |mistake: Diagnostic| if mistake.span.is_some() { mistake } else { mistake.at(span) };
                mistakes.into_iter().flatten().map(placed).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Without a schema any attribute may exist, so one that is typed much like an argument gets only a hint.
    fn hint_at_near_argument(&self, symbol: &Symbol, resource: &Resource, steps: &[Step]) {
        let Planner { world, run } = self.planner;
        let names = || resource.arguments.attributes.iter().map(|argument| argument.name.as_str());
        if let (Symbol::Resource(mode, type_name, _), Some(name)) = (symbol, attribute_name(steps.first()))
            && run.hinted.get() == Some(steps[0].span.file)
            && !OpenObject::is_identifier(name)
            && names().all(|set| set != name)
            && world.schema(*mode, type_name).is_none()
            && let Some(near) = closest(name, names())
        {
            run.note(Diagnostic::new(Severity::Hint, format!("did you mean {near}, which {symbol} sets?"), ""));
        }
    }

    fn out_of_check(&self, symbol: &Symbol, resource: &Resource) -> Option<Diagnostic> {
        let check = resource.within_check.as_ref()?;
        (self.planner.run.stack.borrow().last()?.symbol != Symbol::Check(check.clone())).then(|| {
            Diagnostic::error("Reference to scoped resource", format!("Only check.{check} can read {symbol}."))
        })
    }

    /// The mistake in the first step from one instance of a resource.
    pub(super) fn mistaken_attribute(&self, symbol: &Symbol, steps: &[Step]) -> Option<Diagnostic> {
        let (Symbol::Resource(mode, type_name, _), name) = (symbol, attribute_name(steps.first())?) else {
            return None;
        };
        if name == "count" {
            let detail = format!("A resource has no attribute count; write length({symbol}).");
            return Some(Diagnostic::error("Invalid resource count attribute", detail).at(steps[0].span));
        }
        self.planner.world.schema(*mode, type_name)?.require(type_name, name, steps[0].span).err()
    }

    /// A module's files can call the functions of only those providers that it requires.
    pub(super) fn check_provider_function(&self, call: &Call) -> Result<(), Diagnostic> {
        let provider = call.name.strip_prefix("provider::").and_then(|rest| rest.split_once("::"));
        let Some((provider, _)) = provider.filter(|_| self.planner.validating() && !self.is_typed(call.name_span))
        else {
            return Ok(());
        };
        if self.instance.node.loaded.module.required_providers.iter().any(|name| name == provider) {
            return Ok(());
        }
        let detail = format!("This module's required_providers has no entry for {provider}.");
        Err(Diagnostic::error("Unknown function provider", detail).at(call.name_span))
    }
}

fn mistaken_key(symbol: &Symbol, resource: &Resource, has_key: bool, after_key: &[Step]) -> Option<Diagnostic> {
    match (resource.repetition.has_keys(), has_key, attribute_name(after_key.first())) {
        (true, false, Some(name)) => {
            let detail = format!("{symbol} has an instance for each key or index, so {name} needs one of them.");
            let hint = format!("write {symbol}[KEY].{name}, or [for it in {symbol} : it.{name}] for all");
            Some(Diagnostic::error("Missing resource instance key", detail).hint(hint))
        }
        (false, true, _) => {
            let detail = format!("{symbol} has neither count nor for_each, so it takes no key.");
            Some(Diagnostic::error("Unexpected resource instance key", detail))
        }
        _ => None,
    }
}

/// OpenTofu evaluates a precondition or postcondition even after a wrong reference to a resource or
/// module in it, and so reports that reference once more.
pub(super) fn unknown_names(kind: &DeclarationKind, mistakes: &[Diagnostic]) -> Vec<Diagnostic> {
    const REPEATED: [&str; 6] = [
        "Reference to undeclared resource",
        "Reference to undeclared module",
        "Missing resource instance key",
        "Unexpected resource instance key",
        "Unsupported attribute",
        r#"Invalid "self" reference"#,
    ];
    let conditions = match kind {
        DeclarationKind::Resource(resource) => [&resource.preconditions[..], &resource.postconditions],
        DeclarationKind::Output(output) => [&output.preconditions[..], &[]],
        _ => return Vec::new(),
    };
    let is_in_condition = |span: &Span| {
        conditions.into_iter().flatten().any(|it| it.test.span.contains(*span) || it.error_message.span.contains(*span))
    };
    let places = mistakes.iter().filter(|mistake| REPEATED.contains(&&*mistake.summary)).filter_map(|it| it.span);
    let error =
        |span| Diagnostic::error("Unknown variable", "After the other error here, this name has no value.").at(span);
    places.filter(is_in_condition).map(error).collect()
}
