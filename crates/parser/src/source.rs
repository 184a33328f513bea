//! Source texts and places in them.

use std::ops::Range;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

/// Names one text in [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A range of bytes in one source, counted as the file is on disk (byte order mark included).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// One file or console input.
#[derive(Debug)]
pub struct Source {
    pub id: FileId,
    /// The path relative to the root module, or `None` for text that is not a file.
    pub name: Option<String>,
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn span(&self, range: Range<usize>) -> Span {
        Span { file: self.id, start: range.start as u32, end: range.end as u32 }
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The line, counted from 1, that holds this byte.
    pub fn line(&self, offset: u32) -> usize {
        let starts = self.line_starts.get_or_init(|| self.text.match_indices('\n').map(|(at, _)| at as u32).collect());
        starts.partition_point(|&line_break| line_break < offset) + 1
    }
}

/// Every text that a span may point into. Clones share one store.
#[derive(Clone, Debug, Default)]
pub struct Sources(Arc<RwLock<Vec<Arc<Source>>>>);

impl Sources {
    pub fn add(&self, name: Option<String>, text: String) -> Arc<Source> {
        let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let source = Arc::new(Source { id: FileId(all.len() as u32), name, text, line_starts: OnceLock::new() });
        all.push(source.clone());
        source
    }

    /// `file:line`, unless the span is in text that is not a file.
    pub fn place(&self, span: Span) -> Option<String> {
        let source = self.get(span.file);
        Some(format!("{}:{}", source.name.as_ref()?, source.line(span.start)))
    }

    pub fn get(&self, id: FileId) -> Arc<Source> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)[id.0 as usize].clone()
    }
}
