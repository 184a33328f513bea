//! `moved`, `import` and `removed` blocks, whose arguments are addresses.

use presume_parser::{Reference, Span};

use super::body::{Content, RawBlock, Shape};
use super::{Decoder, Item};
use crate::config::address::blocks;
use crate::config::{Address, Import, InstanceKey, Mode, Move, Part, Symbol, instance_address, spell, without_keys};

const MOVED: Shape = Shape::closed(&["from", "to"], &[]);
const IMPORT: Shape = Shape::closed(&["to", "id", "identity", "provider", "for_each"], &[]);
const REMOVED: Shape = Shape::closed(&["from"], &[("lifecycle", &[]), ("provisioner", &["type"])]);
const REMOVED_LIFECYCLE: Shape = Shape::closed(&["destroy"], &[]);
const NO_KEY: Part = Part::Key(InstanceKey::None);

impl Decoder {
    pub(super) fn moved(&mut self, mut block: RawBlock) {
        let mut content = self.open(&mut block, &MOVED);
        let ends = ["from", "to"].map(|name| self.fixed_address(&mut content, name, &block));
        let [Some((mut from, _)), Some((mut to, _))] = ends else { return };
        let modes = [mode(&from), mode(&to)];
        if modes.contains(&Some(Mode::Ephemeral)) {
            self.error(block.header, r#"Invalid "moved" address"#, "An ephemeral resource has no state to move.");
        } else if modes[0].is_none() != modes[1].is_none() {
            self.error(block.header, r#"Invalid "moved" addresses"#, "Both must be resources, or both modules.");
        } else {
            // With a key at neither end, all instances move.
            if [&from, &to].iter().all(|end| end.last() == Some(&NO_KEY)) {
                _ = (from.pop(), to.pop());
            }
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
        let Some(target) = blocks(reference).filter(|target| matches!(target[..], [.., (Symbol::Resource(..), _)]))
        else {
            let detail = "This must be the address of a resource, such as aws_vpc.main.";
            return self.error(to.span, "Invalid address", detail);
        };
        if let Some(address) = instance_address(&to).as_deref().map(spell) {
            let summary = format!("Duplicate import configuration for {:?}", address.as_str());
            self.only_once(format!("import block for {address}"), summary, block.header);
        }
        let (target, keys) = target.into_iter().map(|(symbol, key)| (symbol, key.cloned())).unzip();
        let for_each = self.optional(&mut content, "for_each");
        self.items.push(Item::Import(target, Import { keys, id, for_each, header: block.header }));
    }

    pub(super) fn removed(&mut self, mut block: RawBlock) {
        let mut content = self.open(&mut block, &REMOVED);
        if let Some((from, span)) = self.fixed_address(&mut content, "from", &block) {
            let is_keyed = from.iter().any(|part| matches!(part, Part::Key(_)) && *part != NO_KEY);
            let summary = match mode(&from) {
                Some(Mode::Data) => Some("Data source address is not allowed"),
                Some(Mode::Ephemeral) => Some("Ephemeral resource address is not allowed"),
                Some(Mode::Managed) if is_keyed => Some("Resource instance address with keys is not allowed"),
                None if is_keyed => Some("Module instance address with keys is not allowed"),
                _ => None,
            };
            match summary {
                Some(summary) => {
                    self.error(span, summary, "Only a whole resource block or module block can be removed.")
                }
                None => self.items.push(Item::Removal(without_keys(&from), block.header)),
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

    fn fixed_address(&mut self, content: &mut Content, name: &str, block: &RawBlock) -> Option<(Address, Span)> {
        let attribute = self.required(content, name, block)?;
        let expr = self.syntax(attribute.value);
        let expr = self.static_reference(expr)?;
        let address = instance_address(&expr);
        if address.is_none() {
            let detail = "This must be the address of a resource or a module, such as aws_vpc.main or module.network.";
            self.error(expr.span, "Invalid address", detail);
        }
        Some((address?, expr.span))
    }
}

/// Of the resource that an address names. A module has none.
fn mode(address: &[Part]) -> Option<Mode> {
    if let [.., Part::Block(Symbol::Resource(mode, ..)), _] = address { Some(*mode) } else { None }
}
