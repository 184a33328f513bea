//! Reads a lesson file, which is Markdown whose fenced blocks have roles.

mod inputs;

use std::ops::Range;

use presume_eval::spelling::{closest, did_you_mean};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag};

use super::lesson::{Exercise, Lesson, Mistake, Passage, Section, Snippet};
use crate::render::markdown;

const HEADER: &str = "<!-- presume lesson 1 -->";
const ROLES: [&str; 8] = ["setup", "start", "example", "check", "hint", "solution", "wrong", "after"];

/// The text without a byte order mark and carriage returns. Its lines keep their numbers.
pub fn cleaned(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// Reads a text that has been [`cleaned`].
pub fn read(name: &str, number: Option<usize>, text: &str) -> Result<Lesson, Mistake> {
    let whole = Snippet { text: text.to_owned(), start: 0 };
    let header = header(&whole)?;
    let mut reader = Reader { read: header.start + header.text.len(), ..Reader::new(&whole) };
    let mut depth = 0;
    for (event, range) in Parser::new(text).into_offset_iter() {
        match &event {
            Event::Start(Tag::Heading { level: level @ (HeadingLevel::H1 | HeadingLevel::H2), .. }) if depth == 0 => {
                reader.heading(*level, range)?;
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => reader.block(info, range, depth == 0)?,
            _ => {}
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    reader.keep_prose_before(text.len()..text.len());
    let Reader { title, introduction, exercises, .. } = reader;
    let title = title.ok_or_else(|| header.mistake("The lesson has no title.").hint("write # and the title below"))?;
    if exercises.is_empty() {
        return Err(title.mistake("The lesson has no exercise.").hint("each one starts with ## and its title"));
    }
    for exercise in &exercises {
        for (role, is_missing) in [("check", exercise.trials.is_empty()), ("solution", exercise.solutions.is_empty())] {
            if is_missing {
                return Err(exercise.title.mistake(format!("This exercise has no {role} block.")));
            }
        }
    }
    Ok(Lesson { name: name.to_owned(), number, text: whole.text, title: title.text, introduction, exercises })
}

/// The first line that is not blank, if it names this format.
fn header(whole: &Snippet) -> Result<Snippet, Mistake> {
    let rest = whole.part(0..whole.text.len());
    let line = rest.part(0..rest.text.find('\n').unwrap_or(rest.text.len()));
    let words = line.text.strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->")).unwrap_or_default();
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        ["presume", "lesson", "1"] => Ok(line),
        ["presume", "lesson", version] => {
            Err(line.mistake(format!("This is format {version}, and this presume reads only format 1.")))
        }
        _ => Err(line.mistake(format!("A lesson starts with the line {HEADER}")).hint(":help lessons has the format")),
    }
}

struct Reader<'a> {
    whole: &'a Snippet,
    /// Where the text that has no place yet starts.
    read: usize,
    title: Option<Snippet>,
    introduction: Section,
    exercises: Vec<Exercise>,
}

impl Reader<'_> {
    fn new(whole: &Snippet) -> Reader<'_> {
        Reader { whole, read: 0, title: None, introduction: Section::default(), exercises: Vec::new() }
    }

    fn section(&mut self) -> &mut Section {
        self.exercises.last_mut().map_or(&mut self.introduction, |exercise| &mut exercise.task)
    }

    /// Keeps the prose up to this range, and passes over the range.
    fn keep_prose_before(&mut self, range: Range<usize>) {
        let prose = self.whole.text[self.read.min(range.start)..range.start].to_owned();
        self.read = range.end;
        if !prose.trim().is_empty() {
            self.section().passages.push(Passage::Markdown(prose));
        }
    }

    fn heading(&mut self, level: HeadingLevel, range: Range<usize>) -> Result<(), Mistake> {
        self.keep_prose_before(range.clone());
        let heading = self.whole.part(range);
        let line = heading.text.lines().next().unwrap_or_default();
        let title = heading.part(line.len() - line.trim_start_matches('#').len()..line.len());
        match level {
            _ if title.text.is_empty() => return Err(heading.mistake("This heading has no text.")),
            HeadingLevel::H1 if self.title.is_some() => {
                return Err(heading.mistake("A file holds one lesson.").hint("an exercise starts with ##"));
            }
            HeadingLevel::H1 => self.title = Some(title),
            _ if self.exercises.iter().any(|earlier| earlier.title.text == title.text) => {
                return Err(title.mistake("An earlier exercise has this title, and progress is kept by title."));
            }
            _ => {
                let task = Section { passages: Vec::new(), stage: self.introduction.stage.clone() };
                self.exercises.push(Exercise { title, task, ..Exercise::default() });
            }
        }
        Ok(())
    }

    fn block(&mut self, info: &str, range: Range<usize>, is_at_top: bool) -> Result<(), Mistake> {
        let block = self.whole.part(range.clone());
        let first_break = block.text.find('\n').unwrap_or(block.text.len());
        let opening = block.part(0..first_break);
        let role = info.split_whitespace().next().unwrap_or_default();
        let file = markdown::file_name(info);
        if let Some(name) = info.split_whitespace().find(|word| file.is_none() && word.ends_with(".tf")) {
            return Err(opening.mistake("A file's name needs file= before it.").hint(format!("write hcl file={name}")));
        }
        if file.is_none() && !ROLES.contains(&role) {
            let Some(near) = closest(role, ROLES) else { return Ok(()) };
            return Err(opening.mistake(format!("No block is called {role}.")).hint(did_you_mean(near)));
        }
        if !is_at_top {
            return Err(opening.mistake("This block cannot stand inside a list or a quotation."));
        }
        let body = fenced(&block, first_break)?;
        self.keep_prose_before(range);
        match file {
            Some(path) => self.file(path, body, &opening),
            None => self.role(role, body, &opening),
        }
    }

    fn file(&mut self, path: &str, body: Snippet, opening: &Snippet) -> Result<(), Mistake> {
        if path.split(['/', '\\']).any(|part| matches!(part, "" | "." | "..")) {
            return Err(opening.mistake("A file's path starts at the root module, as network/main.tf does."));
        }
        let section = self.section();
        section.passages.push(Passage::Code { file: Some(path.to_owned()), text: body.text.clone() });
        section.stage.files.push((path.to_owned(), body));
        Ok(())
    }

    fn role(&mut self, role: &str, body: Snippet, opening: &Snippet) -> Result<(), Mistake> {
        if body.text.trim().is_empty() {
            return Err(opening.mistake("This block is empty."));
        }
        let Section { passages, stage } = self.section();
        match role {
            "setup" | "start" => {
                if role == "setup" { &mut stage.setup } else { &mut stage.start }.extend(inputs::all(&body)?);
                // To the learner, neighbouring blocks are one listing.
                match passages.last_mut() {
                    Some(Passage::Code { file: None, text }) => text.push_str(&body.text),
                    _ => passages.push(Passage::Code { file: None, text: body.text }),
                }
            }
            "example" => passages.push(Passage::Example(inputs::all(&body)?)),
            _ => {
                let outside = || opening.mistake(format!("A {role} block belongs in an exercise, after a ## heading."));
                let exercise = self.exercises.last_mut().ok_or_else(outside)?;
                match role {
                    "check" => exercise.trials.push(inputs::checks(&body)?),
                    "hint" => exercise.hints.push(body.text),
                    "solution" => exercise.solutions.extend(inputs::attempts(&body)?),
                    "wrong" => exercise.wrong_answers.extend(inputs::attempts(&body)?),
                    _ => exercise.afterword += &format!("{}\n", body.text),
                }
            }
        }
        Ok(())
    }
}

/// What is between a block's fences.
fn fenced(block: &Snippet, first_break: usize) -> Result<Snippet, Mistake> {
    let fence = &block.text[..block.text.len() - block.text.trim_start_matches(['`', '~']).len()];
    match block.text.rfind('\n') {
        Some(last_break) if block.text[last_break..].trim_start().starts_with(fence) => {
            let text = block.text[first_break + 1..=last_break].to_owned();
            Ok(Snippet { text, start: block.start + first_break + 1 })
        }
        _ => Err(block.part(0..first_break).mistake("This block is never closed.")),
    }
}
