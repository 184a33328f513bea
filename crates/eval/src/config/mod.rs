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

pub use address::{Address, Part};
pub(crate) use address::{attribute_name, index, instance_address, literal_key, spell, without_keys};
pub(crate) use decode::references::{Reference, references};
pub use decode::references::{Use, uses};
pub use load::{Loaded, ParseCache, decode_body, load_file, load_module, load_module_with};
pub(crate) use manifest::data_folder;
pub use manifest::{Manifest, is_local_source, workspace};
pub use model::*;
pub use moves::{Move, Moves};
pub use variable_files::{automatic_variable_files, read_variable_file};

#[cfg(test)]
mod tests;
