//! `resource`, `data`, `ephemeral` and `module` blocks.

use presume_parser::ast::{Expr, ExprKind};
use presume_parser::json::{Node, NodeKind};
use presume_parser::{Reference, Text, references};

use super::Decoder;
use super::body::{BlockShape, Content, RawBlock, RawBody, RawValue, Shape};
use crate::config::{Arguments, DeclarationKind, IgnoreChanges, Mode, ModuleCall, Repetition, Resource, Symbol};

const META_ARGUMENTS: &[&str] = &["count", "for_each", "provider", "depends_on"];
const CONDITIONS: &[BlockShape] = &[("precondition", &[]), ("postcondition", &[])];
const RESOURCE: Shape = Shape::open(
    META_ARGUMENTS,
    &[("lifecycle", &[]), ("connection", &[]), ("provisioner", &["type"]), ("locals", &[]), ("_", &[])],
);
const DATA: Shape = Shape::open(META_ARGUMENTS, &[("lifecycle", &[]), ("locals", &[]), ("_", &[])]);
const LIFECYCLE: Shape = Shape::closed(
    &["create_before_destroy", "prevent_destroy", "destroy", "ignore_changes", "replace_triggered_by", "enabled"],
    CONDITIONS,
);
pub(super) const MODULE_CALL: Shape = Shape::open(
    &["source", "version", "count", "for_each", "depends_on", "providers"],
    &[("lifecycle", &[]), ("locals", &[]), ("provider", &["type"]), ("_", &[])],
);
const MODULE_LIFECYCLE: Shape = Shape::closed(&["enabled"], &[]);

impl Decoder {
    pub(super) fn resource(&mut self, mut block: RawBlock, mode: Mode, within_check: Option<Text>) {
        let (shape, bad_kind, bad_name) = match mode {
            Mode::Managed => (&RESOURCE, "Invalid resource type name", "Invalid resource name"),
            Mode::Data => (&DATA, "Invalid data source name", "Invalid data resource name"),
            Mode::Ephemeral => (&RESOURCE, "Invalid ephemeral resource type name", "Invalid ephemeral resource name"),
        };
        let mut content = self.open(&mut block, shape);
        let (kind, name) = (self.name(&block.labels[0], bad_kind), self.name(&block.labels[1], bad_name));
        if within_check.is_some() {
            self.refuse_repeating_in_check(&mut content);
        }
        if let Some(provider) = content.take("provider") {
            self.provider_reference(provider.value);
        }
        let mut lifecycle = self.lifecycle(&mut content, mode);
        self.flag(&mut lifecycle, "create_before_destroy");
        let mut resource = Resource {
            repetition: self.repetition(&mut content, &mut lifecycle),
            arguments: self.remaining_arguments(&mut content),
            depends_on: self.depends_on(&mut content),
            preconditions: Vec::new(),
            postconditions: Vec::new(),
            ignore_changes: self.ignore_changes(&mut lifecycle),
            replace_triggered_by: self.replace_triggered_by(&mut lifecycle),
            prevent_destroy: self.optional(&mut lifecycle, "prevent_destroy"),
            provisioners: if mode == Mode::Managed { self.provisioners(&mut content) } else { Vec::new() },
            within_check,
        };
        let address = &[&*block.kind, &kind, &name][usize::from(mode == Mode::Managed)..];
        for condition in lifecycle.blocks {
            let early = condition.kind == "precondition";
            let conditions = if early { &mut resource.preconditions } else { &mut resource.postconditions };
            conditions.extend(self.resource_condition(condition, address));
        }
        self.refuse_other_blocks(&content, &block.kind);
        self.refuse_dynamic_meta_blocks(&resource.arguments, mode);
        self.declare(
            Symbol::Resource(mode, kind, name),
            DeclarationKind::Resource(Box::new(resource)),
            &block,
            Vec::new(),
        );
    }

    /// What is left by now is reserved, or belongs only in a managed resource.
    fn refuse_other_blocks(&mut self, content: &Content, within: &str) {
        for other in &content.blocks {
            if other.kind == "locals" {
                self.refuse_reserved(other, within);
            } else {
                let detail = format!("An ephemeral resource cannot have a {} block.", other.kind);
                self.error(other.header, "Invalid configuration block for ephemeral resource", detail);
            }
        }
    }

    fn refuse_dynamic_meta_blocks(&mut self, arguments: &Arguments, mode: Mode) {
        for made in arguments.blocks.iter().filter(|block| block.dynamic.is_some()) {
            if made.name == "lifecycle" || made.name == "provisioner" && mode == Mode::Managed {
                self.error(made.header, "Unsupported block type", format!("A {} block cannot be dynamic.", made.name));
            }
        }
    }

    pub(super) fn module_call(&mut self, mut block: RawBlock) {
        let json_end = matches!(block.body, RawBody::Json(_)).then_some(block.gap);
        let mut content = self.open(&mut block, &MODULE_CALL);
        let given = self.given(&content);
        let name = self.name(&block.labels[0], "Invalid module instance name");
        if let Some(providers) = content.take("providers") {
            self.passed_providers(providers.value);
        }
        let lifecycle = self.single(&mut content, "lifecycle");
        let mut lifecycle = lifecycle.map(|mut block| self.open(&mut block, &MODULE_LIFECYCLE)).unwrap_or_default();
        let repetition = self.repetition(&mut content, &mut lifecycle);
        let depends_on = self.depends_on(&mut content);
        let arguments = self.module_arguments(&mut content);
        content.blocks.iter().for_each(|other| self.refuse_reserved(other, "module"));
        let Some(source) = self.required_unless_overriding(&mut content, "source", &block) else { return };
        let has_version =
            content.take("version").is_some_and(|version| self.expression(version.value).kind != ExprKind::Null);
        let call = ModuleCall { source, has_version, repetition, arguments, json_end, depends_on };
        self.declare(Symbol::Module(name), DeclarationKind::Module(Box::new(call)), &block, given);
    }

