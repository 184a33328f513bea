//! `csvdecode`.

use std::sync::LazyLock;

use csv::{ErrorKind, ReaderBuilder, StringRecord, Terminator};
use presume_parser::Text;
use regex::Regex;

use super::Budget;
use crate::functions::families::STRING;
use crate::functions::{Call, Failure, Function, Outcome, Shape};
use crate::value::{Type, Value};

pub(crate) const FUNCTIONS: &[Function] = &[Function::new("csvdecode", &[STRING], Shape::Any, decode)
    .never_null()
    .doc("Reads CSV as a list of objects. The first line names the attributes, and every value is a string.")
    .unknowns("An unknown text gives an unknown of unknown type.")
    .examples(&[r#"csvdecode("name,port\nweb,80\ndb,5432")"#])];

fn decode(call: &Call) -> Outcome {
    // The blank line in front keeps the library from dropping a byte order mark, which OpenTofu takes as text.
    let text = format!("\n{}\n", call.str(0)).replace("\r\n", "\n");
    check_quotes(&text)?;
    let mut reader = ReaderBuilder::new().terminator(Terminator::Any(b'\n')).from_reader(text.as_bytes());
    let failed = |error| describe(error, &text);
    let mut columns: Vec<(Text, usize)> = reader.headers().map_err(failed)?.iter().map(Text::from).zip(0..).collect();
    if columns.is_empty() {
        return Err(Failure::call("the text has no first line that names the columns"));
    }
    columns.sort();
    if let Some([(name, _), _]) = columns.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(Failure::call(format!("two columns have the name {name:?}")));
    }
    let (mut record, mut rows, mut budget) = (StringRecord::new(), Vec::new(), Budget::default());
    while reader.read_record(&mut record).map_err(failed)? {
        budget.spend_on_copy(&columns)?;
        rows.push(Value::object(
            columns.iter().map(|(name, at)| (name.clone(), Value::string(&record[*at]))).collect(),
        ));
    }
    Ok(Value::list(Type::object(columns.into_iter().map(|(name, _)| (name, Type::String)).collect()), rows))
}

/// The library takes a quote anywhere; OpenTofu only around a field, or doubled inside such a one.
fn check_quotes(text: &str) -> Result<(), Failure> {
    static FIELDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\A(?:(?:"(?:[^"]|"")*"|[^",\n]*)[,\n])*"#).expect("the pattern is valid"));
    let valid = if text.contains('"') { FIELDS.find(text).map_or(0, |fields| fields.end()) } else { text.len() };
    if valid == text.len() {
        return Ok(());
    }
    let failure = Failure::call(format!("a quote is out of place or never closed in line {}", line(text, valid)));
    Err(failure.hint(match text[valid..].starts_with('\u{feff}') {
        true => "a byte order mark stands before the quote; remove it with trimprefix(text, \"\\ufeff\")",
        false => "put quotes around a whole field, and write a quote inside it twice",
    }))
}

fn describe(error: csv::Error, text: &str) -> Failure {
    match error.kind() {
        ErrorKind::UnequalLengths { pos: Some(place), expected_len, len } => {
            let start = text.len() - text[place.byte() as usize..].trim_start_matches('\n').len();
            Failure::call(format!(
                "the number of fields is {len} in line {}, but {expected_len} in the first",
                line(text, start)
            ))
        }
        _ => Failure::call(error.to_string()),
    }
}

fn line(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count()
}
