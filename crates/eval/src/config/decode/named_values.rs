//! `variable`, `locals` and `output` blocks.

use std::sync::Arc;

use presume_parser::ast::{Attribute, Call, Expr, ExprKind};
use presume_parser::json::Strings;
use presume_parser::{Text, references};

use super::body::{Content, RawBlock, RawValue, Shape};
use super::resources::MODULE_CALL;
use super::{Decoder, Item};
use crate::config::{Declaration, DeclarationKind, Output, Symbol, Variable};

const VARIABLE: Shape = Shape::closed(
    &["description", "type", "default", "sensitive", "nullable", "ephemeral", "const", "deprecated"],
    &[("validation", &[])],
);
const OUTPUT: Shape = Shape::closed(
    &["description", "value", "sensitive", "ephemeral", "depends_on", "deprecated"],
    &[("precondition", &[]), ("postcondition", &[])],
);

impl Decoder {
    pub(super) fn variable(&mut self, mut block: RawBlock) {
        let mut content = self.open(&mut block, &VARIABLE);
        let given = self.given(&content);
        let (name, name_span) = (self.name(&block.labels[0], "Invalid variable name"), block.labels[0].1);
        if MODULE_CALL.attributes.contains(&&*name) || MODULE_CALL.blocks.iter().any(|(kind, _)| name == *kind) {
            let detail =
                format!("No caller could set this variable, since {name} has its own meaning in a module block.");
            self.error(name_span, "Invalid variable name", detail);
        }
        self.flag(&mut content, "const");
        if self.text(&mut content, "deprecated").is_some_and(|message| message.trim().is_empty()) {
            self.error(name_span, "Invalid `deprecated` value", "The message must tell callers what to do instead.");
        }
        self.text(&mut content, "description");
        let mut variable = Variable {
            constraint: content.take("type").and_then(|attribute| self.constraint(attribute.value)),
            default: self.constant(&mut content, "default"),
            nullable: self.flag(&mut content, "nullable").unwrap_or(true),
            sensitive: self.flag(&mut content, "sensitive").unwrap_or(false),
            ephemeral: self.flag(&mut content, "ephemeral").unwrap_or(false),
            validations: content.blocks.into_iter().filter_map(|block| self.condition(block)).collect(),
            overridden_at: None,
        };
        if let Some(default) = variable.default.take_if(|default| !variable.nullable && default.kind == ExprKind::Null)
        {
            let detail = "The default cannot be null, since the variable has nullable = false.";
            self.error(default.span, "Invalid default value for variable", detail);
        }
        for test in variable.validations.iter().map(|validation| &validation.test) {
            if !references(test).any(|reference| reference.starts_with(&["var", &name])) {
                let detail = format!("The condition must refer to var.{name}, the variable that it tests.");
                self.error(test.span, "Invalid variable validation condition", detail);
            }
        }
        self.declare(Symbol::Variable(name), DeclarationKind::Variable(Box::new(variable)), &block, given);
    }

    fn constraint(&mut self, value: RawValue) -> Option<Expr> {
        if let RawValue::Native(Expr { kind: ExprKind::String(text), span }) = &value {
            let legacy = matches!(&**text, "string" | "list" | "map");
            let summary = if legacy { "Invalid quoted type constraints" } else { "Invalid legacy variable type hint" };
            self.error(*span, summary, "A type is written without quotes, as in string or list(string).");
            return None;
        }
        let Expr { kind, span } = self.syntax(value);
        let kind = match kind {
            // Only as the whole type of a variable, these stand for `list(any)` and `map(any)`.
            ExprKind::Variable(name) if name == "list" || name == "map" => {
                let arguments = Box::new([Expr { kind: ExprKind::Variable("any".into()), span }]);
                ExprKind::Call(Box::new(Call { name, name_span: span, arguments, expand_last: false }))
            }
            kind => kind,
        };
        Some(Expr { kind, span })
    }

    pub(super) fn locals(&mut self, block: RawBlock) {
        for Attribute { name, name_span, value } in self.only_attributes(block.body, Strings::Templates) {
            let symbol = Symbol::Local(self.name(&(name, name_span), "Invalid local value name"));
            let span = name_span.to(value.span);
            let declaration = Declaration { kind: DeclarationKind::Local(value), header: name_span, span };
            self.items.push(Item::Declaration(symbol, Arc::new(declaration), Vec::new()));
        }
    }

    pub(super) fn output(&mut self, mut block: RawBlock) {
        let mut content = self.open(&mut block, &OUTPUT);
        let given = self.given(&content);
        let name = self.name(&block.labels[0], "Invalid output name");
        self.text(&mut content, "description");
        if self.text(&mut content, "deprecated").is_some_and(|message| message.trim().is_empty()) {
            self.error(
                block.header,
                "Invalid `deprecated` attribute",
                "The message must tell callers what to do instead.",
            );
        }
        for late in content.blocks.extract_if(.., |block| block.kind == "postcondition") {
            self.error(late.kind_span, "Postconditions are not allowed", "An output can have only preconditions.");
        }
        let Some(value) = self.required_unless_overriding(&mut content, "value", &block) else { return };
        let output = Output {
            value,
            sensitive: self.flag(&mut content, "sensitive").unwrap_or(false),
            ephemeral: self.flag(&mut content, "ephemeral").unwrap_or(false),
            depends_on: self.depends_on(&mut content),
            preconditions: content.blocks.into_iter().filter_map(|block| self.condition(block)).collect(),
        };
        self.declare(Symbol::Output(name), DeclarationKind::Output(Box::new(output)), &block, given);
    }

    /// The arguments that a block of an override file sets.
    pub(super) fn given(&self, content: &Content) -> Vec<Text> {
        content.attributes.iter().filter(|_| self.overrides).map(|attribute| attribute.name.clone()).collect()
    }

    /// An override may leave out anything. The null that it then gets is not among those given.
    pub(super) fn required_unless_overriding(
        &mut self,
        content: &mut Content,
        name: &str,
        block: &RawBlock,
    ) -> Option<Expr> {
        if self.overrides {
            return Some(self.optional(content, name).unwrap_or(Expr { kind: ExprKind::Null, span: block.header }));
        }
        let attribute = self.required(content, name, block)?;
        Some(self.expression(attribute.value))
    }
}
