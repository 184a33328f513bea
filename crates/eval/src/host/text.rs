//! Files as text, or the reason why not.

use std::path::Path;
use std::{fmt, io};

use super::Host;

/// The most bytes in a configuration file, or one read by `file()`.
pub const CONFIGURATION_LIMIT: u64 = 64 << 20;
/// The most bytes in a state, plan or schema file.
pub(crate) const RECORD_LIMIT: u64 = 1 << 30;

/// Why a file gave no text. It prints as the end of a sentence that starts with the file's name.
#[derive(Debug)]
pub enum Unreadable {
    /// The host could not read it.
    Failed(io::Error),
    /// It is longer than the caller allows.
    TooLarge {
        /// In bytes.
        limit: u64,
    },
    /// It starts with the byte order mark of UTF-16.
    Utf16,
    /// A zip archive, as a saved plan is.
    Archive,
    /// It has a byte that UTF-8 does not allow.
    NotUtf8 {
        /// Counted from 1.
        line: usize,
    },
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(error) => match error.kind() {
                io::ErrorKind::NotFound => write!(f, "does not exist"),
                io::ErrorKind::IsADirectory => write!(f, "is a folder, not a file"),
                io::ErrorKind::PermissionDenied => write!(f, "cannot be read: permission denied"),
                _ => write!(f, "cannot be read: {error}"),
            },
            Self::TooLarge { limit: RECORD_LIMIT } => write!(f, "is larger than the limit of 1 GB"),
            Self::TooLarge { limit } => write!(f, "is larger than the limit of {} MB", limit >> 20),
            Self::Utf16 => write!(f, "is encoded as UTF-16; save it as UTF-8"),
            Self::Archive => write!(f, "is a binary archive, not text"),
            Self::NotUtf8 { line } => write!(f, "is not UTF-8 text: line {line} has a byte that UTF-8 does not allow"),
        }
    }
}

/// Reads a UTF-8 file of at most `limit` bytes. A byte order mark stays in the text.
pub fn read_text(host: &dyn Host, path: &Path, limit: u64) -> Result<String, Unreadable> {
    let bytes = host.read(path, limit).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => Unreadable::TooLarge { limit },
        _ => Unreadable::Failed(error),
    })?;
    match bytes[..] {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Err(Unreadable::Utf16),
        [b'P', b'K', 3, 4, ..] => Err(Unreadable::Archive),
        _ => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            Unreadable::NotUtf8 { line: memchr::memchr_iter(b'\n', valid).count() + 1 }
        }),
    }
}
