//! A console for the OpenTofu language that shows what a plan knows about each value.
//!
//! A [`session::Session`] turns one input into one reply. [`cli`] and [`terminal`] feed it and print
//! what it says, [`commands`] are its `:commands`, and [`render`] and [`json`] give results their form.

pub mod cli;
pub mod commands;
pub mod json;
pub mod lessons;
pub mod manual;
pub mod render;
pub mod session;
pub mod terminal;
