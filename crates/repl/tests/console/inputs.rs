//! What single `count` and `for_each` arguments need of the variables in `tests/inputs`.

use std::path::Path;

use presume::session::{Format, Session, Settings};
use serde_json::Value;

#[test]
fn each_argument_needs_what_is_listed() {
    let mut session =
        Session::open(Settings { format: Format::Json, ..Settings::default() }, Path::new("tests/inputs"));
    let cases = include_str!("../inputs/needs.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let wrong = cases.filter_map(|case| {
        let (argument, expected) = case.rsplit_once(" #").unwrap();
        let declared = session.run(&format!("resource \"terraform_data\" \"case\" {{ {argument} }}"));
        assert!(!declared.failed, "{case}: {}", declared.text());
        let answer: Value = serde_json::from_str(&session.run(":inputs").text()).unwrap();
        let inputs = answer["inputs"].as_object().unwrap_or_else(|| panic!("{case}: {answer}"));
        let needs = inputs.iter().map(|(name, input)| format!("{name}:{}", input["needs"].as_str().unwrap()));
        let mut needs: Vec<_> = needs.filter(|need| !need.ends_with(":nothing")).collect();
        needs.sort();
        (!needs.iter().eq(expected.split_whitespace())).then(|| format!("{case}\n  found {}\n", needs.join(" ")))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}
