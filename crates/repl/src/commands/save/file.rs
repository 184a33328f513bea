//! Writes a file whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use presume_parser::Diagnostic;

pub fn write(path: &Path, name: &str, text: &str, force: bool, is_private: bool) -> Result<(), Diagnostic> {
    let cannot = |why: &str| Diagnostic::error("Cannot write the file", format!("{name} {why}."));
    // Following a link keeps it a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return Err(cannot("is not a regular file"));
    }
    replace(&path, text, force, is_private).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Diagnostic::error("File exists", format!("{name} exists, and was left as it is."))
                .hint(format!(":save --force {name} replaces it"))
        }
        io::ErrorKind::NotFound => cannot("would be in a folder that does not exist"),
        kind => cannot(&format!("cannot be written: {kind}")),
    })
}

fn replace(path: &Path, text: &str, force: bool, is_private: bool) -> io::Result<()> {
    // A temporary file starts out readable by its owner alone.
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    if !is_private {
        let usual = std::os::unix::fs::PermissionsExt::from_mode(0o666);
        builder.permissions(path.metadata().map_or(usual, |replaced| replaced.permissions()));
    }
    let mut file = builder.tempfile_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    if force { file.persist(path) } else { file.persist_noclobber(path) }?;
    Ok(())
}
