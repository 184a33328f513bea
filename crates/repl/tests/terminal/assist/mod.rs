//! Completions, hints and colours, as data.
//!
//! In each file, `> INPUT` is run, and `TEXT ⇒ RESULT` is a case. `⏎` is a line break, and `‸` is the cursor, which
//! is otherwise at the end. `UPDATE=1` writes the results into the files.

use std::path::Path;
use std::{env, fs};

use presume::session::{Session, Settings};
use presume::terminal::assist;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn open() -> Session {
    Session::open(Settings { folder: "tests/terminal/assist/module".into(), ..Settings::default() }, Path::new("."))
}

fn check(name: &str, result: impl Fn(&Session, &str, usize) -> String) {
    let (path, mut session) = (format!("tests/terminal/assist/{name}.txt"), open());
    let written = fs::read_to_string(&path).unwrap();
    let mut replay = |line: &str| {
        if let Some(input) = line.strip_prefix("> ") {
            let reply = session.run(&input.replace('⏎', "\n"));
            assert!(!reply.failed, "{input}: {}", reply.text());
        }
        let Some((case, _)) = line.split_once(" ⇒") else { return format!("{line}\n") };
        let text = case.replace('⏎', "\n");
        let result = result(&session, &text.replace('‸', ""), text.find('‸').unwrap_or(text.len()));
        format!("{}\n", format!("{case} ⇒ {}", result.replace('\n', "⏎")).trim_end())
    };
    let replayed: String = written.lines().map(&mut replay).collect();
    if env::var_os("UPDATE").is_some() {
        return fs::write(path, replayed).unwrap();
    }
    assert!(written == replayed, "{}", similar::TextDiff::from_lines(&written, &replayed).unified_diff());
}

/// The text after a Tab if that changes it, and after `│` the choices that are left.
#[test]
fn completion() {
    check("completion", |session, text, _| {
        let completion = assist::complete(session, text);
        let edited = completion.edit(text).map(|edit| format!("{}{}‸", &text[..edit.start], edit.text));
        let labels: Vec<_> = completion.candidates.iter().map(|candidate| &*candidate.label).collect();
        let choices = (labels.len() > 1).then(|| format!("│ {}", labels.join(" ")));
        [edited, choices].into_iter().flatten().collect::<Vec<_>>().join(" ")
    });
}

#[test]
fn hints() {
    check("hints", |_, text, cursor| {
        assist::hint(text, cursor).map(|hint| hint.paint(80, false).trim().to_owned()).unwrap_or_default()
    });
}

#[test]
fn highlighting() {
    check("highlighting", |_, text, cursor| {
        let pieces = assist::highlight(text, Some(cursor));
        pieces.into_iter().map(|(range, class)| format!("{class:?}‹{}›", &text[range])).collect::<Vec<_>>().join(" ")
    });
}

#[test]
fn completing_leaves_no_placeholder() {
    let mut session = Session::empty(Settings::default());
    assert_eq!(assist::complete(&session, "aws_vpc.main.").candidates.len(), 2);
    assert!(session.run(":list").text().contains("the scope is empty"));
}

#[test]
fn no_text_or_width_is_too_odd() {
    let pieces = r#"( ) [ ] { } " ${ %{ ~} . , : :: = * # /* */ \ <<E E for in if x é 日 0 var. local. module. net
        tags file( format( unknown( variable type :cd :load :save :doc ../ core:: ' --force"#;
    let pieces: Vec<_> =
        pieces.split_whitespace().chain([" ", " ", "\n", "\t", "\x1b", "\u{feff}", "\u{202e}"]).collect();
    let session = open();
    let config = Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    proptest!(config, |(pieces in prop::collection::vec(prop::sample::select(pieces), 0..9), columns in 0..40_usize)| {
        let text = pieces.concat();
        let completion = assist::complete(&session, &text);
        prop_assert!(completion.edit(&text).is_none_or(|edit| text.is_char_boundary(edit.start)));
        let size = presume::terminal::Size { columns, rows: columns / 4 };
        let menu = completion.menu().map(|menu| menu.page(columns, size, false)).unwrap_or_default();
        let hint = assist::hint(&text, text.len()).map(|hint| hint.paint(columns, false));
        prop_assert!(menu.iter().chain(&hint).all(|row| row.chars().count() < columns.max(4) && !row.contains('\x1b')));
        let painted = assist::paint(&text, 0, &assist::highlight(&text, Some(text.len())));
        let unstyled = painted.split('\x1b').skip(1).filter_map(|styled| Some(styled.split_once('m')?.1));
        prop_assert_eq!(painted.split('\x1b').take(1).chain(unstyled).collect::<String>(), assist::visible(&text));
        prop_assert!(assist::indentation(&text) <= 2 * text.len());
    });
}
