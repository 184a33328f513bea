//! Results as text for people.

pub mod facts;
mod markup;
pub mod value;

pub use markup::{Escaped, Markup, Role, is_control};

/// How much is shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    /// Secrets are shown.
    pub reveal: bool,
    /// The terminal's width. With one, what is long gets shortened.
    pub width: Option<usize>,
}
