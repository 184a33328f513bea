//! A console for the OpenTofu language that shows what a plan knows about each value.

pub mod json;
pub mod render;

use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use clap::Parser;
use presume_eval::host::SystemHost;
use presume_eval::value::Value;
use presume_parser::{Diagnostic, Sources, parse_expression};

static INTERRUPT: AtomicBool = AtomicBool::new(false);

#[derive(Parser)]
enum Cli {
    Eval {
        #[arg(long)]
        json: bool,
        #[arg(long)]
        plain: bool,
        #[arg(long)]
        show_sensitive: bool,
        inputs: Vec<String>,
    },
}

fn evaluate(input: &str) -> Result<Value, Diagnostic> {
    let sources = Sources::default();
    let expression = parse_expression(&sources.add(None, input.to_owned()), 0..input.len())?;
    let host = SystemHost::new(".".into(), &INTERRUPT);
    presume_eval::evaluate(&expression, &host, &sources).map_err(|mut errors| errors.remove(0))
}

/// The JSON line for one expression.
pub fn answer(input: &str, reveal: bool) -> String {
    match evaluate(input) {
        Ok(value) => json::value(&value, reveal),
        Err(error) => {
            json::Object::of("error", json::Object::of("summary", &error.summary).with("detail", &error.detail))
        }
    }
    .to_line()
}

pub fn run() -> ExitCode {
    let Cli::Eval { json, show_sensitive, inputs, .. } = Cli::parse();
    for input in inputs {
        if json {
            println!("{}", answer(&input, show_sensitive));
            continue;
        }
        match evaluate(&input) {
            Ok(value) => {
                let mut text = render::Markup::default();
                render::value::write_plain(&value, show_sensitive, &mut text);
                println!("{}", text.as_str());
            }
            Err(error) => eprintln!("error: {}: {}", error.summary, error.detail),
        }
    }
    ExitCode::SUCCESS
}
