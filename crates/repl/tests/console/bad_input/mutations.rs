//! The scenarios, with some of their tokens replaced, neither panic nor break the promises of a reply.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use presume::session::{Format, Session, Settings};
use presume_eval::host::MemoryHost;
use presume_eval::workspace::{Options, Workspace};
use presume_parser::tokens;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{entries, files};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "null", "-1", "1e30", "true", "[]", "{}", "(", "}", "\n", "\"", "${", "[*]", "...", "each.key", "count.index", "self",
    "count", "for_each", "timestamp()", "toset([uuid()])", "sensitive([1])", "local.a", "var.v", "t.n.id",
];

const INPUTS: &[&str] =
    &[":check", ":inputs", ":suggest", "a = @", ":why @", ":explain @", "@ = 1", ":cd @", ":apply @ = 1"];

fn mutated(text: &str, (place, piece): (Index, &str)) -> String {
    let all: Vec<_> = tokens(text).map(|token| token.range).collect();
    let range = if all.is_empty() { 0..0 } else { place.get(&all).clone() };
    [&text[..range.start], piece, &text[range.end..]].concat()
}

fn scenario() -> impl Strategy<Value = PathBuf> {
    let all = entries(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios"));
    select(all.into_iter().filter(|path| path.is_dir()).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_changed_module_still_gets_answers(folder in scenario(), change in (any::<Index>(), select(PIECES)), pick: Index) {
        let mut paths = files(folder.clone());
        paths.retain(|path| !path.ends_with("expected.json"));
        let host: MemoryHost = paths.iter().map(|path| {
            let text = fs::read_to_string(path).unwrap();
            (path.strip_prefix(&folder).unwrap(), if path == pick.get(&paths) { mutated(&text, change) } else { text })
        }).collect();
        let mut session = Session::empty(Settings { format: Format::Json, ..Settings::default() });
        session.workspace = Workspace::open(Rc::new(host), Options::default());
        let subject = pick.get(&session.workspace.addresses()).clone();
        for input in INPUTS.iter().map(|input| input.replace('@', &subject)) {
            let before = session.run(":list").text();
            let reply = session.run(&input);
            let text = reply.text();
            prop_assert!(text.lines().count() == 1 && serde_json::from_str::<serde_json::Value>(&text).is_ok(), "{text}");
            if reply.was_refused {
                prop_assert_eq!(before, session.run(":list").text(), "{}", input);
            }
        }
    }
}
