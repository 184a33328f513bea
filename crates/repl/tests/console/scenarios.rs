//! Compares `presume check` in each folder of `tests/scenarios` with the real plan in its `expected.json`.
//!
//! A folder's `args` file has further arguments. The `about`, `causes`, `assume_fixable` and
//! `may_be_undecided` in `expected.json` are model-labelled; the rest is what OpenTofu 1.11.5 decided.
//! `SCENARIOS=name` runs only the folders whose name holds that text.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};

use crate::{PRESUME, entries};

type Compared = Result<(), String>;

/// How far presume may fall short of the real plan.
#[derive(Clone, Copy)]
struct Allowance {
    /// Without the provider, a value may be undecided, and 80 may stand for "80".
    is_blind: bool,
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, want: T, got: T) -> Compared {
    if want == got { Ok(()) } else { Err(format!("{what}: want {want:?}, got {got:?}")) }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn set(value: &Value) -> BTreeSet<&str> {
    let keys = value.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
    list(value).filter_map(Value::as_str).chain(keys).collect()
}

fn check(folder: &Path, more: &[&str]) -> Result<Value, String> {
    let arguments = shlex::split(&fs::read_to_string(folder.join("args")).unwrap_or_default()).unwrap();
    let mut command = Command::new(PRESUME);
    command.args(["check", "--json", "--show-sensitive", "-input=false"]).args(arguments).args(more);
    let output = command.current_dir(folder).env_clear().output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).map_err(|_| format!("no JSON: {output:?}"))?;
    same("exit status", Some(i32::from(report["plan"] == "error")), output.status.code())?;
    Ok(report)
}

/// OpenTofu gives a cycle no place and no stable wording.
fn places<'a>(problems: impl Iterator<Item = &'a Value>) -> BTreeSet<String> {
    let place = |problem: &Value| match problem["summary"].as_str().unwrap() {
        summary if summary.starts_with("Cycle") => "Cycle".to_owned(),
        summary => format!("{summary} at {}:{}", problem["file"], problem["line"]),
    };
    problems.map(place).collect()
}

fn compare_part(path: &[Value], outputs: [&Value; 2], [want, got]: [&Value; 2], allowance: Allowance) -> Compared {
    let what = format!("at {}", json!(path));
    let inside = |step: Value, pair| compare_part(&[path, &[step]].concat(), outputs, pair, allowance);
    let [theirs, ours] = outputs.map(|output| list(&output["unknowns"]).find(|unknown| unknown["path"] == json!(path)));
    match (want, got) {
        _ if allowance.is_blind && ours.is_some_and(|unknown| unknown["undecided"] == true) => Ok(()),
        _ if theirs.is_some() || ours.is_some() => same(&format!("unknown {what}"), theirs.is_some(), ours.is_some()),
        (Value::Object(wanted), Value::Object(_)) => {
            same(&what, set(want), set(got))?;
            wanted.iter().try_for_each(|(key, item)| inside(json!(key), [item, &got[key]]))
        }
        (Value::Array(wanted), Value::Array(items)) => {
            same(&format!("length {what}"), wanted.len(), items.len())?;
            wanted.iter().enumerate().try_for_each(|(at, item)| inside(json!(at), [item, &got[at]]))
        }
        _ if allowance.is_blind => same(&what, want.to_string().trim_matches('"'), got.to_string().trim_matches('"')),
        _ => same(&what, want, got),
    }
}

fn compare_success(want: &Value, report: &Value, allowance: Allowance) -> Compared {
    same("errors", BTreeSet::new(), places(list(&report["errors"])))?;
    let (wanted, instances) = (set(&want["instances"]), set(&report["instances"]));
    if allowance.is_blind && report["plan"] == "undecided" {
        same("extra instances", BTreeSet::new(), &instances - &wanted)?;
    } else {
        same("plan", &json!("ok"), &report["plan"])?;
        same("instances", wanted, instances)?;
    }
    if want["providers"] != true {
        same("checks", &want["checks"], &report["checks"])?;
    }
    same("outputs", set(&want["outputs"]), set(&report["outputs"]))?;
    set(&want["outputs"]).into_iter().try_for_each(|name| {
        let outputs = [want, report].map(|side| &side["outputs"][name]);
        let [is_secret, is_hidden] =
            outputs.map(|output| output["sensitive"] == true || list(&output["sensitive"]).count() > 0);
        compare_part(&[], outputs, outputs.map(|output| &output["value"]), allowance)
            .and(same("sensitive", is_secret, is_hidden))
            .map_err(|why| format!("output {name}: {why}"))
    })
}

/// The causes are exact, and the suggested edits, made in a copy, mend the plan.
fn compare_diagnosis(folder: &Path, want: &Value, problems: &[&Value]) -> Compared {
    same("causes", set(&want["causes"]), problems.iter().flat_map(|problem| set(&problem["causes"])).collect())?;
    same("advice", true, problems.iter().all(|problem| list(&problem["advice"]).count() > 0))?;
    let edit = |edit: &Value| {
        let [start, end] = ["start", "end"].map(|key| edit[key].as_u64().unwrap() as usize);
        (edit["file"].as_str().unwrap().to_owned(), start, end, edit["text"].as_str().unwrap().to_owned())
    };
    let edits: BTreeSet<_> =
        problems.iter().flat_map(|problem| list(&problem["suggestions"][0]["edits"])).map(edit).collect();
    same("fixable", want["assume_fixable"] == true, !edits.is_empty())?;
    if edits.is_empty() {
        return Ok(());
    }
    let copy = tempfile::tempdir().unwrap();
    assert!(Command::new("cp").arg("-R").arg(folder.join(".")).arg(copy.path()).status().unwrap().success());
    for (file, start, end, text) in edits.into_iter().rev() {
        let mut source = fs::read_to_string(copy.path().join(&file)).unwrap();
        source.replace_range(start..end, &text);
        fs::write(copy.path().join(file), source).unwrap();
    }
    same("the plan after the edits", &json!("ok"), &check(copy.path(), &[])?["plan"])
}

fn compare(folder: &Path) -> Compared {
    let want: Value = serde_json::from_str(&fs::read_to_string(folder.join("expected.json")).unwrap()).unwrap();
    let report = check(folder, &[])?;
    if want["plan"] == "error" {
        let undecided = list(&report["undecided"]).filter(|_| want["may_be_undecided"] == true);
        let problems: Vec<_> = list(&report["errors"]).chain(undecided).collect();
        same("errors", places(list(&want["errors"])), places(problems.iter().copied()))?;
        return if want["causes"].is_null() { Ok(()) } else { compare_diagnosis(folder, &want, &problems) };
    }
    compare_success(&want, &report, Allowance { is_blind: want["providers"] == true })?;
    if folder.join("plan.json").exists() {
        compare_success(&want, &check(folder, &["--plan", "plan.json"])?, Allowance { is_blind: false })?;
    }
    Ok(())
}

#[test]
fn plans_are_predicted_as_opentofu_makes_them() {
    let only = env::var("SCENARIOS").unwrap_or_default();
    let mut folders = entries("tests/scenarios");
    folders.retain(|folder| folder.is_dir() && folder.to_string_lossy().contains(&only));
    let differs = |folder: &Path| compare(folder).err().map(|why| format!("{}: {why}", folder.display()));
    let wrong: Vec<_> = folders.iter().filter_map(|folder| differs(folder)).collect();
    assert!(!folders.is_empty(), "no scenarios were found");
    assert!(wrong.is_empty(), "{} of {} scenarios differ:\n{}", wrong.len(), folders.len(), wrong.join("\n"));
}
