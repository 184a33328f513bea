//! The first lines that the console prints.

use std::sync::atomic::Ordering;
use std::time::Duration;

use presume_eval::host::path_name;
use presume_parser::Diagnostic;

use super::waiting::within;
use crate::render::{Markup, Role, counted};
use crate::session::{INTERRUPT, Session};

/// A plan that takes longer to predict is not worth the wait for the first prompt.
const TIME_TO_PREDICT: Duration = Duration::from_millis(100);

pub fn greeting(session: &mut Session) -> Markup {
    let mut text = Markup::of(Role::Heading, concat!("presume ", env!("CARGO_PKG_VERSION")));
    text.line(Role::Plain, format_args!(" · {}", loaded(session)));
    text.line(Role::Comment, ":help lists what you can type · :learn teaches · Tab completes · Ctrl-D leaves");
    let workspace = &mut session.workspace;
    // Errors in loading are printed in full, right below.
    let has_loaded = workspace.has_module() && !workspace.load_diagnostics().iter().any(Diagnostic::is_error);
    if has_loaded && within(TIME_TO_PREDICT, || workspace.plan_fails() && !INTERRUPT.load(Ordering::Relaxed)) {
        text.put(Role::Error, "The plan would fail").line(Role::Plain, "; :check tells why.");
    }
    text
}

fn loaded(session: &Session) -> String {
    if !session.workspace.has_module() {
        return "no module loaded".to_owned();
    }
    let addresses = session.workspace.addresses();
    let kinds = ["resource", "module call", "variable", "local", "output"];
    let count = |kind| addresses.iter().filter(|address| kind_of(address) == Some(kind)).count();
    let counts = kinds.into_iter().map(|kind| (count(kind), kind)).filter(|&(count, _)| count > 0);
    let counts: Vec<_> = counts.take(3).map(|(count, kind)| counted(count, kind)).collect();
    let folder = session.settings.resolve(session.module());
    let name = path_name(folder.file_name().map_or(&folder, AsRef::as_ref));
    if counts.is_empty() { format!("loaded {name}") } else { format!("loaded {name}: {}", counts.join(", ")) }
}

fn kind_of(address: &str) -> Option<&'static str> {
    match address.split_once('.')?.0 {
        "module" => Some("module call"),
        "var" => Some("variable"),
        "local" => Some("local"),
        "output" => Some("output"),
        "data" | "ephemeral" | "path" | "terraform" | "tofu" | "each" | "count" => None,
        _ => Some("resource"),
    }
}
