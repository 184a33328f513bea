//! The body of a block that belongs to a provider: arguments, nested blocks and `dynamic` blocks.

use presume_parser::{Diagnostic, Span, Text};

use super::repetition::anything;
use crate::config::{Arguments, Dynamic, NestedBlock};
use crate::convert::convert;
use crate::limits::{Limit, MAX_INSTANCES};
use crate::plan::{Faults, Scope};
use crate::records::BlockSchema;
use crate::spelling::closest;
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
    pub fn get(&self, name: &str) -> Option<&Argument> {
        self.attributes.iter().find(|argument| argument.name == name)
    }

    pub fn blocks(&self, name: &str) -> Option<&Blocks> {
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
    pub fn visit(&self, visit: &mut dyn FnMut(&Value)) {
        self.attributes.iter().for_each(|argument| visit(&argument.value));
        self.blocks.iter().for_each(|blocks| blocks.visit(visit));
    }

    /// Whether a part of it is surely known only after apply.
    pub fn has_unknown(&self) -> bool {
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

    pub fn deep_marks(&self) -> Marks {
        let mut marks = self.marks;
        self.visit(&mut |value| marks |= value.deep_marks());
        marks
    }
}

impl BlockSchema {
    /// Makes sure that the name at `span` is one of this block, whose type is `type_name`.
    pub(crate) fn require(&self, type_name: &str, name: &str, span: Span) -> Result<(), Diagnostic> {
        if self.attributes.contains_key(name) || self.blocks.contains_key(name) {
            return Ok(());
        }
        let detail = format!("{type_name} has no argument, block or attribute {name:?}.");
        Err(self.suggest(Diagnostic::error("Unsupported attribute", detail).at(span), name))
    }

    fn suggest(&self, mut error: Diagnostic, wrong: &str) -> Diagnostic {
        let near = closest(wrong, self.attributes.keys().chain(self.blocks.keys()).map(Text::as_str));
        error.hints.extend(near.filter(|near| *near != wrong).map(|near| format!("did you mean {near}?")));
        error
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
        let ty = collection.ty();
        if collection.is_null() || !(ty.is_dynamic() || ty.is_sequence() || ty.is_mapping()) {
            let found = if collection.is_null() { "null".to_owned() } else { ty.with_article() };
            let detail = format!("A dynamic block repeats for each element of a collection, not of {found}.");
            return errors.push(Diagnostic::error("Invalid dynamic for_each value", detail).at(span));
        }
        let made = &self.planner.run.block_count;
        made.update(|count| count + collection.member_count().unwrap_or(1));
        if made.get() > MAX_INSTANCES {
            return errors.push(Diagnostic::from(Limit::Instances).at(span));
        }
        blocks.marks |= collection.marks();
        let content = |key: Value, value: Value, errors: &mut Vec<Diagnostic>| {
            let iterator = Value::object(vec![("key".into(), key), ("value".into(), value)])
                .with_marks(collection.marks().without(Marks::KIND_NOT_SUPPLIED));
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

/// Older providers take an argument of such a type as nested blocks too.
fn holds_objects(ty: &Type) -> bool {
    matches!(ty, Type::List(element) | Type::Set(element) if matches!(**element, Type::Object(_)))
}

fn check_names(arguments: &Arguments, schema: &BlockSchema, header: Span, errors: &mut Vec<Diagnostic>) {
    let mut fail = |summary: &str, detail: String, span, name: &str| {
        errors.push(schema.suggest(Diagnostic::error(summary.to_owned(), detail).at(span), name));
    };
    for attribute in &arguments.attributes {
        let name = &attribute.name;
        match (schema.attributes.contains_key(name), schema.blocks.contains_key(name), arguments.from_json) {
            (true, ..) | (_, true, true) => {}
            (_, true, _) => fail(
                "Unsupported argument",
                format!("{name} is a block here: leave out the =."),
                attribute.name_span,
                name,
            ),
            (.., true) => fail(
                "Extraneous JSON object property",
                format!("There is no argument or block {name:?} here."),
                attribute.name_span,
                name,
            ),
            _ => {
                fail("Unsupported argument", format!("There is no argument {name:?} here."), attribute.name_span, name)
            }
        }
    }
    for block in arguments.blocks.iter().filter(|block| !schema.blocks.contains_key(&block.name)) {
        if !schema.attributes.get(&block.name).is_some_and(|attribute| holds_objects(&attribute.ty)) {
            fail(
                "Unsupported block type",
                format!("There is no block {:?} here.", block.name),
                block.header,
                &block.name,
            );
        }
    }
    let is_set = |name: &Text| {
        arguments.attributes.iter().any(|attribute| attribute.name == *name)
            || arguments.blocks.iter().any(|block| block.name == *name)
    };
    for (name, _) in schema.attributes.iter().filter(|(name, attribute)| attribute.required && !is_set(name)) {
        fail("Missing required argument", format!("This block must set {name}."), header, name);
    }
    for (name, nested) in &schema.blocks {
        let mut written = arguments.blocks.iter().filter(|block| block.name == *name && block.dynamic.is_none());
        if nested.min_items > 0 && !is_set(name) {
            fail(&format!("Insufficient {name} blocks"), format!("This block needs a {name} block."), header, name);
        } else if let Some(extra) = written.nth(nested.max_items).filter(|_| nested.max_items > 0) {
            fail(
                &format!("Too many {name} blocks"),
                format!("At most {} may be given.", nested.max_items),
                extra.header,
                name,
            );
        }
    }
}
