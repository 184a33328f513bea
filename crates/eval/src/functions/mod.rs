//! The function table, and the one dispatcher that prepares arguments for its entries.

mod call;
mod dispatch;
mod entry;
mod families;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub(crate) use self::call::{Call, Context, Failure, Outcome};
pub(crate) use self::dispatch::Arguments;
pub use self::entry::Function;
pub(crate) use self::entry::{Body, Form, Parameter, Shape};
pub use self::families::{FAMILIES, Family};

/// Every function, family by family.
pub fn all() -> impl Iterator<Item = &'static Function> {
    FAMILIES.iter().flat_map(|family| family.functions())
}

/// Finds a function by its name, which for a built-in one may start with `core::`.
pub fn find(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Function>> =
        LazyLock::new(|| all().map(|function| (function.name, function)).collect());
    let name = name.strip_prefix("core::").filter(|rest| !rest.contains("::")).unwrap_or(name);
    BY_NAME.get(name).copied()
}
