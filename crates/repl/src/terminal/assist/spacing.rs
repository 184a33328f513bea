//! Indentation, and where a Tab is only a blank.

use presume_parser::TokenKind;

use super::complete::takes_completion_in_text;
use super::context::{Context, last_input};

pub const INDENT: usize = 2;

/// The blanks to start a line with after these lines: more than the line has that left a bracket open.
pub fn indentation(lines: &str) -> usize {
    let context = Context::new(last_input(lines));
    let in_heredoc = context.open.iter().any(|open| open.kind == TokenKind::OpenHeredoc);
    let Some(open) = context.open.last().filter(|_| !in_heredoc && !context.in_comment) else { return 0 };
    let line = context.code[..context.start(open.at)].rsplit('\n').next().unwrap_or_default();
    INDENT
        + line
            .chars()
            .map_while(|c| [(' ', 1), ('\t', INDENT)].into_iter().find(|it| it.0 == c))
            .map(|it| it.1)
            .sum::<usize>()
}

/// Whether a Tab after this text stands for itself, since nothing is completed there.
pub fn tab_is_text(before: &str) -> bool {
    let context = Context::new(last_input(before));
    let starts_line = context.code.rsplit_once('\n').is_some_and(|(_, line)| line.trim_ascii().is_empty());
    let in_loop = context.open.last().is_some_and(|open| {
        let last = context.tokens.len() - 1;
        context.keyword_for(open).is_some()
            && (open.keyword_in.is_none_or(|at| at == last) || context.text(last) == "if")
    });
    starts_line || in_loop || context.in_comment || context.in_text() && !takes_completion_in_text(&context)
}
