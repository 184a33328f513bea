use proptest::prelude::*;

use super::*;
use crate::Sources;
use crate::ast::{ExprKind, TemplatePart};

#[test]
fn spans_in_a_template_skip_escapes() {
    let source =
        Sources::default().add(None, "\u{feff}\"\\ud83d\\ude00\\n\\u00e9 ${f(\\\"é\\\")} ${name}\"\r\n".into());
    let expr = parse(&source, 128).unwrap().into_expr(Strings::Templates, &mut Vec::new());
    let ExprKind::Template(parts) = expr.kind else { panic!("not a template: {expr:?}") };
    let inserted: Vec<_> = parts
        .iter()
        .filter_map(|part| if let TemplatePart::Insert(expr) = part { Some(source.slice(expr.span)) } else { None })
        .collect();
    assert_eq!(inserted, [r#"f(\"é\")"#, "name"]);
}

#[test]
fn literal_strings_and_long_numbers_stay_as_written() {
    let source = Sources::default().add(None, r#"["${x}", 12345678901234567890123, 1e400, 7]"#.into());
    let ExprKind::Tuple(items) = parse(&source, 128).unwrap().into_expr(Strings::Literal, &mut Vec::new()).kind else {
        panic!("not a tuple")
    };
    let kinds: Vec<_> = items.into_iter().map(|item| item.kind).collect();
    let decimal = |text: &str| ExprKind::Decimal(text.into());
    assert_eq!(
        kinds,
        [ExprKind::String("${x}".into()), decimal("12345678901234567890123"), decimal("1e400"), ExprKind::Integer(7)]
    );
}

#[test]
fn errors_name_the_mistake_and_its_line() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    for (text, summary, line) in [
        ("", "Missing value", 1),
        ("{\"a\": 1,\n}", "Trailing comma in object", 1),
        ("[1,\n]", "Trailing comma in array", 1),
        ("{\"a\": 1\n\"b\": 2}", "Missing attribute seperator comma", 2),
        ("{\n\"a\" = 1}", "Missing property value colon", 2),
        ("{\"a\": True}", "Invalid JSON keyword", 1),
        ("{\"a\": \"\\q\"}", "Invalid JSON string", 1),
        ("{\"a\": 01}", "Invalid JSON number", 1),
        ("{\"a\": [1}", "Mismatched brackets", 1),
        ("{\"a\": 1", "Unclosed object", 1),
        ("{}\n{}", "Extraneous data after value", 2),
        ("{\n// note\n}", "Invalid start of value", 2),
        (&deep, "Nesting too deep", 1),
    ] {
        let source = Sources::default().add(None, text.into());
        let error = parse(&source, 128).unwrap_err();
        assert_eq!((&*error.summary, source.line(error.span.unwrap().start)), (summary, line), "{text:.40}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn errors_point_into_the_text(text in r#"\x{feff}?[\["{]{0,2}([\[\]{}:,"\n1aé ]|\\[nu"]|\$\{|"a":|null){0,12}["\]}]{0,2}"#) {
        let source = Sources::default().add(None, text);
        let mut errors = Vec::new();
        match parse(&source, 128) {
            Ok(node) => drop(node.into_expr(Strings::Templates, &mut errors)),
            Err(error) => errors.push(error),
        }
        for error in errors {
            prop_assert!(source.text.get(error.span.unwrap().range()).is_some(), "{error:?}");
        }
    }
}
