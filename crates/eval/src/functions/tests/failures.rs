//! Bad input to the functions that read files and formats gets an error that names the cause.

use super::evaluate_on;
use crate::host::MemoryHost;

fn host() -> MemoryHost {
    let aliases: String = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    MemoryHost::default()
        .with_environment("HOME", "/home/ada")
        .with_file("/home/ada/note.txt", "hello")
        .with_file("aliases.yaml", format!("a0: &a0 x\n{aliases}"))
        .with_file("brackets", "[".repeat(100_000))
        .with_file("dashes", "- ".repeat(100_000))
        .with_file("endless.tftpl", r#"${templatefile("endless.tftpl", {})}"#)
        .with_file("broken.tftpl", "one\n${upper([])}")
        .with_file("greeting.tftpl", "one\ntwo ${name}")
        .with_file("same.tftpl", "one\ntwo ${name}")
        .with_file("utf16.txt", b"\xff\xfea\0")
        .with_file("latin1.txt", b"one\ncaf\xe9")
        .with_file("huge.txt", vec![0; (64 << 20) + 1])
}

#[test]
fn errors_name_their_cause() {
    let host = host();
    for line in include_str!("failures.txt").lines() {
        let (expression, wanted) = line.split_once("  =>  ").unwrap();
        let error = evaluate_on(&host, expression).map(|value| value.brief()).expect_err(expression);
        let message = format!("{} {}", error.detail, error.hints.join(" "));
        assert!(message.contains(wanted) && !message.contains("hunter2"), "{expression} says: {message}");
    }
}

#[test]
fn paths_start_from_the_hosts_folders() {
    let paths = evaluate_on(&host(), r#"join(" ", [file("~/note.txt"), pathexpand("~/a/../b"), abspath("a")])"#);
    assert_eq!(paths.unwrap().as_str(), Some("hello /home/ada/b /module/a"));
}

#[test]
fn the_environment_can_bound_the_recursion_of_templates() {
    let host = MemoryHost::default()
        .with_environment("TF_TEMPLATE_RECURSION_DEPTH", "2")
        .with_file("t", r#"x${try(templatefile("t", {}), ".")}"#);
    assert_eq!(evaluate_on(&host, r#"templatefile("t", {})"#).unwrap().as_str(), Some("xxx."));
}

#[cfg(unix)]
#[test]
fn a_device_is_not_read_unless_it_is_the_empty_one() {
    static NEVER: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    let host = crate::host::SystemHost::new(".".into(), &NEVER);
    assert_eq!(evaluate_on(&host, r#"file("/dev/null")"#).unwrap().as_str(), Some(""));
    for call in [r#"file("/dev/zero")"#, r#"filemd5("/dev/zero")"#] {
        assert_eq!(evaluate_on(&host, call).unwrap_err().summary, "Limit exceeded");
    }
}
