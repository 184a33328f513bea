//! `provider`, `provisioner` and `connection` blocks, and references to providers.

use presume_parser::ast::{Expr, ExprKind, StepKind};
use presume_parser::json::{Node, NodeKind};
use presume_parser::{Reference, Span, Text, references};

use super::body::{Content, RawBlock, RawValue, Shape};
use super::{Decoder, Item, Provider};
use crate::config::Arguments;

const PROVIDER: Shape = Shape::open(
    &["alias", "version", "for_each", "count", "depends_on", "source"],
    &[("lifecycle", &[]), ("locals", &[]), ("_", &[])],
);
const PROVISIONER: Shape = Shape::open(&["when", "on_failure"], &[("connection", &[]), ("lifecycle", &[]), ("_", &[])]);

impl Decoder {
    pub(super) fn provider(&mut self, mut block: RawBlock) {
        let mut content = self.open(&mut block, &PROVIDER);
        let mut address = block.labels[0].0.clone();
        self.provider_name(&address, block.header);
        let aliased = content.attributes.iter().any(|attribute| attribute.name == "alias");
        let alias = self.text(&mut content, "alias");
        if let Some(alias) = &alias {
            let alias = self.name(&(alias.clone(), block.header), "Invalid provider configuration alias");
            address = format!("{address}.{alias}").into();
        }
        let for_each = self.optional(&mut content, "for_each");
        if let (Some(for_each), false) = (&for_each, aliased) {
            let detail = "A provider's default configuration has exactly one instance.";
            self.error(for_each.span, r#"Alias required when using "for_each""#, detail);
        }
        for reserved in content.attributes.iter().filter(|attribute| attribute.name != "version") {
            let detail = format!("OpenTofu keeps {} here for later use.", reserved.name);
            self.error(reserved.name_span, "Reserved argument name in provider block", detail);
        }
        let arguments = self.remaining_arguments(&mut content);
        content.blocks.iter().for_each(|other| self.refuse_reserved(other, "provider"));
        if aliased == alias.is_some() {
            self.only_once(format!("provider block for {address}"), "Duplicate provider configuration", block.header);
            self.items.push(Item::Provider(Provider { address, for_each, arguments, header: block.header }));
        }
    }

    pub(super) fn provider_name(&mut self, name: &str, span: Span) {
        let dashed = name.starts_with('-') || name.ends_with('-') || name.contains("--");
        let allowed = |c: char| !c.is_ascii() || c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        if name.is_empty() || dashed || !name.chars().all(allowed) {
            let detail = "A provider's name has only lowercase letters and digits, and single dashes between them.";
            self.error(span, "Invalid provider local name", detail);
        }
    }

    /// Checks a reference of the form `name`, `name.alias` or `name.alias[key]`.
    pub(super) fn provider_reference(&mut self, value: RawValue) {
        let expr = self.unquoted(value, "references");
        let well_formed = Reference::of(&expr).filter(|reference| {
            let steps: Vec<_> = reference.steps.iter().map(|step| &step.kind).collect();
            matches!(steps[..], [] | [StepKind::Attribute(_)] | [StepKind::Attribute(_), StepKind::Index(_)])
        });
        match well_formed {
            Some(reference) => self.provider_name(reference.root, expr.span),
            None => {
                let detail = "Name a provider configuration, as in aws, aws.west or aws.by_region[each.key].";
                self.error(expr.span, "Invalid provider configuration reference", detail);
            }
        }
    }

    /// Checks the `providers` argument of a `module` block.
    pub(super) fn passed_providers(&mut self, value: RawValue) {
        let span = value.span();
        match entries(value) {
            Some(entries) => entries.into_iter().for_each(|(_, value)| self.provider_reference(value)),
            None => self.error(span, "Invalid expression", "This must be a map, written out in braces."),
        }
    }

    /// Takes out a resource's `provisioner` and `connection` blocks.
    pub(super) fn provisioners(&mut self, content: &mut Content) -> Vec<Arguments> {
        let (mut bodies, mut on_destroy) = (Vec::new(), false);
        for block in content.blocks.extract_if(.., |block| block.kind == "provisioner") {
            on_destroy |= self.provisioner(block, &mut bodies);
        }
        let is_used = !bodies.is_empty();
        self.connection(content, on_destroy, &mut bodies);
        if is_used { bodies } else { Vec::new() }
    }

    /// Adds a provisioner's bodies, and tells whether it runs on destroy.
    pub(super) fn provisioner(&mut self, mut block: RawBlock, bodies: &mut Vec<Arguments>) -> bool {
        let mut content = self.open(&mut block, &PROVISIONER);
        let kind = &block.labels[0].0;
        if matches!(&**kind, "chef" | "habitat" | "puppet" | "salt-masterless") {
            let detail = "OpenTofu has only the file, local-exec and remote-exec provisioners.";
            self.error(block.header, format!("The {kind:?} provisioner has been removed"), detail);
        }
        let on_destroy = self.keyword(&mut content, "when", ["create", "destroy"]) == Some("destroy");
        self.keyword(&mut content, "on_failure", ["continue", "fail"]);
        let arguments = self.remaining_arguments(&mut content);
        bodies.push(self.limit_references(arguments, on_destroy));
        self.connection(&mut content, on_destroy, bodies);
        content.blocks.iter().for_each(|other| self.refuse_reserved(other, "provisioner"));
        on_destroy
    }

    fn connection(&mut self, content: &mut Content, on_destroy: bool, bodies: &mut Vec<Arguments>) {
        if let Some(block) = self.single(content, "connection") {
            let arguments = self.arguments(block.body);
            bodies.push(self.limit_references(arguments, on_destroy));
        }
    }

    /// What runs on destroy may rely on nothing but its own resource.
    fn limit_references(&mut self, arguments: Arguments, on_destroy: bool) -> Arguments {
        let allowed = |reference: Reference| {
            matches!(reference.root, "self" | "path" | "terraform" | "tofu")
                || reference.starts_with(&["count", "index"])
                || reference.starts_with(&["each", "key"])
        };
        for attribute in arguments.attributes.iter().filter(|it| on_destroy && !references(&it.value).all(allowed)) {
            let detail = "A provisioner that runs on destroy can refer only to self, count.index and each.key.";
            self.error(attribute.value.span, "Invalid reference from destroy provisioner", detail);
        }
        arguments
    }
}

/// The text of a key, if it is plain, and its place.
type Key = (Option<Text>, Span);

/// The entries of a value written as an object.
pub(super) fn entries(value: RawValue) -> Option<Vec<(Key, RawValue)>> {
    match value {
        RawValue::Native(Expr { kind: ExprKind::Object(items), .. }) => {
            let name = |key: Expr| (if let ExprKind::String(name) = key.kind { Some(name) } else { None }, key.span);
            Some(items.into_iter().map(|(key, value)| (name(key), RawValue::Native(value))).collect())
        }
        RawValue::Json(Node { kind: NodeKind::Object(items), .. }) => {
            Some(items.into_iter().map(|(key, value)| ((Some(key.text), key.span), RawValue::Json(value))).collect())
        }
        _ => None,
    }
}
