//! What a session says to one input.

use crate::render::{Channel, Markup};

#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The text in the order to print it. JSON is one line of results.
    pub parts: Vec<(Channel, Markup)>,
    /// The exit status should be 1: the input was refused, or it found errors in a module or its plan.
    pub failed: bool,
    /// The input itself was wrong, and changed nothing.
    pub was_refused: bool,
    /// The input was `exit`.
    pub ends_session: bool,
}

impl Reply {
    /// Everything as one terminal would show it, without colour.
    pub fn text(&self) -> String {
        self.parts.iter().map(|(_, text)| text.paint(false)).collect()
    }
}
