//! Configuration files decoded into declarations. Nothing here evaluates an expression.

mod address;
mod assemble;
mod decode;
mod load;
mod manifest;
mod model;
mod moves;
mod overrides;
mod variable_files;

pub(crate) use address::{Address, Part};
pub(crate) use address::{attribute_name, index, instance_address, literal_key, spell, without_keys};
pub(crate) use load::{Loaded, decode_body, load_file, load_module};
pub(crate) use manifest::data_folder;
pub(crate) use manifest::{Manifest, is_local_source, workspace};
pub(crate) use model::*;
pub(crate) use moves::{Move, Moves};
pub(crate) use variable_files::{automatic_variable_files, read_variable_file};

#[cfg(test)]
mod tests;
