//! Completion in expressions and addresses.

use presume_eval::functions;
use presume_eval::value::Key;
use presume_parser::TokenKind::*;
use presume_parser::{Text as Name, is_identifier, quote};

use super::{Candidate, Completion, members, paths, types};
use crate::session::Session;
use crate::terminal::assist::context::{Context, Open};
use crate::terminal::assist::parse;

pub fn complete(session: &Session, context: &Context) -> Option<Completion> {
    if context.in_comment {
        return None;
    }
    if let Some(open) = path_string(context) {
        return paths::in_string(session, context, open);
    }
    if let Some(step) = Step::at_cursor(context) {
        let completion = step.complete(session, context, &session.workspace.addresses());
        // An index may be any expression too.
        if !completion.candidates.is_empty() || step.typed != "[" {
            return Some(completion);
        }
    }
    let word = context.word();
    let typed = context.between(word, context.tokens.len());
    let follows_dot = word > 0 && context.kind(word - 1) == Some(Dot);
    if follows_dot || context.in_text() || is_new_name(context, word) {
        return None;
    }
    if let Some(types) = types::expected(context, word) {
        return Some(Completion::among(typed, types));
    }
    let mut names = roots(&session.workspace.addresses());
    names.extend(members::loops(context).flat_map(|(names, _)| names).map(str::to_owned));
    // With nothing typed, the scope is not to drown among the functions.
    if !typed.is_empty() {
        let namespace = if typed.starts_with("core:") { "core::" } else { "" };
        let fitting = functions::all().filter(|function| namespace.is_empty() || !function.name.contains("::"));
        names.extend(fitting.map(|function| format!("{namespace}{}(", function.name)));
        names.extend(["true", "false", "null"].map(str::to_owned));
    }
    Some(Completion::among(typed, names))
}

/// An address whose first name is one of those wanted.
pub fn complete_address(session: &Session, context: &Context, wants: fn(&str) -> bool) -> Option<Completion> {
    let mut addresses = session.workspace.addresses();
    addresses.retain(|address| wants(address));
    Some(match Step::at_cursor(context) {
        Some(step) => step.complete(session, context, &addresses),
        None => Completion::among(context.code, roots(&addresses)),
    })
}

/// The address of a module or resource instance, which may lie in a child module.
pub fn complete_instance(session: &Session, context: &Context) -> Option<Completion> {
    let Some(step) = Step::at_cursor(context) else { return complete_address(session, context, can_be_entered) };
    let dots = (0..=step.at).filter(|&at| context.kind(at) == Some(Dot));
    let inside = dots.rev().filter(|_| context.text(0) == "module").find_map(|dot| {
        let module = context.between(0, dot);
        let addresses = session.workspace.addresses_inside(&parse(session, module)?)?;
        Some((format!("{module}."), addresses))
    });
    let (prefix, addresses) = inside.unwrap_or_else(|| (String::new(), session.workspace.addresses()));
    let addresses = addresses.iter().filter(|address| can_be_entered(address));
    let addresses: Vec<Name> = addresses.map(|address| format!("{prefix}{address}").into()).collect();
    if addresses.iter().any(|address| address == step.subject) {
        let keys = session.workspace.instance_keys(&parse(session, step.subject)?);
        let mut completion = Completion::among(step.typed.trim_start_matches('.'), keys);
        completion.typed = step.typed.len();
        return Some(completion);
    }
    Some(step.next_names(&addresses))
}

fn can_be_entered(address: &str) -> bool {
    let root = address.split('.').next().unwrap_or_default();
    !matches!(root, "var" | "local" | "output" | "path" | "terraform" | "tofu" | "each" | "count" | "self")
}

/// Whether the string that the cursor is in is a path or a key.
pub fn takes_completion_in_text(context: &Context) -> bool {
    path_string(context).is_some() || Step::at_cursor(context).is_some()
}

fn path_string<'a>(context: &'a Context) -> Option<&'a Open> {
    let [.., call, string] = &context.open[..] else { return None };
    let parameter = context.function(call)?.parameter_name(call.commas)?;
    (string.kind == OpenQuote && parameter == "path").then_some(string)
}

/// Whether this token names an attribute, a block's label or a loop's variable, which the user makes up.
fn is_new_name(context: &Context, word: usize) -> bool {
    context.open.last().is_some_and(|open| match context.keyword_for(open) {
        Some(keyword) => keyword < word && open.keyword_in.is_none_or(|at| at >= word),
        None => open.kind == OpenBrace && open.item == word,
    })
}

/// The first name of each address, and each local by its bare name.
fn roots(addresses: &[Name]) -> Vec<String> {
    let first = addresses.iter().map(|address| first_name(address));
    first.chain(addresses.iter().filter_map(|address| address.strip_prefix("local."))).map(str::to_owned).collect()
}

/// With its dot, if more follows.
fn first_name(address: &str) -> &str {
    address.split_inclusive('.').next().unwrap_or_default()
}

fn in_brackets(key: &Key) -> String {
    match key {
        Key::Name(name) => format!("[{}]", quote(name)),
        Key::Index(_) => key.to_string(),
    }
}

/// An unfinished `.name`, `["key` or `[0` at the cursor.
struct Step<'a> {
    /// The position of its first token.
    at: usize,
    subject: &'a str,
    typed: &'a str,
}

impl<'a> Step<'a> {
    fn at_cursor(context: &Context<'a>) -> Option<Step<'a>> {
        let last: Vec<_> = context.tokens.iter().rev().take(3).map(|token| token.kind).collect();
        let length = match last[..] {
            [Dot | OpenBracket, ..] => 1,
            [Identifier, Dot, ..] | [OpenQuote | Number, OpenBracket, ..] => 2,
            [Text, OpenQuote, OpenBracket] => 3,
            _ => return None,
        };
        let at = context.tokens.len() - length;
        Some(Step { at, subject: context.subject(at)?, typed: context.between(at, context.tokens.len()) })
    }

    fn complete(&self, session: &Session, context: &Context, addresses: &[Name]) -> Completion {
        let prefix = format!("{}.", self.subject);
        if addresses.iter().any(|address| address.starts_with(&prefix)) {
            return self.next_names(addresses);
        }
        let candidates = members::of_code(session, context, self.subject).into_iter().filter_map(|key| {
            let bracketed = in_brackets(&key);
            let (text, label) = match (&key, self.typed.strip_prefix('.')) {
                (_, None) if bracketed.starts_with(self.typed) => (bracketed.clone(), bracketed),
                (Key::Name(name), Some(typed)) if name.starts_with(typed) && is_identifier(name) => {
                    (key.to_string(), name.to_string())
                }
                (Key::Name(name), Some(typed)) if name.starts_with(typed) => (bracketed.clone(), bracketed),
                (Key::Index(_), Some("")) => (bracketed.clone(), bracketed),
                _ => return None,
            };
            Some(Candidate { text, label })
        });
        Completion::of(self.typed, candidates)
    }

    /// The names that follow the subject in these addresses.
    fn next_names(&self, addresses: &[Name]) -> Completion {
        let Some(typed) = self.typed.strip_prefix('.') else { return Completion::default() };
        let rests = addresses.iter().filter_map(|address| address.strip_prefix(self.subject)?.strip_prefix('.'));
        Completion::among(typed, rests.map(first_name))
    }
}
