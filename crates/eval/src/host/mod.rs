//! The one door to files and the environment.

mod memory;
mod system;
mod text;

use std::io;
use std::path::{Component, Path, PathBuf};

pub use memory::MemoryHost;
pub use system::SystemHost;
pub(crate) use text::RECORD_LIMIT;
pub use text::{CONFIGURATION_LIMIT, Unreadable, read_text};

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A regular file.
    File,
    /// A directory.
    Folder,
    /// A device, pipe or socket.
    Special,
}

/// What evaluation needs from the machine. Relative paths start at the root module's folder.
pub trait Host {
    /// Reads a file, failing with [`io::ErrorKind::FileTooLarge`] past `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// What is at this path, following links.
    fn kind(&self, path: &Path) -> io::Result<FileKind>;
    /// The names in a folder, sorted.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
    /// The absolute path of the root module's folder.
    fn root(&self) -> PathBuf;
    /// The absolute path of the folder that the program was started in: `path.cwd`.
    fn start_folder(&self) -> PathBuf;
    /// The user's home folder, which `~` stands for.
    fn home(&self) -> Option<PathBuf>;
    /// The value of an environment variable.
    fn environment(&self, name: &str) -> Option<String>;
    /// Seconds since 1970 at the start of the plan.
    fn now(&self) -> i64;
    /// Whether the user has asked to stop the evaluation.
    fn interrupted(&self) -> bool;
}

/// Removes `.` and resolves `..` without asking the file system. An empty result is `.`.
pub fn clean_path(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in path.components() {
        match (part, clean.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = clean.pop(),
            _ => clean.push(part),
        }
    }
    if clean.as_os_str().is_empty() { PathBuf::from(".") } else { clean }
}

/// A path as messages and `path.module` write it: clean, and with `/` on every system.
pub fn path_name(path: &Path) -> String {
    clean_path(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A path within a sentence, where a line break in it must not start a new line.
pub(crate) fn path_in_prose(path: &Path) -> String {
    path_name(path).replace('\n', "\\n")
}
