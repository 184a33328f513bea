//! The one door to files and the environment.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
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
    fn home(&self) -> Option<PathBuf>;
    fn environment(&self, name: &str) -> Option<String>;
    /// Seconds since 1970 at the start of the plan.
    fn now(&self) -> i64;
    /// Whether the user has asked to stop the evaluation.
    fn interrupted(&self) -> bool;
}
