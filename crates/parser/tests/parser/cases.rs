//! Runs `cases/`. Each line is a text, an arrow, and the text's outline or first error.
//!
//! `↵`, `␍`, `→`, `␣` and `¤` stand for a line feed, a carriage return, a tab, a space and a byte order mark.

use crate::outline::parsed;

fn run(way: &str, cases: &str) {
    let mut failures = Vec::new();
    for case in cases.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        let (text, expected) = case.split_once("  ⇒  ").expect("a case has an arrow");
        let text = text.replace('↵', "\n").replace('␍', "\r").replace('→', "\t").replace('␣', " ");
        let actual = parsed(way, &text.replace('¤', "\u{feff}"));
        if actual != expected {
            failures.push(format!("{case}\n  but got {actual}"));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn expressions() {
    run("expression", include_str!("cases/expression.txt"));
}

#[test]
fn templates() {
    run("template", include_str!("cases/template.txt"));
}

#[test]
fn files() {
    run("file", include_str!("cases/file.txt"));
}

#[test]
fn console_inputs() {
    run("input", include_str!("cases/input.txt"));
}
