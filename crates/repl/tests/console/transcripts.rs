//! Runs the transcripts in the README, the manual, `examples` and `tests/transcripts`.
//!
//! The `console` and `shell` code blocks of one page are one sitting at a terminal of 80 columns, in a
//! scratch folder with a copy of `examples`. A page in `examples` starts in the copy of its own folder.
//!
//! - `> INPUT` goes to the console, with further lines while it is incomplete.
//! - `$ presume FLAGS` starts a new console, and `$ cd FOLDER` moves.
//! - Any other `$ COMMAND` runs in `sh`, with further lines after a backslash.
//! - A code block that opens with `hcl file=PATH` is written to that file.
//!
//! `UPDATE=1` writes what was printed into the pages, and `PAGES=name` runs only those with that in their path.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use presume::cli::Arguments;
use presume::render::{Extent, View};
use presume::session::Session;
use presume_parser::is_complete;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::{PRESUME, files};

const VIEW: View = View { reveal: false, width: Some(80), extent: Extent::Screen };

struct Sitting {
    folder: PathBuf,
    session: Option<Session>,
    last_status: i32,
}

impl Sitting {
    /// The transcript with what is really printed after each command and input.
    fn replay(&mut self, transcript: &str) -> String {
        let mut replayed = String::new();
        let mut lines = transcript.lines().peekable();
        while let Some(line) = lines.next() {
            let mut continued = |first: &str, is_whole: fn(&str) -> bool| {
                let mut text = first.to_owned();
                while !is_whole(&text) {
                    text = format!("{text}\n{}", lines.next().expect("an input is left open"));
                }
                text
            };
            replayed += &if let Some(command) = line.strip_prefix("$ ") {
                let command = continued(command, |text| !text.ends_with('\\'));
                format!("$ {command}\n{}", self.shell(&command))
            } else {
                let input = continued(typed(line).unwrap_or_else(|| panic!("no prompt in {line:?}")), is_complete);
                let opening = if self.session.is_none() { self.open(Vec::new()).unwrap() } else { String::new() };
                let session = self.session.as_mut().unwrap();
                format!("{}{input}\n{opening}{}", session.prompt(), session.run(&input).text())
            };
            let printed = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("$ ") && typed(line).is_none()));
            replayed.truncate(replayed.trim_end_matches('\n').len());
            replayed += if printed.last() == Some("") && lines.peek().is_some() { "\n\n" } else { "\n" };
        }
        replayed
    }

    /// Starts a console, unless the words ask for something else.
    fn open(&mut self, words: Vec<String>) -> Option<String> {
        let arguments = Arguments::read(words.into_iter().map(Into::into).collect()).ok()?;
        let mut settings = arguments.task.is_none().then(|| arguments.flags.settings(VIEW))?;
        settings.folder = self.folder.join(settings.folder);
        Some(self.session.insert(Session::open(settings, Path::new("."))).load_messages().text())
    }

    fn shell(&mut self, command: &str) -> String {
        match shlex::split(command).as_deref() {
            Some([cd, folder]) if cd == "cd" => {
                (self.folder, self.session) = (self.folder.join(folder), None);
                return String::new();
            }
            Some([name, words @ ..])
                if name == "presume"
                    && let Some(printed) = self.open(words.to_vec()) =>
            {
                return printed;
            }
            _ => {}
        }
        let path = format!("{}:{}", Path::new(PRESUME).parent().unwrap().display(), env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; (exit {}); {command}", self.last_status)]).current_dir(&self.folder);
        shell.env_clear().env("XDG_DATA_HOME", self.folder.join(".data"));
        let output = shell.env("PATH", path).env("COLUMNS", "80").stdin(Stdio::null()).output().unwrap();
        self.last_status = output.status.code().expect("the shell was killed");
        String::from_utf8(output.stdout).unwrap()
    }
}

/// The input on a line that starts with a prompt, such as `> `, `[1/3]> ` or `(apply) module.a> `.
fn typed(line: &str) -> Option<&str> {
    let (prompt, input) = line.split_once("> ")?;
    let mark = prompt.strip_prefix('[').and_then(|rest| rest.split_once(']')).filter(|(mark, _)| mark.contains('/'));
    let prompt = mark.map_or(prompt, |(_, rest)| rest.trim_start());
    let place = prompt.strip_prefix("(apply)").map_or(prompt, str::trim_start);
    (place.is_empty() || place.starts_with(char::is_alphabetic) && place.contains('.') && !place.contains(' '))
        .then_some(input)
}

/// The page with its transcripts as they really run.
fn replay_page(text: &str, folder: PathBuf) -> String {
    let mut sitting = Sitting { folder, session: None, last_status: 0 };
    let (mut replayed, mut copied) = (String::new(), 0);
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, _)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        let Some((Event::Text(code), range)) = events.next() else { continue };
        if let Some((_, name)) = info.split_once(" file=") {
            let path = sitting.folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &*code).unwrap();
        } else if matches!(&*info, "console" | "shell") {
            replayed.extend([&text[copied..range.start], &sitting.replay(&code)]);
            copied = range.end;
        }
    }
    replayed + &text[copied..]
}

#[test]
fn transcripts_show_what_is_printed() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let pages = ["README.md", "examples", "crates/repl/docs", "crates/repl/tests/transcripts"];
    let only = env::var("PAGES").unwrap_or_default();
    let pages = pages.iter().flat_map(|path| files(project.join(path)));
    let pages: Vec<_> = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")).collect();
    let (mut count, mut differences) = (0, String::new());
    for page in &pages {
        let name = page.strip_prefix(project).unwrap();
        if !name.to_string_lossy().contains(&only) {
            continue;
        }
        let scratch = tempfile::tempdir().unwrap();
        for example in files(project.join("examples")) {
            let copy = scratch.path().join(example.strip_prefix(project).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(example, copy).unwrap();
        }
        let start = name.parent().filter(|folder| folder.starts_with("examples")).unwrap_or(Path::new(""));
        let written = fs::read_to_string(page).unwrap();
        let printed = replay_page(&written, scratch.path().join(start));
        count += 1;
        if printed != written && env::var_os("UPDATE").is_some() {
            fs::write(page, printed).unwrap();
        } else if printed != written {
            let diff = similar::TextDiff::from_lines(&written, &printed);
            differences += &diff.unified_diff().header(&name.to_string_lossy(), "printed").to_string();
        }
    }
    assert!(count > 0, "no pages were found");
    assert!(differences.is_empty(), "{differences}\nIf what is printed is right, run again with UPDATE=1.");
}
