//! The addresses of instances.

use std::fmt;

use presume_parser::Text;

/// What tells the instances of one resource or module call apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum InstanceKey {
    #[default]
    None,
    /// From `count`.
    Index(usize),
    /// From `for_each`.
    Name(Text),
}

/// Writes the end of an address as OpenTofu does: nothing, `[0]` or `["name"]`.
impl fmt::Display for InstanceKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            InstanceKey::None => Ok(()),
            InstanceKey::Index(index) => write!(f, "[{index}]"),
            InstanceKey::Name(name) => write!(f, "[{}]", presume_parser::quote(name)),
        }
    }
}
