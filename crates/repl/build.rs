//! Links the program at a fixed address on Linux.
//!
//! Otherwise each start copies a hundred pages of constant tables to move their pointers, which is
//! a third of all the memory that it touches.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |key, wanted| var(key).is_ok_and(|values| values.split(',').any(|value| value == wanted));
    if has("CARGO_CFG_TARGET_OS", "linux")
        && has("CARGO_CFG_TARGET_ENV", "gnu")
        && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
