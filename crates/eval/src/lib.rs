//! Evaluates the OpenTofu language as a plan does.

pub mod address;
pub mod config;
pub mod host;
pub mod number;
pub mod spelling;
