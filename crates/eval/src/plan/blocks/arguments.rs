//! The body of a block that belongs to a provider: arguments, nested blocks and `dynamic` blocks.

use presume_parser::{Diagnostic, Span, Text};

use super::repetition::anything;
use super::schema::{check_names, holds_objects};
use crate::config::{Arguments, Dynamic, NestedBlock};
use crate::convert::convert;
use crate::limits::{Limit, MAX_INSTANCES};
use crate::plan::{Faults, Scope};
use crate::records::BlockSchema;
use crate::value::{Action, Marks, Need, Reading, Type, Value};

/// An evaluated body.
#[derive(Clone, Default)]
pub(super) struct Configured {
    pub attributes: Vec<Argument>,
    pub blocks: Vec<Blocks>,
}

#[derive(Clone)]
pub(super) struct Argument {
    pub name: Text,
    pub value: Value,
    pub span: Span,
}

/// The nested blocks of one kind.
#[derive(Clone)]
pub(super) struct Blocks {
    pub name: Text,
    pub bodies: Vec<Configured>,
    /// What keeps these from being all: an unknown `for_each`, or blocks written as JSON.
    pub hidden: Option<Value>,
    pub marks: Marks,
}

impl Configured {
    pub(crate) fn get(&self, name: &str) -> Option<&Argument> {
        self.attributes.iter().find(|argument| argument.name == name)
    }

    pub(crate) fn blocks(&self, name: &str) -> Option<&Blocks> {
        self.blocks.iter().find(|blocks| blocks.name == name)
    }

    fn blocks_mut(&mut self, name: &Text) -> &mut Blocks {
        let position = self.blocks.iter().position(|blocks| blocks.name == *name).unwrap_or_else(|| {
            self.blocks.push(Blocks { name: name.clone(), bodies: Vec::new(), hidden: None, marks: Marks::NONE });
            self.blocks.len() - 1
        });
        &mut self.blocks[position]
    }

    /// Visits every value at any depth of blocks.
    pub(crate) fn visit(&self, visit: &mut dyn FnMut(&Value)) {
        self.attributes.iter().for_each(|argument| visit(&argument.value));
        self.blocks.iter().for_each(|blocks| blocks.visit(visit));
    }

    /// Whether a part of it is surely known only after apply.
    pub(crate) fn has_unknown(&self) -> bool {
        let mut found = false;
        self.visit(&mut |value| found = found || is_known_after_apply(value));
        found
    }
}

fn is_known_after_apply(value: &Value) -> bool {
    match value.as_unknown() {
        _ if !value.is_undecided(Need::Whole) => !value.is_wholly_known(),
        Some(_) => !value.is_undecided(Need::Shape),
        None => value.member_values().any(is_known_after_apply),
    }
}

impl Blocks {
    fn visit(&self, visit: &mut dyn FnMut(&Value)) {
        self.hidden.iter().for_each(&mut *visit);
        self.bodies.iter().for_each(|body| body.visit(visit));
    }

    pub(crate) fn deep_marks(&self) -> Marks {
        let mut marks = self.marks;
        self.visit(&mut |value| marks |= value.deep_marks());
        marks
    }
}

