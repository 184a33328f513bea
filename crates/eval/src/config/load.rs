//! Finds a module's files and parses them.

use std::cmp::Reverse;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use presume_parser::ast::Body;
use presume_parser::{Diagnostic, FileId, Source, Sources};
use rustc_hash::FxHashMap;

use super::Module;
use super::assemble::assemble;
use super::decode::{DecodedFile, RawBody, decode_file};
use crate::host::{CONFIGURATION_LIMIT, FileKind, Host, Unreadable, path_in_prose, path_name, read_text};

/// Less text than this is parsed sooner than another thread starts.
const BYTES_PER_THREAD: usize = 16 << 10;
const THREAD_STACK: usize = 8 << 20;
/// Enough for a file as it is on disk and the last few edits of it.
const VERSIONS_KEPT: usize = 4;

/// As much of a module as could be read, and what was wrong with the rest.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were read, in order of name. Empty if the folder holds no configuration.
    pub files: Vec<FileId>,
}

/// Remembers decoded files by name and text, so that loading again parses only what changed.
/// Its spans belong to one [`Sources`].
#[derive(Debug, Default)]
pub struct ParseCache(Mutex<FxHashMap<String, Vec<Arc<File>>>>);

impl ParseCache {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<String, Vec<Arc<File>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn file(&self, sources: &Sources, name: String, text: String) -> Arc<File> {
        let mut files = self.lock();
        let versions = files.entry(name.clone()).or_default();
        let file = match versions.iter().position(|file| file.source.text == text) {
            Some(index) => versions.remove(index),
            None => Arc::new(File { source: sources.add(Some(name), text), decoded: OnceLock::new() }),
        };
        versions.insert(0, file.clone());
        versions.truncate(VERSIONS_KEPT);
        file
    }
}

#[derive(Debug)]
struct File {
    source: Arc<Source>,
    decoded: OnceLock<DecodedFile>,
}

impl File {
    fn decoded(&self, overrides: bool) -> &DecodedFile {
        self.decoded.get_or_init(|| match RawBody::parse(&self.source) {
            Ok(body) => decode_file(body, overrides),
            Err(diagnostics) => DecodedFile { diagnostics, ..DecodedFile::default() },
        })
    }
}

/// Loads the configuration files in `folder`, a path from the root module.
pub fn load_module(host: &dyn Host, sources: &Sources, folder: &Path) -> Loaded {
    load_module_with(host, sources, folder, &ParseCache::default())
}

/// As [`load_module`], without parsing the files that `cache` has seen.
pub fn load_module_with(host: &dyn Host, sources: &Sources, folder: &Path, cache: &ParseCache) -> Loaded {
    let names = match host.list(folder) {
        Ok(names) => names,
        Err(error) => return Loaded { diagnostics: vec![unreadable_folder(folder, error)], ..Loaded::default() },
    };
    let (mut files, mut diagnostics) = (Vec::new(), Vec::new());
    for (name, overrides) in configuration_files(&names) {
        let path = folder.join(name);
        // Opening a named pipe would wait for a writer.
        let text = match host.kind(&path) {
            Ok(FileKind::Folder) => continue,
            Ok(FileKind::Special) => Err(unreadable_file(&path, "is a device or a pipe, not a file")),
            _ => read_configuration(host, &path),
        };
        match text {
            Ok(text) => files.push((cache.file(sources, path_name(&path), text), overrides)),
            Err(error) => diagnostics.push(error),
        }
    }
    decode_in_parallel(&files);
    let decoded: Vec<_> = files.iter().map(|(file, overrides)| file.decoded(*overrides)).collect();
    let module = assemble(&decoded, &mut diagnostics);
    Loaded { module, diagnostics, files: files.iter().map(|(file, _)| file.source.id).collect() }
}

/// Loads one file as a module, whatever its name. A name that ends in `.json` selects that syntax.
pub fn load_file(host: &dyn Host, sources: &Sources, path: &Path) -> Loaded {
    let mut loaded = Loaded::default();
    match read_configuration(host, path) {
        Ok(text) => {
            let file = ParseCache::default().file(sources, path_name(path), text);
            loaded.module = assemble(&[file.decoded(false)], &mut loaded.diagnostics);
            loaded.files.push(file.source.id);
        }
        Err(error) => loaded.diagnostics.push(error),
    }
    loaded
}

/// Decodes blocks that come from no file, such as those pasted into the console.
pub fn decode_body(body: Body) -> (Module, Vec<Diagnostic>) {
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

/// Decodes new files ahead of their use, if there is enough text to share out.
fn decode_in_parallel(files: &[(Arc<File>, bool)]) {
    let mut waiting: Vec<_> = files.iter().filter(|(file, _)| file.decoded.get().is_none()).collect();
    waiting.sort_by_key(|(file, _)| Reverse(file.source.text.len()));
    let shareable: usize = waiting.iter().skip(1).map(|(file, _)| file.source.text.len()).sum();
    if shareable < BYTES_PER_THREAD {
        return;
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some((file, overrides)) = waiting.get(next.fetch_add(1, Ordering::Relaxed)) {
            file.decoded(*overrides);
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
