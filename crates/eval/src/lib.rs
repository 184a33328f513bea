//! Evaluates the OpenTofu language as a plan does, with no provider: predicts what the plan knows of
//! each value, says why the rest is unknown, and finds the `assume*` call that makes a plan pass.
//!
//! Start with a [`Workspace`](workspace::Workspace). It reaches files and the environment only through a
//! [`Host`](host::Host), and answers with [`Value`](value::Value)s. Syntax trees, spans and diagnostics
//! are those of [`presume_parser`].
//!
//! # Evaluate an expression
//!
//! ```
//! use std::rc::Rc;
//!
//! use presume_eval::host::MemoryHost;
//! use presume_eval::value::Type;
//! use presume_eval::workspace::Workspace;
//!
//! let workspace = Workspace::empty(Rc::new(MemoryHost::default()));
//! let evaluate = |text: &str| {
//!     let source = workspace.sources().add(None, text.to_owned());
//!     let expression = presume_parser::parse_expression(&source, 0..text.len()).unwrap();
//!     workspace.evaluate(&expression).unwrap()
//! };
//!
//! assert_eq!(evaluate(r#"upper("vpc")"#).as_str(), Some("VPC"));
//!
//! let id = evaluate(r#""vpc-${unknown(string)}""#);
//! assert_eq!(id.ty(), Type::String);
//! assert_eq!(id.as_unknown().unwrap().refinements().prefix, "vpc-");
//! ```
//!
//! # Check a module
//!
//! [`SystemHost`](host::SystemHost) reads a folder on disk; this module is in memory.
//!
//! ```
//! use std::rc::Rc;
//!
//! use presume_eval::host::MemoryHost;
//! use presume_eval::workspace::{Options, Verdict, Workspace};
//!
//! let module = r#"
//!     resource "aws_vpc" "main" {}
//!
//!     resource "aws_flow_log" "main" {
//!       count = aws_vpc.main.id != null ? 1 : 0
//!     }
//! "#;
//! let host = MemoryHost::default().with_file("main.tf", module);
//! let report = Workspace::open(Rc::new(host), Options::default()).check();
//! assert_eq!(report.verdict, Verdict::Error);
//!
//! let problem = &report.errors[0];
//! assert_eq!(problem.diagnostic.summary, "Invalid count argument");
//! assert_eq!(problem.causes[0].address, "aws_vpc.main.id");
//!
//! let suggestion = problem.diagnosis.suggestion.as_ref().unwrap();
//! let wrap = &suggestion.wraps[0];
//! let mended = wrap.text(|kept| module[kept.range()].to_owned());
//! assert_eq!(mended, "assumenotnull(aws_vpc.main.id)");
//! ```

#![warn(missing_docs, unreachable_pub, unnameable_types)]

mod config;
mod convert;
mod diagnose;
mod expression;
pub mod functions;
pub mod host;
pub mod inputs;
pub mod limits;
mod number;
mod ops;
mod plan;
mod records;
pub mod spelling;
mod types;
pub mod value;
pub mod workspace;
