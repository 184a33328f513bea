use std::path::Path;

use presume_parser::{Diagnostic, Sources};

use super::*;
use crate::config::{InstanceKey, Mode, load_module};
use crate::host::MemoryHost;
use crate::value::{Marks, Type, Value};

const SCHEMA: &str = r#"{"format_version": "1.0", "provider_schemas": {
  "a": {"resource_schemas": {"both": {"block": {}}, "t": {"block": {
    "attributes": {
      "id": {"type": "string", "computed": true}, "any": {"type": "dynamic", "optional": true},
      "tags": {"type": ["map", "string"], "optional": true}, "zones": {"type": ["set", "string"], "required": true},
      "disk": {"optional": true, "nested_type": {"nesting_mode": "single", "attributes": {
        "size": {"type": "number", "required": true}, "kind": {"type": "string", "optional": true}}}}},
    "block_types": {"rule": {"nesting_mode": "list", "max_items": 2, "block": {"attributes": {
      "port": {"type": "number", "optional": true}}}}}}}}},
  "b": {"resource_schemas": {"both": {"block": {"attributes": {"x": {"type": "bool"}}}}}}}}"#;

const STATE: &str = r#"{"version": 4, "lineage": "x", "resources": [
  {"module": "module.a[\"x\"]", "mode": "managed", "type": "t", "name": "n", "instances": [
    {"index_key": 0, "deposed": "00000001", "attributes": {}},
    {"index_key": 0, "status": "tainted", "attributes": {
      "id": 7, "any": {"value": [12345678901234567890123], "type": ["list", "number"]}, "gone": 1,
      "tags": {"type": "string", "value": "v"}, "zones": ["a", "b"], "rule": [{"port": 1}, {"port": 2}]},
     "sensitive_attributes": [
      [{"type": "get_attr", "value": "zones"}, {"type": "index", "value": {"value": "b", "type": "string"}}],
      [{"type": "get_attr", "value": "rule"}, {"type": "index", "value": {"value": 1, "type": "number"}},
       {"type": "get_attr", "value": "port"}]]}]}]}"#;

const SHOWN: &str = r#"{"format_version": "1.0", "values": {"root_module": {"child_modules": [
  {"address": "module.a", "resources": [
    {"address": "module.a.data.t.n[\"x\"]", "mode": "data", "type": "t", "name": "n", "index": "x",
     "values": {"id": "1", "key": "k"}, "sensitive_values": {"key": true}},
    {"address": "module.a.data.t.n[\"y\"]", "mode": "data", "type": "t", "name": "n", "index": "y", "values": {}}]}]}}}"#;

const CHANGES: &str = r#"[
  {"address": "t.new", "change": {"actions": ["create"],
    "after": {"any": null, "disk": null, "tags": {"a": "1"}, "zones": ["a", null], "rule": [{}]},
    "after_unknown": {"id": true, "tags": {"b c": true}, "zones": [false, true], "rule": [{"port": true}]},
    "after_sensitive": {"tags": {"a": true}, "zones": [false, false]}}},
  {"address": "t.new", "deposed": "1", "change": {"actions": ["delete"], "after": null}},
  {"address": "t.same", "change": {"actions": ["no-op"], "after": {"id": "1"}}},
  {"address": "t.old", "change": {"actions": ["delete"], "after": null}}]"#;

fn read<T, E>(content: impl Into<Vec<u8>>, read: fn(&dyn crate::host::Host, &Path) -> Result<T, E>) -> Result<T, E> {
    read(&MemoryHost::default().with_file("f.json", content), Path::new("f.json"))
}

impl From<StateError> for Diagnostic {
    fn from((StateError::Encrypted(error) | StateError::Unreadable(error)): StateError) -> Self {
        error
    }
}

fn resource_type() -> Type {
    read(SCHEMA, Schemas::read).unwrap().get(Mode::Managed, "t").unwrap().ty.clone()
}

fn is_sensitive(value: &Value) -> bool {
    value.marks().has(Marks::SENSITIVE)
}

#[test]
fn a_schema_gives_types_unless_providers_differ() {
    let schemas = read(SCHEMA, Schemas::read).unwrap();
    let schema = schemas.get(Mode::Managed, "t").unwrap();
    let Type::Object(disk) = &schema.attributes["disk"].constraint else { panic!("not an object") };
    assert_eq!((disk.is_optional("kind"), disk.is_optional("size")), (true, false));
    assert_eq!(schema.blocks["rule"].ty(), Type::list(Type::object(vec![("port".into(), Type::Number)])));
    assert_eq!((schema.blocks["rule"].max_items, schema.attributes["id"].computed), (2, true));
    assert!(schemas.get(Mode::Data, "t").is_none() && schemas.get(Mode::Managed, "both").is_none());
}

#[test]
fn a_state_keeps_types_digits_and_secrets() {
    let state = read(format!("\u{feff}{STATE}"), State::read).unwrap();
    let [StoredResource { module, instances, .. }] = state.resources() else { panic!("not one resource") };
    assert_eq!((&**module, instances.len(), instances[0].tainted), ("module.a[\"x\"]", 1, true));
    let [typed, untyped] = [Some(&resource_type()), None].map(|ty| state.attributes(&instances[0], ty).unwrap());
    for object in [&typed, &untyped] {
        let get = |name| object.get(name).unwrap();
        assert_eq!(get("any").ty(), Type::list(Type::Number));
        assert_eq!(get("any").as_sequence().unwrap()[0].as_number().unwrap().to_string(), "12345678901234567890123");
        assert_eq!(get("tags").member_count(), Some(2));
        assert!(is_sensitive(get("zones")) && !is_sensitive(get("rule")));
        let ports = get("rule").member_values().map(|rule| is_sensitive(rule.get("port").unwrap()));
        assert_eq!(ports.collect::<Vec<_>>(), [false, true]);
    }
    assert_eq!(typed.get("id").unwrap().as_str(), Some("7"));
    assert_eq!(typed.get("zones").unwrap().ty(), Type::set(Type::String));
    assert!(typed.get("gone").is_none() && !typed.get("disk").unwrap().is_known());
    assert!(untyped.get("zones").unwrap().lacks_schema());
}

