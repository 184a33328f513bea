//! The history file: an entry on each line, whose further lines start with a tab.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use crate::cli::Streams;
use crate::render::{Role, is_control};

/// The entries that are offered. The file is cut back to them when it has twice as many.
pub const KEPT_ENTRIES: usize = 5000;
const LONGEST_ENTRY: usize = 64 << 10;

#[derive(Default)]
pub struct History {
    /// None once the file has proved unusable.
    path: Option<PathBuf>,
    last: String,
    has_warned: bool,
}

impl History {
    /// Gives the entries of earlier consoles too, oldest first.
    pub fn open(folder: Option<&Path>, streams: &mut Streams) -> (History, Vec<String>) {
        let mut history = History::default();
        let Some(path) = folder.map(|folder| folder.join("history")) else {
            history.warn(streams, "the history is not kept, since there is no home folder".to_owned());
            return (history, Vec::new());
        };
        let Contents { entries, damaged_line } = match load(&path) {
            Ok(contents) => contents,
            Err(error) => {
                history.give_up(&path, &error, streams);
                return (history, Vec::new());
            }
        };
        if let Some(line) = damaged_line {
            history.warn(streams, format!("line {line} of {} is not text, so it is skipped", path.display()));
        }
        history.last = entries.last().cloned().unwrap_or_default();
        history.path = Some(path);
        (history, entries)
    }

    pub fn add(&mut self, input: &str, streams: &mut Streams) {
        let entry = input.trim();
        if entry.is_empty() || entry == self.last || entry.len() > LONGEST_ENTRY || entry.contains(is_control) {
            return;
        }
        entry.clone_into(&mut self.last);
        let Some(path) = self.path.take() else { return };
        match append(&path, entry) {
            Ok(()) => self.path = Some(path),
            Err(error) => self.give_up(&path, &error, streams),
        }
    }

    fn give_up(&mut self, path: &Path, error: &io::Error, streams: &mut Streams) {
        self.warn(streams, format!("the history is not kept, since {} cannot be used: {error}", path.display()));
    }

    fn warn(&mut self, streams: &mut Streams, text: String) {
        if !std::mem::replace(&mut self.has_warned, true) {
            streams.say(Role::Warning, "warning", text);
        }
    }
}

#[derive(Default)]
struct Contents {
    entries: Vec<String>,
    damaged_line: Option<usize>,
}

impl Contents {
    fn of(bytes: &[u8]) -> Contents {
        let (mut contents, mut is_intact) = (Contents::default(), true);
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        for (number, line) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            let text = str::from_utf8(line).ok().filter(|text| !text.contains(is_control));
            match (text, contents.entries.last_mut()) {
                (None, _) => {
                    contents.damaged_line.get_or_insert(number);
                    // The rest of an entry is of no use without this line.
                    if is_intact && line.starts_with(b"\t") {
                        contents.entries.pop();
                    }
                    is_intact = false;
                }
                (Some(""), _) => {}
                (Some(text), Some(entry)) if let Some(further) = text.strip_prefix('\t') => {
                    entry.extend(["\n", further].into_iter().filter(|_| is_intact));
                }
                (Some(text), _) => {
                    contents.entries.push(text.to_owned());
                    is_intact = true;
                }
            }
        }
        contents
    }
}

fn spelt(entry: &str) -> String {
    entry.replace('\n', "\n\t") + "\n"
}

fn load(path: &Path) -> io::Result<Contents> {
    if !path.try_exists()? {
        return Ok(Contents::default());
    }
    if !path.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    // A file that is only to be read may well lie where no lock can be made.
    let lock = lock(path);
    let mut contents = Contents::of(&fs::read(path)?);
    let surplus = contents.entries.len().saturating_sub(KEPT_ENTRIES);
    contents.entries.drain(..surplus);
    if surplus >= KEPT_ENTRIES && contents.damaged_line.is_none() && lock.is_ok() {
        // A file that stays long does no harm.
        let _ = rewrite(path, &contents.entries);
    }
    Ok(contents)
}

/// Replaces the file in one step, so that a crash leaves the old one.
fn rewrite(path: &Path, entries: &[String]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(entries.iter().map(|entry| spelt(entry)).collect::<String>().as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(Into::into)
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    folder.mode(0o700);
    folder.recursive(true).create(path.parent().unwrap_or(path))?;
    let _lock = lock(path)?;
    let mut file = open_private(path)?;
    let mut last = *b"\n";
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let line_break = if last == *b"\n" { "" } else { "\n" };
    file.write_all(format!("{line_break}{}", spelt(entry)).as_bytes())
}

/// Keeps other consoles waiting. It is a file of its own, since the history may be replaced meanwhile.
fn lock(path: &Path) -> io::Result<File> {
    let file = open_private(&path.with_extension("lock"))?;
    file.lock()?;
    Ok(file)
}

fn open_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.mode(0o600);
    let file = options.read(true).append(true).create(true).open(path)?;
    #[cfg(unix)]
    if file.metadata()?.permissions().mode() & 0o077 != 0 {
        file.set_permissions(fs::Permissions::from_mode(0o600))?;
    }
    Ok(file)
}
