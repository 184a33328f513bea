//! The machine as a lesson sees it.

use std::io;
use std::path::{Path, PathBuf};

use presume_eval::host::{
    CONFIGURATION_LIMIT, FileKind, Host, MemoryHost, SystemHost, Unreadable, clean_path, read_text,
};

use super::lesson::Stage;
use crate::session::INTERRUPT;

/// Reads a lesson or the progress from the real machine.
pub fn read_file(path: &Path) -> Result<String, Unreadable> {
    read_text(&SystemHost::new(PathBuf::new(), &INTERRUPT), path, CONFIGURATION_LIMIT)
}

/// The root module is in memory and there is no environment, so an exercise is the same in every
/// folder. Paths outside that module reach the real machine, as `:load` needs.
pub struct LessonHost {
    module: MemoryHost,
    system: SystemHost,
}

impl LessonHost {
    pub fn new(stage: &Stage) -> LessonHost {
        let module = stage.files.iter().map(|(path, content)| (path, content.text.as_str())).collect();
        LessonHost { module, system: SystemHost::new(PathBuf::new(), &INTERRUPT) }
    }

    fn holder(&self, path: &Path) -> &dyn Host {
        if path.is_relative() || clean_path(path).starts_with(self.root()) { &self.module } else { &self.system }
    }
}

impl Host for LessonHost {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.holder(path).read(path, limit)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.holder(path).kind(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.holder(folder).list(folder)
    }

    fn root(&self) -> PathBuf {
        self.module.root()
    }

    fn start_folder(&self) -> PathBuf {
        self.module.start_folder()
    }

    fn home(&self) -> Option<PathBuf> {
        self.system.home()
    }

    fn environment(&self, _: &str) -> Option<String> {
        None
    }

    fn now(&self) -> i64 {
        self.module.now()
    }

    fn interrupted(&self) -> bool {
        self.system.interrupted()
    }
}
