//! `terraform` and `language` blocks.

use presume_parser::ast::{Attribute, ExprKind};
use presume_parser::json::Strings;
use presume_parser::{Reference, Text, references};

use super::body::{RawBlock, RawValue, Shape};
use super::syntax::entries;
use super::{Decoder, Item};
use crate::config::Backend;

const TERRAFORM: Shape = Shape::closed(
    &["required_version", "experiments", "language"],
    &[
        ("required_providers", &[]),
        ("backend", &["type"]),
        ("cloud", &[]),
        ("provider_meta", &["provider"]),
        ("encryption", &[]),
    ],
);
const LANGUAGE: Shape = Shape::closed(&["edition", "experiments"], &[("compatible_with", &[])]);
const EDITION: &str = "tofu2024";

impl Decoder {
    pub(super) fn terraform(&mut self, mut block: RawBlock) {
        for block in self.open(&mut block, &TERRAFORM).blocks {
            let (mut name, header) = (format!("{} block", block.kind), block.header);
            let summary = match &*block.kind {
                "backend" => {
                    self.backend(block.labels[0].0.clone(), block);
                    "Duplicate backend configuration"
                }
                "cloud" => {
                    self.backend("cloud".into(), block);
                    "Duplicate cloud configurations"
                }
                "required_providers" => {
                    for attribute in self.only_attributes(block.body, Strings::Literal) {
                        self.required_provider(attribute);
                    }
                    "Duplicate required providers configuration"
                }
                "encryption" => "Duplicate encryption configuration",
                _ => {
                    name = format!("{name} for {}", block.labels[0].0);
                    "Duplicate provider_meta block"
                }
            };
            self.only_once(name, summary, header);
        }
    }

    fn backend(&mut self, kind: Text, block: RawBlock) {
        let attributes = self.arguments(block.body).attributes;
        self.items.push(Item::Backend(Backend { kind, attributes }));
    }

    fn required_provider(&mut self, Attribute { name, value, .. }: Attribute) {
        let (span, detail) = (value.span, "A requirement is an object with source, version and configuration_aliases.");
        if matches!(
            value.kind,
            ExprKind::Tuple(_) | ExprKind::Variable(_) | ExprKind::Traversal(..) | ExprKind::Call(_)
        ) {
            self.error(span, "Invalid required_providers object", detail);
        }
        // Anything else that is no object is the older form, a version alone.
        if let Some(entries) = entries(RawValue::Native(value)) {
            self.provider_name(&name, span);
            for ((key, key_span), value) in entries {
                let value = self.expression(value);
                let refers = references(&value).next().is_some();
                match (key.as_deref(), value.kind) {
                    (Some("source"), _) if refers => {
                        self.error(value.span, "Invalid source", "It must be a fixed string.")
                    }
                    (Some("version"), kind)
                        if refers || matches!(kind, ExprKind::Integer(_) | ExprKind::Decimal(_)) =>
                    {
                        self.error(value.span, "Invalid version constraint", "It must be a fixed string.");
                    }
                    (Some("source" | "version" | "configuration_aliases") | None, _) => {}
                    _ => self.error(key_span, "Invalid required_providers object", detail),
                }
            }
        }
        self.items.push(Item::RequiredProvider(name));
    }

    pub(super) fn language(&mut self, mut block: RawBlock) {
        let mut content = self.open(&mut block, &LANGUAGE);
        if let Some(edition) = content.take("edition").map(|attribute| self.syntax(attribute.value)) {
            let detail = format!("The only edition is {EDITION}, written without quotes.");
            match Reference::of(&edition).and_then(Reference::keyword) {
                Some(EDITION) => {}
                Some(_) => self.error(edition.span, "Unsupported language edition", detail),
                None => self.error(edition.span, "Invalid language edition", detail),
            }
        }
        for experiment in content.take("experiments").map(|it| self.list(it.value)).unwrap_or_default() {
            self.error(experiment.span(), "Unknown experiment keyword", "OpenTofu has no experiments at present.");
        }
    }
}
