//! Takes a body of either syntax apart.

use std::mem;

use presume_parser::ast::{Attribute, Block, Body, Expr};
use presume_parser::json::{self, Node, NodeKind, Property, Strings};
use presume_parser::{Diagnostic, Source, Span, Text, parse_body};

use super::Decoder;
use crate::spelling::{closest_or_longer, did_you_mean};

/// Room for the levels that blocks and their labels take, and a fully nested expression within.
const JSON_NESTING_LIMIT: usize = 128;

pub(crate) enum RawBody {
    Native(Body),
    Json(Node),
}

impl Default for RawBody {
    fn default() -> Self {
        RawBody::Native(Body::default())
    }
}

impl RawBody {
    /// Parses a file in the syntax that its name calls for.
    pub(crate) fn parse(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        if source.name.as_ref().is_some_and(|name| name.ends_with(".json")) {
            Self::parse_json(source)
        } else {
            parse_body(source).map(RawBody::Native)
        }
    }

    pub(crate) fn parse_json(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let root = json::parse(source, JSON_NESTING_LIMIT).map_err(|error| vec![error])?;
        if matches!(root.kind, NodeKind::Object(_) | NodeKind::Array(_)) {
            return Ok(RawBody::Json(root));
        }
        let detail = "The file must hold a JSON object, or an array of them.";
        Err(vec![Diagnostic::error("Root value must be object", detail).at(root.span)])
    }
}

pub(crate) enum RawValue {
    Native(Expr),
    Json(Node),
}

impl RawValue {
    pub(crate) fn span(&self) -> Span {
        match self {
            RawValue::Native(expr) => expr.span,
            RawValue::Json(node) => node.span,
        }
    }
}

pub(crate) struct RawAttribute {
    pub name: Text,
    pub name_span: Span,
    pub value: RawValue,
}

pub(crate) struct RawBlock {
    pub kind: Text,
    pub kind_span: Span,
    pub labels: Vec<(Text, Span)>,
    pub body: RawBody,
    pub header: Span,
    pub span: Span,
    /// Where to report what the block lacks.
    pub gap: Span,
}

impl From<Block> for RawBlock {
    fn from(Block { kind, labels, body, header, span }: Block) -> Self {
        let kind_span = Span { end: header.end.min(header.start + kind.len() as u32), ..header };
        RawBlock { kind, kind_span, labels, body: RawBody::Native(body), header, span, gap: header }
    }
}

/// A kind of block, and the names of its labels.
pub(crate) type BlockShape = (&'static str, &'static [&'static str]);

/// What a body may hold.
pub(crate) struct Shape {
    pub attributes: &'static [&'static str],
    pub blocks: &'static [BlockShape],
    /// Anything else is allowed too, and left in [`Content::rest`].
    pub open: bool,
}

impl Shape {
    pub(crate) const fn closed(attributes: &'static [&'static str], blocks: &'static [BlockShape]) -> Self {
        Self { attributes, blocks, open: false }
    }

    pub(crate) const fn open(attributes: &'static [&'static str], blocks: &'static [BlockShape]) -> Self {
        Self { attributes, blocks, open: true }
    }

    pub(crate) fn labels(&self, kind: &str) -> Option<&'static [&'static str]> {
        self.blocks.iter().find(|(name, _)| *name == kind).map(|(_, labels)| *labels)
    }

    pub(crate) fn suggest(&self, wrong: &str, error: Diagnostic) -> Diagnostic {
        let names = self.attributes.iter().chain(self.blocks.iter().map(|(kind, _)| kind));
        match closest_or_longer(wrong, names.copied()) {
            _ if self.attributes.contains(&wrong) => error.hint(format!("it is an argument: write {wrong} = ...")),
            _ if self.labels(wrong).is_some() => error.hint("it is a block: leave out the equals sign"),
            Some(name) => error.hint(did_you_mean(name)),
            None => error,
        }
    }
}

#[derive(Default)]
pub(crate) struct Content {
    pub attributes: Vec<RawAttribute>,
    pub blocks: Vec<RawBlock>,
    pub rest: RawBody,
}

impl Content {
    pub(crate) fn take(&mut self, name: &str) -> Option<RawAttribute> {
        let index = self.attributes.iter().position(|attribute| attribute.name == name)?;
        Some(self.attributes.swap_remove(index))
    }
}

