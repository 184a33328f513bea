//! Plans, as `tofu show -json PLAN` prints them.

use std::collections::BTreeMap;
use std::path::Path;

use presume_parser::Diagnostic;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::document::{Document, Kind, Part};
use super::mask::Mask;
use super::state::Shown;
use super::values::{Reader, plain};
use crate::config::Mode;
use crate::host::Host;
use crate::value::{Type, Value};

/// A saved plan. One that failed has the resources that were planned before the failure.
#[derive(Debug)]
pub(crate) struct PlanFile {
    document: Document,
    resources: FxHashMap<String, Planned>,
    variables: Vec<(String, Part)>,
}

#[derive(Debug, Default)]
struct Planned {
    changes: bool,
    has_prior_object: bool,
    after: Part,
    unknown: Part,
    sensitive: Part,
}

impl PlanFile {
    pub(crate) fn read(host: &dyn Host, path: &Path) -> Result<PlanFile, Diagnostic> {
        let document = Document::read(host, path, Kind::Plan)?;
        let file: File = document.outline()?;
        if file.planned_values.is_none() && file.resource_changes.is_none() {
            return Err(document.wrong_kind());
        }
        let mut resources = FxHashMap::default();
        // A data source that was read during the plan has no change, only a place in the state.
        file.prior_state.values.root_module.visit(&mut |_, instance| {
            if let Mode::Data = instance.mode {
                let (after, sensitive) = (document.part(instance.values), document.part(instance.sensitive_values));
                resources.insert(instance.address, Planned { after, sensitive, ..Planned::default() });
            }
        });
        for Resource { address, change, .. } in
            file.resource_changes.into_iter().flatten().filter(|it| it.deposed.is_none())
        {
            let [after, unknown, sensitive] =
                [change.after, change.after_unknown, change.after_sensitive].map(|raw| document.part(raw));
            let (changes, has_prior_object) = (change.actions != ["no-op"], change.before.is_some());
            resources.insert(address, Planned { changes, has_prior_object, after, unknown, sensitive });
        }
        let variables =
            file.variables.into_iter().map(|(name, variable)| (name, document.part(variable.value))).collect();
        Ok(PlanFile { document, resources, variables })
    }

    /// The planned object of a resource instance, unless the plan lacks or deletes it. `unknown`
    /// makes each value that is known after apply, from its path (`.id`, `.tags["a"]`) and type.
    pub(crate) fn resource(
        &self,
        address: &str,
        ty: Option<&Type>,
        unknown: &mut dyn FnMut(&str, Type) -> Value,
    ) -> Option<Value> {
        let planned = self.resources.get(address)?;
        let mask = |part| self.document.node(part).ok().map(|node| Mask::of_shape(&node));
        let after = self.document.node(&planned.after).ok()?;
        Reader::with_unknowns(unknown).object(&after, ty, &mask(&planned.sensitive)?, &mask(&planned.unknown)?)
    }

    /// Whether apply will do anything to a resource instance, if the plan has it.
    pub(crate) fn has_pending_change(&self, address: &str) -> Option<bool> {
        Some(self.resources.get(address)?.changes)
    }

    pub(crate) fn has_prior_object(&self, address: &str) -> bool {
        self.resources.get(address).is_some_and(|planned| planned.has_prior_object)
    }

    /// The root module's variables as they were given: not converted to their types, and not marked.
    pub(crate) fn variables(&self) -> impl Iterator<Item = (&str, Value)> {
        self.variables.iter().filter_map(|(name, part)| {
            let node = self.document.node(part).ok()?;
            Some((&**name, plain(&node)?))
        })
    }
}

#[derive(Deserialize)]
struct File<'a> {
    planned_values: Option<IgnoredAny>,
    #[serde(borrow)]
    resource_changes: Option<Vec<Resource<'a>>>,
    #[serde(borrow, default)]
    prior_state: PriorState<'a>,
    #[serde(borrow, default)]
    variables: BTreeMap<String, Variable<'a>>,
}

#[derive(Default, Deserialize)]
struct PriorState<'a> {
    #[serde(borrow, default)]
    values: Shown<'a>,
}

#[derive(Deserialize)]
struct Variable<'a> {
    #[serde(borrow)]
    value: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Resource<'a> {
    address: String,
    deposed: Option<IgnoredAny>,
    #[serde(borrow)]
    change: Change<'a>,
}

#[derive(Deserialize)]
struct Change<'a> {
    actions: Vec<String>,
    before: Option<IgnoredAny>,
    #[serde(borrow)]
    after: Option<&'a RawValue>,
    after_unknown: Option<&'a RawValue>,
    after_sensitive: Option<&'a RawValue>,
}
