//! What OpenTofu has written down: states, plans and provider schemas. Opening a file only finds
//! where each resource lies in it; a resource is parsed when it is asked for.

mod document;
mod location;
mod mask;
mod plan;
mod schema;
mod state;
mod values;

pub(crate) use location::{StateLocation, find_state};
pub(crate) use plan::PlanFile;
pub(crate) use schema::{AttributeSchema, BlockSchema, NestedSchema, Nesting, Schemas};
pub(crate) use state::{State, StateError, StoredInstance, StoredResource};

#[cfg(test)]
mod tests;
