//! Passes a demand from the attributes of a resource to its arguments.

use std::rc::Rc;

use super::declaration::{Found, Tracer, of_instance};
use super::demand::{Demand, Depth, Turn};
use super::expression::{Walk, any};
use crate::config::{Arguments, Mode, NestedBlock, Resource, Symbol};
use crate::plan::{Instance, built_in};
use crate::value::Type;

impl Tracer<'_> {
    pub(super) fn resource(
        &self,
        instance: &Rc<Instance>,
        symbol: &Symbol,
        resource: &Resource,
        demand: &Demand,
    ) -> Found {
        let (Symbol::Resource(mode, type_name, _), Some(details)) =
            (symbol, self.planner.settle(instance, symbol).details)
        else {
            return Found::default();
        };
        let instances = match &details.members[..] {
            [] if !details.warnings.is_empty() => vec![self.any_instance(instance, &resource.repetition)],
            members => members.iter().map(|member| member.each.clone()).collect(),
        };
        let mut found = Found::default();
        for each in &instances {
            let Some(demand) = of_instance(demand, each).filter(|own| !own.is_at_most(Depth::Shape)) else { continue };
            found.extend(self.in_instance(instance, &resource.repetition, each, |walk| {
                let is_argument = walk.read_back(&resource.arguments, &demand, type_name == built_in::NAME);
                // One unknown argument puts off the reading of a data source until apply.
                if *mode != Mode::Managed && !is_argument {
                    walk.arguments(&resource.arguments);
                }
            }));
        }
        found
    }
}

impl Walk<'_> {
    /// Tells whether the demand is for an argument that is set. Providers keep no refinements; `is_exact` ones do.
    fn read_back(&mut self, arguments: &Arguments, demand: &Demand, is_exact: bool) -> bool {
        // No argument makes a whole resource known, since its id is not.
        let (Some(turn), Some(inside)) = (demand.path.first(), demand.entry(None)) else { return false };
        let is_read = |name: &str| demand.entry(Some(name)).is_some();
        if !is_exact && inside.is_at_most(Depth::Type) {
            return true;
        }
        for block in arguments.blocks.iter().filter(|block| is_read(&block.name)) {
            match &block.dynamic {
                Some(dynamic) if inside.is_at_most(Depth::Shape) => self.demand(&dynamic.for_each, Depth::Shape),
                None if inside.is_at_most(Depth::Shape) => {}
                _ => self.block(block),
            }
        }
        let inside = if is_exact { inside } else { inside.at_least(Depth::Outline) };
        let read: Vec<_> = arguments.attributes.iter().filter(|argument| is_read(&argument.name)).collect();
        read.iter().for_each(|argument| self.demand(&argument.value, inside.clone()));
        matches!(turn, Turn::Key(_)) && !read.is_empty()
    }

    fn arguments(&mut self, arguments: &Arguments) {
        arguments.attributes.iter().for_each(|argument| self.whole(&argument.value));
        arguments.blocks.iter().for_each(|block| self.block(block));
    }

    fn block(&mut self, block: &NestedBlock) {
        let Some(dynamic) = &block.dynamic else { return self.arguments(&block.arguments) };
        self.demand(&dynamic.for_each, Depth::Shape);
        if self.value(&dynamic.for_each).is_none_or(|collection| collection.member_count() == Some(0)) {
            return;
        }
        let iterator = [(dynamic.iterator.clone(), any(Type::Dynamic))];
        for demand in self.binding(iterator, |walk| walk.arguments(&block.arguments)).into_iter().flatten() {
            self.demand(&dynamic.for_each, Demand::of_members(demand.entry(Some("value"))));
        }
    }
}
