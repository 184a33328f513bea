//! Builds the scope that an exercise starts with.

use std::rc::Rc;

use presume_parser::Diagnostic;

use super::host::LessonHost;
use super::lesson::{Mistake, Snippet, Stage};
use crate::session::{Session, Settings};

impl Stage {
    pub fn open(&self, settings: &Settings) -> Result<Session, Mistake> {
        let mut session = Session::in_memory(settings.clone(), Rc::new(LessonHost::new(self)));
        if let Some(error) = session.workspace.load_diagnostics().iter().find(|diagnostic| diagnostic.is_error()) {
            return Err(self.place_of(error, &session).failure("The module does not load:", error));
        }
        self.fill(&mut session)?;
        Ok(session)
    }

    /// Runs the inputs that the exercise brings, in written order.
    pub fn fill(&self, session: &mut Session) -> Result<(), Mistake> {
        let mut inputs = [&self.setup[..], &self.start].concat();
        inputs.sort_by_key(|input| input.start);
        run_all(session, &inputs)
    }

    /// The text in the lesson that an error in the module points to.
    fn place_of(&self, error: &Diagnostic, session: &Session) -> Snippet {
        let exact = error.span.and_then(|span| {
            let name = session.workspace.sources().get(span.file).name.clone()?;
            self.files.iter().rfind(|(path, _)| *path == name).map(|(_, content)| content.part(span.range()))
        });
        exact.or_else(|| self.files.first().map(|(_, content)| content.clone())).unwrap_or_default()
    }
}

/// Runs inputs of the lesson's own, silently, and ends in the root module.
pub fn run_all(session: &mut Session, inputs: &[Snippet]) -> Result<(), Mistake> {
    for input in inputs {
        run(session, &input.text).map_err(|error| input.failure("This input fails:", &error))?;
    }
    if !session.workspace.location().is_empty() {
        let _ = run(session, ":cd");
    }
    Ok(())
}

/// Runs an input silently, and gives its first error.
pub fn run(session: &mut Session, input: &str) -> Result<(), Diagnostic> {
    let outcome = session.interpret(input);
    session.workspace.take_notes();
    outcome.map(drop).map_err(|mut failure| failure.0.swap_remove(0))
}
