//! A marker that is a secret shows in no output, whatever is asked about it.

use std::fs;

use super::Folder;

const MARKER: &str = "hunter2";
const COMMANDS: &[&str] = &[":list", ":check", ":suggest", ":inputs", ":save --force saved", ":save --force .saved.tf"];

fn variable(body: &str) -> String {
    format!("variable \"pw\" {{\n  sensitive = true\n  {body}\n}}\n")
}

/// All that the words and then every command print and save.
fn everything(folder: &Folder, words: &[&str], flag: &str) -> String {
    let printed = folder.run(&[words, COMMANDS, &[flag]].concat(), "");
    let saved = ["saved", ".saved.tf"].map(|name| fs::read_to_string(folder.0.path().join(name)).unwrap_or_default());
    printed.results + &printed.messages + &saved.concat()
}

/// Checks each form of output, and that `--show-sensitive` does show the marker.
#[track_caller]
fn stays_hidden(files: &[(&str, &str)], words: &[&str]) {
    let folder = Folder::with(files);
    for form in ["-no-color", "--plain", "--json"] {
        let all = everything(&folder, words, form);
        assert!(!all.to_lowercase().contains(MARKER), "{files:?} {words:?} {form}:\n{all}");
    }
    assert!(everything(&folder, words, "--show-sensitive").contains(MARKER), "{files:?} {words:?} holds no secret");
}

#[test]
fn in_whatever_is_computed_from_it() {
    #[rustfmt::skip]
    let expressions = [
        "s", "upper(s)", "[1, { a = s }]", "{ (s) = t.n.id }", "type({ (s) = 1 })", "{ (s) = 1 }.hunter", "s + 1", "{}[s]",
        "\"${s}${t.n.id}\" == \"a\"", "t.n.id == s", "startswith(t.n.id, s)", "assumestringprefix(t.n.id, s)",
        "assumeequal(\"a\", s)", "file(s)", "regex(\"(${s}\", \"\")", "jsondecode(s)", "templatestring(\"$${${s}}\", {})",
        "{ for x in [s, s] : x => 1 }", "[for k in toset([s]) : tonumber(k)]", "[for k in toset([s]) : t.n[k]]",
        "lookup(t.n, s)", "true ? { (s) = 1 } : { a = [] }", "unknown(bool) ? s : 1", "convert({ (s) = \"x\" }, map(number))",
        "try(sensitive({ (s) = t.n.id }), 1) != null", "zipmap([s], unknown(tuple([bool])))", "true ? null : [{ (s) = 1 }]",
        "type(zipmap([s], unknown(tuple([bool]))))", "zipmap([s], unknown(tuple([bool]))).a", "true ? [] : [{ (s) = 1 }]",
        "[for x in [true ? null : { a = { (s) = 1 } }] : [x]]", "chunklist([{ (s) = 1 }], unknown(number))",
        "concat(tolist([{ (s) = 1 }]), unknown(list(any)))", "slice(tolist([{ (s) = 1 }]), 0, 0)",
        "[for x in (true ? [null] : [{ (s) = 1 }]) : [x]]", "(true ? [null] : [{ (s) = 1 }])[*]",
    ];
    let asked =
        ["", ":why ", ":suggest ", ":explain ", "a = "].map(|start| expressions.map(|it| start.to_owned() + it));
    let asked: Vec<&str> = asked.as_flattened().iter().map(String::as_str).collect();
    for mark in ["sensitive", "ephemeral"] {
        let (first, second) = (format!("s = {mark}(\"hunter2\")"), format!("s = {mark}(\"hunter2!\")"));
        stays_hidden(&[], &[&["eval", &first][..], &asked, &[&second, ":apply t.n.id = s"]].concat());
    }
}

#[test]
fn inside_the_call_that_marks_it() {
    #[rustfmt::skip]
    let insides = [
        "\"hunter2", "{ hunter2 = t.n.id }", "upper(\"hunter2\")", "file(\"hunter2\")", "{}[\"hunter2\"]",
        "true ? \"hunter2\" : 1", "\"hunter2${t.n.id}\"", "<<E\nhunter2\nE\n",
    ];
    let asked =
        ["", ":why ", ":suggest ", ":explain "].map(|start| insides.map(|it| format!("{start}sensitive({it})")));
    stays_hidden(&[], &["eval"].into_iter().chain(asked.as_flattened().iter().map(String::as_str)).collect::<Vec<_>>());
}

