//! State files, as stored and as `tofu show -json` prints them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use indexmap::IndexMap;
use presume_parser::{Diagnostic, Text};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::document::{Document, Kind, Part};
use super::mask::Mask;
use super::values::Reader;
use crate::config::{InstanceKey, Mode};
use crate::host::Host;
use crate::value::{Type, Value};

#[derive(Debug)]
pub(crate) struct State {
    document: Document,
    /// Printed by `tofu show -json`, which writes types and secrets in its own way.
    shown: bool,
    resources: Vec<StoredResource>,
    /// The root module's outputs, each with whether it is sensitive.
    outputs: BTreeMap<String, bool>,
}

#[derive(Clone, Debug)]
pub(crate) struct StoredResource {
    /// The module instance, such as `module.a["x"].module.b`. Empty for the root module.
    pub module: Text,
    pub mode: Mode,
    pub kind: Text,
    pub name: Text,
    /// Without deposed objects.
    pub instances: Vec<StoredInstance>,
}

#[derive(Clone, Debug)]
pub(crate) struct StoredInstance {
    pub key: InstanceKey,
    pub tainted: bool,
    attributes: Part,
    sensitive: Part,
}

#[derive(Clone, Debug)]
pub(crate) enum StateError {
    /// There is a state, so resources may exist, but only OpenTofu can read it.
    Encrypted(Diagnostic),
    Unreadable(Diagnostic),
}

impl From<Diagnostic> for StateError {
    fn from(error: Diagnostic) -> Self {
        StateError::Unreadable(error)
    }
}

impl State {
    pub(crate) fn read(host: &dyn Host, path: &Path) -> Result<State, StateError> {
        let document = Document::read(host, path, Kind::State)?;
        let file: File = document.outline()?;
        let shown = file.format_version.is_some() && file.planned_values.is_none() && file.provider_schemas.is_none();
        let outputs = file.outputs.into_iter().flatten().chain(file.values.outputs);
        let outputs = outputs.map(|(name, output)| (name, output.sensitive)).collect();
        let resources = match file.version {
            _ if file.encrypted_data.is_some() => return Err(StateError::Encrypted(document.wrong_kind())),
            Some(4) => file.resources.into_iter().flatten().map(|resource| resource.index(&document)).collect(),
            Some(version) => return Err(document.error(format!("has state format {version}, and not 4")).into()),
            None if shown => index_shown(&document, file.values.root_module),
            None => return Err(document.wrong_kind().into()),
        };
        Ok(State { document, shown, resources, outputs })
    }

    pub(crate) fn resources(&self) -> &[StoredResource] {
        &self.resources
    }

    pub(crate) fn outputs(&self) -> &BTreeMap<String, bool> {
        &self.outputs
    }

    /// The object of an instance of this state, with its secrets marked. What does not fit `ty`, as
    /// after a change of the provider, takes its type from the JSON, and what is missing stays out.
    pub(crate) fn attributes(&self, instance: &StoredInstance, ty: Option<&Type>) -> Result<Value, Diagnostic> {
        let (attributes, sensitive) =
            (self.document.node(&instance.attributes)?, self.document.node(&instance.sensitive)?);
        let sensitive = if self.shown { Mask::of_shape(&sensitive) } else { Mask::of_paths(&sensitive) };
        let object = Reader::new(!self.shown).object(&attributes, ty, &sensitive, &Mask::Nothing);
        object.ok_or_else(|| self.document.error("has a resource whose attributes are not a readable object"))
    }
}

#[derive(Deserialize)]
struct File<'a> {
    version: Option<u64>,
    outputs: Option<BTreeMap<String, Output>>,
    #[serde(borrow)]
    resources: Option<Vec<Resource<'a>>>,
    format_version: Option<IgnoredAny>,
    #[serde(borrow, default)]
    values: Shown<'a>,
    encrypted_data: Option<IgnoredAny>,
    planned_values: Option<IgnoredAny>,
    provider_schemas: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Output {
    #[serde(default)]
    sensitive: bool,
}

