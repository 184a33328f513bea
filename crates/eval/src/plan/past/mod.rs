//! What exists before the plan, and the blocks that speak of it: `moved`, `import` and `removed`.

mod imports;
mod leftovers;
mod mistakes;
mod moves;

use std::rc::Rc;

pub(super) use self::imports::{ImportCache, Imports};
pub(super) use self::moves::Objects;
use super::{Faults, Instance, Planner, Scope};
use crate::config::{InstanceKey, Part, Symbol};
use crate::records::{State, StoredInstance, StoredResource};

/// A resource instance in the state.
#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub state: &'a State,
    pub resource: &'a StoredResource,
    pub instance: &'a StoredInstance,
}

/// The past of one resource in one module instance.
#[derive(Default)]
pub(super) struct Past<'a> {
    /// In the order of their keys.
    pub stored: Vec<(InstanceKey, Object<'a>)>,
    /// There is a state, but presume cannot read it.
    pub is_out_of_reach: bool,
    pub imports: Option<Rc<Imports>>,
}

impl<'a> Past<'a> {
    pub(crate) fn object(&self, key: &InstanceKey) -> Option<Object<'a>> {
        Some(self.stored[self.stored.binary_search_by_key(&key, |(key, _)| key).ok()?].1)
    }
}

impl<'a> Scope<'a> {
    pub(super) fn past(&self, symbol: &Symbol) -> Result<Past<'a>, Faults> {
        let prior = &self.planner.world.prior;
        if self.planner.validating() {
            return Ok(Past::default());
        }
        let mut past =
            Past { stored: Vec::new(), is_out_of_reach: prior.is_out_of_reach, imports: self.imports(symbol)? };
        match (&prior.state, self.planner.objects()) {
            (None, _) => {}
            (Some(_), None) => past.is_out_of_reach = true,
            (Some(state), Some(objects)) => {
                let resource = self.instance.path.leading_to(&[Part::Block(symbol.clone())]);
                past.stored.extend(objects.under(&resource).filter_map(|(address, place)| match address.last() {
                    Some(Part::Key(key)) => Some((key.clone(), place.object(state))),
                    _ => None,
                }));
            }
        }
        Ok(past)
    }
}

impl Planner<'_> {
    /// Whether the configuration makes what an address names. `None` if that is undecided or has failed.
    fn makes(self, module: &Rc<Instance>, mut address: &[Part]) -> Option<bool> {
        let mut module = module.clone();
        while let [Part::Block(symbol), rest @ ..] = address {
            if self.world.declaration(&module, symbol).is_none() {
                return Some(false);
            }
            let details = self.settle(&module, symbol).details.filter(|it| it.is_expanded && !it.opaque)?;
            let [Part::Key(key), inner @ ..] = rest else { break };
            let Some(child) = details.child(key) else { return Some(details.member(key).is_some()) };
            (module, address) = (child.clone(), inner);
        }
        Some(true)
    }
}
