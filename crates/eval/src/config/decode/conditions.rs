//! `check` blocks, and the conditions that they and other blocks hold.

use presume_parser::references;

use super::Decoder;
use super::body::{RawBlock, Shape};
use crate::config::{Condition, DeclarationKind, Mode, Symbol};

const CONDITION: Shape = Shape::closed(&["condition", "error_message"], &[]);
const CHECK: Shape = Shape::closed(&[], &[("assert", &[]), ("data", &["type", "name"])]);

impl Decoder {
    pub(super) fn condition(&mut self, mut block: RawBlock) -> Option<Condition> {
        if self.overrides {
            self.refuse_override(&block);
            return None;
        }
        let mut content = self.open(&mut block, &CONDITION);
        let [test, error_message] = ["condition", "error_message"]
            .map(|name| self.required(&mut content, name, &block).map(|attribute| self.expression(attribute.value)));
        let test = test?;
        if references(&test).next().is_none() {
            let detail = "The condition refers to nothing, so its result could never change.";
            self.error(test.span, format!("Invalid {} expression", block.kind), detail);
        }
        Some(Condition { test, error_message: error_message? })
    }

    /// A resource's `precondition` or `postcondition`, which may not name the resource.
    pub(super) fn resource_condition(&mut self, block: RawBlock, address: &[&str]) -> Option<Condition> {
        let kind = block.kind.clone();
        let condition = self.condition(block)?;
        for expr in [&condition.test, &condition.error_message] {
            if references(expr).any(|reference| reference.starts_with(address)) {
                let detail =
                    format!("{} cannot refer to itself by name; a postcondition can use self.", address.join("."));
                self.error(expr.span, format!("Invalid reference in {kind}"), detail);
            }
        }
        Some(condition)
    }

    pub(super) fn check(&mut self, mut block: RawBlock) {
        let content = self.open(&mut block, &CHECK);
        let name = self.name(&block.labels[0], "Invalid check block name");
        let (assertions, data): (Vec<_>, Vec<_>) = content.blocks.into_iter().partition(|block| block.kind == "assert");
        if assertions.is_empty() {
            self.error(block.header, "Zero assert blocks", "A check block needs at least one assert block.");
        }
        for (index, data) in data.into_iter().enumerate() {
            match index {
                0 => self.resource(data, Mode::Data, Some(name.clone())),
                _ => self.error(data.header, "Multiple data resource blocks", "A check block may hold one data block."),
            }
        }
        let assertions = assertions.into_iter().filter_map(|block| self.condition(block)).collect();
        self.declare(Symbol::Check(name), DeclarationKind::Check(assertions), &block, Vec::new());
    }
}
