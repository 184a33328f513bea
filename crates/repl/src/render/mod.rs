//! Results as text for people.

mod diagnostic;
pub mod excerpt;
pub mod explanation;
pub mod facts;
pub mod inputs;
pub mod markdown;
mod markup;
pub mod origin;
mod page;
pub mod report;
pub mod scope;
pub mod size;
pub mod suggestion;
pub mod table;
pub mod types;
pub mod update;
pub mod value;

pub use markup::{Escaped, Markup, Role, is_control};
pub use page::{Channel, Page};

/// How much is shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    /// Secrets are shown.
    pub reveal: bool,
    /// The columns at which prose is wrapped.
    pub width: Option<usize>,
    pub extent: Extent,
}

/// What may be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    /// For a terminal: huge values and long types are shortened, and long lists folded.
    Screen,
    /// For a pipe or file: only long lists of changes are folded.
    #[default]
    Stream,
    All,
}

impl View {
    /// The width to fit, if what is long gets shortened.
    pub fn room(&self) -> Option<usize> {
        self.width.filter(|_| self.extent == Extent::Screen)
    }
}

/// The text, ending in `…` if it has more characters than there is room for.
pub fn cut(text: String, room: usize) -> String {
    if text.chars().count() <= room { text } else { text.chars().take(room.saturating_sub(1)).chain(['…']).collect() }
}

/// A count with its noun: `1 input`, `2 inputs`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Names a few items in a sentence, and counts the rest: `a, b, c and 7 more`.
pub fn some_of<T: AsRef<str>>(items: &[T]) -> String {
    let names = |items: &[T]| items.iter().map(T::as_ref).collect::<Vec<_>>().join(", ");
    match items {
        [] | [_] => names(items),
        [first @ .., last] if first.len() <= 3 => format!("{} and {}", names(first), last.as_ref()),
        _ => format!("{} and {} more", names(&items[..3]), items.len() - 3),
    }
}
