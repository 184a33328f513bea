//! The names in a block, held against its schema.

use presume_parser::{Diagnostic, Span, Text};

use crate::config::Arguments;
use crate::records::BlockSchema;
use crate::spelling::closest;
use crate::value::Type;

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

/// Older providers take an argument of such a type as nested blocks too.
pub(super) fn holds_objects(ty: &Type) -> bool {
    matches!(ty, Type::List(element) | Type::Set(element) if matches!(**element, Type::Object(_)))
}

pub(super) fn check_names(arguments: &Arguments, schema: &BlockSchema, header: Span, errors: &mut Vec<Diagnostic>) {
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
