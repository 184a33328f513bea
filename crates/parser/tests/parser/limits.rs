//! Deep and long input.

use crate::outline::parsed;

/// Ways to nest, as the text before and after what is inside.
const NESTINGS: [(&str, &str); 11] = [
    ("(", ")"),
    ("[", "]"),
    ("{a = ", "}"),
    ("f(", ")"),
    ("a[", "]"),
    ("!", ""),
    ("a ? b : ", ""),
    ("[for a in b : ", "]"),
    ("\"a${", "}\""),
    ("<<E\n${", "}\nE\n"),
    ("", "[*]"),
];

fn nest((before, after): (&str, &str), depth: usize) -> String {
    format!("{}a{}", before.repeat(depth), after.repeat(depth))
}

#[test]
fn expressions_nest_64_levels() {
    for nesting in NESTINGS {
        assert!(!parsed("expression", &nest(nesting, 64)).starts_with("line"), "{nesting:?}");
        for depth in [65, 20_000] {
            assert!(parsed("expression", &nest(nesting, depth)).ends_with("Nesting too deep"), "{nesting:?}");
        }
    }
}

#[test]
fn directives_and_blocks_nest_64_levels() {
    let directives = |depth| parsed("template", &nest(("%{if a}", "%{endif}"), depth));
    let blocks = |depth| parsed("file", &("a {\n".repeat(depth) + &"}\n".repeat(depth)));
    assert!(directives(64).starts_with("template") && blocks(64).starts_with("{a{"));
    assert_eq!(directives(20_000), "line 1: Nesting too deep");
    assert!(blocks(20_000).ends_with("Nesting too deep"));
}

#[test]
fn operators_chain_128_times() {
    assert!(parsed("expression", &nest(("a + ", ""), 128)).starts_with('('));
    assert_eq!(parsed("expression", &nest(("a + ", ""), 129)), "line 1: Too many chained operators");
}

#[test]
fn the_deepest_input_parses_on_a_small_stack() {
    let text = nest(("\"%{for a in f(", ")}%{endfor}\""), 31).replace("(a)", &format!("({})", nest(("a + ", ""), 128)));
    let source = presume_parser::Sources::default().add(None, text);
    let parse = move || presume_parser::parse_input(&source).is_ok();
    assert!(std::thread::Builder::new().stack_size(128 << 10).spawn(parse).unwrap().join().unwrap());
}

/// hcl-rs alone would try these 2⁶⁰ times.
#[test]
fn a_mistake_deep_in_a_chain_is_not_retried() {
    for mistake in ["a ! b", "a & b", "a + < b"] {
        let text = "1 + 1 + (".repeat(60) + mistake + &")".repeat(60);
        assert!(parsed("expression", &text).starts_with("line 1"));
    }
    assert_eq!(parsed("expression", &"1 + 1 + (".repeat(60)), "line 1: Missing expression");
}

#[test]
fn length_has_no_limit() {
    let items: String = (0..50_000).map(|key| format!("k{key} = 0\n")).collect();
    assert!(parsed("expression", &format!("{{{items}}}")).ends_with("'k49999'=0}"));
    assert!(parsed("file", &items).ends_with("k49999=0}"));
    assert_eq!(parsed("expression", &nest(("", ".b"), 50_000)).len(), 100_001);
}

/// Ways to hold many items, with `@` for the items and `#` for the number of each.
const LISTS: [(&str, &str); 5] = [
    ("a = [@]\n", "[#, \"${é}\"],\n"),
    ("a = f({\n@})\n", "k# = b ? 1 : 2\n(c) : #, "),
    ("a = \"%{if b}${[@]}%{endif}\"\n", "-#,"),
    ("@", "k# = #\r\n\r\nb \"#\" {\r\n c = 1\r\n}\r\n"),
    ("a {\n@}\n", "k# = <<E\n#\nE\n/* c */ b {}\n"),
];

/// The comments make a text so long that it is read in runs, which may be empty or nested.
#[test]
fn long_text_reads_like_short_text() {
    assert_eq!(parsed("file", &format!("a = 1,{}b\n", " ".repeat(3000))), "line 1: Unexpected comma after argument");
    for ((list, item), mistake) in LISTS.into_iter().flat_map(|list| ["", "k1 = 1\n", "(", "a b"].map(|m| (list, m))) {
        let read = |gap: usize| {
            let gap = format!("/*{}*/", " ".repeat(gap));
            let items: String =
                (0..9).map(|number| format!("{gap}{}", item.replace('#', &number.to_string()))).collect();
            let one = list.replace('@', &(items + mistake));
            parsed("file", &format!("z = 1\nx {{\n{one}}}\n{gap}\n{gap}\ny {{\n{one}}}\n{one}"))
        };
        let short = read(0);
        assert!(!mistake.is_empty() || !short.starts_with("line"), "{short}");
        for gap in [300, 1000, 3000] {
            assert_eq!(read(gap).lines().next(), short.lines().next(), "{list} {mistake} {gap}");
        }
    }
}
