//! What holds for every entry of the table.

use proptest::prelude::*;
use proptest::sample::select;

use super::{evaluate, seeded};
use crate::functions::{self, Shape};

const SECRET: &str = "hunter2";

const NUMBERS: &[&str] = &[
    "0",
    "-0",
    "1",
    "-1",
    "2",
    "3",
    "-7",
    "32",
    "64",
    "128",
    "0.5",
    "-1.5",
    "1/3",
    "1e-400",
    "1e400",
    "-1e400",
    "1/0",
    "-1/0",
    "2147483648",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551616",
    "pow(2, 0.5)",
    "length(unknown(string))",
    "(unknown(bool) ? -1 : 1e30)",
];

/// Pieces of the little languages that functions read, as they are written between quotes.
const FRAGMENTS: &[&str] = &[
    "a",
    "é",
    "e\\u0301",
    "\\u0301",
    "😀",
    "İß",
    "\\u0000",
    "\\ufeff",
    "\\u2028",
    "\\n",
    "\\r\\n",
    "\\t",
    " ",
    "\\\\",
    "\\\"",
    "'",
    "/",
    "..",
    "~",
    "-",
    "+",
    ".",
    ",",
    ":",
    ": ",
    "- ",
    "|",
    ">",
    "*",
    "?",
    "!",
    "!!int ",
    "&a ",
    "*a",
    "<<: ",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "#",
    "=",
    "$ ",
    "$${",
    "%%{",
    "% ",
    "%s",
    "%d",
    "%v",
    "%#v",
    "%q",
    "%[2]",
    "%-5.2f",
    "%[0]s",
    "%99999999999999999999d",
    "%.4000000000f",
    "%zz",
    "(?P<n>",
    "\\\\Q",
    "{1000}",
    "$1",
    "0",
    "1",
    "0x",
    "1e999999999999",
    "99999999999999999999",
    "null",
    "10.0.0.0/8",
    "0.0.0.0/0",
    "::/0",
    "fd00::/128",
    "255.255.255.255/32",
    "2020-02-29T23:59:59Z",
    "9999-12-31T23:59:59-23:59",
    "0000-01-01T00:00:00+24:00",
    "2562047h",
    "-1.5h",
    "YYYY",
    "MMM",
    "aGk=",
    "H4sI",
    "/w==",
    "UTF-16",
    "IBM037",
    "Shift_JIS",
    "dns",
    "arn:a:iam::c:role/",
    "-----BEGIN RSA PRIVATE KEY-----\\nMAA=\\n-----END RSA PRIVATE KEY-----\\n",
    "${sensitive(\"hunter2\")}",
    "${unknown(string)}",
];

const TYPES: &[&str] = &[
    "any",
    "string",
    "number",
    "bool",
    "list(string)",
    "list(any)",
    "set(number)",
    "set(any)",
    "map(string)",
    "map(list(string))",
    "tuple([])",
    "tuple([string, any])",
    "object({})",
    "object({ a = number })",
];

fn number() -> impl Strategy<Value = String> {
    select(NUMBERS).prop_map(str::to_owned)
}

fn string() -> impl Strategy<Value = String> {
    let pieces =
        prop_oneof![0..2_usize, 0..7_usize].prop_flat_map(|count| prop::collection::vec(select(FRAGMENTS), count));
    pieces.prop_map(|pieces| format!("\"{}\"", pieces.concat()))
}

fn anything() -> impl Strategy<Value = String> {
    let simple = prop_oneof![
        number(),
        string(),
        select(&["true", "false", "null", "provider::other::undecided()"][..]).prop_map(str::to_owned),
        select(TYPES).prop_map(|ty| format!("unknown({ty})")),
        select(TYPES).prop_map(|ty| format!("convert(null, {ty})")),
    ];
    simple.prop_recursive(3, 8, 3, |inner| {
        let items = prop::collection::vec(inner.clone(), 0..4);
        let wrappers = [
            "sensitive(@)",
            "ephemeral(@)",
            "assumenotnull(@)",
            "tolist(@)",
            "toset(@)",
            "tomap(@)",
            "assumelistlengthmin(@, 2)",
        ];
        prop_oneof![
            items.clone().prop_map(|items| format!("[{}]", items.join(", "))),
            items.prop_map(|items| format!(
                "{{ {} }}",
                items.iter().zip('a'..).map(|(item, key)| format!("{key} = {item}, ")).collect::<String>()
            )),
            // Not `try`, which would turn a partly known value into an unknown.
            (inner, select(wrappers.to_vec())).prop_map(|(value, wrapper)| {
                Some(wrapper.replace('@', &value)).filter(|wrapped| evaluate(wrapped).is_ok()).unwrap_or(value)
            }),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_argument_makes_a_function_panic_or_show_a_secret(
        candidates in prop::collection::vec((number(), string(), anything(), prop::bool::weighted(0.8)), 5),
        extra in 0..4_usize,
    ) {
        for function in functions::all() {
            let arguments: Vec<String> = candidates.iter().take(function.parameters.len() + extra).zip(0..)
                .map_while(|((number, string, anything, is_well_typed), position)| {
                    Some(match function.parameter(position)?.shape {
                        Shape::Number if *is_well_typed => number.clone(),
                        Shape::String if *is_well_typed => string.clone(),
                        Shape::List(_) | Shape::Set(_) if *is_well_typed && extra > 1 => format!("[{anything}, {string}]"),
                        _ => anything.clone(),
                    })
                })
                .collect();
            let call = format!("{}({})", function.name, arguments.join(", "));
            let outcome = std::panic::catch_unwind(|| evaluate(&call).err());
            prop_assert!(outcome.is_ok(), "{call} panics");
            prop_assert!(!format!("{outcome:?}").contains(SECRET), "{call} shows its secret: {outcome:?}");
        }
    }
}

#[test]
fn every_function_is_documented_and_its_examples_evaluate() {
    for function in functions::all() {
        let name = function.name;
        assert!(!function.doc.is_empty() && !function.on_unknowns.is_empty(), "{name} lacks a description");
        let always_fails = matches!(name, "list" | "map");
        assert!(always_fails || !function.examples.is_empty(), "{name} has no example");
        for example in function.examples {
            // The console itself answers `type(…)`.
            let example = example.strip_prefix("type").filter(|_| name == "type").unwrap_or(example);
            evaluate(example).unwrap_or_else(|error| panic!("{example} fails: {}", error.detail));
        }
    }
}
