//! `moved`, `import` and `removed` blocks, whose arguments are addresses.

use presume_parser::ast::{Expr, ExprKind, StepKind};
use presume_parser::quote;

use super::body::{Content, RawBlock, Shape};
use super::references::Reference;
use super::{Decoder, Item};
use crate::config::{Import, Mode, Move};

const MOVED: Shape = Shape::closed(&["from", "to"], &[]);
const IMPORT: Shape = Shape::closed(&["to", "id", "identity", "provider", "for_each"], &[]);
const REMOVED: Shape = Shape::closed(&["from"], &[("lifecycle", &[]), ("provisioner", &["type"])]);
const REMOVED_LIFECYCLE: Shape = Shape::closed(&["destroy"], &[]);

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Module,
    Resource(Mode),
}

impl Decoder {
    pub(super) fn moved(&mut self, mut block: RawBlock) {
        let mut content = self.open(&mut block, &MOVED);
        let ends = ["from", "to"].map(|name| self.fixed_address(&mut content, name, &block));
        let [Some((from, old)), Some((to, new))] = ends else { return };
        if [old, new].contains(&Target::Resource(Mode::Ephemeral)) {
            self.error(block.header, r#"Invalid "moved" address"#, "An ephemeral resource has no state to move.");
        } else if (old == Target::Module) != (new == Target::Module) {
            self.error(block.header, r#"Invalid "moved" addresses"#, "Both must be resources, or both modules.");
        } else {
            self.items.push(Item::Move(Move { from, to, header: block.header }));
        }
    }

    pub(super) fn import(&mut self, mut block: RawBlock) {
        let mut content = self.open(&mut block, &IMPORT);
        let (id, detail) = (self.optional(&mut content, "id"), "An import block sets either id or identity.");
        match (&id, content.take("identity")) {
            (None, None) => self.error(block.header, "Missing required import argument", detail),
            (Some(id), Some(identity)) => {
                self.error(id.span.min(identity.name_span), "Conflicting import arguments", detail)
            }
            _ => {}
        }
        if let Some(provider) = content.take("provider") {
            self.provider_reference(provider.value);
        }
        let Some(to) = self.required(&mut content, "to", &block) else { return };
        let to = self.syntax(to.value);
        let Some(reference) = Reference::of(&to) else {
            let detail = "This must be the address of a resource, without quotes. Only its keys may be computed.";
            return self.error(to.span, "Invalid import address expression", detail);
        };
        if !matches!(target(reference), Some(Target::Resource(_))) {
            return self.error(
                to.span,
                "Invalid address",
                "This must be the address of a resource, such as aws_vpc.main.",
            );
        }
        if let Some(address) = written(reference) {
            let summary = format!("Duplicate import configuration for {address:?}");
            self.only_once(format!("import block for {address}"), summary, block.header);
        }
        let for_each = self.optional(&mut content, "for_each");
        self.items.push(Item::Import(Import { to, id, for_each, header: block.header }));
    }

    pub(super) fn removed(&mut self, mut block: RawBlock) {
        let mut content = self.open(&mut block, &REMOVED);
        if let Some((from, target)) = self.fixed_address(&mut content, "from", &block) {
            let steps = Reference::of(&from).map_or(&[][..], |reference| reference.steps);
            let keyed = steps.iter().any(|step| matches!(step.kind, StepKind::Index(_)));
            let summary = match target {
                Target::Resource(Mode::Data) => Some("Data source address is not allowed"),
                Target::Resource(Mode::Ephemeral) => Some("Ephemeral resource address is not allowed"),
                Target::Resource(_) if keyed => Some("Resource instance address with keys is not allowed"),
                Target::Module if keyed => Some("Module instance address with keys is not allowed"),
                _ => None,
            };
            if let Some(summary) = summary {
                self.error(from.span, summary, "Only a whole resource block or module block can be removed.");
            }
        }
        if let Some(mut lifecycle) = self.single(&mut content, "lifecycle") {
            let mut lifecycle = self.open(&mut lifecycle, &REMOVED_LIFECYCLE);
            self.flag(&mut lifecycle, "destroy");
        }
        for provisioner in content.blocks {
            let header = provisioner.header;
            if !self.provisioner(provisioner, &mut Vec::new()) {
                self.error(header, r#"Invalid "removed.provisioner" block"#, "It must have when = destroy.");
            }
        }
    }

    fn fixed_address(&mut self, content: &mut Content, name: &str, block: &RawBlock) -> Option<(Expr, Target)> {
        let attribute = self.required(content, name, block)?;
        let expr = self.syntax(attribute.value);
        let expr = self.static_reference(expr)?;
        let target = Reference::of(&expr).and_then(target);
        if target.is_none() {
            let detail = "This must be the address of a resource or a module, such as aws_vpc.main or module.network.";
            self.error(expr.span, "Invalid address", detail);
        }
        Some((expr, target?))
    }
}

fn target(reference: Reference) -> Option<Target> {
    // A name, or `None` for a key.
    let mut parts = vec![Some(reference.root)];
    for step in reference.steps {
        parts.push(match &step.kind {
            StepKind::Attribute(name) => Some(name),
            StepKind::Index(_) => None,
            StepKind::Splat(_) => return None,
        });
    }
    let mut rest = &parts[..];
    while let [Some("module"), Some(_), None, after @ ..] | [Some("module"), Some(_), after @ ..] = rest {
        rest = after;
    }
    let (mode, rest) = match rest {
        [] => return Some(Target::Module),
        [Some("data"), rest @ ..] => (Mode::Data, rest),
        [Some("ephemeral"), rest @ ..] => (Mode::Ephemeral, rest),
        [Some("resource"), rest @ ..] if matches!(rest, [_, Some(_), ..]) => (Mode::Managed, rest),
        _ => (Mode::Managed, rest),
    };
    matches!(rest, [Some(_), Some(_)] | [Some(_), Some(_), None]).then_some(Target::Resource(mode))
}

/// The address as text, if none of its keys is computed.
fn written(reference: Reference) -> Option<String> {
    reference.steps.iter().try_fold(reference.root.to_owned(), |before, step| match &step.kind {
        StepKind::Attribute(name) => Some(format!("{before}.{name}")),
        StepKind::Index(Expr { kind: ExprKind::Integer(index), .. }) => Some(format!("{before}[{index}]")),
        StepKind::Index(Expr { kind: ExprKind::String(key), .. }) => Some(format!("{before}[{}]", quote(key))),
        _ => None,
    })
}
