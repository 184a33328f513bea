//! Tokens, console inputs, quoting and layout.

use presume_parser::{InputEnd, format, is_complete, is_identifier, join_continued_lines, quote, split_inputs, tokens};

#[test]
fn unfinished_input_has_tokens() {
    let text = "f(<<E\na${~ 1.5}\nE\n, @ # b\n\"c%{if";
    let listed: Vec<_> = tokens(text).map(|token| format!("{:?} {}", token.kind, &text[token.range])).collect();
    let expected = "Identifier f|OpenParen (|OpenHeredoc <<E\n|Text a|OpenInterpolation ${~|Number 1.5|\
        CloseSequence }|Text \n|CloseHeredoc E|Newline \n|Comma ,|Invalid @|Comment # b|Newline \n|OpenQuote \"|\
        Text c|OpenDirective %{|Identifier if";
    assert_eq!(listed.join("|"), expected);
}

#[test]
fn input_is_incomplete_only_while_more_lines_can_mend_it() {
    for text in ["(", "a = [1,\n", "locals {", "\"${", "\"${f(\"a\")", "/* a", "<<E", "<<-E\nE: 1\n", "1\n{ # }"] {
        assert!(!is_complete(text), "{text:?}");
    }
    for text in ["", "1 +", "\"(\"", "# (", "\"a", "f(\"a)", "f(\"a)\n", "[)", "([)", "}", "<<E\n(\n E", "\"$${\""] {
        assert!(is_complete(text), "{text:?}");
    }
}

#[test]
fn lines_are_joined_while_something_is_open() {
    let text = "1\r\n\n[\n2]\nf(\"a)\n<<E\n\"\nE\n/*\n*/ 3\n(4\n";
    let inputs: Vec<_> = split_inputs(text).map(|range| &text[range]).collect();
    assert_eq!(inputs, ["1", "", "[\n2]", "f(\"a)", "<<E\n\"\nE", "/*\n*/ 3", "(4\n"]);
    assert_eq!(split_inputs(&format!("[\n{}]\n1", "1,\n".repeat(100_000))).count(), 2);
}

#[test]
fn the_end_of_an_input_is_found_line_by_line() {
    for input in ["1\n", "[\n/* ]\n]\n*/ <<-E\n]\n${\n1}\n E\n]\n", "1 + \\\n2\n", "\"a\\\n"] {
        let mut end = InputEnd::default();
        let found = input.match_indices('\n').find_map(|(at, _)| end.find(&input[..=at]));
        assert_eq!(found, Some(input.len() - 1..input.len()), "{input:?}");
    }
}

#[test]
fn a_backslash_continues_a_line_outside_of_text() {
    assert!(!is_complete("1 + \\"));
    assert_eq!(join_continued_lines("1 + \\\n<<E\na\\\nE"), "1 +  \n<<E\na\\\nE");
}

#[test]
fn identifiers() {
    assert!(["a", "_", "a-1", "é", "null"].into_iter().all(is_identifier));
    assert!(!["", "1a", "-a", "a b", "a.b"].into_iter().any(is_identifier));
}

#[test]
fn quoting_escapes_sequences_and_what_cannot_be_seen() {
    assert_eq!(quote("é \"\\\n\r\t${a}%{b}$%"), r#""é \"\\\n\r\t$${a}%%{b}$%""#);
    assert_eq!(quote("\u{1b}\u{a0}\u{202e}\u{e0001}😀"), r#""\u001b\u00a0\u202e\U000e0001😀""#);
}

#[test]
fn layout() {
    let tidy = include_str!("cases/tidy.tf");
    assert_eq!(format(include_str!("cases/untidy.tf")).as_deref(), Some(tidy));
    assert_eq!(format(tidy).as_deref(), Some(tidy));
    assert_eq!(format("{a=1 .5}").as_deref(), Some("{ a = 1 .5 }"));
    assert_eq!(format("a = ["), None);
}