#[derive(Deserialize)]
struct Resource<'a> {
    #[serde(borrow, default)]
    module: Cow<'a, str>,
    mode: Mode,
    #[serde(borrow, rename = "type")]
    kind: Cow<'a, str>,
    #[serde(borrow)]
    name: Cow<'a, str>,
    #[serde(borrow)]
    instances: Option<Vec<Instance<'a>>>,
}

#[derive(Deserialize)]
struct Instance<'a> {
    #[serde(default, deserialize_with = "instance_key")]
    index_key: InstanceKey,
    #[serde(borrow, default)]
    status: Cow<'a, str>,
    #[serde(borrow, default)]
    deposed: Cow<'a, str>,
    attributes: Option<&'a RawValue>,
    sensitive_attributes: Option<&'a RawValue>,
}

impl Resource<'_> {
    fn index(self, document: &Document) -> StoredResource {
        let current = self.instances.into_iter().flatten().filter(|instance| instance.deposed.is_empty());
        let instances = current.map(|instance| StoredInstance {
            key: instance.index_key,
            tainted: instance.status == "tainted",
            attributes: document.part(instance.attributes),
            sensitive: document.part(instance.sensitive_attributes),
        });
        let (module, kind, name) = (self.module.into(), self.kind.into(), self.name.into());
        StoredResource { module, mode: self.mode, kind, name, instances: instances.collect() }
    }
}

/// The `values` of `tofu show -json`.
#[derive(Default, Deserialize)]
pub(super) struct Shown<'a> {
    #[serde(borrow, default)]
    pub root_module: ShownModule<'a>,
    #[serde(default)]
    outputs: BTreeMap<String, Output>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ShownModule<'a> {
    address: String,
    #[serde(borrow)]
    resources: Vec<ShownInstance<'a>>,
    #[serde(borrow)]
    child_modules: Vec<ShownModule<'a>>,
}

#[derive(Deserialize)]
pub(super) struct ShownInstance<'a> {
    pub address: String,
    pub mode: Mode,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    #[serde(default, deserialize_with = "instance_key")]
    index: InstanceKey,
    #[serde(default)]
    tainted: bool,
    deposed_key: Option<IgnoredAny>,
    #[serde(borrow)]
    pub values: Option<&'a RawValue>,
    pub sensitive_values: Option<&'a RawValue>,
}

impl<'a> ShownModule<'a> {
    /// Visits every current object at any depth, with the address of its module.
    pub(crate) fn visit(self, visit: &mut dyn FnMut(&str, ShownInstance<'a>)) {
        for instance in self.resources.into_iter().filter(|instance| instance.deposed_key.is_none()) {
            visit(&self.address, instance);
        }
        self.child_modules.into_iter().for_each(|child| child.visit(visit));
    }
}

fn index_shown(document: &Document, root: ShownModule) -> Vec<StoredResource> {
    let mut resources = IndexMap::<(Text, Mode, Text, Text), Vec<StoredInstance>>::new();
    root.visit(&mut |module, shown| {
        let resource = (module.into(), shown.mode, shown.kind.into(), shown.name.into());
        let (attributes, sensitive) = (document.part(shown.values), document.part(shown.sensitive_values));
        let instance = StoredInstance { key: shown.index, tainted: shown.tainted, attributes, sensitive };
        resources.entry(resource).or_default().push(instance);
    });
    let resource = |((module, mode, kind, name), instances)| StoredResource { module, mode, kind, name, instances };
    resources.into_iter().map(resource).collect()
}

fn instance_key<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<InstanceKey, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Key {
        Index(usize),
        Name(String),
    }
    Ok(match Option::deserialize(deserializer)? {
        None => InstanceKey::None,
        Some(Key::Index(index)) => InstanceKey::Index(index),
        Some(Key::Name(name)) => InstanceKey::Name(name.into()),
    })
}
