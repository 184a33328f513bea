//! Configuration files decoded into declarations. Nothing here evaluates an expression.

mod address;
mod assemble;
mod data_folder;
mod decode;
mod load;
mod model;
mod moves;
mod overrides;
mod variable_files;

pub(crate) use address::{
    Address, InstanceKey, Part, attribute_name, instance_address, literal_key, spell, without_keys,
};
pub(crate) use data_folder::{Manifest, data_folder, is_local_source, local_folder, workspace};
pub(crate) use load::{Loaded, decode_body, load_file, load_module};
pub(crate) use model::*;
pub(crate) use moves::{Move, Moves};
pub(crate) use variable_files::{automatic_variable_files, read_variable_file};

#[cfg(test)]
mod tests;
