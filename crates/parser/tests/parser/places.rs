//! Spans, and the words of errors.

use presume_parser::ast::{ExprKind, StepKind, TemplatePart};
use presume_parser::{Sources, parse_assignment, parse_body, parse_expression, parse_input, parse_template};

#[test]
fn spans_count_from_the_start_of_the_source() {
    let source = Sources::default().add(None, r#":why é - p::f("ü${ x }")[*].y.01 ;"#.to_owned());
    let tree = parse_expression(&source, 4..source.text.len() - 1).unwrap();
    let ExprKind::Binary(_, sides) = &tree.kind else { panic!("{tree:?}") };
    let ExprKind::Traversal(from, steps) = &sides[1].kind else { panic!("{tree:?}") };
    let (ExprKind::Call(call), StepKind::Splat(each)) = (&from.kind, &steps[0].kind) else { panic!("{tree:?}") };
    let ExprKind::Template(parts) = &call.arguments[0].kind else { panic!("{tree:?}") };
    let TemplatePart::Insert(inner) = &parts[1] else { panic!("{tree:?}") };
    let spans = [tree.span, call.name_span, call.arguments[0].span, inner.span, steps[0].span, each[1].span];
    let expected = [r#"é - p::f("ü${ x }")[*].y.01"#, "p::f", r#""ü${ x }""#, "x", "[*].y.01", ".01"];
    assert_eq!(spans.map(|span| source.slice(span)), expected);
}

#[test]
fn a_template_can_be_part_of_a_source() {
    let source = Sources::default().add(None, r#"["${ a }"]"#.to_owned());
    let tree = parse_template(&source, 2..8).unwrap();
    let ExprKind::Interpolation(inner) = &tree.kind else { panic!("{tree:?}") };
    assert_eq!([tree.span, inner.span].map(|span| source.slice(span)), ["${ a }", "a"]);
}

#[test]
fn blocks_know_their_parts() {
    let source =
        Sources::default().add(None, "\u{feff}# é\r\na \"b\" \"cd\" {\r\n  e = {f = 1} # g\r\n}\r\n".to_owned());
    let block = &parse_body(&source).unwrap().blocks[0];
    let attribute = &block.body.attributes[0];
    let spans = [block.header, block.labels[1].1, attribute.name_span, attribute.value.span];
    assert_eq!(spans.map(|span| source.slice(span)), [r#"a "b" "cd""#, r#""cd""#, "e", "{f = 1}"]);
    assert_eq!(block.span.range(), 9..source.text.len() - 2);
}

#[test]
fn an_assignment_needs_a_target() {
    let source = Sources::default().add(None, ":apply a.b[0] = 1 == 2".to_owned());
    let (target, value) = parse_assignment(&source, 6..source.text.len()).unwrap();
    assert_eq!([target.span, value.span].map(|span| source.slice(span)), ["a.b[0]", "1 == 2"]);
    assert_eq!(parse_assignment(&source, 15..source.text.len()).unwrap_err().summary, "Invalid assignment");
}

#[test]
fn a_file_reports_every_redefinition() {
    let source = Sources::default().add(None, "a = 1\na = 2\nb {\nc = 1\nc = 2\n}\nd = ;\n".to_owned());
    let errors: Vec<_> = parse_body(&source).unwrap_err().iter().map(|e| crate::outline::error(&source, e)).collect();
    assert_eq!(errors, ["line 2: Attribute redefined", "line 5: Attribute redefined", "line 7: Invalid character"]);
}

#[test]
fn errors_underline_the_mistake_and_give_advice() {
    for (text, underlined, advice) in [
        ("{a = 1 b = 2}", "b", "Expected \",\", a line break or \"}\", but found a name."),
        ("upper(\"a\"", "upper(", "This call has no closing parenthesis."),
        (r#""C:\dir""#, r"\d", r"write \\"),
        ("“a”", "“", "straight double quote"),
        ("1\u{a0}+ 2", "\u{a0}", "ordinary space"),
        ("1 = 2", "=", "write =="),
        ("a and b", "and", "&&"),
        ("[x for x in xs]", "for", "[for x in list : x]"),
        ("a in b", "in", "contains("),
        ("a[0:2]", ":", "slice("),
        ("a[:2]", ":", "slice("),
        ("a.upper()", "(", "no methods"),
        ("> a = 1", ">", "prompt"),
        (r#""C:\Users""#, r"\U", r"write \\"),
        ("2 ** 3", "*", "pow("),
        (".5", ".", "0.5"),
        ("${a}", "$", "without ${"),
        ("\"${HOME:-a}\"", ":", "$${"),
        ("<<\"E\"\na\nE", "<", "no quotes around the marker"),
        ("locals {\na = b ?\nc : d\n}", "\n", "needs parentheses"),
    ] {
        let source = Sources::default().add(None, text.to_owned());
        let error = parse_input(&source).unwrap_err();
        assert_eq!(source.slice(error.span.unwrap()), underlined, "{error:?}");
        assert!(error.hints.iter().chain([&error.detail]).any(|words| words.contains(advice)), "{error:?}");
    }
}

#[test]
fn errors_do_not_repeat_what_may_be_a_secret() {
    for text in ["a = b hunter2", "a = \"%{hunter2}\"", "a = \"\\hunter2\"", "a = \"hunter2", "a = 1 \"hunter2\""] {
        let errors = parse_body(&Sources::default().add(None, text.to_owned())).unwrap_err();
        assert!(!format!("{errors:?}").contains("hunter2"), "{errors:?}");
    }
}