#[test]
fn a_shown_state_is_grouped_by_resource() {
    let state = read(SHOWN, State::read).unwrap();
    let [resource] = state.resources() else { panic!("not one resource") };
    assert_eq!((&*resource.module, resource.mode), ("module.a", Mode::Data));
    assert_eq!(resource.instances[1].key, InstanceKey::Name("y".into()));
    assert!(is_sensitive(state.attributes(&resource.instances[0], None).unwrap().get("key").unwrap()));
}

#[test]
fn a_plan_gives_objects_with_their_unknowns() {
    let text = format!(
        r#"{{"variables": {{"v": {{"value": [1]}}}}, "timestamp": "1970-01-01T00:01:00Z", "errored": true,
            "resource_changes": {CHANGES}, "prior_state": {SHOWN}}}"#
    );
    let plan = read(text, PlanFile::read).unwrap();
    let mut unknowns = Vec::new();
    let mut unknown = |path: &str, ty: Type| {
        unknowns.push(format!("{path} {ty}"));
        Value::unknown(ty)
    };
    let new = plan.resource("t.new", Some(&resource_type()), &mut unknown).unwrap();
    assert_eq!(new.ty(), resource_type());
    assert!(is_sensitive(new.get("tags").unwrap().get("a").unwrap()));
    let data = r#"module.a.data.t.n["x"]"#;
    assert_eq!(plan.resource(data, None, &mut unknown).unwrap().get("id").unwrap().as_str(), Some("1"));
    assert!(plan.resource("t.old", None, &mut unknown).is_none());
    assert_eq!(unknowns, [".id string", ".rule[0].port number", ".tags[\"b c\"] string", ".zones[1] string"]);
    let pending = ["t.new", "t.same", data, "t.other"].map(|address| plan.has_pending_change(address));
    assert_eq!(pending, [Some(true), Some(false), Some(false), None]);
    assert_eq!(
        plan.variables().map(|(name, value)| (name, value.ty())).next(),
        Some(("v", Type::tuple(vec![Type::Number])))
    );
}

#[test]
fn bad_files_get_their_cause_and_are_never_quoted() {
    let encrypted = r#"{"lineage": "x", "meta": {}, "encrypted_data": "hunter2", "encryption_version": "v0"}"#;
    let cases: [(&[u8], &str); 8] = [
        (b" \n", "is empty"),
        (br#"{"x": "hunter2"#, "is cut short"),
        (b"{hunter2}", "is not valid JSON at line 1"),
        (b"hunter2", "is not a JSON object"),
        (b"PK\x03\x04hunter2", "is a binary archive"),
        (b"\xff\xfe{\0", "is encoded as UTF-16"),
        (
            br#"{"version": "hunter2", "resource_changes": "hunter2", "provider_schemas": "hunter2"}"#,
            "does not have the form",
        ),
        (encrypted.as_bytes(), "is encrypted"),
    ];
    for (content, cause) in cases {
        let state = read(content, State::read).map_err(Diagnostic::from);
        for error in [state.err(), read(content, PlanFile::read).err(), read(content, Schemas::read).err()] {
            let error = error.unwrap();
            assert!(error.detail.starts_with(&format!("The file f.json {cause}")), "{error:?}");
            assert!(!format!("{error:?}").contains("hunter2") && error.hints[0].contains("tofu"));
        }
    }
    assert!(matches!(read(encrypted, State::read), Err(StateError::Encrypted(_))));
    assert!(read(STATE, PlanFile::read).unwrap_err().detail.contains("is a state, not a plan"));
    assert!(Diagnostic::from(read(SCHEMA, State::read).unwrap_err()).detail.contains("is a schema, not a state"));
}

#[test]
fn the_backend_and_workspace_locate_the_state() {
    let files = [("terraform.tfstate", ""), ("terraform.tfstate.d/w/terraform.tfstate", "{}"), ("x/s", "{}")];
    let find = |backend: &str, workspace| {
        let host = MemoryHost::from_iter(files).with_file("main.tf", format!("terraform {{\n{backend}\n}}"));
        find_state(&host, &load_module(&host, &Sources::default(), Path::new(".")).module, workspace)
    };
    assert_eq!(find("", "default"), StateLocation::None);
    assert_eq!(find("", "w"), StateLocation::Local(files[1].0.into()));
    assert_eq!(find(r#"backend "local" { path = "x/s" }"#, "default"), StateLocation::Local("x/s".into()));
    assert_eq!(find(r#"backend "local" { workspace_dir = "x" }"#, "w"), StateLocation::None);
    assert_eq!(find(r#"backend "local" { path = var.p }"#, "default"), StateLocation::Remote("local".into()));
    assert_eq!(find(r#"backend "s3" {}"#, "default"), StateLocation::Remote("s3".into()));
}
