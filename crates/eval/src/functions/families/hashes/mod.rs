//! Digests, identifiers and decryption.

pub(crate) mod decrypt;
pub(crate) mod digest;
pub(crate) mod identifiers;
