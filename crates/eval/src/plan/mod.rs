//! Predicts a plan. Each declaration of each module instance is settled on demand, once.
//!
//! A [`World`] holds what was read or typed, and a [`Run`] what has been computed from it. The
//! console, `check` and every explanation are runs over the same world.

mod blocks;
mod fault;
mod findings;
mod instance;
mod outcome;
mod outline;
mod past;
mod prediction;
mod references;
mod run;
mod scope;
mod settle;
mod site;
mod what_if;
mod world;

pub use self::blocks::{ConditionResult, ConditionStatus};
pub(crate) use self::blocks::{Each, Gate, built_in};
pub(crate) use self::fault::{Fault, Faults};
pub(crate) use self::findings::Findings;
pub(crate) use self::instance::Instance;
use self::outcome::Waiting;
pub(crate) use self::outcome::{Details, Settled};
pub(crate) use self::prediction::{Prediction, load};
pub(crate) use self::references::Target;
pub(crate) use self::run::{Planner, Run, Stage};
pub(crate) use self::scope::Scope;
pub(crate) use self::settle::SELF_REFERENCE;
pub(crate) use self::site::{ModulePath, Site};
pub(crate) use self::world::{Edit, ModuleNode, WhatIf, World};
pub use self::world::{Options, VariableSource};
