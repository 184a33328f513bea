//! Runs the files beside this one. Each line is `EXPRESSION ⇒ RESULT`, where an unknown is written as
//! its origins, `<s t>`, with `?` after it if it is undecided.

use std::sync::atomic::AtomicBool;

use presume_parser::ast::Step;
use presume_parser::{Diagnostic, Sources, Span, Text, parse_expression};

use super::{Evaluator, Names, Shared, Surroundings};
use crate::convert::loosen;
use crate::host::{Host, MemoryHost, SystemHost};
use crate::value::{Key, Need, OpenObject, Origin, Reason, Type, Value};

struct Examples;

impl Names for Examples {
    fn resolve(&self, root: &Text, _: &[Step], span: Span) -> Result<(Value, usize), Diagnostic> {
        let unknown = |ty, reason| Value::from_origin(ty, Origin { address: root.clone(), reason, span: Some(span) });
        let value = match root.as_str() {
            "s" | "t" | "u" => unknown(Type::String, Reason::Created),
            "n" => unknown(Type::Number, Reason::Created),
            "b" | "c" => unknown(Type::Bool, Reason::Created),
            "l" | "k" => unknown(Type::list(Type::String), Reason::Created),
            "m" => unknown(Type::map(Type::String), Reason::Created),
            "unset" => unknown(Type::String, Reason::VariableUnset),
            _ => {
                let tags = Value::object(vec![("env".into(), Value::string("dev"))]);
                let zones = Value::tuple(vec![Value::string("a"), Value::string("b")]);
                let given = [("name", Value::string("main")), ("tags", tags), ("zones", zones)];
                let resource = OpenObject::new(root.clone(), Some(span), Reason::Created, Reason::ProviderMayKnow);
                Value::open(resource.with_attributes(given.map(|(name, value)| (name.into(), loosen(&value))).into()))
            }
        };
        Ok((value, 0))
    }
}

fn describe(value: &Value) -> String {
    if !value.is_known() {
        let origins: Vec<&str> = value.origins(Need::Whole).iter().map(|origin| origin.address.as_str()).collect();
        return format!("<{}>{}", origins.join(" "), if value.is_undecided(Need::Whole) { "?" } else { "" });
    }
    if value.is_wholly_known() {
        return value.brief();
    }
    let members = value.members().map(|(key, member)| match key {
        Key::Index(_) => describe(member),
        Key::Name(name) => format!("{name} = {}", describe(member)),
    });
    let members = members.collect::<Vec<_>>().join(", ");
    if value.as_mapping().is_some() { format!("{{ {members} }}") } else { format!("[{members}]") }
}

fn answer(text: &str, host: &dyn Host) -> String {
    let (sources, shared) = (Sources::default(), Shared::default());
    let expr = parse_expression(&sources.add(None, text.to_owned()), 0..text.len()).unwrap();
    match Evaluator::new(Surroundings::new(host, &sources, &shared), &Examples).run(&expr) {
        Ok(value) => describe(&value),
        Err(errors) => format!("error: {}", errors[0].summary),
    }
}

fn check(file: &str) {
    let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let wrong: Vec<String> = lines
        .map(|line| line.split_once(" ⇒ ").unwrap())
        .map(|(text, wanted)| (text, wanted, answer(text, &MemoryHost::default())))
        .filter(|(_, wanted, got)| wanted != got)
        .map(|(text, wanted, got)| format!("{text}\n    want {wanted}, got {got}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn unknowns_name_their_causes_and_no_bystanders() {
    check(include_str!("origins.txt"));
}

#[test]
fn what_a_missing_schema_hides_is_undecided() {
    check(include_str!("missing_schema.txt"));
}

#[test]
fn large_values_are_exact_or_stop_at_a_limit() {
    check(include_str!("large.txt"));
}

#[test]
fn an_interrupt_stops_loops_and_try_does_not_hide_it() {
    static INTERRUPT: AtomicBool = AtomicBool::new(true);
    let host = SystemHost::new(".".into(), &INTERRUPT);
    for text in ["[for v in [1] : v]", r#""%{ for v in [1] }a%{ endfor }""#, "try([for v in [1] : v], 0)"] {
        assert_eq!(answer(text, &host), "error: Interrupted", "{text}");
    }
}
