//! The functions of providers that need no provider to run.

pub(crate) mod aws;
pub(crate) mod terraform;
