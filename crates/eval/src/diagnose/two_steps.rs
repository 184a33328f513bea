//! The way out that needs no edit: apply the rest first.

use indexmap::IndexSet;

use crate::plan::Site;

/// More flags than this are described, not spelt out.
const MOST_FLAGS: usize = 6;

/// `blocked` has every block that fails, since one that is left in stops the first step too.
pub(crate) fn in_two_steps<'a>(blocked: impl Iterator<Item = &'a Site>) -> String {
    // OpenTofu evaluates the count of every instance unless the whole block is excluded.
    let addresses: IndexSet<_> = blocked.map(|site| site.without_keys().address()).collect();
    let flags: Vec<_> = addresses.iter().map(|address| format!("-exclude={address}")).collect();
    match flags.len() {
        ..=MOST_FLAGS => format!("Apply in two steps: `tofu apply {}`, then `tofu apply`.", flags.join(" ")),
        count => format!(
            "Apply in two steps: first with a flag such as `{}` for each of the {count} blocks that fail, then without.",
            flags[0]
        ),
    }
}
