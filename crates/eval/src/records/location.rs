//! Where a module's state is kept.

use std::path::{Path, PathBuf};

use presume_parser::Text;
use presume_parser::ast::ExprKind;

use crate::config::{Backend, Module, data_folder};
use crate::host::{CONFIGURATION_LIMIT, FileKind, Host, read_text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StateLocation {
    Local(PathBuf),
    /// Nothing has been applied yet.
    None,
    /// Out of reach, with the kind of backend. It is `local` when only `tofu init` could compute the path.
    Remote(Text),
}

/// Finds the state of a workspace of the root module.
pub(crate) fn find_state(host: &dyn Host, root: &Module, workspace: &str) -> StateLocation {
    let (name, usual) = match workspace {
        "default" => ("path", "terraform.tfstate"),
        _ => ("workspace_dir", "terraform.tfstate.d"),
    };
    let setting = match &root.backend {
        None => Some(String::new()),
        Some(backend) if backend.kind == "local" => local_setting(host, backend, name),
        Some(backend) => return StateLocation::Remote(backend.kind.clone()),
    };
    let Some(setting) = setting else { return StateLocation::Remote("local".into()) };
    let mut path = PathBuf::from(if setting.is_empty() { usual } else { &setting });
    if workspace != "default" {
        path.extend([workspace, "terraform.tfstate"]);
    }
    if holds_nothing(host, &path) { StateLocation::None } else { StateLocation::Local(path) }
}

/// A setting of the local backend, empty if unset. What `tofu init` recorded comes before the
/// block, since it includes `-backend-config` and the values of variables.
fn local_setting(host: &dyn Host, backend: &Backend, name: &str) -> Option<String> {
    let recorded = read_text(host, &data_folder(host).join("terraform.tfstate"), CONFIGURATION_LIMIT).ok();
    let recorded = recorded.and_then(|text| serde_json::from_str::<serde_json::Value>(&text).ok()).unwrap_or_default();
    if recorded["backend"]["type"] == "local"
        && let Some(value) = recorded["backend"]["config"][name].as_str()
    {
        return Some(value.into());
    }
    match backend.attributes.iter().find(|attribute| attribute.name == name).map(|attribute| &attribute.value.kind) {
        None | Some(ExprKind::Null) => Some(String::new()),
        Some(ExprKind::String(text)) => Some(text.into()),
        Some(_) => None,
    }
}

/// OpenTofu leaves an empty file behind when it has locked a state and written none.
fn holds_nothing(host: &dyn Host, path: &Path) -> bool {
    match host.kind(path) {
        Ok(kind) => kind == FileKind::File && host.read(path, 0).is_ok(),
        Err(error) => error.kind() == std::io::ErrorKind::NotFound,
    }
}
