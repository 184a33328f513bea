//! Provider schemas, as `tofu providers schema -json` prints them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use presume_parser::{Diagnostic, Severity, Text};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::document::{Document, Kind, Part, parse_node};
use super::values::read_type;
use crate::config::Mode;
use crate::host::Host;
use crate::value::Type;

#[derive(Debug)]
pub(crate) struct Schemas {
    document: Document,
    types: FxHashMap<(Mode, Text), Entry>,
}

#[derive(Debug)]
struct Entry {
    /// `None` where providers differ about a type, as `google` and `google-beta` may.
    part: Option<Part>,
    parsed: OnceCell<Option<Rc<BlockSchema>>>,
}

#[derive(Debug)]
pub(crate) struct BlockSchema {
    pub attributes: BTreeMap<Text, AttributeSchema>,
    pub blocks: BTreeMap<Text, NestedSchema>,
    /// The type of the object that the block stands for.
    pub ty: Type,
}

#[derive(Debug)]
pub(crate) struct AttributeSchema {
    pub ty: Type,
    /// What an argument is converted to: `ty`, in which nested attributes may be optional.
    pub constraint: Type,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    /// It has attributes of its own, each of which may be computed.
    pub nested: bool,
}

#[derive(Debug)]
pub(crate) struct NestedSchema {
    pub nesting: Nesting,
    pub block: Rc<BlockSchema>,
    pub min_items: usize,
    /// 0 if there is no limit.
    pub max_items: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Nesting {
    Single,
    /// Like `Single`, but never null.
    Group,
    List,
    Set,
    Map,
}

impl Nesting {
    fn around(self, object: Type) -> Type {
        match self {
            Nesting::Single | Nesting::Group => object,
            Nesting::List => Type::list(object),
            Nesting::Set => Type::set(object),
            Nesting::Map => Type::map(object),
        }
    }
}

impl NestedSchema {
    /// The type of all these blocks together. Blocks that may differ in type make a tuple or object.
    pub(crate) fn ty(&self) -> Type {
        match self.nesting {
            Nesting::List | Nesting::Map if self.block.ty.has_dynamic() => Type::Dynamic,
            nesting => nesting.around(self.block.ty.clone()),
        }
    }
}

impl Schemas {
    pub(crate) fn read(host: &dyn Host, path: &Path) -> Result<Schemas, Diagnostic> {
        let document = Document::read(host, path, Kind::Schema)?;
        let file: File = document.outline()?;
        let providers = match file.provider_schemas {
            Some(providers) => providers,
            // This is all that is printed for a configuration without providers.
            None if document.outline::<BTreeMap<String, &RawValue>>()?.keys().eq(["format_version"]) => BTreeMap::new(),
            None => return Err(document.wrong_kind()),
        };
        let mut types = FxHashMap::default();
        for provider in providers.into_values() {
            let schemas =
                [provider.resource_schemas, provider.data_source_schemas, provider.ephemeral_resource_schemas];
            for (mode, schemas) in [Mode::Managed, Mode::Data, Mode::Ephemeral].into_iter().zip(schemas) {
                for (name, raw) in schemas {
                    let new = || Entry { part: Some(document.part(Some(raw))), parsed: OnceCell::new() };
                    let entry = types.entry((mode, name.into())).or_insert_with(new);
                    entry.part.take_if(|part| document.text(part) != raw.get());
                }
            }
        }
        Ok(Schemas { document, types })
    }

    /// The schema of a resource type, if the file has one that is beyond doubt.
    pub(crate) fn get(&self, mode: Mode, resource_type: &str) -> Option<Rc<BlockSchema>> {
        let entry = self.types.get(&(mode, resource_type.into()))?;
        let parse = || serde_json::from_str::<Resource>(self.document.text(entry.part.as_ref()?)).ok()?.block.build();
        entry.parsed.get_or_init(parse).clone()
    }

    /// A warning, if the file has a schema for this resource type that makes no sense.
    pub(crate) fn damage(&self, mode: Mode, resource_type: &str) -> Option<Diagnostic> {
        self.types.get(&(mode, resource_type.into()))?.part.as_ref()?;
        self.get(mode, resource_type).is_none().then(|| {
            let detail = format!("The schema file's entry for {resource_type} cannot be read, so it is not used.");
            Diagnostic::new(Severity::Warning, "Unreadable resource schema", detail)
                .hint("`tofu providers schema -json` writes the file anew")
        })
    }
}

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    provider_schemas: Option<BTreeMap<String, Provider<'a>>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Provider<'a> {
    #[serde(borrow)]
    resource_schemas: FxHashMap<String, &'a RawValue>,
    data_source_schemas: FxHashMap<String, &'a RawValue>,
    ephemeral_resource_schemas: FxHashMap<String, &'a RawValue>,
}

#[derive(Deserialize)]
struct Resource<'a> {
    #[serde(borrow)]
    block: Block<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block<'a> {
    #[serde(borrow)]
    attributes: BTreeMap<String, Attribute<'a>>,
    block_types: BTreeMap<String, Nested<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attribute<'a> {
    #[serde(borrow, rename = "type")]
    ty: Option<&'a RawValue>,
    nested_type: Option<Nested<'a>>,
    required: bool,
    optional: bool,
    computed: bool,
    sensitive: bool,
    write_only: bool,
}

/// A nested block, which has `block`, or the type of a nested attribute, which has `attributes`.
#[derive(Deserialize)]
struct Nested<'a> {
    nesting_mode: Nesting,
    #[serde(borrow, default)]
    block: Block<'a>,
    #[serde(default)]
    attributes: BTreeMap<String, Attribute<'a>>,
    #[serde(default)]
    min_items: usize,
    #[serde(default)]
    max_items: usize,
}

impl Block<'_> {
    fn build(self) -> Option<Rc<BlockSchema>> {
        let attributes = build_attributes(self.attributes)?;
        let blocks = self.block_types.into_iter().map(|(name, nested)| {
            let Nested { nesting_mode: nesting, block, min_items, max_items, .. } = nested;
            Some((name.into(), NestedSchema { nesting, block: block.build()?, min_items, max_items }))
        });
        let blocks: BTreeMap<Text, _> = blocks.collect::<Option<_>>()?;
        let types = attributes.iter().map(|(name, attribute)| (name.clone(), attribute.ty.clone()));
        let ty = Type::object(types.chain(blocks.iter().map(|(name, nested)| (name.clone(), nested.ty()))).collect());
        Some(Rc::new(BlockSchema { attributes, blocks, ty }))
    }
}

fn build_attributes(attributes: BTreeMap<String, Attribute>) -> Option<BTreeMap<Text, AttributeSchema>> {
    attributes.into_iter().map(|(name, attribute)| Some((name.into(), attribute.build()?))).collect()
}

impl Attribute<'_> {
    fn build(self) -> Option<AttributeSchema> {
        let Attribute { ty, nested_type, required, optional, computed, sensitive, write_only } = self;
        let nested = nested_type.is_some();
        let constraint = match nested_type {
            None => read_type(&parse_node(ty?.get())?)?,
            Some(nested) => {
                let inner = build_attributes(nested.attributes)?;
                let optional = inner.iter().filter(|(_, it)| !it.required).map(|(name, _)| name.clone()).collect();
                let types = inner.into_iter().map(|(name, attribute)| (name, attribute.constraint)).collect();
                nested.nesting_mode.around(Type::object_with_optional(types, optional))
            }
        };
        let ty = constraint.without_optional();
        Some(AttributeSchema { ty, constraint, required, optional, computed, sensitive, write_only, nested })
    }
}
