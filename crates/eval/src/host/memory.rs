//! A machine made of maps.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::{FileKind, Host, clean_path};

const ROOT: &str = "/module";

/// A [`Host`] whose files and environment are given to it. Its root module is in `/module`,
/// and its clock stands at the start of 2025.
#[derive(Clone, Debug, Default)]
pub struct MemoryHost {
    files: BTreeMap<PathBuf, Vec<u8>>,
    environment: BTreeMap<String, String>,
}

impl MemoryHost {
    /// Adds or replaces a file. A folder exists when it holds one.
    pub fn with_file(mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) -> Self {
        self.files.insert(absolute(path.as_ref()), content.into());
        self
    }

    /// Sets an environment variable.
    pub fn with_environment(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.environment.insert(name.into(), value.into());
        self
    }

    /// The first name below `folder` in the path of each file within it.
    fn names_in(&self, folder: &Path) -> impl Iterator<Item = String> {
        let folder = absolute(folder);
        self.files.range(folder.clone()..).map_while(move |(path, _)| {
            Some(path.strip_prefix(&folder).ok()?.iter().next()?.to_string_lossy().into_owned())
        })
    }
}

/// Collects paths and contents.
impl<P: AsRef<Path>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryHost {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        files.into_iter().fold(Self::default(), |host, (path, content)| host.with_file(path, content))
    }
}

fn absolute(path: &Path) -> PathBuf {
    clean_path(&Path::new(ROOT).join(path))
}

impl Host for MemoryHost {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.files.get(&absolute(path)) {
            Some(content) if content.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(content) => Ok(content.clone()),
            None => self.kind(path).and(Err(io::ErrorKind::IsADirectory.into())),
        }
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let path = absolute(path);
        if self.files.contains_key(&path) {
            Ok(FileKind::File)
        } else if path == Path::new(ROOT) || self.names_in(&path).next().is_some() {
            Ok(FileKind::Folder)
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        if self.kind(folder)? != FileKind::Folder {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let mut names: Vec<_> = self.names_in(folder).collect();
        names.dedup();
        Ok(names)
    }

    fn root(&self) -> PathBuf {
        ROOT.into()
    }

    fn start_folder(&self) -> PathBuf {
        ROOT.into()
    }

    fn home(&self) -> Option<PathBuf> {
        self.environment("HOME").map(PathBuf::from)
    }

    fn environment(&self, name: &str) -> Option<String> {
        self.environment.get(name).cloned()
    }

    fn now(&self) -> i64 {
        1_735_689_600
    }

    fn interrupted(&self) -> bool {
        false
    }
}
