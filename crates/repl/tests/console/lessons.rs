//! The built-in lessons, lesson files with mistakes, and the progress file.

use std::fs;
use std::path::Path;

use presume::lessons::names;
use presume::session::{Format, Session, Settings};
use presume_parser::split_inputs;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::{Value, json};

const LESSON: &str = "<!-- presume lesson 1 -->
# Ports

## Higher
```setup
port = 8080
```
```solution
port + 1
```
```check
compare answer
given port = 80
compare answer
```
";

struct Console(Session);

impl Console {
    /// A console that works in this folder and keeps its progress there.
    fn in_folder(folder: &Path) -> Console {
        let (folder, data_folder) = (folder.to_owned(), Some(folder.to_owned()));
        Console(Session::empty(Settings { folder, data_folder, format: Format::Json, ..Settings::default() }))
    }

    fn at_exercise(lesson: &str, number: usize) -> Console {
        let mut console = Console(Session::empty(Settings { format: Format::Json, ..Settings::default() }));
        assert_eq!(console.run(&format!(":learn {lesson}\n:task {number}"))["solved"], false);
        console
    }

    /// The reply to the last input.
    fn run(&mut self, inputs: &str) -> Value {
        let replies: Vec<_> = split_inputs(inputs).map(|input| self.0.run(&inputs[input]).text()).collect();
        serde_json::from_str(replies.last().unwrap()).unwrap()
    }

    fn solves(mut self, inputs: &str) -> bool {
        self.run(inputs);
        self.run(":hint")["solved"] == true
    }
}

/// The answers in each exercise's blocks of this role.
fn answers(lesson: &str, role: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(format!("lessons/{lesson}.md")).unwrap();
    let of_exercise = |exercise| {
        let events: Vec<_> = Parser::new(exercise).collect();
        let blocks = events.array_windows().filter_map(|pair| match pair {
            [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(code)] if **info == *role => {
                Some(code)
            }
            _ => None,
        });
        blocks.flat_map(|code| code.split("\nor\n").map(str::to_owned)).collect()
    };
    text.split("\n## ").skip(1).map(of_exercise).collect()
}

#[test]
fn every_lesson_file_is_built_in_and_verifies() {
    assert_eq!(names().count(), crate::entries("lessons").len());
    for name in names() {
        let reply = Session::empty(Settings::default()).run(&format!(":learn --verify {name}"));
        assert!(!reply.failed, "{}", reply.text());
    }
}

#[test]
fn in_the_console_right_answers_pass_and_lazy_ones_fail() {
    for name in names() {
        for (number, (right, wrong)) in (1..).zip(answers(name, "solution").iter().zip(answers(name, "wrong"))) {
            assert!(!right.is_empty() && !wrong.is_empty(), "{name} {number}");
            for answer in right {
                assert!(Console::at_exercise(name, number).solves(answer), "{name} {number}: {answer}");
            }
            for answer in wrong.iter().map(String::as_str).chain(["true", "answer = true", "null", "other = 1"]) {
                assert!(!Console::at_exercise(name, number).solves(answer), "{name} {number}: {answer}");
            }
        }
    }
}

#[test]
fn every_exercise_has_a_hint_and_fits_the_width() {
    for name in names() {
        for (number, hints) in (1..).zip(answers(name, "hint")) {
            assert!(!hints.is_empty(), "{name} {number}");
            let mut console = Console::at_exercise(name, number);
            for command in [":task", ":solution"] {
                let shown = console.run(command);
                let too_wide = shown["text"].as_str().unwrap().lines().find(|line| line.chars().count() > 80);
                assert_eq!(too_wide, None, "{name} {number}");
            }
        }
    }
}

