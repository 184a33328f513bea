//! Digests, identifiers and decryption.

pub mod decrypt;
pub mod digest;
pub mod identifiers;
