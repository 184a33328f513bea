//! `import` blocks, whose targets exist before the plan.

use presume_parser::Text;
use presume_parser::ast::StepKind;
use rustc_hash::FxHashMap;

use crate::address::InstanceKey;
use crate::config::{Import, Reference, Symbol};
use crate::plan::blocks::Each;
use crate::plan::target::attribute_name;
use crate::plan::{Faults, Scope};
use crate::value::Value;

/// The imports into one resource.
#[derive(Default)]
pub(super) struct Imports {
    ids: FxHashMap<Text, Value>,
    /// One has a target that only a real plan knows.
    unsure: bool,
}

impl Imports {
    pub fn id(&self, address: &Text) -> Option<Value> {
        self.ids.get(address).cloned().or_else(|| self.unsure.then(Value::dynamic))
    }
}

impl Scope<'_> {
    pub(super) fn imports(&self, symbol: &Symbol) -> Result<Imports, Faults> {
        let (planner, mut imports) = (self.planner, Imports::default());
        let all = &planner.world.root.loaded.module.imports;
        if all.is_empty() || planner.validating() {
            return Ok(imports);
        }
        let (resource, root) = (self.instance.path.without_keys().address_of(symbol), planner.scope(&planner.run.root));
        for import in all.iter().filter(|import| resource_of(import).is_some_and(|target| target == resource)) {
            let eaches = match import.for_each.as_ref().map(|expr| root.answer(expr)).transpose()? {
                None => vec![Each::None],
                Some(collection) => {
                    imports.unsure |= !collection.is_known();
                    collection.pairs().map(|(key, value)| Each::Entry(key, value.clone())).collect()
                }
            };
            for each in &eaches {
                let scope = Scope { each, ..root };
                let id = import.id.as_ref().map_or_else(|| Ok(Value::dynamic()), |id| scope.answer(id))?;
                match scope.import_target(import) {
                    Some(address) => _ = imports.ids.insert(address, id),
                    None => imports.unsure = true,
                }
            }
        }
        Ok(imports)
    }

    fn import_target(&self, import: &Import) -> Option<Text> {
        let to = Reference::of(&import.to)?;
        let steps = to.steps.iter().zip(self.keys(to.steps)?).map(|(step, key)| match &step.kind {
            StepKind::Attribute(name) => format!(".{name}"),
            _ => InstanceKey::from(&key).to_string(),
        });
        Some(std::iter::once(to.root.to_owned()).chain(steps).collect::<String>().into())
    }
}

/// The address of an import's target without its keys.
fn resource_of(import: &Import) -> Option<String> {
    let to = Reference::of(&import.to)?;
    let names = to.steps.iter().filter_map(|step| attribute_name(Some(step))).map(Text::as_str);
    Some(std::iter::once(to.root).chain(names).collect::<Vec<_>>().join("."))
}
