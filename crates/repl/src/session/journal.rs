//! The inputs that built the scope, for `:save` and for undoing a `:load` that fails halfway.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use presume_eval::workspace::Workspace;
use presume_parser::{Source, Span};

use super::{INTERRUPT, Session};
use crate::commands::Command;

/// One input.
#[derive(Clone)]
pub struct Step {
    pub command: Option<&'static Command>,
    /// The command's argument, or else the whole input.
    pub source: Arc<Source>,
    /// The lines just before it that held only comments.
    pub comments_above: String,
    /// It was typed outside any `:cd`.
    pub is_at_root: bool,
    /// The value that it set is a secret.
    pub holds_secret: bool,
}

impl Step {
    /// The input, with this text in place of its source's.
    pub fn spelt_with(&self, text: &str) -> String {
        let input = self.command.map_or_else(|| text.to_owned(), |command| format!(":{} {text}", command.name));
        input.trim().to_owned()
    }

    pub fn secret_spans(&self, workspace: &Workspace) -> Vec<Span> {
        workspace.secrets(self.source.id).values
    }
}

#[derive(Clone, Default)]
pub struct Journal {
    /// The module that was open before the first step, if `:load` had chosen it.
    pub module: Option<PathBuf>,
    pub steps: Vec<Step>,
}

impl Session {
    /// Forgets what was typed. The module stays.
    pub fn reset(&mut self) {
        self.workspace.reset();
        let module = (self.module != Path::new(".")).then(|| self.module.clone());
        self.journal = Journal { module, steps: Vec::new() };
        self.restore_exercise();
    }

    /// Builds the scope again from an earlier journal.
    pub(crate) fn go_back_to(&mut self, journal: Journal) {
        // The Ctrl-C that stopped a `:load` must not stop this too.
        INTERRUPT.store(false, Ordering::Relaxed);
        self.workspace.reset();
        let module = journal.module.as_deref().unwrap_or(Path::new("."));
        if self.module != module {
            self.open_module(module);
        }
        for step in &journal.steps {
            // Each worked before. One that no longer does, since a file has changed, must not cost the others.
            let _ = self.interpret(&step.spelt_with(&step.source.text));
        }
        self.workspace.take_notes();
        self.journal = journal;
    }
}
