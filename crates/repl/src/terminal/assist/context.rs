//! Where the cursor is in an unfinished input.

use presume_eval::functions::{self, Function};
use presume_parser::TokenKind::{self, *};
use presume_parser::{Token, is_complete, split_inputs, tokens};

/// The input that this text ends in.
pub fn last_input(text: &str) -> &str {
    let last = split_inputs(text).last().unwrap_or(0..0);
    if last.end == text.len() || !is_complete(text) { &text[last.start..] } else { "" }
}

/// The code before the cursor.
pub struct Context<'a> {
    pub code: &'a str,
    /// Without comments.
    pub tokens: Vec<Token>,
    /// The brackets, quotes and heredocs that are open, outermost first.
    pub open: Vec<Open>,
    pub in_comment: bool,
}

#[derive(Clone, Copy)]
pub struct Open {
    /// The position of the opening token.
    pub at: usize,
    pub kind: TokenKind,
    pub commas: usize,
    /// Where the item or attribute that is being typed in it starts.
    pub item: usize,
    /// The `in` and the `:` of a `for`.
    pub keyword_in: Option<usize>,
    pub colon: Option<usize>,
}

impl<'a> Context<'a> {
    pub fn new(code: &'a str) -> Context<'a> {
        let mut context = Context { code, tokens: Vec::new(), open: Vec::new(), in_comment: false };
        for token in tokens(code) {
            let text = &code[token.range.clone()];
            context.in_comment = token.kind == UnclosedComment || token.kind == Comment && !text.starts_with("/*");
            if matches!(token.kind, Comment | UnclosedComment) {
                continue;
            }
            let at = context.tokens.len();
            match (token.kind, context.open.last_mut()) {
                (kind, _) if kind.closer().is_some() => {
                    context.open.push(Open { at, kind, commas: 0, item: at + 1, keyword_in: None, colon: None });
                }
                (kind, Some(open)) if kind.is_closer() || (kind, open.kind) == (Newline, OpenQuote) => {
                    context.open.pop();
                }
                (Comma, Some(open)) => (open.commas, open.item) = (open.commas + 1, at + 1),
                (Newline, Some(open)) if open.kind == OpenBrace => open.item = at + 1,
                (Identifier, Some(open)) if text == "in" => _ = open.keyword_in.get_or_insert(at),
                (Colon, Some(open)) if open.keyword_in.is_some() => _ = open.colon.get_or_insert(at),
                _ => {}
            }
            context.tokens.push(token);
        }
        context
    }

    pub fn kind(&self, at: usize) -> Option<TokenKind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| &self.code[token.range.clone()])
    }

    /// The byte offset of a token, or of the cursor if there is none.
    pub fn start(&self, at: usize) -> usize {
        self.tokens.get(at).map_or(self.code.len(), |token| token.range.start)
    }

    /// The code from one token up to another.
    pub fn between(&self, first: usize, end: usize) -> &'a str {
        &self.code[self.start(first)..self.start(end)]
    }

    /// Whether the cursor is in the literal text of a string or heredoc.
    pub fn in_text(&self) -> bool {
        self.open.last().is_some_and(|open| matches!(open.kind, OpenQuote | OpenHeredoc))
    }

    /// The first token of the name that touches the cursor, or else the number of tokens.
    pub fn word(&self) -> usize {
        let touches = self.tokens.last().is_some_and(|last| last.range.end == self.code.len());
        if touches { name_start(&self.tokens) } else { self.tokens.len() }
    }

    /// The value whose member the `.` or `[` at this position selects.
    pub fn subject(&self, step: usize) -> Option<&'a str> {
        let start = subject_start(&self.tokens[..step])?;
        Some(self.between(start, step).trim()).filter(|&subject| !matches!(subject, "in" | "if"))
    }

    /// The name before an opening parenthesis.
    pub fn callee(&self, open: &Open) -> Option<&'a str> {
        (open.kind == OpenParen).then(|| self.between(name_start(&self.tokens[..open.at]), open.at).trim())
    }

    pub fn function(&self, open: &Open) -> Option<&'static Function> {
        functions::find(self.callee(open)?)
    }

    /// The position of the `for` with which this bracket starts.
    pub fn keyword_for(&self, open: &Open) -> Option<usize> {
        let first = (open.at + 1..self.tokens.len()).find(|&at| self.kind(at) != Some(Newline))?;
        (matches!(open.kind, OpenBracket | OpenBrace | OpenDirective) && self.text(first) == "for").then_some(first)
    }
}

/// Where the name at the end of these tokens starts, `provider::aws::` included.
fn name_start(tokens: &[Token]) -> usize {
    let mut start = tokens.len();
    while let Some(before) = start.checked_sub(1)
        && matches!(tokens[before].kind, Identifier | DoubleColon)
        && tokens.get(start).is_none_or(|next| next.kind != tokens[before].kind)
    {
        start = before;
    }
    start
}

/// Where the name, call or bracket starts that these tokens end in, with all its attributes and indexes.
pub fn subject_start(tokens: &[Token]) -> Option<usize> {
    let mut end = tokens.len();
    loop {
        let last = tokens[..end].last()?.kind;
        let start = match last {
            Identifier | Number | Operator => end - 1,
            CloseParen | CloseBracket | CloseBrace => opener_of_last(&tokens[..end])?,
            _ => return None,
        };
        let before = tokens[..start].last();
        let touches = before.is_some_and(|before| before.range.end == tokens[start].range.start);
        end = match (before.map(|token| token.kind), last) {
            (Some(Dot), _) => start - 1,
            (Some(Identifier), CloseParen) if touches => return Some(name_start(&tokens[..start])),
            (Some(Identifier | CloseParen | CloseBracket | CloseBrace), CloseBracket) if touches => start,
            (_, Number | Operator) => return None,
            _ => return Some(start),
        };
    }
}

fn opener_of_last(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().rposition(|token| {
        depth += isize::from(token.kind.is_closer()) - isize::from(token.kind.closer().is_some());
        depth == 0
    })
}
