//! One file's blocks to declarations, with the mistakes that show without evaluating anything.

mod addresses;
mod arguments;
mod body;
mod conditions;
mod constants;
mod json_body;
mod named_values;
mod providers;
mod provisioners;
mod resources;
mod settings;
mod syntax;

use std::borrow::Cow;
use std::sync::Arc;

use presume_parser::ast::{Attribute, Expr};
use presume_parser::json::Strings;
use presume_parser::{Diagnostic, Span, Text, is_identifier};

pub(super) use self::body::RawBody;
use self::body::{RawBlock, Shape};
use super::{Arguments, Backend, Declaration, DeclarationKind, Import, Mode, Move, Symbol};

#[derive(Debug, Default)]
pub(super) struct DecodedFile {
    /// It is an override file.
    pub overrides: bool,
    pub has_syntax_error: bool,
    pub items: Vec<Item>,
    pub settings: Vec<Setting>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub(super) enum Item {
    /// In an override file, with the names of the arguments that it sets.
    Declaration(Symbol, Arc<Declaration>, Vec<Text>),
    Provider(Provider),
    RequiredProvider(Text),
    Move(Move),
    Import(Vec<Symbol>, Import),
    Removal(Vec<Symbol>, Span),
    Backend(Backend),
}

#[derive(Clone, Debug)]
pub(super) struct Provider {
    /// `name` or `name.alias`.
    pub address: Text,
    pub for_each: Option<Expr>,
    pub arguments: Arguments,
    pub header: Span,
}

/// Something that a module may have only once, and the summary of the error if it has it twice.
#[derive(Debug)]
pub(super) struct Setting {
    pub name: String,
    pub summary: Cow<'static, str>,
    pub header: Span,
}

/// A file in the making. Each kind of block adds its methods in a file of its own.
type Decoder = DecodedFile;

const FILE: Shape = Shape::closed(
    &[],
    &[
        ("resource", &["type", "name"]),
        ("variable", &["name"]),
        ("output", &["name"]),
        ("locals", &[]),
        ("data", &["type", "name"]),
        ("ephemeral", &["type", "name"]),
        ("module", &["name"]),
        ("check", &["name"]),
        ("provider", &["name"]),
        ("moved", &[]),
        ("import", &[]),
        ("removed", &[]),
        ("terraform", &[]),
        ("language", &[]),
        ("required_providers", &[]),
    ],
);

pub(super) fn decode_file(body: RawBody, overrides: bool) -> DecodedFile {
    let mut file = Decoder { overrides, ..Decoder::default() };
    for block in file.content(body, &FILE).blocks {
        match &*block.kind {
            "moved" | "import" | "removed" | "check" | "language" if overrides => file.refuse_override(&block),
            "resource" => file.resource(block, Mode::Managed, None),
            "data" => file.resource(block, Mode::Data, None),
            "ephemeral" => file.resource(block, Mode::Ephemeral, None),
            "variable" => file.variable(block),
            "output" => file.output(block),
            "locals" => file.locals(block),
            "module" => file.module_call(block),
            "check" => file.check(block),
            "provider" => file.provider(block),
            "moved" => file.moved(block),
            "import" => file.import(block),
            "removed" => file.removed(block),
            "terraform" => file.terraform(block),
            "language" => file.language(block),
            _ => file.error(block.kind_span, "Invalid required_providers block", "It belongs in a terraform block."),
        }
    }
    file.diagnostics.sort_by_key(|diagnostic| diagnostic.span.map(|span| span.start));
    file
}

pub(super) fn decode_variable_file(mut body: RawBody) -> Result<Vec<Attribute>, Vec<Diagnostic>> {
    let mut file = Decoder::default();
    if let RawBody::Native(body) = &mut body {
        for block in body.blocks.extract_if(.., |block| block.kind == "variable" && block.labels.len() == 1) {
            let detail =
                format!("This file gives values, as in {} = VALUE. Declarations go in .tf files.", block.labels[0].0);
            file.error(block.header, "Variable declaration in .tfvars file", detail);
        }
    }
    let attributes = file.only_attributes(body, Strings::Literal);
    if file.diagnostics.is_empty() { Ok(attributes) } else { Err(file.diagnostics) }
}

impl Decoder {
    fn error(&mut self, span: Span, summary: impl Into<Cow<'static, str>>, detail: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(summary, detail).at(span));
    }

    fn declare(&mut self, symbol: Symbol, kind: DeclarationKind, block: &RawBlock, given: Vec<Text>) {
        let declaration = Declaration { kind, header: block.header, span: block.span };
        self.items.push(Item::Declaration(symbol, Arc::new(declaration), given));
    }

    fn only_once(&mut self, name: impl Into<String>, summary: impl Into<Cow<'static, str>>, header: Span) {
        self.settings.push(Setting { name: name.into(), summary: summary.into(), header });
    }

    /// A label or name, which must be an identifier.
    fn name(&mut self, (name, span): &(Text, Span), summary: &'static str) -> Text {
        if !is_identifier(name) {
            let detail =
                "A name has only letters, digits, underscores and dashes, and starts with a letter or underscore.";
            self.error(*span, summary, detail);
        }
        name.clone()
    }

    fn refuse_override(&mut self, block: &RawBlock) {
        let summary = match &*block.kind {
            "language" => "Language selections in override file".into(),
            "removed" => "Cannot override 'Removed' blocks".into(),
            kind @ ("moved" | "import") => format!("Cannot override '{kind}' blocks"),
            kind => format!("Can't override {kind} blocks"),
        };
        self.error(block.header, summary, format!("An override file cannot hold {} blocks.", block.kind));
    }

    fn refuse_reserved(&mut self, block: &RawBlock, within: &str) {
        let detail = format!("OpenTofu keeps {} blocks here for later use.", block.kind);
        self.error(block.kind_span, format!("Reserved block type name in {within} block"), detail);
    }
}
