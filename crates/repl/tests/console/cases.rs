//! Runs every `tests/cases/*.jsonl`: one expression a line, with OpenTofu's answer.
//!
//! `CASES=name` runs only the files whose name holds that text.

use std::collections::BTreeMap;
use std::fs;

use presume::render::View;
use presume::session::{Format, Session, Settings};
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// The fields of a JSON object.
type Fields = BTreeMap<String, Value>;

/// Reads JSON with each number as its digits, so that all of them count.
fn exact(raw: &RawValue) -> Value {
    let text = raw.get();
    match text.as_bytes()[0] {
        b'[' => serde_json::from_str::<Vec<&RawValue>>(text).unwrap().into_iter().map(exact).collect(),
        b'{' => {
            let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap();
            fields.into_iter().map(|(key, value)| (key, exact(value))).collect()
        }
        b'-' | b'0'..=b'9' => json!({ "number": if text == "-0" { "0" } else { text } }),
        _ => serde_json::from_str(text).unwrap(),
    }
}

fn read(line: &str) -> Fields {
    let mut fields: Fields = serde_json::from_value(exact(serde_json::from_str(line).unwrap())).unwrap();
    for key in ["unknowns", "sensitive", "ephemeral"] {
        let list = fields.entry(key.to_owned()).or_insert(json!([])).as_array_mut().unwrap();
        for unknown in list.iter_mut().filter_map(Value::as_object_mut) {
            unknown.retain(|key, _| key != "origins" && key != "undecided");
            unknown.sort_keys();
        }
        list.sort_by_key(Value::to_string);
    }
    fields
}

fn difference(case: &Fields, answer: &Fields) -> Option<String> {
    let merged = |summary: &Value| summary.to_string().replace("Error in function call", "Invalid function argument");
    match (case.get("errors").and_then(Value::as_array), answer.get("error")) {
        (Some(wanted), Some(error)) => {
            let fits = wanted.iter().any(|summary| summary == "syntax" || merged(summary) == merged(&error["summary"]));
            (!fits).then(|| format!("want the error {}, got {error}", wanted[0]))
        }
        (Some(wanted), None) => Some(format!("want the error {}, got {}", wanted[0], answer["text"])),
        (None, Some(error)) => Some(format!("got the error {error}")),
        (None, None) => ["type", "status", "value", "text", "unknowns", "sensitive", "ephemeral"]
            .into_iter()
            .find(|&key| case.get(key).is_some_and(|wanted| *wanted != answer[key]))
            .map(|key| format!("{key}: want {}, got {}", case[key], answer[key])),
    }
}

#[test]
fn expressions_give_what_opentofu_gives() {
    let only = std::env::var("CASES").unwrap_or_default();
    let view = View { reveal: true, ..View::default() };
    let mut session = Session::empty(Settings { format: Format::Json, view, ..Settings::default() });
    let (mut total, mut wrong) = (0, Vec::new());
    for file in fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_none_or(|extension| extension != "jsonl") || !file.to_string_lossy().contains(&only) {
            continue;
        }
        for case in fs::read_to_string(&file).unwrap().lines().filter(|line| !line.is_empty()).map(read) {
            let expression = case["expr"].as_str().unwrap();
            let answer = read(&session.run(expression).text());
            wrong.extend(difference(&case, &answer).map(|why| format!("{}: {expression}\n    {why}", file.display())));
            total += 1;
        }
    }
    assert!(total > 0, "no cases were found");
    assert!(wrong.is_empty(), "{} of {total} cases differ:\n{}", wrong.len(), wrong[..wrong.len().min(30)].join("\n"));
}
