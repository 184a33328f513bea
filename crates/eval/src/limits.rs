//! The sizes past which evaluation stops with an error that names the limit.

use std::time::Duration;

use presume_parser::Diagnostic;

use crate::host::CONFIGURATION_LIMIT;

pub(crate) const MAX_NESTING: usize = 1024;
pub(crate) const MAX_ELEMENTS: usize = 10_000_000;
/// The most bytes in one value.
pub const MAX_BYTES: usize = 256 << 20;
pub(crate) const MAX_INSTANCES: usize = 1_000_000;
/// An instance counts once more for each so many levels of modules around it.
pub(crate) const LEVELS_PER_INSTANCE: usize = 8;
pub(crate) const MAX_CAUSES: isize = 4_000_000;
pub(crate) const MAX_EXPRESSION_TIME: Duration = Duration::from_secs(5);

/// A reason to stop at once. Unlike other errors, `try` and an untaken branch do not hide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Too many elements in a value, at any depth.
    Elements,
    /// A value of more than [`MAX_BYTES`].
    Bytes,
    /// Too many digits in a number.
    Digits,
    /// Collections nested too deeply.
    ValueNesting,
    /// Templates that include each other too deeply.
    TemplateNesting,
    /// Modules that call each other too deeply.
    ModuleNesting,
    /// Too many instances in a plan.
    Instances,
    /// An expression that runs for too long.
    Time,
    /// An expression whose unknowns keep too long a record of what they were computed from.
    Causes,
    /// A string too large to parse.
    Code,
    /// A file too large to read as text.
    TextFile,
    /// A file too large to hash.
    BinaryFile,
    /// A device or pipe, which may never end.
    EndlessFile,
    /// The user asked to stop.
    Interrupted,
}

impl Limit {
    pub(crate) fn is_cause_of(error: &Diagnostic) -> bool {
        [Limit::Elements, Limit::Interrupted].into_iter().any(|limit| Diagnostic::from(limit).summary == error.summary)
    }

    pub(crate) fn check_elements(count: usize) -> Result<(), Limit> {
        if count > MAX_ELEMENTS { Err(Limit::Elements) } else { Ok(()) }
    }

    /// Code takes many times its size to parse, so a string of it has the limit of a file.
    pub(crate) fn check_code(text: &str) -> Result<(), Limit> {
        if text.len() as u64 > CONFIGURATION_LIMIT { Err(Limit::Code) } else { Ok(()) }
    }

    pub(crate) fn check_bytes(count: usize) -> Result<(), Limit> {
        if count > MAX_BYTES { Err(Limit::Bytes) } else { Ok(()) }
    }
}

impl From<Limit> for Diagnostic {
    fn from(limit: Limit) -> Diagnostic {
        let detail = match limit {
            Limit::Elements => "This value would pass the limit of 10 million elements.",
            Limit::Bytes => "This value would pass the limit of 256 MB.",
            Limit::Digits => "This number would pass the limit of 1 million digits.",
            Limit::ValueNesting => "This value would pass the limit of 1,024 levels of nesting.",
            Limit::TemplateNesting => "Templates include each other past the limit of 1,024 levels.",
            Limit::ModuleNesting => "Modules call each other past the limit of 1,024 levels.",
            Limit::Instances => "The plan would pass the limit of 1 million instances.",
            Limit::Time => "This expression ran past the limit of 5 seconds of processor time.",
            Limit::Causes => "This expression would pass the limit of 4 million operands kept to explain unknowns.",
            Limit::Code => "This text is read as code, and is larger than the limit of 64 MB.",
            Limit::TextFile => "This file is larger than the limit of 64 MB.",
            Limit::BinaryFile => "This file is larger than the limit of 1 GB.",
            Limit::EndlessFile => "Reading a device or pipe could wait forever, or pass the limit of 64 MB.",
            Limit::Interrupted => return Diagnostic::error("Interrupted", "The evaluation was stopped."),
        };
        Diagnostic::error("Limit exceeded", detail)
    }
}

/// Runs a step of a recursion whose depth the input decides, on a new stack if this one is nearly full.
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    // The margin holds the unguarded walks over a value or type of the deepest nesting allowed.
    stacker::maybe_grow(1 << 20, 16 << 20, step)
}
