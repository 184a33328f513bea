//! The functions of the built-in provider, which read and write the language's own syntax.

use presume_parser::{Diagnostic, Sources, Text, is_identifier, lay_out, parse_body, quote, quote_key};

use crate::expression::evaluate_constant;
use crate::functions::families::encodings::encode_with;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::limits::Limit;
use crate::value::{Kind, Need, Type, Value};

const VALUE: Parameter = Parameter::new("value", Shape::Any).marked().unknown().dynamic();
const UNKNOWNS: &str =
    "An unknown gives an unknown that may be null, but a known value with an unknown inside is an error.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("provider::terraform::decode_tfvars", &[Parameter::string("content")], Shape::Any, decode)
        .doc("Reads the text of a `.tfvars` file as an object.")
        .unknowns("An unknown text gives an unknown of unknown type.")
        .examples(&[r#"provider::terraform::decode_tfvars("ports = [80, 443]")"#]),
    Function::new("provider::terraform::encode_expr", &[VALUE], Shape::String, |call| encode(call, write_value))
        .doc("Writes a value as an expression. Lists and sets read back as tuples, and maps as objects.")
        .unknowns(UNKNOWNS)
        .examples(&[r#"provider::terraform::encode_expr(["a", 1, null])"#]),
    Function::new("provider::terraform::encode_tfvars", &[VALUE], Shape::String, |call| encode(call, write_file))
        .doc("Writes an object as the text of a `.tfvars` file.")
        .unknowns(UNKNOWNS)
        .examples(&[r#"provider::terraform::encode_tfvars({ name = "web", ports = [80, 443] })"#]),
];

fn decode(call: &Call) -> Outcome {
    Limit::check_code(call.str(0))?;
    let source = Sources::default().add(None, call.str(0).to_owned());
    let failed = |error: Diagnostic| {
        let line = error.span.map_or(1, |span| source.line(span.start));
        Failure::call(format!("line {line} cannot be read: {}. {}", error.summary, error.detail.trim_end_matches('.')))
    };
    let body = parse_body(&source).map_err(|mut errors| failed(errors.swap_remove(0)))?;
    if let Some(block) = body.blocks.first() {
        return Err(failed(
            Diagnostic::error("Unexpected block", "Only NAME = VALUE may stand here.").at(block.header),
        ));
    }
    let entries =
        body.attributes.iter().map(|attribute| Ok((attribute.name.clone(), evaluate_constant(&attribute.value)?)));
    Ok(Value::object(entries.collect::<Result<_, _>>().map_err(failed)?))
}

/// A text being written, with the size that it will have once its lines are indented and aligned.
#[derive(Default)]
struct Draft {
    text: String,
    depth: usize,
    padding: usize,
}

fn encode(call: &Call, write: fn(&Value, &mut Draft) -> Result<(), Failure>) -> Outcome {
    encode_with(call, |value| {
        if value.has_dynamic_type() && !value.is_undecided(Need::Whole) {
            return Ok(Value::dynamic());
        }
        if !value.is_known() || value.is_undecided(Need::Whole) {
            return Ok(Value::unknown(Type::String));
        }
        let mut draft = Draft::default();
        write(value, &mut draft)?;
        Ok(Value::string(lay_out(&draft.text)))
    })
}

fn write_file(value: &Value, draft: &mut Draft) -> Result<(), Failure> {
    let Kind::Object(_) = value.kind() else { return Err(Failure::argument(0, "it must be an object")) };
    let entries = value.as_mapping().unwrap_or_default();
    match entries.iter().find(|(name, _)| !is_identifier(name)) {
        Some((name, _)) => Err(Failure::argument(0, format!("{name:?} cannot be the name of a variable"))),
        None => write_entries(entries, draft),
    }
}

fn write_entries(entries: &[(Text, Value)], draft: &mut Draft) -> Result<(), Failure> {
    let longest = entries.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
    for (key, member) in entries {
        draft.padding += longest - key.len() + draft.depth * 4;
        draft.text.push_str(&quote_key(key));
        draft.text.push('=');
        write_value(member, draft)?;
        draft.text.push('\n');
    }
    Ok(())
}

fn write_value(value: &Value, draft: &mut Draft) -> Result<(), Failure> {
    match value.kind() {
        Kind::Unknown(_) => return Err(Failure::argument(0, "it has an unknown inside, which OpenTofu cannot write")),
        Kind::Null(_) => draft.text.push_str("null"),
        Kind::Bool(value) => draft.text.push_str(&value.to_string()),
        Kind::Number(number) => draft.text.push_str(&number.to_string()),
        Kind::String(text) => {
            let escapes = text.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
            Limit::check_bytes(text.len() + 5 * escapes.count())?;
            draft.text.push_str(&quote(text));
        }
        Kind::List(_) | Kind::Set(_) | Kind::Tuple(_) => {
            draft.text.push('[');
            for (at, item) in value.member_values().enumerate() {
                draft.text.extend((at > 0).then_some(','));
                write_value(item, draft)?;
            }
            draft.text.push(']');
        }
        Kind::Map(_) | Kind::Object(_) => {
            let entries = value.as_mapping().unwrap_or_default();
            draft.text.push_str(if entries.is_empty() { "{" } else { "{\n" });
            draft.depth += 1;
            write_entries(entries, draft)?;
            draft.depth -= 1;
            draft.text.push('}');
        }
    }
    Ok(Limit::check_bytes(draft.text.len() + draft.padding)?)
}