#[test]
fn in_a_variable_file_with_a_mistake() {
    let module = variable("");
    #[rustfmt::skip]
    let lines = [
        "pw = \"hunter2", "pw = hunter2", "pw: \"hunter2\"", "pw = \"hunter2\\q\"", "pw = \"a%{hunter2}\"", "pwd = \"hunter2\"",
        "pw = \"hunter2\"\npw = \"hunter2\"", "pw = <<E\nhunter2 = x\n", "pw = <<hunter2\n", "pw = { hunter2 = 1 }.a", "hunter2 {\n}",
    ];
    for line in lines {
        stays_hidden(&[("main.tf", &module), ("terraform.tfvars", line)], &["eval", "var.pw"]);
    }
    stays_hidden(&[("main.tf", &module), ("a.auto.tfvars.json", r#"{"pw": "hunter2",}"#)], &["eval", "1"]);
    stays_hidden(&[("main.tf", &(module + "a {")), ("terraform.tfvars", "pw = \"hunter2")], &["eval", "1"]);
}

#[test]
fn however_a_variable_is_given() {
    for value in ["[\"hunter2\"]", "[\"hunter2\" 1]", "hunter2(1)"] {
        let (module, assignment) = (variable("type = list(string)"), format!("pw={value}"));
        let (module, default) = (("main.tf", module.as_str()), variable(&format!("default = {value}")));
        stays_hidden(&[module, ("terraform.tfvars", &assignment)], &["eval", "var.pw"]);
        stays_hidden(&[module], &["eval", "-var", &assignment, "var.pw"]);
        stays_hidden(&[module], &[&format!("TF_VAR_{assignment}"), "eval", "var.pw"]);
        stays_hidden(&[module], &["eval", &format!("var.{assignment}")]);
        stays_hidden(&[("main.tf", &default)], &["eval", "var.pw"]);
        stays_hidden(&[], &["eval", &default]);
    }
    let refused =
        everything(&Folder::with(&[("main.tf", &variable(""))]), &["eval", "-var=pw:hunter2==", "1"], "--plain");
    assert!(refused.contains("Invalid -var option") && !refused.contains(MARKER), "{refused}");
    stays_hidden(&[("main.tf", &(variable("") + "variable \"pw\" { default = \"hunter2\" }"))], &["eval", "1"]);
    let json = r#"{"variable": {"pw": {"sensitive": true, "default": "hunter2",}}}"#;
    stays_hidden(&[("main.tf.json", json)], &["eval", "1"]);
}

#[test]
fn in_a_block_with_a_mistake() {
    for block in [
        variable("default: \"hunter2\""),
        variable("defualt = \"hunter2\""),
        variable("type = object({ a = optional(number, \"hunter2\") })"),
        "output \"o\" {\n  value = \"hunter2\" 1\n  sensitive = true\n}".to_owned(),
    ] {
        stays_hidden(&[("main.tf", &block)], &["eval", "1"]);
        stays_hidden(&[], &["eval", &block]);
    }
}

#[test]
fn in_the_problems_of_a_plan() {
    let module = variable("validation {\n condition = var.pw != \"\"\n error_message = var.pw\n}")
        + r#"
        resource "t" "n" { count = timestamp() == sensitive("hunter2") ? 1 : 0 }
        resource "t" "keys" { for_each = toset([var.pw]) }
        module "m" { source = "./${var.pw}" }
        check "c" {
          assert {
            condition     = var.pw == ""
            error_message = "not ${var.pw}"
          }
        }"#;
    stays_hidden(&[("main.tf", &module)], &["eval", "-var=pw=hunter2", ":why t.n", ":cd t.keys[var.pw]"]);
}

#[test]
fn in_a_file_that_is_loaded_by_mistake() {
    let folder = Folder::with(&[("a.tfvars", "pw = \"hunter2"), ("a.tfstate", "{\"pw\": \"hunter2")]);
    let all = everything(&folder, &["eval", ":load a.tfvars", ":load a.tfstate"], "-no-color");
    assert!(!all.contains(MARKER) && all.contains("-var-file=a.tfvars") && all.contains("-state=a.tfstate"), "{all}");
}

#[test]
fn in_a_state_plan_or_schema() {
    let state = r#"{"version": 4, "resources": [{"mode": "managed", "type": "t", "name": "n", "instances": [
        {"attributes": {"p": {"hunter2": "hunter2"}}, "sensitive_attributes": [[{"type": "get_attr", "value": "p"}]]}]}]}"#;
    let plan = r#"{"format_version": "1.2", "resource_changes": [{"address": "t.n", "mode": "managed", "type": "t",
        "name": "n", "change": {"actions": ["create"], "after": {"p": "hunter2"}, "after_sensitive": {"p": true}}}]}"#;
    let secret = r#""attributes": {"p": {"type": ["map", "number"], "optional": true, "sensitive": true}}"#;
    let block = format!(r#"{{{secret}, "block_types": {{"b": {{"nesting_mode": "list", "block": {{{secret}}}}}}}}}"#);
    let schema =
        r#"{"format_version": "1.0", "provider_schemas": {"a/b/t": {"resource_schemas": {"t": {"block": BLOCK}}}}}"#;
    let schema = schema.replace("BLOCK", &block);
    for (flag, record, body) in [
        ("-state=record", state, ""),
        ("--plan=record", plan, ""),
        ("--schema=record", &schema, "p = { \"hunter2\" = 1 }"),
        ("--schema=record", &schema, "p = { \"hunter2\" = \"x\" }"),
        ("--schema=record", &schema, "b { p = \"hunter2\" }"),
    ] {
        let files = [("main.tf", &*format!("resource \"t\" \"n\" {{\n{body}\n}}")), ("record", record)];
        stays_hidden(&files, &["eval", flag, "t.n", ":why t.n", ":explain t.n.p", "t.n.p.hunter"]);
    }
}
