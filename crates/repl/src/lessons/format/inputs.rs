//! The blocks of a lesson that hold console inputs or checks.

use presume_eval::spelling::{closest, did_you_mean};
use presume_parser::{Diagnostic, Sources, join_continued_lines, parse_expression, parse_input, split_inputs};

use crate::commands;
use crate::lessons::lesson::{Attempt, Check, CheckKind, Mistake, Snippet};
use crate::session::script;

/// A lesson may come from anyone, so it gets no command that writes a file or leaves the exercise.
const COMMANDS: [&str; 11] =
    ["cd", "unset", "apply", "plan", "why", "explain", "suggest", "check", "inputs", "list", "doc"];

const CHECKS: [(&str, CheckKind); 5] = [
    ("given", CheckKind::Given),
    ("compare", CheckKind::Compare),
    ("expect", CheckKind::Expect),
    ("fails", CheckKind::Fails),
    ("plan", CheckKind::Plan),
];

fn split(body: &Snippet) -> Vec<Snippet> {
    split_inputs(&body.text).map(|range| body.part(range)).filter(|input| !script::is_empty(&input.text)).collect()
}

pub fn all(body: &Snippet) -> Result<Vec<Snippet>, Mistake> {
    let inputs = split(body);
    inputs.iter().try_for_each(validate)?;
    Ok(inputs)
}

/// Answers, with a line `or` between them.
pub fn attempts(body: &Snippet) -> Result<Vec<Attempt>, Mistake> {
    let attempts: Vec<Attempt> = all(body)?.split(|input| input.text == "or").map(<[_]>::to_vec).collect();
    if attempts.iter().any(Vec::is_empty) { Err(body.mistake("One of these answers is empty.")) } else { Ok(attempts) }
}

fn validate(input: &Snippet) -> Result<(), Mistake> {
    match commands::split(&input.text) {
        Some((name, _)) if COMMANDS.contains(&name) => Ok(()),
        Some((name, _)) => {
            let allowed = format!("it can use :{}", COMMANDS.join(", :"));
            Err(input.mistake(format!("A lesson cannot use :{name}.")).hint(allowed))
        }
        None => {
            let source = Sources::default().add(None, join_continued_lines(&input.text));
            parse_input(&source).map(drop).map_err(|error| misspelt(input, &error))
        }
    }
}

fn misspelt(input: &Snippet, error: &Diagnostic) -> Mistake {
    let place = error.span.map_or_else(|| input.clone(), |span| input.part(span.range()));
    place.failure("This cannot be read:", error)
}

pub fn checks(body: &Snippet) -> Result<Vec<Check>, Mistake> {
    let mut checks: Vec<Check> = Vec::new();
    let mut read = 0;
    while read < body.text.len() {
        // Advice is prose, whose brackets and quotes must not draw in the next line.
        let rest = &body.text[read..];
        let line_length = rest.find('\n').unwrap_or(rest.len());
        let word = rest[..line_length].split_whitespace().next().unwrap_or_default();
        let length = if word == "else" { line_length } else { split_inputs(rest).next().map_or(0, |input| input.end) };
        let line = body.part(read..read + length);
        read += length + 1;
        if script::is_empty(&line.text) {
            continue;
        }
        let argument = line.part(word.len()..line.text.len());
        match checks.last_mut() {
            Some(last) if word == "else" => {
                last.advice = Some(last.advice.iter().chain([&argument.text]).cloned().collect::<Vec<_>>().join(" "));
            }
            None if word == "else" => return Err(line.mistake("No check stands before this else.")),
            _ => checks.push(check(word, argument, &line)?),
        }
    }
    match checks.last() {
        Some(last) if last.kind != CheckKind::Given => Ok(checks),
        last => Err(last.map_or(body, |last| &last.argument).mistake("The block ends without checking anything.")),
    }
}

fn check(word: &str, argument: Snippet, line: &Snippet) -> Result<Check, Mistake> {
    let Some(&(_, kind)) = CHECKS.iter().find(|(name, _)| *name == word) else {
        let hint = match closest(word, CHECKS.iter().map(|(name, _)| *name).chain(["else"])) {
            Some(near) => did_you_mean(near),
            None => "a line starts with given, compare, expect, fails, plan or else".to_owned(),
        };
        return Err(line.part(0..word.len()).mistake(format!("No check is called {word}.")).hint(hint));
    };
    let (argument, subject) = match (kind, script::is_empty(&argument.text)) {
        (CheckKind::Plan, true) => (line.clone(), None),
        (CheckKind::Plan, false) => return Err(argument.mistake("Nothing follows plan.")),
        (_, true) => return Err(line.mistake(format!("Something must follow {word}."))),
        (CheckKind::Given, false) => validate(&argument).map(|()| (argument, None))?,
        (_, false) => named_expression(argument)?,
    };
    Ok(Check { kind, argument, subject, advice: None })
}

/// `EXPR` or `EXPR as TEXT`.
fn named_expression(argument: Snippet) -> Result<(Snippet, Option<String>), Mistake> {
    let source = Sources::default().add(None, join_continued_lines(&argument.text));
    let Err(error) = parse_expression(&source, 0..source.text.len()) else { return Ok((argument, None)) };
    match source.text.rsplit_once(" as ") {
        Some((code, name)) if parse_expression(&source, 0..code.len()).is_ok() => {
            Ok((argument.part(0..code.len()), Some(name.trim().to_owned())))
        }
        _ => Err(misspelt(&argument, &error)),
    }
}
