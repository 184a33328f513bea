//! What a session is started with.

use std::path::{Path, PathBuf};

use presume_eval::host::{Unreadable, clean_path, path_name};
use presume_eval::workspace::{Options, VariableSource};
use presume_parser::Diagnostic;

use crate::render::View;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    /// Values only, as `tofu console` prints them.
    Plain,
    Json,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The working folder, which typed paths start from. If empty, it is that of the process.
    pub folder: PathBuf,
    pub options: Options,
    pub format: Format,
    pub view: View,
    /// The session is for a subcommand, so no other input can follow.
    pub is_single_input: bool,
    /// Where progress in lessons is kept, if anywhere.
    pub data_folder: Option<PathBuf>,
}

impl Settings {
    /// The absolute form of a path that starts at the working folder.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        clean_path(&std::env::current_dir().unwrap_or_default().join(&self.folder).join(path))
    }

    /// Fails unless this path, from the working folder, leads to a folder that can be read.
    pub fn check_folder(&self, path: &Path) -> Result<(), Diagnostic> {
        self.resolve(path).read_dir().map(drop).map_err(|error| {
            let cannot = |why: &str| {
                Diagnostic::error("Cannot read the folder", format!("{} {why}.", path_name(&self.folder.join(path))))
            };
            match error.kind() {
                std::io::ErrorKind::NotADirectory => {
                    cannot("is a file, not a folder").hint("a module is all the files in a folder, so name that folder")
                }
                _ => cannot(&Unreadable::Failed(error).to_string()),
            }
        })
    }

    /// The path by which the module in this folder reaches a file that the user named.
    pub fn seen_from(&self, module: &Path, file: &Path) -> PathBuf {
        let file = self.resolve(file);
        file.strip_prefix(self.resolve(module)).unwrap_or(&file).to_owned()
    }

    /// The options for the module in this folder. A file that the working folder lacks is left for the module to find.
    pub(super) fn options_for(&self, module: &Path) -> Options {
        let mut options = self.options.clone();
        let variable_files = options.variables.iter_mut().filter_map(|source| match source {
            VariableSource::File(path) => Some(path),
            VariableSource::Assignment(_) => None,
        });
        for path in variable_files.chain(&mut options.state).chain(&mut options.schema).chain(&mut options.plan) {
            if module != Path::new(".") && self.resolve(path).exists() {
                *path = self.seen_from(module, path);
            }
        }
        options
    }
}
