//! What `tofu init` and `tofu workspace` leave in the data folder.

use std::io;
use std::path::{Path, PathBuf};

use presume_parser::Diagnostic;
use serde::Deserialize;

use crate::host::{CONFIGURATION_LIMIT, Host, Unreadable, clean_path, path_name, read_text};

/// Where the modules that are not local paths were installed.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Manifest {
    #[serde(rename = "Modules", default)]
    modules: Option<Vec<Installed>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Installed {
    key: String,
    #[serde(default)]
    source: String,
    dir: String,
}

impl Manifest {
    /// Reads `modules/modules.json` in the data folder. Without one, nothing is installed.
    pub(crate) fn read(host: &dyn Host) -> Result<Manifest, Diagnostic> {
        let path = data_folder(host).join("modules/modules.json");
        let manifest = match read_text(host, &path, CONFIGURATION_LIMIT) {
            Err(Unreadable::Failed(error)) if error.kind() == io::ErrorKind::NotFound => Ok(Manifest::default()),
            Err(cause) => Err(cause.to_string()),
            Ok(text) if text.is_empty() => Ok(Manifest::default()),
            Ok(text) => serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .map_err(|error| format!("is not a list of modules: it goes wrong on line {}", error.line())),
        };
        let mut manifest = manifest.map_err(|cause| {
            Diagnostic::error("Failed to read modules manifest file", format!("The file {} {cause}.", path_name(&path)))
                .hint("delete it and run `tofu init`")
        })?;
        manifest.modules.get_or_insert_default().sort_by(|a, b| a.key.cmp(&b.key));
        Ok(manifest)
    }

    /// The folder of a called module, or `None` if it is not installed. `key` holds the names of
    /// the calls from the root module down, as in `network.subnets`.
    pub(crate) fn locate(&self, key: &str, source: &str) -> Option<PathBuf> {
        let modules = self.modules.as_deref()?;
        let installed = &modules[modules.binary_search_by(|module| (*module.key).cmp(key)).ok()?];
        // After an edit of `source`, what is installed is some other module.
        same_source(&installed.source, source).then(|| clean_path(Path::new(&installed.dir.replace('\\', "/"))))
    }
}

/// Whether a module's source is a path from its caller's folder.
pub(crate) fn is_local_source(source: &str) -> bool {
    ["./", "../", ".\\", "..\\"].iter().any(|start| source.starts_with(start))
}

/// The folder of a module whose source is local.
pub(crate) fn local_folder(caller_folder: &Path, source: &str) -> PathBuf {
    clean_path(&caller_folder.join(source.replace('\\', "/")))
}

/// The manifest holds sources in a longer form (`registry.opentofu.org/a/b/c` for `a/b/c`,
/// `git::https://github.com/a/b.git` for `github.com/a/b`), which has every word of the short one.
fn same_source(installed: &str, written: &str) -> bool {
    let installed = installed.to_lowercase();
    installed.is_empty()
        || written.to_lowercase().split(|c: char| !c.is_ascii_alphanumeric()).all(|word| installed.contains(word))
}

/// The name of the selected workspace.
pub(crate) fn workspace(host: &dyn Host) -> String {
    let selected = || read_text(host, &data_folder(host).join("environment"), CONFIGURATION_LIMIT).ok();
    let name = setting(host, "TF_WORKSPACE").or_else(selected).unwrap_or_default();
    match name.trim_start_matches('\u{feff}').trim() {
        "" => "default".into(),
        name => name.into(),
    }
}

pub(crate) fn data_folder(host: &dyn Host) -> PathBuf {
    setting(host, "TF_DATA_DIR").unwrap_or_else(|| ".terraform".into()).into()
}

fn setting(host: &dyn Host, name: &str) -> Option<String> {
    host.environment(name).filter(|value| !value.is_empty())
}
