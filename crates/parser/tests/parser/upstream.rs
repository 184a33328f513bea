//! The faults of hcl-rs that `src/grammar` corrects; `cases/` has the corrected readings.
//!
//! A test that fails here means that a release has fixed the fault, and that its correction can go.

use hcl::edit::expr::{Expression, ObjectKey};
use hcl::edit::parser::{parse_body, parse_expr};
use hcl::eval::{Context, Evaluate};

/// What hcl-rs makes of a template.
fn rendered(text: &str) -> Option<String> {
    let expression = hcl::Expression::from(parse_expr(text).ok()?);
    expression.evaluate(&Context::new()).ok()?.as_str().map(str::to_owned)
}

macro_rules! faults {
    ($($name:ident: $is_still_there:expr;)*) => {$(
        #[test]
        fn $name() {
            assert!($is_still_there, "hcl-rs has fixed this");
        }
    )*};
}

faults! {
    refuses_a_byte_order_mark: parse_body("\u{feff}a = 1").is_err();
    refuses_a_line_break_in_a_conditional_in_a_for: parse_expr("{for v in a : v => b ?\nc : d}").is_err();
    refuses_a_line_break_after_not: parse_expr("[!\na]").is_err();
    refuses_crlf_after_for: parse_expr("[for\r\nv in a : v]").is_err();
    // The search for a repeat is also what takes quadratic time.
    refuses_a_repeated_key: parse_expr("{a = 1, a = 2}").is_err();
    refuses_a_large_exponent: parse_expr("1e400").is_err();
    refuses_a_leading_zero_in_a_legacy_index: parse_expr("a.01").is_err();
    refuses_blanks_around_an_expression: parse_expr(" 1").is_err() && parse_expr("1 ").is_err();

    rounds_numbers: parse_expr("0.10000000000000000001").unwrap().as_number() == parse_expr("0.1").unwrap().as_number();
    loses_the_sign_of_zero: parse_expr("-0").unwrap().as_number() == parse_expr("0").unwrap().as_number();
    binds_a_sign_tighter_than_a_splat: matches!(parse_expr("-1[*]"), Ok(Expression::Traversal(_)));
    reads_null_as_a_key_as_a_value:
        parse_expr("{null = 1}").unwrap().as_object().unwrap().contains_key(&ObjectKey::Expression(Expression::null()));
    keeps_escapes_in_a_directive: parse_expr(r#""%{if true}\x%{endif}""#).is_ok();
    keeps_indentation_in_a_directive:
        rendered("<<-E\n  %{if true}\n  a\n  %{endif}\nE").as_deref() != Some("\na\n\n");
    unindents_blank_lines: rendered("<<-E\n  a\n   \n  b\nE").as_deref() != Some("a\n   \nb\n");
    misreads_indentation_with_crlf: rendered("<<-E\r\n  a\r\n\r\n  b\r\nE").as_deref() != Some("a\r\n\r\nb\r\n");
    ends_a_heredoc_at_a_longer_line: parse_expr("<<E\na\nE: 1\nE").is_err();
    runs_an_empty_heredoc_into_the_next: parse_body("a = <<E\nE\nb = <<E\nc\nE\n").unwrap().len() == 1;

    accepts_two_legacy_indexes: parse_expr("a.0.1").is_ok();
    accepts_one_attribute_splat_in_another: parse_expr("a.*.*").is_ok();
    accepts_for_as_a_first_key: parse_expr("{for=1}").is_ok();
    accepts_a_line_break_in_quotes: parse_expr("\"a\nb\"").is_ok();
    accepts_a_directive_joined_to_its_condition: parse_expr("\"%{iftrue}%{endif}\"").is_ok();
    accepts_a_keyword_joined_to_a_name: parse_expr("[for v inputs : v]").is_ok();
    accepts_an_argument_that_runs_on: parse_body("a = [1] +\nb").is_ok();
}
