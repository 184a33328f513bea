//! The line under the input: the signature of the call being typed, a command's usage, or what is still open.

use presume_eval::functions::Function;
use presume_parser::{TokenKind, is_complete};

use super::complete::is_type_constructor;
use super::context::{Context, last_input};
use super::visible;
use crate::commands;
use crate::render::{Role, cut};

#[derive(Debug, Default)]
pub struct Hint {
    before: String,
    /// The parameter that the cursor is at.
    marked: String,
    after: String,
}

/// The hint for this text with the cursor at this byte offset.
pub fn hint(text: &str, cursor: usize) -> Option<Hint> {
    let input = last_input(&text[..cursor]);
    let context = Context::new(input);
    // `list` and `map` are functions too, but only to say that they were removed.
    let calls = context.open.iter().filter(|open| !context.callee(open).is_some_and(is_type_constructor));
    let call = calls.rev().find_map(|open| Some(signature(context.function(open)?, open.commas)));
    let remark = || still_open(text).or_else(|| usage(input)).map(|before| Hint { before, ..Hint::default() });
    call.or_else(remark)
}

fn signature(function: &Function, position: usize) -> Hint {
    let parameters = function.spelt_parameters();
    let position = if function.is_variadic() { position.min(parameters.len() - 1) } else { position };
    let Some(marked) = parameters.get(position) else {
        return Hint { before: function.to_string(), ..Hint::default() };
    };
    let earlier: String = parameters[..position].iter().flat_map(|parameter| [parameter, ", "]).collect();
    let before = format!("{}({earlier}", function.name);
    let after = function.to_string().split_off(before.len() + marked.len());
    Hint { before, marked: marked.clone(), after }
}

fn usage(input: &str) -> Option<String> {
    let (name, _) = commands::after_colon(input).filter(|(name, rest)| !name.is_empty() && rest.trim().is_empty())?;
    let command = commands::COMMANDS.iter().find(|command| command.name == name)?;
    Some(format!("{}  {}", command.usage(), command.summary))
}

fn still_open(text: &str) -> Option<String> {
    let input = Some(last_input(text)).filter(|input| input.contains('\n') && !is_complete(input))?;
    let context = Context::new(input);
    let open = context.open.iter().rev().find(|open| open.kind != TokenKind::OpenQuote);
    let awaited = match open.map(|open| (open.kind, context.text(open.at))) {
        _ if context.in_comment && input.rfind("/*") > input.rfind("*/") => "*/",
        Some((TokenKind::OpenParen, _)) => ")",
        Some((TokenKind::OpenBracket, _)) => "]",
        Some((TokenKind::OpenHeredoc, opening)) => opening.trim_start_matches(['<', '-']).trim_end(),
        Some(_) => "}",
        None => return None,
    };
    Some(format!("waiting for {awaited} · Ctrl-C drops the input"))
}

impl Hint {
    /// One row of a screen this wide, with the marked part in sight.
    pub fn paint(&self, columns: usize, colour: bool) -> String {
        let marked =
            if colour || self.marked.is_empty() { self.marked.clone() } else { format!("‹{}›", self.marked) };
        let mut room = columns.saturating_sub(3);
        let lead = room.saturating_sub(marked.chars().count() + usize::from(!self.after.is_empty()));
        let dim = Role::Comment.style();
        let parts =
            [(cut(visible(&self.before), lead), dim), (marked, Role::Heading.style()), (self.after.clone(), dim)];
        let mut row = String::from(if room > 0 { "  " } else { "" });
        for (text, style) in parts {
            if room > 0 && !text.is_empty() {
                let text = cut(text, room);
                room -= text.chars().count();
                row += &if colour { style.paint(text).to_string() } else { text };
            }
        }
        row
    }
}