impl Scope<'_> {
    /// Looks for mistakes in a body that has no part in the plan, such as a provider's.
    pub(in crate::plan) fn validate_arguments(&self, arguments: &Arguments) -> Result<(), Faults> {
        self.require_arguments(arguments)?;
        self.configure(arguments, None).map(drop)
    }

    /// Evaluates a body. A schema comes with the header of the block.
    pub(super) fn configure(
        &self,
        arguments: &Arguments,
        schema: Option<(&BlockSchema, Span)>,
    ) -> Result<Configured, Faults> {
        let mut errors = Vec::new();
        self.planner.run.block_count.set(0);
        let configured = self.body(arguments, schema, &mut errors);
        Faults::unless_empty(errors).map(|()| configured)
    }

    fn body(
        &self,
        arguments: &Arguments,
        schema: Option<(&BlockSchema, Span)>,
        errors: &mut Vec<Diagnostic>,
    ) -> Configured {
        let mut configured = Configured::default();
        schema.iter().for_each(|(schema, header)| check_names(arguments, schema, *header, errors));
        let schema = schema.map(|(schema, _)| schema);
        for attribute in &arguments.attributes {
            let (name, span) = (attribute.name.clone(), attribute.value.span);
            let Ok(value) = self.evaluate(&attribute.value).map_err(|more| errors.extend(more)) else { continue };
            let wanted = schema.and_then(|schema| schema.attributes.get(&name)).map(|attribute| &attribute.constraint);
            match wanted.map(|wanted| convert(&value, wanted)) {
                None if schema.is_some() => configured.blocks_mut(&name).hidden = Some(value),
                None => configured.attributes.push(Argument { name, value, span }),
                Some(Ok(value)) => configured.attributes.push(Argument { name, value, span }),
                // JSON may write such an argument as blocks, which leave attributes out.
                Some(Err(_)) if arguments.from_json && wanted.is_some_and(holds_objects) => {
                    configured.blocks_mut(&name).hidden = Some(value);
                }
                Some(Err(mismatch)) => {
                    let is_secret = schema.is_some_and(|schema| schema.attributes[&name].sensitive);
                    let value = value.with_marks(Marks::declared(is_secret, false));
                    let detail = format!("{name} cannot be this: {}.", mismatch.describe(&value));
                    errors.push(Diagnostic::error("Incorrect attribute value type", detail).at(span));
                }
            }
        }
        for block in &arguments.blocks {
            let nested =
                schema.and_then(|schema| schema.blocks.get(&block.name)).map(|nested| (&*nested.block, block.header));
            let blocks = configured.blocks_mut(&block.name);
            match &block.dynamic {
                None => blocks.bodies.push(self.body(&block.arguments, nested, errors)),
                Some(dynamic) => self.dynamic(block, dynamic, nested, blocks, errors),
            }
        }
        configured
    }

    /// Counts the blocks that a dynamic one makes of its `for_each`, which must be a collection.
    fn count_blocks(&self, collection: &Value) -> Result<(), Diagnostic> {
        let ty = collection.ty();
        if collection.is_null() || !(ty.is_dynamic() || ty.is_sequence() || ty.is_mapping()) {
            let found = if collection.is_null() { "null".to_owned() } else { ty.with_article() };
            let detail = format!("A dynamic block repeats for each element of a collection, not of {found}.");
            return Err(Diagnostic::error("Invalid dynamic for_each value", detail));
        }
        let made = &self.planner.run.block_count;
        made.update(|count| count + collection.member_count().unwrap_or(1));
        if made.get() > MAX_INSTANCES { Err(Limit::Instances.into()) } else { Ok(()) }
    }

    fn dynamic(
        &self,
        block: &NestedBlock,
        dynamic: &Dynamic,
        schema: Option<(&BlockSchema, Span)>,
        blocks: &mut Blocks,
        errors: &mut Vec<Diagnostic>,
    ) {
        let span = dynamic.for_each.span;
        let Ok(collection) = self.evaluate(&dynamic.for_each).map_err(|more| errors.extend(more)) else { return };
        if let Err(error) = self.count_blocks(&collection) {
            return errors.push(error.at(span));
        }
        blocks.marks |= collection.marks();
        let content = |key: Value, value: Value, errors: &mut Vec<Diagnostic>| {
            let iterator = Value::object(vec![("key".into(), key), ("value".into(), value)])
                .with_marks(collection.marks().secrets());
            let bindings = [self.bindings, &[(dynamic.iterator.clone(), iterator)]].concat();
            Scope { bindings: &bindings, ..*self }.body(&block.arguments, schema, errors)
        };
        if !collection.is_known() {
            let element = match self.planner.validating() && !collection.is_undecided(Need::Whole) {
                true => anything(Type::Dynamic, dynamic.iterator.clone()),
                false => {
                    Value::dynamic().derived(Action::Loop, Some(span), || vec![(collection.clone(), Reading::Whole)])
                }
            };
            // A real plan may know the collection to be empty, and never evaluate the content.
            let mut unsure = Vec::new();
            content(element.clone(), element, if collection.is_undecided(Need::Shape) { &mut unsure } else { errors });
            blocks.hidden = Some(collection);
            return;
        }
        for (key, value) in collection.pairs() {
            blocks.bodies.push(content(key, value.clone(), errors));
            if !errors.is_empty() {
                return;
            }
        }
    }
}
