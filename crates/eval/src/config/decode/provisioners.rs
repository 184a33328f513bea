//! `provisioner` and `connection` blocks, which a plan validates and never runs.

use presume_parser::{Reference, references};

use super::Decoder;
use super::body::{Content, RawBlock, Shape};
use crate::config::Arguments;

const PROVISIONER: Shape = Shape::open(&["when", "on_failure"], &[("connection", &[]), ("lifecycle", &[]), ("_", &[])]);

impl Decoder {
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
