//! Results as text for people.

mod changes;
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
mod words;

pub use markup::{Escaped, Markup, Role, is_control};
pub use page::{Channel, Page};
pub use words::{counted, cut, some_of};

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
