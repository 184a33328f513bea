//! `provider` blocks, and references to providers.

use presume_parser::ast::StepKind;
use presume_parser::{Reference, Span};

use super::body::{RawBlock, RawValue, Shape};
use super::syntax::entries;
use super::{Decoder, Item, Provider};

const PROVIDER: Shape = Shape::open(
    &["alias", "version", "for_each", "count", "depends_on", "source"],
    &[("lifecycle", &[]), ("locals", &[]), ("_", &[])],
);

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
}
