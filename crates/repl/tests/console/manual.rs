//! The manual keeps up with the tables of pages, commands and functions.

use presume::commands::COMMANDS;
use presume::manual::TOPICS;
use presume::session::{Format, Session, Settings};
use serde_json::Value;

use crate::entries;

#[test]
fn every_page_is_a_topic() {
    let pages: Vec<_> = entries("docs").iter().map(|page| page.file_stem().unwrap().to_owned()).collect();
    let mut topics: Vec<_> = TOPICS.iter().map(|topic| topic.name).collect();
    topics.sort_by_key(|name| format!("{name}.md"));
    assert_eq!(pages, topics);
}

#[test]
fn every_command_is_in_the_manual() {
    for command in COMMANDS {
        let usage = format!("`{}`", command.usage());
        assert!(TOPICS.iter().any(|topic| topic.markdown.contains(&usage)), "no page has {usage}");
    }
}

#[test]
fn every_example_of_a_function_is_shown() {
    let mut session = Session::empty(Settings { format: Format::Json, ..Settings::default() });
    for function in presume_eval::functions::all() {
        let doc: Value = serde_json::from_str(&session.run(&format!(":doc {}", function.name)).text()).unwrap();
        let shown: Vec<_> = doc["examples"].as_array().unwrap().iter().map(|example| &example["expr"]).collect();
        assert_eq!(shown, function.examples, "{}", function.name);
    }
}

/// `UPDATE=1` writes the page anew.
#[test]
fn the_function_reference_is_made_from_the_table() {
    let mut page = "# Function reference\n\nEvery function of OpenTofu 1.13, each also under `core::`. \
                    `:doc NAME` shows one with its examples evaluated.\n"
        .to_owned();
    for family in presume_eval::functions::FAMILIES {
        page += &format!("\n## {}\n", family.title);
        for function in family.functions() {
            let only = if function.console_only { " Only the console has it." } else { "" };
            page += &format!("\n`{function}`\n\n- {}{only}\n- With unknowns: {}\n", function.doc, function.on_unknowns);
        }
    }
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write("docs/functions.md", &page).unwrap();
    }
    assert!(std::fs::read_to_string("docs/functions.md").unwrap() == page, "the page is stale; run with UPDATE=1");
}