impl Decoder {
    /// Takes the body out of a block.
    pub(super) fn open(&mut self, block: &mut RawBlock, shape: &Shape) -> Content {
        self.content(mem::take(&mut block.body), shape)
    }

    pub(super) fn content(&mut self, body: RawBody, shape: &Shape) -> Content {
        match body {
            RawBody::Native(body) => self.native_content(body, shape),
            RawBody::Json(node) => self.json_content(node, shape),
        }
    }

    pub(super) fn required(&mut self, content: &mut Content, name: &str, block: &RawBlock) -> Option<RawAttribute> {
        let attribute = content.take(name);
        if attribute.is_none() {
            self.error(block.gap, "Missing required argument", format!("This {} block must set {name}.", block.kind));
        }
        attribute
    }

    /// Takes out the block of a kind that may appear only once.
    pub(super) fn single(&mut self, content: &mut Content, kind: &str) -> Option<RawBlock> {
        let mut blocks = content.blocks.extract_if(.., |block| block.kind == kind);
        let first = blocks.next();
        for extra in blocks {
            let summary = format!("Duplicate {} block", if kind == "_" { "escaping" } else { kind });
            self.error(extra.header, summary, format!("Only one {kind} block is allowed here."));
        }
        first
    }

    /// A body of freely named arguments and no blocks.
    pub(super) fn only_attributes(&mut self, body: RawBody, strings: Strings) -> Vec<Attribute> {
        let body = match body {
            RawBody::Native(body) => body,
            RawBody::Json(node) => {
                let properties = self.distinct_properties(node).into_iter();
                let attribute = |(key, node): Property| Attribute {
                    name: key.text,
                    name_span: key.span,
                    value: self.value(RawValue::Json(node), strings),
                };
                return properties.map(attribute).collect();
            }
        };
        if let Some(block) = body.blocks.first() {
            let error =
                Diagnostic::error(format!("Unexpected {:?} block", block.kind), "Only arguments are allowed here.");
            self.diagnostics
                .push(error.at(block.header).hint(format!("for an object, write {} = {{ ... }}", block.kind)));
        }
        body.attributes
    }

    fn unsupported_block(&mut self, kind: &str, span: Span, shape: &Shape) {
        let error = Diagnostic::error("Unsupported block type", format!("A {kind} block is not allowed here."));
        self.diagnostics.push(shape.suggest(kind, error.at(span)));
    }

    fn native_content(&mut self, mut body: Body, shape: &Shape) -> Content {
        let mut content = Content::default();
        let listed = |name: &str| shape.attributes.contains(&name);
        for Attribute { name, name_span, value } in body.attributes.extract_if(.., |it| !shape.open || listed(&it.name))
        {
            if listed(&name) {
                content.attributes.push(RawAttribute { name, name_span, value: RawValue::Native(value) });
            } else {
                let error =
                    Diagnostic::error("Unsupported argument", format!("No argument named {name} is allowed here."));
                self.diagnostics.push(shape.suggest(&name, error.at(name_span)));
            }
        }
        for block in body.blocks.extract_if(.., |block| !shape.open || shape.labels(&block.kind).is_some()) {
            let block = RawBlock::from(block);
            match shape.labels(&block.kind) {
                None => self.unsupported_block(&block.kind, block.kind_span, shape),
                Some(labels) if self.has_labels(&block, labels) => content.blocks.push(block),
                Some(_) => {}
            }
        }
        Content { rest: RawBody::Native(body), ..content }
    }

    pub(super) fn has_labels(&mut self, block: &RawBlock, wanted: &[&str]) -> bool {
        let kind = &block.kind;
        let (span, summary) = match (block.labels.get(wanted.len()), wanted.get(block.labels.len())) {
            (Some((_, extra)), _) => (*extra, format!("Extraneous label for {kind}")),
            (_, Some(missing)) => (block.header, format!("Missing {missing} for {kind}")),
            _ => return true,
        };
        let labels: String = wanted.iter().map(|label| format!("\"{}\" ", label.to_uppercase())).collect();
        self.error(span, summary, format!("This block is written {kind} {labels}{{ ... }}."));
        false
    }
}
