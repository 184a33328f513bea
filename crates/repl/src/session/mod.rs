//! The console without its terminal: one input in, one reply out.

mod answer;
mod input;
mod journal;
mod reply;
mod results;
pub mod script;
mod settings;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use presume_eval::host::{Host, SystemHost};
use presume_eval::workspace::{Options, Workspace};
use presume_parser::{Diagnostic, Severity};

pub use self::answer::{Answer, Done, Failure, Outcome, answer};
pub use self::journal::{Journal, Step};
pub use self::reply::Reply;
pub use self::settings::{Format, Settings};
use crate::json::{self, Object};
use crate::lessons::{self, Learning};
use crate::render::{Extent, Page, Role};

/// While this is set, evaluation stops with an error.
pub static INTERRUPT: AtomicBool = AtomicBool::new(false);

pub struct Session {
    pub settings: Settings,
    pub workspace: Workspace,
    /// The root module's folder, from the working folder.
    module: PathBuf,
    /// The module that the flags' variables, state and plan are for: the first that was found.
    flags_module: Option<PathBuf>,
    /// What a lesson puts in place of the working folder's module.
    stand_in: Option<Rc<dyn Host>>,
    pub(crate) learning: Learning,
    pub(crate) journal: Journal,
    /// The saved sessions that are being replayed, outermost first.
    pub(crate) replaying: Vec<PathBuf>,
    /// The last answer that said something, for `:all`.
    last_answer: Option<Rc<dyn Answer>>,
    /// The next reply leaves nothing out.
    shows_all: bool,
    /// The input being run, once it has been read.
    step: Option<Step>,
    has_ended: bool,
}

impl Session {
    /// Starts with the module in this folder, if there is one. The path starts at the working folder.
    pub fn open(settings: Settings, module: &Path) -> Session {
        let workspace = Workspace::open(host(&settings, module), settings.options_for(module));
        Session::new(settings, workspace, module)
    }

    /// Starts without a module, whatever the working folder holds.
    pub fn empty(settings: Settings) -> Session {
        let workspace = Workspace::empty(host(&settings, Path::new(".")));
        Session::new(settings, workspace, Path::new("."))
    }

    /// Starts with the module that this host holds, which no flag is meant for.
    pub(crate) fn in_memory(settings: Settings, host: Rc<dyn Host>) -> Session {
        let workspace = Workspace::open(host.clone(), Options::default());
        Session { stand_in: Some(host), ..Session::new(settings, workspace, Path::new(".")) }
    }

    fn new(settings: Settings, workspace: Workspace, module: &Path) -> Session {
        Session {
            flags_module: workspace.has_module().then(|| settings.resolve(module)),
            settings,
            workspace,
            module: module.to_owned(),
            stand_in: None,
            learning: Learning::default(),
            journal: Journal::default(),
            replaying: Vec::new(),
            last_answer: None,
            shows_all: false,
            step: None,
            has_ended: false,
        }
    }

    /// Runs one input: an expression, an assignment, blocks or a command.
    pub fn run(&mut self, input: &str) -> Reply {
        let choice = self.learning.choice(input);
        let input = choice.as_deref().unwrap_or(input);
        let outcome = self.interpret(input);
        let reaction = outcome.is_ok().then(|| lessons::react(self, input)).flatten();
        self.reply_with(outcome, reaction.as_ref().map(|reaction| reaction as &dyn Answer))
    }

    /// Whether the last input spells out or sets a secret, and so must stay out of the history file.
    pub fn last_input_is_secret(&self) -> bool {
        self.step.as_ref().is_some_and(|step| step.holds_secret || !step.secret_spans(&self.workspace).is_empty())
    }

    /// What loading the module had to say. It is text in every format, since it answers no input.
    pub fn load_messages(&self) -> Reply {
        let mut page = self.page();
        let diagnostics = self.workspace.load_diagnostics();
        page.diagnostics(diagnostics);
        Reply { parts: page.into_parts(), failed: diagnostics.iter().any(Diagnostic::is_error), ..Reply::default() }
    }

