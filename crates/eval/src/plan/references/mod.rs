//! What a reference names, whether it may, and settling that before the expression is evaluated.

mod guess;
mod misuse;
mod places;
mod require;
mod target;
mod undeclared;

pub(super) use self::places::Place;
pub(super) use self::require::Required;
pub(crate) use self::target::Target;
pub(super) use self::target::naming_span;
