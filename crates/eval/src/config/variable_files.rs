//! `.tfvars` files.

use std::path::{Path, PathBuf};

use presume_parser::ast::Attribute;
use presume_parser::{Diagnostic, Sources};

use super::decode::{RawBody, decode_variable_file};
use super::load::read_configuration;
use crate::host::{FileKind, Host, path_name};

/// The assignments in a `.tfvars` or `.json` file, not yet evaluated.
pub(crate) fn read_variable_file(
    host: &dyn Host,
    sources: &Sources,
    path: &Path,
) -> Result<Vec<Attribute>, Vec<Diagnostic>> {
    let text = read_configuration(host, path).map_err(|mut error| {
        error.summary = "Failed to read variables file".into();
        vec![error]
    })?;
    let source = sources.add(Some(path_name(path)), text);
    // A pipe has no telling name, and no native file starts with a brace.
    let braced = source.text.trim_start_matches('\u{feff}').trim_start().starts_with('{');
    let by_content = braced && path.extension().is_none_or(|extension| extension != "tfvars");
    decode_variable_file(if by_content { RawBody::parse_json(&source) } else { RawBody::parse(&source) }?)
}

/// The variable files that are read without being asked for. Later ones win.
pub(crate) fn automatic_variable_files(host: &dyn Host) -> Vec<PathBuf> {
    let mut names = host.list(Path::new(".")).unwrap_or_default();
    names.retain(|name| {
        let name = name.strip_suffix(".json").unwrap_or(name);
        name == "terraform.tfvars" || name.ends_with(".auto.tfvars")
    });
    names.sort_by_key(|name| name.contains(".auto.tfvars"));
    names.into_iter().map(PathBuf::from).filter(|path| !matches!(host.kind(path), Ok(FileKind::Folder))).collect()
}
