#[cfg(unix)]
mod bad_input;
mod cases;
mod inputs;
mod lessons;
mod manual;
mod properties;
mod scenarios;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod transcripts;

use proptest::test_runner::{Config, RngSeed};

const PRESUME: &str = env!("CARGO_BIN_EXE_presume");

/// The same few random cases on every run.
fn seeded() -> Config {
    Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// What is in a folder, sorted.
fn entries(folder: impl AsRef<std::path::Path>) -> Vec<std::path::PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The files at or below a path.
#[cfg(unix)]
fn files(path: std::path::PathBuf) -> Vec<std::path::PathBuf> {
    if path.is_dir() { entries(path).into_iter().flat_map(files).collect() } else { vec![path] }
}
