//! Digests, identifiers and decryption.

pub mod digest;
pub mod identifiers;
