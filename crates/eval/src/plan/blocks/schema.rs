//! The names in a block, held against its schema.

use presume_parser::ast::Attribute;
use presume_parser::{Diagnostic, Span, Text};

use crate::config::{Arguments, NestedBlock};
use crate::records::BlockSchema;
use crate::spelling::{closest, did_you_mean};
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

    fn unsupported_argument(
        &self,
        Attribute { name, name_span, .. }: &Attribute,
        from_json: bool,
    ) -> Option<Diagnostic> {
        let (summary, detail) = match (self.blocks.contains_key(name), from_json) {
            _ if self.attributes.contains_key(name) => return None,
            (true, true) => return None,
            (true, false) => ("Unsupported argument", format!("{name} is a block here: leave out the =.")),
            (false, true) => {
                ("Extraneous JSON object property", format!("There is no argument or block {name:?} here."))
            }
            (false, false) => ("Unsupported argument", format!("There is no argument {name:?} here.")),
        };
        Some(self.suggest(Diagnostic::error(summary, detail).at(*name_span), name))
    }

    fn unsupported_block(&self, NestedBlock { name, header, .. }: &NestedBlock) -> Option<Diagnostic> {
        if self.blocks.contains_key(name)
            || self.attributes.get(name).is_some_and(|attribute| holds_objects(&attribute.ty))
        {
            return None;
        }
        let error = Diagnostic::error("Unsupported block type", format!("There is no block {name:?} here."));
        Some(self.suggest(error.at(*header), name))
    }

    fn suggest(&self, mut error: Diagnostic, wrong: &str) -> Diagnostic {
        let near = closest(wrong, self.attributes.keys().chain(self.blocks.keys()).map(Text::as_str));
        error.hints.extend(near.map(did_you_mean));
        error
    }
}

/// Older providers take an argument of such a type as nested blocks too.
pub(super) fn holds_objects(ty: &Type) -> bool {
    matches!(ty, Type::List(element) | Type::Set(element) if matches!(**element, Type::Object(_)))
}

pub(super) fn check_names(arguments: &Arguments, schema: &BlockSchema, header: Span, errors: &mut Vec<Diagnostic>) {
    errors.extend(
        arguments.attributes.iter().filter_map(|attribute| schema.unsupported_argument(attribute, arguments.from_json)),
    );
    errors.extend(arguments.blocks.iter().filter_map(|block| schema.unsupported_block(block)));
    let is_set = |name: &Text| {
        arguments.attributes.iter().any(|attribute| attribute.name == *name)
            || arguments.blocks.iter().any(|block| block.name == *name)
    };
    for (name, _) in schema.attributes.iter().filter(|(name, attribute)| attribute.required && !is_set(name)) {
        let error = Diagnostic::error("Missing required argument", format!("This block must set {name}."));
        errors.push(schema.suggest(error.at(header), name));
    }
    for (name, nested) in &schema.blocks {
        let mut written = arguments.blocks.iter().filter(|block| block.name == *name && block.dynamic.is_none());
        let error = if nested.min_items > 0 && !is_set(name) {
            let detail = format!("This block needs a {name} block.");
            Diagnostic::error(format!("Insufficient {name} blocks"), detail).at(header)
        } else if nested.max_items > 0
            && let Some(extra) = written.nth(nested.max_items)
        {
            let detail = format!("At most {} may be given.", nested.max_items);
            Diagnostic::error(format!("Too many {name} blocks"), detail).at(extra.header)
        } else {
            continue;
        };
        errors.push(schema.suggest(error, name));
    }
}