#[test]
fn a_mistake_in_a_file_is_an_error_at_its_line() {
    let folder = tempfile::tempdir().unwrap();
    for (from, to, line, detail) in [
        ("<!-- presume lesson 1 -->", "", 2, "A lesson starts with"),
        ("lesson 1", "lesson 2", 1, "This is format 2"),
        ("# Ports", "", 1, "no title"),
        ("## Higher", "## Higher\n# More", 5, "one lesson"),
        ("## Higher", "## Higher\n## Higher", 5, "has this title"),
        ("## Higher", "", 8, "belongs in an exercise"),
        ("```solution", "```soluton", 8, "No block is called soluton"),
        ("```solution", "```text", 4, "no solution block"),
        ("```check", "```text", 4, "no check block"),
        ("```setup", "```hcl file=../main.tf", 5, "starts at the root module"),
        ("```setup", "```hcl file=main.tf", 6, "does not load"),
        ("port = 8080", "port = 8080 +", 6, "cannot be read"),
        ("port = 8080", "port = nope", 6, "This input fails"),
        ("port = 8080", ":save x.tf", 6, "cannot use :save"),
        ("port + 1\n", "", 8, "is empty"),
        ("port + 1", "port + 1\nor", 9, "answers is empty"),
        ("port + 1", "port + 1\nor\n8081", 11, "does not pass: with port = 80"),
        ("80\ncompare answer", "80\nfails answer as the port", 9, "with port = 80, the port should fail"),
        ("```check", "```wrong\n1 + port\n```\n```check", 12, "wrong answer passes"),
        ("given port", "given prot", 13, "Nothing reads prot"),
        ("```setup", "```hcl main.tf", 5, "needs file="),
        ("given", "gven", 13, "No check is called gven"),
        ("given port = 80", "given port = [\n1 1]", 14, "cannot be read"),
        ("given port = 80", "compare anwser", 13, "With the solution, this fails"),
        ("```check", "```check\nelse No.", 12, "before this else"),
        ("80\ncompare answer\n", "80\n", 13, "without checking anything"),
        ("80\ncompare answer\n```", "80\ncompare answer", 11, "never closed"),
        ("compare answer\ngiven port = 80\ncompare answer", "compare port", 4, "solved before anything"),
        ("compare answer\ngiven port = 80\ncompare answer", "expect answer != 0", 4, "bare true passes"),
    ] {
        for line_break in ["\n", "\r\n"] {
            fs::write(folder.path().join("a.md"), LESSON.replacen(from, to, 1).replace('\n', line_break)).unwrap();
            let error = &Console::in_folder(folder.path()).run(":learn --verify a.md")["error"];
            assert_eq!((&error["file"], &error["line"]), (&json!("a.md"), &json!(line)), "{to}: {error}");
            assert!(error["detail"].as_str().unwrap().contains(detail), "{to}: {error}");
        }
    }
}

#[test]
fn no_part_of_a_lesson_panics() {
    let (folder, text) =
        (tempfile::tempdir().unwrap(), LESSON.replace("Ports", "Pörts").replace("80\n", "80\nelse é (\n"));
    for (at, character) in text.char_indices() {
        for damaged in [text[..at].to_owned(), [&text[..at], &text[at + character.len_utf8()..]].concat()] {
            fs::write(folder.path().join("a.md"), damaged).unwrap();
            let reply = Console::in_folder(folder.path()).run(":learn --verify a.md");
            assert!(reply["verified"].is_string() || reply["error"]["line"].is_number(), "{reply}");
        }
    }
}

#[test]
fn a_file_saved_on_windows_works() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("\u{feff}{}", LESSON.replace("compare ", "\tcompare\t").replace('\n', "\r\n"));
    fs::write(folder.path().join("my lesson.md"), text).unwrap();
    assert!(Console::in_folder(folder.path()).solves(":learn my lesson.md\nport + 1"));
    assert!(!Console::in_folder(folder.path()).solves(":learn my lesson.md\n8081"));
}

#[test]
fn two_consoles_share_progress_and_a_third_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second, mut third] = [(); 3].map(|()| Console::in_folder(folder.path()));
    first.run(":learn unknowns");
    second.run(":learn types\ntonumber(port)\n:next");
    first.run("upper(vpc_id)");
    second.run(":skip");
    let list = first.run(":learn");
    assert_eq!([0, 1, 2].map(|at| list["lessons"][at]["solved"].as_u64().unwrap()), [1, 1, 0]);
    let resumed = third.run(":next");
    assert_eq!((&resumed["name"], &resumed["exercise"]), (&json!("types"), &json!(3)));
    assert_eq!(third.run(":skip\n:skip\n:learn types")["exercise"], 2);
}

#[test]
fn a_damaged_progress_file_costs_a_warning_and_loses_nothing() {
    let solved = r#"{"version":1,"lesson":"unknowns","exercise":"Compute with an unknown","state":"solved"}"#;
    let cut_short = format!("\u{feff}{solved}\r\n\r\n{{\"version\":2}}\n{{\"vers");
    for (content, exercise) in [(cut_short.as_bytes(), 2), (b"\xff\x00binary", 1)] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("progress.jsonl");
        fs::write(&file, content).unwrap();
        let mut console = Console::in_folder(folder.path());
        let opened = console.run(":learn unknowns");
        assert_eq!((&opened["exercise"], opened["warnings"].as_array().unwrap().len()), (&json!(exercise), 1));
        let list = console.run(":task 3\nlength(subnets)\n:learn");
        assert_eq!((&list["lessons"][0]["solved"], &list["warnings"]), (&json!(exercise), &Value::Null));
        let after = fs::read(&file).unwrap();
        assert!(after.starts_with(content) && after.get(content.len()).is_none_or(|&next| next == b'\n'));
    }
}

#[test]
fn a_data_folder_that_cannot_be_made_costs_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut console = Console::in_folder(file.path());
    assert_eq!(console.run(":learn unknowns")["warnings"][0]["summary"], "Progress is not kept");
    assert_eq!(console.run("upper(vpc_id)\n:learn")["lessons"][0]["solved"], 1);
}