    fn refuse_repeating_in_check(&mut self, content: &mut Content) {
        let detail = |what: &str| format!("A data block inside a check block cannot have {what}.");
        for name in ["count", "for_each"] {
            if let Some(attribute) = content.take(name) {
                self.error(attribute.name_span, format!("Invalid {name:?} attribute"), detail(name));
            }
        }
        for lifecycle in content.blocks.extract_if(.., |block| block.kind == "lifecycle") {
            self.error(lifecycle.header, "Invalid lifecycle block", detail("a lifecycle block"));
        }
    }

    /// The content of the `lifecycle` block, less what this mode of resource cannot have.
    fn lifecycle(&mut self, content: &mut Content, mode: Mode) -> Content {
        let Some(mut block) = self.single(content, "lifecycle") else { return Content::default() };
        let mut lifecycle = self.open(&mut block, &LIFECYCLE);
        for attribute in lifecycle.attributes.extract_if(.., |it| mode != Mode::Managed && it.name != "enabled") {
            let (span, summary) = match mode {
                Mode::Data => (attribute.name_span, "Invalid data resource lifecycle argument"),
                _ => (block.header, "Invalid lifecycle configuration for ephemeral resource"),
            };
            self.error(span, summary, format!("Only a resource block can set {}.", attribute.name));
        }
        lifecycle
    }

    fn repetition(&mut self, content: &mut Content, lifecycle: &mut Content) -> Repetition {
        let set = [content.take("count"), lifecycle.take("enabled"), content.take("for_each")];
        let names = match &set {
            [Some(_), Some(_), Some(_)] => Some(r#""count", "enabled", and "for_each""#),
            [Some(_), Some(_), None] => Some(r#""count" and "enabled""#),
            [Some(_), None, Some(_)] => Some(r#""count" and "for_each""#),
            [None, Some(_), Some(_)] => Some(r#""enabled" and "for_each""#),
            _ => None,
        };
        if let (Some(names), Some(first)) = (names, set.iter().flatten().map(|attribute| attribute.name_span).min()) {
            let detail = "Each of these decides how many instances there are, so a block can have only one.";
            self.error(first, format!("Invalid combination of {names}"), detail);
        }
        match set {
            [Some(count), ..] => Repetition::Count(self.expression(count.value)),
            [_, Some(enabled), _] => Repetition::Enabled(self.expression(enabled.value)),
            [.., Some(for_each)] => Repetition::ForEach(self.expression(for_each.value)),
            _ => Repetition::Single,
        }
    }

    fn ignore_changes(&mut self, lifecycle: &mut Content) -> IgnoreChanges {
        let items = match lifecycle.take("ignore_changes").map(|attribute| attribute.value) {
            None => Vec::new(),
            Some(RawValue::Native(expr)) if Reference::of(&expr).and_then(Reference::keyword) == Some("all") => {
                return IgnoreChanges::All;
            }
            Some(value @ RawValue::Json(_)) if is_string(&value, "all") => return IgnoreChanges::All,
            Some(value) => self.list(value),
        };
        let (stars, paths): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| is_string(item, "*"));
        for star in stars {
            self.error(
                star.span(),
                "Invalid ignore_changes wildcard",
                "To ignore everything, write ignore_changes = all.",
            );
        }
        IgnoreChanges::Paths(paths.into_iter().filter_map(|path| self.listed_reference(path)).collect())
    }

    fn replace_triggered_by(&mut self, lifecycle: &mut Content) -> Vec<Expr> {
        let Some(attribute) = lifecycle.take("replace_triggered_by") else { return Vec::new() };
        let triggers: Vec<_> = self.list(attribute.value).into_iter().map(|item| self.syntax(item)).collect();
        triggers.iter().for_each(|trigger| self.check_trigger(trigger));
        triggers
    }

    fn check_trigger(&mut self, trigger: &Expr) {
        let detail = "Each item must refer to one resource, and otherwise only to count.index or each.key.";
        let mut resources = 0;
        for reference in references(trigger) {
            let summary = match reference.root {
                _ if reference.starts_with(&["count", "index"]) || reference.starts_with(&["each", "key"]) => continue,
                "count" => "Invalid count reference in replace_triggered_by expression",
                "each" => "Invalid each reference in replace_triggered_by expression",
                "var" | "local" | "module" | "path" | "self" | "terraform" | "tofu" => {
                    "Invalid reference in replace_triggered_by expression"
                }
                _ => {
                    resources += 1;
                    continue;
                }
            };
            self.error(trigger.span, summary, detail);
        }
        if resources != 1 {
            self.error(trigger.span, "Invalid replace_triggered_by expression", detail);
        }
    }
}

fn is_string(value: &RawValue, wanted: &str) -> bool {
    match value {
        RawValue::Native(Expr { kind: ExprKind::String(text), .. }) => text == wanted,
        RawValue::Json(Node { kind: NodeKind::String(string), .. }) => string.text == wanted,
        _ => false,
    }
}
