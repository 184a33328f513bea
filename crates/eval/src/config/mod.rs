//! Configuration files decoded into declarations. Nothing here evaluates an expression.

mod model;

pub use model::*;
