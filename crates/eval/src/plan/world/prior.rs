//! The state, if there is one and it can be read.

use std::cell::RefCell;
use std::rc::Rc;

use presume_parser::{Diagnostic, Severity};

use super::Options;
use crate::config::Module;
use crate::host::Host;
use crate::plan::past::Objects;
use crate::records::{State, StateError, StateLocation, find_state};

#[derive(Default)]
pub(crate) struct Prior {
    pub state: Option<State>,
    /// There is a state, but presume cannot read it.
    pub is_out_of_reach: bool,
    /// With the [`Edits::blocks`](super::Edits::blocks) that they were moved under.
    pub(in crate::plan) objects: RefCell<Option<(Rc<()>, Rc<Objects>)>>,
}

impl Prior {
    pub(super) fn read(
        host: &dyn Host,
        root: &Module,
        workspace: &str,
        options: &Options,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Prior {
        let location = options.state.clone().map_or_else(|| find_state(host, root, workspace), StateLocation::Local);
        let problem = match location {
            StateLocation::None => return Prior::default(),
            StateLocation::Local(path) => match State::read(host, &path) {
                Ok(state) => return Prior { state: Some(state), ..Prior::default() },
                Err(StateError::Unreadable(error)) => error,
                Err(StateError::Encrypted(mut error)) => {
                    error.severity = Severity::Warning;
                    error
                }
            },
            StateLocation::Remote(kind) => {
                let note = format!("the state is in the {kind} backend, so what may exist already is undecided");
                Diagnostic::new(Severity::Note, note, "")
                    .hint("run `tofu state pull > state.json`, then give -state state.json")
            }
        };
        diagnostics.push(problem);
        Prior { is_out_of_reach: true, ..Prior::default() }
    }
}
