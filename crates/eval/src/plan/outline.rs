//! The tree of module calls, apart from their instances.

use std::rc::Rc;

use presume_parser::Text;
use rustc_hash::FxHashMap;

use super::{Each, Instance, Planner};
use crate::config::{Declaration, Module, Symbol};
use crate::limits::with_stack;

pub(super) struct Outline {
    /// Stands for every instance of the call.
    pub instance: Rc<Instance>,
    /// Without those that are not installed or do not load.
    children: FxHashMap<Text, Outline>,
}

impl Outline {
    pub(crate) fn of(planner: Planner) -> Outline {
        Outline::below(planner, planner.run.root.clone())
    }

    fn below(planner: Planner, instance: Rc<Instance>) -> Outline {
        let child = |symbol: Symbol| {
            let Symbol::Module(name) = &symbol else { return None };
            let declaration = planner.world.declaration(&instance, &symbol)?;
            planner.run.count_instances(1, declaration.header).ok()?;
            let each = Each::of_any(declaration.kind.repetition());
            let child = planner.scope(&instance).stand_in(&symbol, declaration, each).ok()??;
            Some((name.clone(), with_stack(|| Outline::below(planner, child))))
        };
        Outline { children: planner.world.symbols(&instance).into_iter().filter_map(child).collect(), instance }
    }

    pub(crate) fn module(&self) -> &Module {
        &self.instance.node.loaded.module
    }

    pub(crate) fn child(&self, call: &Symbol) -> Option<&Outline> {
        if let Symbol::Module(name) = call { self.children.get(name) } else { None }
    }

    /// This module and all below it.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Outline> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|outline| pending.extend(outline.children.values())))
    }

    /// The last of these blocks, each inside the one before, and the module that has it.
    pub(crate) fn find<'a>(&'a self, planner: Planner<'a>, blocks: &[Symbol]) -> Found<'a> {
        let mut outline = self;
        for (position, symbol) in blocks.iter().enumerate() {
            outline = match (planner.world.declaration(&outline.instance, symbol), outline.child(symbol)) {
                (None, _) => break,
                (Some(found), _) if position + 1 == blocks.len() => return Found::Block(outline, found),
                (Some(_), None) => return Found::NotInstalled,
                (Some(_), Some(child)) => child,
            };
        }
        Found::Nothing
    }
}

pub(super) enum Found<'a> {
    Block(&'a Outline, &'a Declaration),
    Nothing,
    NotInstalled,
}
