//! Characters that are wrong wherever they stand.

use crate::Diagnostic;
use crate::lexer::{Lexed, TokenKind};

/// The first such token, and what is wrong with it.
pub(super) fn first_stray(lexed: &Lexed) -> Option<(usize, Diagnostic)> {
    let mut open = Vec::new();
    for (index, token) in lexed.tokens.iter().enumerate() {
        let in_quotes = open.last() == Some(&TokenKind::OpenQuote);
        match token.kind {
            TokenKind::Newline | TokenKind::Invalid if in_quotes => return Some((index, broken_string())),
            TokenKind::Invalid => return Some((index, stray(lexed.text(index).chars().next()?))),
            TokenKind::OpenQuote | TokenKind::OpenInterpolation | TokenKind::OpenDirective => open.push(token.kind),
            TokenKind::CloseQuote | TokenKind::CloseSequence => _ = open.pop(),
            _ => {}
        }
    }
    None
}

fn broken_string() -> Diagnostic {
    Diagnostic::error("Invalid multi-line string", "The line ends before this string's closing quote.")
        .hint(r"add the quote; for text of several lines, write \n or use a heredoc, which starts with <<EOT")
}

fn stray(character: char) -> Diagnostic {
    let operator = |detail| Diagnostic::error("Unsupported operator", detail);
    let invalid = |detail: &str| Diagnostic::error("Invalid character", detail);
    match character {
        '&' => operator("There is no & operator.").hint("for \"and\", write &&"),
        '|' => operator("There is no | operator.").hint("for \"or\", write ||"),
        '~' => operator("There is no ~ operator.").hint("for \"not\", write !"),
        '^' => operator("There is no ^ operator.").hint("for a power, call pow(base, exponent)"),
        '\'' => invalid("Single quotes do not make a string.").hint("use double quotes (\")"),
        '“' | '”' | '„' | '‘' | '’' => {
            invalid("This is a curly quote, as word processors and web pages make them.")
                .hint("replace it with a straight double quote (\")")
        }
        '`' => invalid("Backticks do not make a string.").hint("use double quotes (\"), or a heredoc (<<EOT)"),
        ';' => invalid("The language has no semicolons.")
            .hint("put each argument on a line of its own, and commas between the items of a collection"),
        '$' => invalid("A dollar sign has a meaning only inside a string.")
            .hint("outside quotes, write the expression without ${ and }"),
        '\\' => invalid("A backslash has a meaning only inside a string.")
            .hint("to continue an expression on the next line, put it in parentheses"),
        '\r' => invalid("This carriage return has no line feed after it.").hint("end lines with LF or CRLF"),
        '\0' => invalid("This is a null character.").hint("if the file was saved as UTF-16, save it as UTF-8"),
        '\u{feff}' => invalid("A byte order mark can only be at the very start.").hint("delete it"),
        _ if character.is_ascii_graphic() => invalid("This character can only be in a string or a comment."),
        _ => {
            let error = invalid(&format!("U+{:04X} can only be in a string or a comment.", u32::from(character)));
            if character.is_whitespace() { error.hint("replace it with an ordinary space") } else { error }
        }
    }
}
