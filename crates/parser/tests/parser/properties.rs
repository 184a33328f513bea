//! What holds for any text.

use presume_parser::ast::ExprKind;
use presume_parser::{Sources, format, is_complete, parse_expression, quote, split_inputs, tokens};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::outline::parsed;

const BLANKS: [char; 3] = [' ', '\t', '\u{feff}'];

const ATOMS: &[&str] = &["a", "in", "if", "null", "é", "1", "1.5", "\"\"", "\" $${\\n\"", "<<-E\n  a\n E\n"];

/// `A`, `B` and `C` stand for expressions.
const SHAPES: &[&str] = &[
    "(A\n)",
    "-A",
    "! A",
    "A + B*C",
    "A ? B : C",
    "[A, # c\nB]",
    "{A = B\r\n a : C}",
    "f(A, B...)",
    "A[B].c",
    "(A).*.0[*]",
    "[for a in A : B if C]",
    "{for a, b in A : B => (C)... if a}",
    "\" ${~A} %{if B}${C}%{endif}\"",
    "<<-E\n  %{for a in A ~}\n  ${B}\n  %{endfor}\nE\n",
];

const SCRAPS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", "\"", "${", "%{", "~", ",", ".", ":", "=", "?", "!", "*", "<", "\n", "\r", "\\", "#",
    "/*", " for ", "<<E\n", "e1", "\u{feff}",
];

/// Mostly well formed.
fn expression() -> impl Strategy<Value = String> {
    select(ATOMS).prop_map(str::to_owned).prop_recursive(3, 24, 3, |inner| {
        (select(SHAPES), [inner.clone(), inner.clone(), inner])
            .prop_map(|(shape, [a, b, c])| shape.replace('A', &a).replace('B', &b).replace('C', &c))
    })
}

/// With a scrap put in and up to two bytes taken out.
fn damaged() -> impl Strategy<Value = String> {
    (expression(), any::<prop::sample::Index>(), 0..3_usize, select(SCRAPS)).prop_map(|(mut text, at, cut, scrap)| {
        let start = text.floor_char_boundary(at.index(text.len()));
        text.replace_range(start..text.ceil_char_boundary(start + cut), scrap);
        text
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_refusal_has_a_named_mistake(text in damaged()) {
        for (way, text) in [("input", &text), ("template", &text), ("file", &format!("a {{\nb = {text}\n}}"))] {
            prop_assert!(!parsed(way, text).ends_with("Invalid syntax"), "as {way}");
        }
    }

    #[test]
    fn tokens_cover_all_but_blanks(text in damaged()) {
        let mut end = 0;
        for token in tokens(&text) {
            prop_assert!(text[end..token.range.start].trim_matches(BLANKS).is_empty());
            prop_assert!(!token.range.is_empty());
            end = token.range.end;
        }
        prop_assert!(text[end..].trim_matches(BLANKS).is_empty());
    }

    #[test]
    fn what_parses_is_one_complete_input(text in expression()) {
        let text = format!("({text})");
        if !parsed("expression", &text).starts_with("line") {
            prop_assert!(is_complete(&text) && !is_complete(&text[..text.len() - 1]));
            prop_assert_eq!(split_inputs(&text).count(), 1);
        }
    }

    #[test]
    fn layout_changes_no_meaning(text in expression()) {
        let outline = parsed("expression", &text);
        if !outline.starts_with("line") {
            let tidy = format(&text).unwrap();
            prop_assert_eq!(parsed("expression", &tidy), outline);
            prop_assert_eq!(format(&tidy), Some(tidy));
        }
    }

    #[test]
    fn quoted_text_reads_back(text in r#"([$%{~\\"\r\n]|\PC|\pC){0,8}"#) {
        let source = Sources::default().add(None, quote(&text));
        let tree = parse_expression(&source, 0..source.text.len()).unwrap();
        prop_assert_eq!(tree.kind, ExprKind::String(text.into()));
    }
}
