//! Finds a module's files and parses them.

use std::cmp::Reverse;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use presume_parser::ast::Body;
use presume_parser::{Diagnostic, FileId, Source, Sources};

use super::Module;
use super::assemble::assemble;
use super::decode::{DecodedFile, RawBody, decode_file};
use crate::host::{CONFIGURATION_LIMIT, FileKind, Host, Unreadable, path_in_prose, path_name, read_text};

/// Less text than this is parsed sooner than another thread starts.
const BYTES_PER_THREAD: usize = 16 << 10;
const THREAD_STACK: usize = 8 << 20;

/// As much of a module as could be read, and what was wrong with the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loaded {
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    /// Those of the diagnostics that cost a whole file, which could not be read or parsed.
    pub lost_files: Vec<Diagnostic>,
    /// The files that were read, in order of name. Empty if the folder holds no configuration.
    pub files: Vec<FileId>,
}

/// A file that is decoded once, by the first thread to ask.
struct File {
    source: Arc<Source>,
    is_override: bool,
    decoded: OnceLock<DecodedFile>,
}

impl File {
    fn new(sources: &Sources, path: &Path, text: String, is_override: bool) -> File {
        File { source: sources.add(Some(path_name(path)), text), is_override, decoded: OnceLock::new() }
    }

    fn decoded(&self) -> &DecodedFile {
        self.decoded.get_or_init(|| match RawBody::parse(&self.source) {
            Ok(body) => decode_file(body, self.is_override),
            Err(diagnostics) => DecodedFile { diagnostics, has_syntax_error: true, ..DecodedFile::default() },
        })
    }
}

/// Loads the configuration files in `folder`, a path from the root module.
pub(crate) fn load_module(host: &dyn Host, sources: &Sources, folder: &Path) -> Loaded {
    let names = match host.list(folder) {
        Ok(names) => names,
        Err(error) => return Loaded { diagnostics: vec![unreadable_folder(folder, error)], ..Loaded::default() },
    };
    let (mut files, mut diagnostics) = (Vec::new(), Vec::new());
    for (name, is_override) in configuration_files(&names) {
        let path = folder.join(name);
        // Opening a named pipe would wait for a writer.
        let text = match host.kind(&path) {
            Ok(FileKind::Folder) => continue,
            Ok(FileKind::Special) => Err(unreadable_file(&path, "is a device or a pipe, not a file")),
            _ => read_configuration(host, &path),
        };
        match text {
            Ok(text) => files.push(File::new(sources, &path, text, is_override)),
            Err(error) => diagnostics.push(error),
        }
    }
    decode_in_parallel(&files);
    let decoded: Vec<_> = files.iter().map(File::decoded).collect();
    let syntax_errors = decoded.iter().filter(|file| file.has_syntax_error).flat_map(|file| &file.diagnostics);
    let lost_files = diagnostics.iter().chain(syntax_errors).cloned().collect();
    let module = assemble(&decoded, &mut diagnostics);
    Loaded { module, diagnostics, lost_files, files: files.iter().map(|file| file.source.id).collect() }
}

/// Loads one file as a module, whatever its name. A name that ends in `.json` selects that syntax.
pub(crate) fn load_file(host: &dyn Host, sources: &Sources, path: &Path) -> Loaded {
    let mut loaded = Loaded::default();
    match read_configuration(host, path) {
        Ok(text) => {
            let file = File::new(sources, path, text, false);
            loaded.module = assemble(&[file.decoded()], &mut loaded.diagnostics);
            loaded.files.push(file.source.id);
        }
        Err(error) => loaded.diagnostics.push(error),
    }
    loaded
}

/// Decodes blocks that come from no file, such as those pasted into the console.
pub(crate) fn decode_body(body: Body) -> (Module, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    (assemble(&[&decode_file(RawBody::Native(body), false)], &mut diagnostics), diagnostics)
}

pub(super) fn read_configuration(host: &dyn Host, path: &Path) -> Result<String, Diagnostic> {
    read_text(host, path, CONFIGURATION_LIMIT).map_err(|cause| unreadable_file(path, cause))
}

fn unreadable_file(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("Failed to read file", format!("The file {} {cause}.", path_in_prose(path)))
}

fn unreadable_folder(folder: &Path, error: io::Error) -> Diagnostic {
    let detail = format!("The folder {} {}.", path_in_prose(folder), Unreadable::Failed(error));
    Diagnostic::error("Failed to read module directory", detail)
}

/// The sorted names that count as configuration, each with whether it is an override file.
fn configuration_files(names: &[String]) -> impl Iterator<Item = (&str, bool)> {
    // Editors' backups (`main.tf~`, `#main.tf#`) fail the test of the ending.
    names.iter().filter(|name| !name.starts_with('.')).filter_map(|name| {
        let (rest, json) = name.strip_suffix(".json").map_or((&**name, ""), |rest| (rest, ".json"));
        let stem = match rest.rsplit_once('.')? {
            (stem, "tofu") => stem,
            (stem, "tf") if names.binary_search(&format!("{stem}.tofu{json}")).is_err() => stem,
            _ => return None,
        };
        Some((&**name, stem == "override" || stem.ends_with("_override")))
    })
}

/// Decodes the files ahead of their use, if there is enough text to share out.
fn decode_in_parallel(files: &[File]) {
    let mut waiting: Vec<_> = files.iter().collect();
    waiting.sort_by_key(|file| Reverse(file.source.text.len()));
    let shareable: usize = waiting.iter().skip(1).map(|file| file.source.text.len()).sum();
    if shareable < BYTES_PER_THREAD {
        return;
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some(file) = waiting.get(next.fetch_add(1, Ordering::Relaxed)) {
            file.decoded();
        }
    };
    thread::scope(|scope| {
        for _ in 1..cores.min(waiting.len()).min(1 + shareable / BYTES_PER_THREAD) {
            // If no thread can start, this one does all the work.
            _ = thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, work);
        }
        work();
    });
}
