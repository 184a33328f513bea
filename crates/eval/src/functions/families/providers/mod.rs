//! The functions of providers that need no provider to run.

pub mod aws;
pub mod terraform;
