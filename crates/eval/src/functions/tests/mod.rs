//! Properties of the function table and the evaluator. `PROPTEST_CASES=100000` makes a long run.

mod failures;
mod grammar;
mod random_expression;
mod soundness;
mod table;

use presume_parser::{Diagnostic, Sources, parse_expression};
use proptest::test_runner::{Config, RngSeed};

use crate::expression::{Evaluator, NoNames, Shared, Surroundings};
use crate::host::{Host, MemoryHost};
use crate::value::Value;

fn evaluate_on(host: &dyn Host, text: &str) -> Result<Value, Diagnostic> {
    let sources = Sources::default();
    let expression = parse_expression(&sources.add(None, text.to_owned()), 0..text.len())
        .unwrap_or_else(|error| panic!("{text} does not parse: {}", error.detail));
    let shared = Shared::default();
    Evaluator::new(Surroundings::new(host, &sources, &shared), &NoNames)
        .run(&expression)
        .map_err(|mut errors| errors.remove(0))
}

fn evaluate(text: &str) -> Result<Value, Diagnostic> {
    evaluate_on(&MemoryHost::default(), text)
}

fn seeded(usual_cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(usual_cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
