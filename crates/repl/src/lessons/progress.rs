//! Which exercises are done. The file is only ever appended to, so two consoles cannot undo each other.

use std::collections::HashMap;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use presume_eval::host::Unreadable;
use presume_parser::{Diagnostic, Severity};
use serde::{Deserialize, Serialize};

use super::host::read_file;
use super::lesson::Lesson;

const FILE: &str = "progress.jsonl";
const VERSION: u32 = 1;

/// A later state never gives way to an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Started,
    Skipped,
    Solved,
}

/// One line of the file.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    lesson: String,
    exercise: String,
    state: State,
}

#[derive(Default)]
pub struct Progress {
    /// By lesson and exercise.
    states: HashMap<(String, String), State>,
    pub last_lesson: Option<String>,
    /// The file's last line has no line break.
    is_cut_short: bool,
    /// The file cannot be used, so progress lasts as long as the session.
    is_in_memory: bool,
    has_told_of_lines: bool,
    pub warnings: Vec<Diagnostic>,
}

impl Progress {
    /// The state of each of a lesson's exercises.
    pub fn of(&self, lesson: &Lesson) -> Vec<Option<State>> {
        let state = |title: &String| self.states.get(&(lesson.name.clone(), title.clone())).copied();
        lesson.exercises.iter().map(|exercise| state(&exercise.title.text)).collect()
    }

    /// Takes in what the file in this data folder says by now.
    pub fn read(&mut self, folder: Option<&Path>) {
        let Some(path) = self.file_in(folder) else { return };
        // Opening a pipe would wait for ever.
        if path.exists() && !path.is_file() {
            return self.give_up(&path, "is not a regular file");
        }
        let text = match read_file(&path) {
            Ok(text) => text,
            Err(Unreadable::Failed(error)) if error.kind() == io::ErrorKind::NotFound => String::new(),
            Err(why) => return self.give_up(&path, &why.to_string()),
        };
        self.is_cut_short = !text.is_empty() && !text.ends_with('\n');
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
            match serde_json::from_str::<Record>(line) {
                Ok(record) if record.version == VERSION => self.take(record),
                _ if std::mem::replace(&mut self.has_told_of_lines, true) => {}
                _ => {
                    let place = format!("Line {number} of {}", path.display());
                    let detail = format!("{place} is damaged or from a newer presume. It is left as it is.");
                    self.warnings.push(Diagnostic::new(Severity::Warning, "Some progress cannot be read", detail));
                }
            }
        }
    }

    pub fn record(&mut self, folder: Option<&Path>, lesson: &str, exercise: &str, state: State) {
        self.read(folder);
        let record = Record { version: VERSION, lesson: lesson.to_owned(), exercise: exercise.to_owned(), state };
        if let Some(path) = self.file_in(folder)
            && let Err(error) = self.append(&path, &record)
        {
            self.give_up(&path, &format!("cannot be written: {}", error.kind()));
        }
        self.take(record);
    }

    fn file_in(&self, folder: Option<&Path>) -> Option<PathBuf> {
        folder.filter(|_| !self.is_in_memory).map(|folder| folder.join(FILE))
    }

    fn append(&self, path: &Path, record: &Record) -> io::Result<()> {
        let line = format!("{}{}\n", if self.is_cut_short { "\n" } else { "" }, serde_json::to_string(record)?);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // One write, which the system keeps whole and places at the end.
        OpenOptions::new().create(true).append(true).open(path)?.write_all(line.as_bytes())
    }

    fn take(&mut self, Record { lesson, exercise, state, .. }: Record) {
        self.last_lesson = Some(lesson.clone());
        let known = self.states.entry((lesson, exercise)).or_insert(state);
        *known = state.max(*known);
    }

    fn give_up(&mut self, path: &Path, why: &str) {
        self.is_in_memory = true;
        let detail = format!("{} {why}. What you solve is remembered until you leave.", path.display());
        self.warnings.push(Diagnostic::new(Severity::Warning, "Progress is not kept", detail));
    }
}
