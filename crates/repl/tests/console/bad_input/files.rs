//! A damaged file gets an error that names it and the cause.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::Folder;
use crate::PRESUME;

const MODULE: &str = "variable \"v\" {}\nmodule \"m\" { source = \"a/b/c\" }\noutput \"o\" { value = module.m }\n";

/// Each kind of file: a sound example, the flag that names it, and the error for it without its end.
const FILES: &[(&str, &str, &str, &str)] = &[
    ("more.tf", "locals { a = \"text to cut\" }", "", "Unterminated template string"),
    ("more.tf.json", r#"{"locals": {"a": 1}}"#, "", "ends"),
    ("terraform.tfvars", "v = \"text to cut\"", "", "Unterminated template string"),
    ("a.auto.tfvars.json", r#"{"v": [1, 2, 3]}"#, "", "ends"),
    ("terraform.tfstate", r#"{"version": 4, "resources": []}"#, "", "cut short"),
    ("plan.json", r#"{"format_version": "1.2", "resource_changes": []}"#, "--plan=plan.json", "cut short"),
    ("schema.json", r#"{"format_version": "1.0", "provider_schemas": {}}"#, "--schema=schema.json", "cut short"),
    (".terraform/modules/modules.json", r#"{"Modules": []}"#, "", "not a list of modules"),
];

fn damaged<'a>(text: &str, when_cut: &'a str) -> [(Vec<u8>, &'a str); 4] {
    [
        (text[..text.len() - 4].into(), when_cut),
        (format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-8"),
        ([text.as_bytes(), b" caf\xe9"].concat(), "not UTF-8"),
        ((0..=255).cycle().skip(128).take(1000).collect(), "not UTF-8"),
    ]
}

#[test]
fn a_damaged_file_is_named_with_the_cause() {
    for &(name, text, flag, when_cut) in FILES {
        let folder = Folder::with(&[("main.tf", MODULE)]);
        let run =
            |words: &[&str]| folder.run(&[words, &[flag][..usize::from(!flag.is_empty())]].concat(), "module.m\n");
        folder.write(name, format!("\u{feff}{text}\r\n"));
        assert_eq!(run(&["check"]).status, 0, "{name}");
        for (bytes, cause) in damaged(text, when_cut) {
            folder.write(name, bytes);
            for words in [&["check"][..], &["eval", "module.m"], &[]] {
                let printed = run(words);
                let says = |part| printed.messages.contains(part);
                assert!(printed.status == 1 && says(name) && says(cause), "{name} {words:?}: {}", printed.messages);
            }
        }
    }
}

#[test]
fn an_empty_file_is_an_error_where_opentofu_needs_content() {
    let refused = ["more.tf.json", "a.auto.tfvars.json", "plan.json", "schema.json"];
    for &(name, _, flag, _) in FILES {
        let words = ["check", flag];
        let printed =
            Folder::with(&[("main.tf", MODULE), (name, "")]).run(&words[..1 + usize::from(!flag.is_empty())], "");
        assert_eq!(printed.status == 1 && printed.messages.contains(name), refused.contains(&name), "{name}");
    }
}

#[test]
fn a_damaged_entry_of_a_schema_is_not_passed_over_in_silence() {
    let schema = r#"{"format_version": "1.0", "provider_schemas": {"a/b/t": {"resource_schemas":
        {"t": {"block": {"attributes": {"id": {"type": "strnig"}}}}}}}}"#;
    let folder = Folder::with(&[("main.tf", "resource \"t\" \"n\" {}"), ("schema.json", schema)]);
    let printed = folder.run(&["check", "--schema=schema.json"], "");
    assert!(printed.status == 0 && printed.messages.contains("entry for t cannot be read"), "{}", printed.messages);
}

#[test]
fn a_folder_that_cannot_be_read_is_named() {
    let folder = Folder::with(&[("main.tf", "module \"m\" { source = \"./locked\" }"), ("locked/main.tf", "")]);
    let (path, program) = (folder.0.path(), folder.0.path().join("presume"));
    let set_mode = |name, mode| fs::set_permissions(path.join(name), Permissions::from_mode(mode)).unwrap();
    // Root reads everything, so it runs the program as nobody, from a place that nobody can reach.
    let user = Some(path.metadata().unwrap().uid()).filter(|&user| user != 0).unwrap_or(65534);
    assert!(Command::new("cp").arg(PRESUME).arg(&program).status().unwrap().success());
    for (name, mode) in [(".", 0o755), ("presume", 0o755), ("main.tf", 0o644), ("locked", 0)] {
        set_mode(name, mode);
    }
    let outputs = [&["check"][..], &["check", "locked"], &["eval", "module.m"], &["eval", ":load locked"]]
        .map(|words| Command::new(&program).args(words).current_dir(path).uid(user).output().unwrap());
    set_mode("locked", 0o755);
    for output in outputs {
        let is_named = String::from_utf8_lossy(&output.stderr).contains("locked cannot be read: permission denied");
        assert!(output.status.code() == Some(1) && is_named, "{output:?}");
    }
}

#[test]
fn a_damaged_session_loads_nothing() {
    let folder = Folder::with(&[]);
    for (bytes, cause) in damaged("a = 2\nb = \"text to cut\"", "Unterminated") {
        folder.write("saved", bytes);
        let printed = folder.run(&["eval", "--plain", "a = 1", ":load saved", "a"], "");
        assert!(printed.messages.contains("of saved") && printed.messages.contains(cause), "{}", printed.messages);
        assert_eq!((printed.status, printed.results.as_str()), (1, "1\n1\n"));
    }
}

#[test]
fn control_characters_are_escaped() {
    let module = r#"
        resource "t" "n" {
          for_each = { "\u001b[2J" = 1 }
          lifecycle {
            precondition {
              condition     = each.key == ""
              error_message = "\u009b${each.key}"
            }
          }
        }
        output "o" { value = { "\u001b\u202e" = "\u0007\n\u001b${timestamp()}" } }"#;
    let folder = Folder::with(&[("\u{1b}[2J.tf", module)]);
    let inputs =
        [":check", ":list", "output.o", ":why output.o", ":explain output.o", "type(output.o)", "\"\u{1b}\" + 1"];
    let more = [r#"file("\u001b")"#, ":load \u{1b}", r#":cd t.n["\u001b"]"#, ":suggest"];
    for form in ["-no-color", "--json"] {
        let printed = folder.run(&[&["eval", form][..], &inputs, &more].concat(), "");
        let all = printed.results + &printed.messages;
        assert!(all.contains("\\u001b[2J.tf") && !all.contains(presume::render::is_control), "{all}");
    }
    folder.write("a\nb.tf", b"\xff");
    assert!(folder.run(&["check"], "").messages.contains(r"a\nb.tf"));
}
