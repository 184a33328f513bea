//! Evaluates the OpenTofu language as a plan does.

pub mod address;
pub mod config;
pub mod convert;
mod diagnose;
mod expression;
pub mod functions;
pub mod host;
pub mod inputs;
pub mod limits;
pub mod number;
pub mod ops;
mod plan;
pub mod records;
pub mod spelling;
pub mod types;
pub mod value;
pub mod workspace;
pub use expression::evaluate;
