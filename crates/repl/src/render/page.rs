//! The text of one reply while it is being written.

use std::borrow::Cow;
use std::path::Path;
use std::rc::Rc;

use presume_eval::host::path_name;
use presume_eval::workspace::{SecretFinder, Secrets, Workspace};
use presume_parser::{Diagnostic, FileId, Span};
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::{Extent, Markup, Role, View};

/// Longer lines of prose are hard to follow, however wide the terminal is.
const WIDEST_PROSE: usize = 100;
/// How many items of a long list are shown.
const FOLD_AT: usize = 10;

/// Where a piece of text goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Standard output.
    Results,
    /// Standard output, with control characters as they are unless it is a terminal.
    Exact,
    /// Standard error.
    Messages,
}

pub struct Page<'a> {
    pub view: View,
    pub workspace: &'a Workspace,
    /// The way from the working folder to the root module, which file names start from.
    folder: &'a Path,
    parts: Vec<(Channel, Markup)>,
    secrets: SecretFinder<'a>,
    /// Something was left out that the reader may want.
    pub is_shortened: bool,
}

impl<'a> Page<'a> {
    pub fn new(view: View, workspace: &'a Workspace, folder: &'a Path) -> Page<'a> {
        Page { view, workspace, folder, parts: Vec::new(), secrets: SecretFinder::new(workspace), is_shortened: false }
    }

    /// The secrets of a source, unless they are to be shown.
    pub fn secrets(&self, file: FileId) -> Option<Rc<Secrets>> {
        (!self.view.reveal).then(|| self.secrets.of(file))
    }

    /// A diagnostic as it may be shown.
    pub fn discreet<'d>(&self, diagnostic: &'d Diagnostic) -> Cow<'d, Diagnostic> {
        let secrets = diagnostic.span.and_then(|span| self.secrets(span.file));
        secrets.map_or(Cow::Borrowed(diagnostic), |secrets| secrets.withhold(diagnostic))
    }

    pub fn to(&mut self, channel: Channel) -> &mut Markup {
        if self.parts.last().is_none_or(|(last, _)| *last != channel) {
            self.parts.push((channel, Markup::default()));
        }
        let last = self.parts.len() - 1;
        &mut self.parts[last].1
    }

    pub fn results(&mut self) -> &mut Markup {
        self.to(Channel::Results)
    }

    pub fn messages(&mut self) -> &mut Markup {
        self.to(Channel::Messages)
    }

    /// Writes a paragraph after a label such as `hint: ` or `# `. Later lines start under the first word.
    pub fn paragraph(&mut self, channel: Channel, (label_role, label): (Role, &str), role: Role, text: &str) {
        let indent = label.chars().count();
        let lines = match self.view.width {
            Some(width) => {
                let options = Options::new(width.min(WIDEST_PROSE).saturating_sub(indent).max(20));
                let options = options.break_words(false).word_splitter(WordSplitter::NoHyphenation);
                textwrap::wrap(text, options.word_separator(WordSeparator::Custom(words_and_code)))
            }
            None => text.split('\n').map(Into::into).collect(),
        };
        let later = format!("{:indent$}", if label.starts_with('#') { "#" } else { "" });
        let out = self.to(channel);
        for (at, line) in lines.iter().enumerate() {
            let start = if at == 0 { label } else { &later };
            out.put(label_role, if line.is_empty() { start.trim_end() } else { start }).line(role, line);
        }
    }

    pub fn prose(&mut self, text: &str) {
        self.paragraph(Channel::Results, (Role::Plain, ""), Role::Plain, text);
    }

    /// A remark on a result, after `#`.
    pub fn comment(&mut self, text: &str) {
        self.paragraph(Channel::Results, (Role::Comment, "# "), Role::Comment, text);
    }

    pub fn note(&mut self, text: &str) {
        self.paragraph(Channel::Messages, (Role::Note, "note: "), Role::Plain, text);
    }

    pub fn hint(&mut self, text: &str) {
        self.paragraph(Channel::Messages, (Role::Note, "hint: "), Role::Plain, text);
    }

    /// Splits a list into the items to show and the number of the others, of which only a terminal has any.
    pub fn fold<'i, T>(&mut self, items: &'i [T]) -> (&'i [T], usize) {
        if self.view.extent == Extent::Screen { self.fold_anywhere(items) } else { (items, 0) }
    }

    /// As [`Page::fold`], for a list that nobody asked for.
    pub fn fold_anywhere<'i, T>(&mut self, items: &'i [T]) -> (&'i [T], usize) {
        if items.len() <= FOLD_AT + 1 || self.view.extent == Extent::All {
            return (items, 0);
        }
        self.is_shortened = true;
        (&items[..FOLD_AT], items.len() - FOLD_AT)
    }

    /// `main.tf:12`, or nothing for what was typed.
    pub fn place(&self, span: Span) -> Option<String> {
        let source = self.workspace.sources().get(span.file);
        Some(format!("{}:{}", path_name(&self.folder.join(source.name.as_ref()?)), source.line(span.start)))
    }

    pub fn into_parts(self) -> Vec<(Channel, Markup)> {
        self.parts
    }
}

/// Code between backticks stays on one line, so that it can be copied.
fn words_and_code(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let (mut in_code, is_paired) = (false, line.matches('`').count().is_multiple_of(2));
    Box::new(
        line.split_inclusive(move |c| {
            in_code ^= c == '`' && is_paired;
            c == ' ' && !in_code
        })
        .map(Word::from),
    )
}
