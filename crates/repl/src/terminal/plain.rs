//! Reading from a terminal that cannot be drawn on.

use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::Ordering;

use presume_parser::InputEnd;

use crate::session::INTERRUPT;

/// The prompt, while an input is being read.
static PROMPT: Mutex<Option<String>> = Mutex::new(None);

/// Reads one input. There is none once the user has left.
pub fn read(prompt: &str) -> io::Result<Option<String>> {
    set_prompt(Some(prompt.to_owned()));
    show(prompt);
    let input = read_lines();
    set_prompt(None);
    input
}

fn read_lines() -> io::Result<Option<String>> {
    let (mut input, mut end) = (String::new(), InputEnd::default());
    for line in io::stdin().lines() {
        if INTERRUPT.swap(false, Ordering::Relaxed) {
            (input, end) = Default::default();
        }
        input.extend([&line?, "\n"]);
        if end.find(&input).is_some() {
            return Ok(Some(input));
        }
        show(". ");
    }
    show("\n");
    Ok(None)
}

/// Answers Ctrl-C, after which the terminal has dropped the line that was being typed.
pub fn prompt_again() {
    if let Ok(Some(prompt)) = PROMPT.lock().as_deref() {
        show(&format!("\n{prompt}"));
    }
}

fn set_prompt(prompt: Option<String>) {
    if let Ok(mut shown) = PROMPT.lock() {
        *shown = prompt;
    }
}

fn show(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