    /// Gives an outcome the form that the settings ask for, with the notes gathered on the way.
    pub fn reply(&mut self, outcome: Outcome) -> Reply {
        self.reply_with(outcome, None)
    }

    /// As [`Session::reply`], ending with what a lesson makes of the input.
    fn reply_with(&mut self, outcome: Outcome, reaction: Option<&dyn Answer>) -> Reply {
        let was_refused = outcome.is_err();
        let answer = outcome.unwrap_or_else(|failure| Rc::new(failure));
        let notes = self.workspace.take_notes();
        let shows_all = std::mem::take(&mut self.shows_all);
        let mut page = self.page();
        if shows_all {
            page.view.extent = Extent::All;
        }
        match self.settings.format {
            Format::Json => {
                let notes: Vec<Object> = notes.iter().map(|note| json::diagnostic(&page, note)).collect();
                let lesson = reaction.map(|reaction| reaction.json(&page));
                let line = answer.json(&page).with_any("notes", notes).with_some("lesson", lesson).to_line();
                page.results().line(Role::Plain, line);
            }
            format => {
                let (hints, notes): (Vec<_>, Vec<_>) =
                    notes.into_iter().partition(|note| note.severity == Severity::Hint);
                page.diagnostics(&notes);
                if format == Format::Plain {
                    answer.plain(&mut page);
                } else {
                    answer.text(&mut page);
                    page.diagnostics(&hints);
                }
            }
        }
        if page.is_shortened {
            page.hint(if self.settings.is_single_input {
                "a pipe or file gets what was left out"
            } else {
                ":all shows what was left out"
            });
        }
        if let Some(reaction) = reaction.filter(|_| self.settings.format != Format::Json) {
            reaction.text(&mut page);
        }
        let reply =
            Reply { parts: page.into_parts(), failed: answer.failed(), was_refused, ends_session: self.has_ended };
        if !reply.parts.is_empty() {
            self.last_answer = Some(answer);
        }
        reply
    }

    /// `> `, after the place that `:cd` chose and a mark while `:apply` is in force.
    pub fn prompt(&self) -> String {
        let phase = if self.workspace.is_applying() { "(apply) " } else { "" };
        format!("{}> ", format!("{}{phase}{}", self.learning.mark(), self.workspace.location()).trim_end())
    }

    pub fn page(&self) -> Page<'_> {
        Page::new(self.settings.view, &self.workspace, &self.module)
    }

    /// The root module's folder, from the working folder.
    pub fn module(&self) -> &Path {
        &self.module
    }

    /// The path by which the module reaches a file that the user named.
    pub fn path_to(&self, file: &Path) -> PathBuf {
        if self.stand_in.is_some() { self.settings.resolve(file) } else { self.settings.seen_from(&self.module, file) }
    }

    /// Reads the module in this folder, keeping what was typed.
    pub fn open_module(&mut self, module: &Path) {
        if let Some(host) = self.stand_in.clone().filter(|_| module == Path::new(".")) {
            self.module = module.to_owned();
            return self.workspace.reopen(host, Options::default());
        }
        let folder = self.settings.resolve(module);
        let mut options = self.settings.options_for(module);
        if self.flags_module.as_ref().is_some_and(|first| *first != folder) {
            (options.variables, options.state, options.plan) = Default::default();
        }
        self.workspace.reopen(host(&self.settings, module), options);
        self.module = module.to_owned();
        if self.workspace.has_module() {
            self.flags_module.get_or_insert(folder);
        }
    }

    /// The last answer again, to be shown with nothing left out.
    pub(crate) fn repeat_in_full(&mut self) -> Option<Rc<dyn Answer>> {
        self.shows_all = true;
        self.last_answer.clone()
    }

    /// Whether any input has been answered yet.
    pub fn has_spoken(&self) -> bool {
        self.last_answer.is_some()
    }

    /// Makes the reply to this input the last.
    pub fn end(&mut self) {
        self.has_ended = true;
    }
}

fn host(settings: &Settings, module: &Path) -> Rc<SystemHost> {
    Rc::new(SystemHost::new(settings.folder.join(module), &INTERRUPT))
}
