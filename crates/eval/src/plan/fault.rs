//! Errors, with the block that has them.

use std::borrow::Cow;
use std::rc::Rc;

use presume_parser::{Diagnostic, Span};

use super::Site;
use crate::limits::Limit;
use crate::value::Value;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub diagnostic: Diagnostic,
    pub site: Option<Site>,
    /// The value, such as that of a `count`, whose only flaw is that it is unknown.
    pub blocker: Option<Value>,
}

impl Fault {
    /// What the faults of many instances share when they are one mistake.
    pub(crate) fn mistake(&self) -> (Option<Span>, Cow<'static, str>) {
        (self.diagnostic.span, self.diagnostic.summary.clone())
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Fault {
        Fault { diagnostic, site: None, blocker: None }
    }
}

/// Why a declaration has no value. Those that depend on it share its faults and add none.
#[derive(Clone, Debug)]
pub(crate) struct Faults(pub Rc<Vec<Fault>>);

impl Faults {
    pub(crate) fn unless_empty(diagnostics: Vec<Diagnostic>) -> Result<(), Faults> {
        if diagnostics.is_empty() { Ok(()) } else { Err(diagnostics.into()) }
    }

    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        self.0.iter().map(|fault| fault.diagnostic.clone()).collect()
    }

    pub(crate) fn first(&self) -> Diagnostic {
        self.0[0].diagnostic.clone()
    }

    /// Gives a site to the faults that have none.
    pub(crate) fn at(mut self, site: impl Fn() -> Site) -> Faults {
        if self.0.iter().any(|fault| fault.site.is_none()) {
            Rc::make_mut(&mut self.0).iter_mut().for_each(|fault| _ = fault.site.get_or_insert_with(&site));
        }
        self
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Faults {
        Faults(Rc::new(vec![fault]))
    }
}

impl From<Diagnostic> for Faults {
    fn from(diagnostic: Diagnostic) -> Faults {
        Fault::from(diagnostic).into()
    }
}

impl From<Limit> for Faults {
    fn from(limit: Limit) -> Faults {
        Diagnostic::from(limit).into()
    }
}

impl From<Vec<Diagnostic>> for Faults {
    fn from(diagnostics: Vec<Diagnostic>) -> Faults {
        Faults(Rc::new(diagnostics.into_iter().map(Fault::from).collect()))
    }
}

impl From<Faults> for Vec<Diagnostic> {
    fn from(faults: Faults) -> Vec<Diagnostic> {
        faults.diagnostics()
    }
}
