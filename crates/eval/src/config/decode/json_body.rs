//! Bodies in JSON, where only the expected shape tells a block from an argument.

use presume_parser::json::{Node, NodeKind, Property};
use presume_parser::{Diagnostic, Span, Text};
use rustc_hash::FxHashSet;

use super::Decoder;
use super::body::{Content, RawAttribute, RawBlock, RawBody, RawValue, Shape};

/// The name of a JSON property that is a comment.
pub(crate) const COMMENT: &str = "//";

impl Decoder {
    pub(super) fn json_content(&mut self, node: Node, shape: &Shape) -> Content {
        let (mut content, mut rest, span) = (Content::default(), Vec::new(), node.span);
        for (key, value) in self.properties(node) {
            if content.attributes.iter().any(|attribute| attribute.name == key.text) {
                self.error(key.span, "Duplicate argument", format!("{} is already set.", key.text));
            } else if shape.attributes.contains(&&*key.text) {
                content.attributes.push(RawAttribute {
                    name: key.text,
                    name_span: key.span,
                    value: RawValue::Json(value),
                });
            } else if let Some(labels) = shape.labels(&key.text) {
                self.json_blocks(&(key.text, key.span), value, labels, &[], &mut content.blocks);
            } else if key.text == COMMENT {
            } else if shape.open {
                rest.push((key, value));
            } else {
                let detail = format!("No argument or block is named {:?} here.", key.text);
                let error = Diagnostic::error("Extraneous JSON object property", detail).at(key.span);
                self.diagnostics.push(shape.suggest(&key.text, error));
            }
        }
        Content { rest: RawBody::Json(Node { kind: NodeKind::Object(rest), span }), ..content }
    }

    /// Each label is a level of objects; below them is one body or an array of bodies.
    pub(super) fn json_blocks(
        &mut self,
        kind: &(Text, Span),
        node: Node,
        wanted: &[&str],
        labels: &[(Text, Span)],
        blocks: &mut Vec<RawBlock>,
    ) {
        let header = node.first_byte();
        if let Some(label) = wanted.get(labels.len()) {
            let properties = self.properties(node);
            if properties.is_empty() {
                let detail = format!("This needs a property whose name is the {label} of the {} block.", kind.0);
                self.error(header, "Missing block label", detail);
            }
            for (key, value) in properties {
                self.json_blocks(kind, value, wanted, &[labels, &[(key.text, key.span)]].concat(), blocks);
            }
            return;
        }
        let bodies = match node.kind {
            NodeKind::Null => return,
            NodeKind::Array(bodies) => bodies,
            NodeKind::Object(_) => vec![node],
            _ => return self.not_an_object(&node),
        };
        blocks.extend(bodies.into_iter().map(|body| RawBlock {
            kind: kind.0.clone(),
            kind_span: kind.1,
            labels: labels.to_vec(),
            header,
            span: header.to(body.span),
            gap: body.last_byte(),
            body: RawBody::Json(body),
        }));
    }

    /// The properties of an object, or of all the objects in an array.
    pub(super) fn properties(&mut self, node: Node) -> Vec<Property> {
        let objects = match node.kind {
            NodeKind::Null => Vec::new(),
            NodeKind::Object(properties) => return properties,
            NodeKind::Array(objects) => objects,
            _ => vec![node],
        };
        let mut all = Vec::new();
        for object in objects {
            match object.kind {
                NodeKind::Object(properties) => all.extend(properties),
                _ => self.not_an_object(&object),
            }
        }
        all
    }

    pub(super) fn distinct_properties(&mut self, node: Node) -> Vec<Property> {
        let NodeKind::Object(mut properties) = node.kind else {
            self.not_an_object(&node);
            return Vec::new();
        };
        let mut seen = FxHashSet::default();
        properties.retain(|(key, _)| key.text != COMMENT);
        for (key, _) in properties.extract_if(.., |(key, _)| !seen.insert(key.text.clone())) {
            self.error(key.span, "Duplicate attribute definition", format!("{:?} is already set.", key.text));
        }
        properties
    }

    fn not_an_object(&mut self, node: &Node) {
        self.error(node.first_byte(), "Incorrect JSON value type", "A JSON object is needed here.");
    }
}
