//! Bodies whose shape only a provider knows, with their `dynamic` blocks.

use presume_parser::ast::{Attribute, Block};
use presume_parser::json::{Node, NodeKind, Strings};
use presume_parser::{Reference, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Decoder;
use super::body::{Content, RawBlock, RawBody, Shape};
use super::json_body::COMMENT;
use crate::config::{Arguments, Dynamic, NestedBlock};
use crate::limits::with_stack;

const DYNAMIC: Shape = Shape::closed(&["for_each", "iterator", "labels"], &[("content", &[])]);

impl Decoder {
    /// What is left of a block after its meta-arguments, and whatever its `_` block escapes from them.
    pub(super) fn remaining_arguments(&mut self, content: &mut Content) -> Arguments {
        let mut arguments = self.arguments(std::mem::take(&mut content.rest));
        if let Some(escape) = self.single(content, "_") {
            let escaped = self.arguments(escape.body);
            arguments.attributes.extend(escaped.attributes);
            self.drop_repeats(&mut arguments.attributes);
            arguments.blocks.extend(escaped.blocks);
        }
        arguments
    }

    /// The input variables that a `module` block sets.
    pub(super) fn module_arguments(&mut self, content: &mut Content) -> Vec<Attribute> {
        let escaped = self.single(content, "_").map(|block| block.body);
        let mut attributes = Vec::new();
        for mut body in [std::mem::take(&mut content.rest)].into_iter().chain(escaped) {
            if let RawBody::Native(body) = &mut body {
                for Block { kind, header, .. } in body.blocks.drain(..) {
                    let detail = format!("A module takes arguments, as in {kind} = ..., and no nested blocks.");
                    self.error(header, "Unsupported block type", detail);
                }
            }
            attributes.extend(self.only_attributes(body, Strings::Templates));
        }
        self.drop_repeats(&mut attributes);
        attributes.sort_by(|a, b| a.name.cmp(&b.name));
        attributes
    }

    fn drop_repeats(&mut self, attributes: &mut Vec<Attribute>) {
        let mut seen = FxHashSet::default();
        for repeat in attributes.extract_if(.., |attribute| !seen.insert(attribute.name.clone())) {
            self.error(repeat.name_span, "Duplicate argument", format!("{:?} is already set.", repeat.name));
        }
    }

    pub(super) fn arguments(&mut self, body: RawBody) -> Arguments {
        let from_json = matches!(body, RawBody::Json(_));
        let (attributes, blocks) = match body {
            RawBody::Native(body) => (body.attributes, body.blocks.into_iter().map(RawBlock::from).collect()),
            RawBody::Json(node) => self.split_json(node),
        };
        let nested = || blocks.into_iter().filter_map(|block| self.nested_block(block)).collect();
        Arguments { attributes, blocks: with_stack(nested), from_json }
    }

    /// A property is taken for an argument unless only a block could be written that way.
    fn split_json(&mut self, node: Node) -> (Vec<Attribute>, Vec<RawBlock>) {
        let mut properties = self.properties(node);
        properties.retain(|(key, _)| key.text != COMMENT);
        let mut mentions = FxHashMap::<Text, usize>::default();
        for (key, value) in &properties {
            let made = if key.text == "dynamic" { children(value) } else { Vec::new() };
            for name in made.into_iter().map(|(label, _)| label).chain([&key.text]) {
                *mentions.entry(name.clone()).or_default() += 1;
            }
        }
        let (mut attributes, mut blocks) = (Vec::new(), Vec::new());
        for (key, value) in properties {
            let structured = matches!(value.kind, NodeKind::Object(_) | NodeKind::Array(_) | NodeKind::Null);
            if key.text == "dynamic" && structured {
                self.json_blocks(&(key.text, key.span), value, &["type"], &[], &mut blocks);
            } else if structured && (mentions[&key.text] > 1 || holds_dynamic(&value)) {
                self.json_blocks(&(key.text, key.span), value, &[], &[], &mut blocks);
            } else {
                let value = value.into_expr(Strings::Templates, &mut self.diagnostics);
                attributes.push(Attribute { name: key.text, name_span: key.span, value });
            }
        }
        self.drop_repeats(&mut attributes);
        (attributes, blocks)
    }

    fn nested_block(&mut self, block: RawBlock) -> Option<NestedBlock> {
        if block.kind == "dynamic" {
            return self.dynamic_block(block);
        }
        let arguments = self.arguments(block.body);
        Some(NestedBlock { name: block.kind, dynamic: None, arguments, header: block.header })
    }

    fn dynamic_block(&mut self, mut block: RawBlock) -> Option<NestedBlock> {
        if !self.has_labels(&block, &["type"]) {
            return None;
        }
        let before = self.diagnostics.len();
        let mut content = self.open(&mut block, &DYNAMIC);
        let for_each = self.required(&mut content, "for_each", &block)?;
        if self.diagnostics.len() > before {
            return None;
        }
        let name = block.labels[0].0.clone();
        let mut iterator = name.clone();
        if let Some(attribute) = content.take("iterator") {
            let expr = self.syntax(attribute.value);
            let expr = self.static_reference(expr)?;
            let Some(word) = Reference::of(&expr).and_then(Reference::keyword) else {
                self.error(expr.span, "Invalid dynamic iterator name", "The iterator must be a single name.");
                return None;
            };
            iterator = word.into();
        }
        let labels = content.take("labels").map(|attribute| self.list(attribute.value)).unwrap_or_default();
        let labels: Vec<_> = labels.into_iter().map(|label| self.expression(label)).collect();
        if let Some(extra) = content.blocks.get(1) {
            self.error(extra.header, "Extraneous dynamic content block", "A dynamic block has one content block.");
        }
        let Some(body) = content.blocks.into_iter().next() else {
            self.error(block.gap, "Missing dynamic content block", "A content block must say what each block holds.");
            return None;
        };
        Some(NestedBlock {
            name,
            dynamic: Some(Dynamic { for_each: self.expression(for_each.value), iterator, labels }),
            arguments: self.arguments(body.body),
            header: block.header,
        })
    }
}

/// The properties of an object, or of the objects in an array.
fn children(node: &Node) -> Vec<(&Text, &Node)> {
    match &node.kind {
        NodeKind::Object(properties) => properties.iter().map(|(key, value)| (&key.text, value)).collect(),
        NodeKind::Array(items) => items.iter().flat_map(children).collect(),
        _ => Vec::new(),
    }
}

fn holds_dynamic(node: &Node) -> bool {
    let is_dynamic =
        |body| ["for_each", "content"].iter().all(|name| children(body).iter().any(|(key, _)| key == name));
    children(node).into_iter().any(|(key, value)| {
        key == "dynamic" && children(value).into_iter().any(|(_, body)| is_dynamic(body)) || holds_dynamic(value)
    })
}
