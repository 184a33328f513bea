//! `output` blocks.

use presume_parser::{Diagnostic, Span};

use super::Work;
use super::condition::Rule;
use crate::config::{InstanceKey, Output};
use crate::plan::{Faults, Stage};
use crate::value::{Marks, Value};

impl Work<'_> {
    pub(super) fn output(&mut self, output: &Output, header: Span) -> Result<Value, Faults> {
        self.conditions(self.scope, &output.preconditions, Rule::OutputPrecondition, &InstanceKey::None)?;
        let value = self.with_what_ifs(self.scope.evaluate(&output.value)?)?;
        // In the console, an output may as well be that of a child module.
        if self.scope.planner.run.stage != Stage::Console {
            self.check_secrets(output, &value, header)?;
        }
        Ok(self.named(value, header).with_marks(Marks::declared(output.sensitive, output.ephemeral)))
    }

    fn check_secrets(&self, output: &Output, value: &Value, header: Span) -> Result<(), Diagnostic> {
        let (symbol, is_root, marks) = (self.symbol, self.scope.instance.caller.is_none(), value.deep_marks());
        if is_root && output.ephemeral {
            let detail = "The root module's outputs are kept in the state, so they cannot be ephemeral.";
            return Err(Diagnostic::error("Invalid output configuration", detail).at(header));
        }
        let is_seen = value.is_wholly_known() || value.marks().is_secret();
        if !output.ephemeral && marks.has(Marks::EPHEMERAL) && is_seen {
            let detail = format!("{symbol} holds an ephemeral value, which needs ephemeral = true in a child module.");
            return Err(Diagnostic::error("Output does not allow ephemeral value", detail).at(output.value.span));
        }
        if is_root && !output.sensitive && marks.has(Marks::SENSITIVE) {
            return Err(Diagnostic::error(
                "Output refers to sensitive values",
                format!("{symbol} holds a sensitive value."),
            )
            .at(header)
            .hint("add sensitive = true to the block"));
        }
        Ok(())
    }
}
