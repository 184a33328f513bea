//! The real machine.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::{FileKind, Host, clean_path};

/// A [`Host`] that reads this machine's files and environment, and writes nothing.
#[derive(Clone, Debug)]
pub struct SystemHost {
    root: PathBuf,
    start_folder: PathBuf,
    now: i64,
    interrupt: &'static AtomicBool,
}

impl SystemHost {
    /// `root` is the root module's folder. Evaluation stops while `interrupt` is set.
    pub fn new(root: PathBuf, interrupt: &'static AtomicBool) -> Self {
        let start_folder = std::env::current_dir().unwrap_or_default();
        let root = clean_path(&start_folder.join(root));
        Self { root, start_folder, now: jiff::Timestamp::now().as_second(), interrupt }
    }
}

impl Host for SystemHost {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let file = File::open(self.root.join(path))?;
        let size = file.metadata()?.len();
        if size > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        // Pipes and devices report no size, so the read itself is bounded too. Growing by hand
        // keeps an endless one from doubling the buffer past the limit.
        let mut bytes = Vec::new();
        let mut step = size.max(4095) + 1;
        loop {
            step = step.min((limit - bytes.len() as u64).saturating_add(1));
            bytes.try_reserve_exact(step as usize)?;
            if ((&file).take(step).read_to_end(&mut bytes)? as u64) < step {
                return Ok(bytes);
            }
            step = bytes.len() as u64;
            if step > limit {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
        }
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        Ok(match fs::metadata(self.root.join(path))?.file_type() {
            kind if kind.is_file() => FileKind::File,
            kind if kind.is_dir() => FileKind::Folder,
            _ => FileKind::Special,
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let mut names = fs::read_dir(self.root.join(folder))?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
            .collect::<io::Result<Vec<_>>>()?;
        names.sort_unstable();
        Ok(names)
    }

    fn root(&self) -> PathBuf {
        self.root.clone()
    }

    fn start_folder(&self) -> PathBuf {
        self.start_folder.clone()
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn environment(&self, name: &str) -> Option<String> {
        std::env::var_os(name).map(|value| value.to_string_lossy().into_owned())
    }

    fn now(&self) -> i64 {
        self.now
    }

    fn interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }
}
