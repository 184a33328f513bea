//! Puts stand-ins in place of the secrets that inputs spell out.

use presume_eval::workspace::Workspace;
use presume_parser::ast::Block;
use presume_parser::{Input, Source, Span, TokenKind, parse_input, tokens};

use crate::session::Step;

const MARK: &str = "/* secret left out */";

/// Text to put in place of a span.
pub type Edit = (Span, String);

pub struct Redactor<'a> {
    workspace: &'a Workspace,
    reveal: bool,
    /// How many were met, whether they were left out or not.
    pub secrets: usize,
}

impl<'a> Redactor<'a> {
    pub fn new(workspace: &'a Workspace, reveal: bool) -> Redactor<'a> {
        Redactor { workspace, reveal, secrets: 0 }
    }

    /// The step's secrets, each widened to the whole string or heredoc that it is a part of.
    pub fn secrets_in(&self, step: &Step) -> Vec<Span> {
        let mut secrets = step.secret_spans(self.workspace);
        let (mut open, mut strings) = (Vec::new(), Vec::new());
        for token in tokens(if secrets.is_empty() { "" } else { &step.source.text }) {
            match token.kind {
                TokenKind::OpenQuote | TokenKind::OpenHeredoc => open.push(token.range.start),
                TokenKind::CloseQuote | TokenKind::CloseHeredoc
                    if let Some(start) = open.pop()
                        && open.is_empty() =>
                {
                    strings.push(step.source.span(start..token.range.end));
                }
                _ => {}
            }
        }
        for secret in &mut secrets {
            let around = strings.get(strings.partition_point(|string| string.end < secret.end));
            *secret = around.copied().filter(|string| string.contains(*secret)).unwrap_or(*secret);
        }
        secrets
    }

    /// The step's source with an unknown for each secret, so that what depends on one still replays.
    pub fn for_session(&mut self, step: &Step) -> String {
        let source = &step.source;
        let secrets = self.secrets_in(step);
        if secrets.is_empty() {
            return source.text.clone();
        }
        let blocks = if let Ok(Input::Blocks(body)) = parse_input(source) { body.blocks } else { Vec::new() };
        let constants = blocks.iter().filter(|block| block.kind == "variable").flat_map(|block| &block.body.attributes);
        let is_constant = |span| constants.clone().any(|constant| constant.value.span.contains(span));
        let stand_in = |span| match source.slice(span).as_bytes() {
            _ if is_constant(span) => "null",
            [b'"' | b'<', ..] => "unknown(string)",
            [b'0'..=b'9', ..] => "unknown(number)",
            _ => "unknown(any)",
        };
        let mut edits = self.edits(secrets, stand_in);
        blocks.iter().for_each(|block| drop_secret_default(block, &mut edits));
        edited(source, source.span(0..source.text.len()), edits)
    }

    /// The edits that put null in place of the secrets within a span.
    pub fn for_code(&mut self, secrets: &[Span], within: Span) -> Vec<Edit> {
        self.edits(secrets.iter().copied().filter(|&secret| within.contains(secret)).collect(), |_| "null")
    }

    fn edits(&mut self, mut secrets: Vec<Span>, stand_in: impl Fn(Span) -> &'static str) -> Vec<Edit> {
        secrets.sort_unstable_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        secrets.dedup_by(|inner, outer| outer.contains(*inner));
        self.secrets += secrets.len();
        secrets.into_iter().filter(|_| !self.reveal).map(|span| (span, format!("{} {MARK}", stand_in(span)))).collect()
    }
}

/// Widens the edit of a variable's default to the whole argument. That leaves the variable not supplied, whereas
/// null would fail its validations and its readers.
pub fn drop_secret_default(block: &Block, edits: &mut Vec<Edit>) {
    let default = block.body.attributes.iter().find(|it| block.kind == "variable" && it.name == "default");
    if let Some(default) = default.map(|it| it.name_span.to(it.value.span))
        && edits.iter().any(|&(secret, _)| default.contains(secret))
    {
        edits.push((default, "/* default: secret left out */".to_owned()));
    }
}

/// The text of a span after the edits. An edit inside another is dropped.
pub fn edited(source: &Source, span: Span, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
    edits.dedup();
    let (mut text, mut start) = (String::new(), span.start);
    for (replaced, replacement) in edits {
        if replaced.start >= start {
            text.extend([source.slice(Span { start, end: replaced.start, ..span }), &replacement]);
        }
        start = start.max(replaced.end);
    }
    text + source.slice(Span { start, ..span })
}
