//! Markdown, as the manual and the lessons are written, laid out for a terminal.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Channel, Markup, Page, Role, table};

pub fn write(page: &mut Page, markdown: &str) {
    let mut text = String::new();
    let mut rows: Vec<Vec<String>> = Vec::new();
    // The number of the next item in each list that is open, if it has numbers.
    let mut lists: Vec<Option<u64>> = Vec::new();
    let mut bullet = String::new();
    let mut link = None;
    let mut is_first = true;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::Table(_) | Tag::List(_))
                if lists.is_empty() && !std::mem::take(&mut is_first) =>
            {
                page.results().plain("\n");
            }
            _ => {}
        }
        match event {
            Event::Text(piece) | Event::InlineHtml(piece) => text.push_str(&piece),
            Event::Code(code) if rows.is_empty() => text.extend(["`", &code, "`"]),
            Event::Code(code) => text.push_str(&code),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(ref info))) if let Some(name) = file_name(info) => {
                page.results().line(Role::Comment, name);
            }
            // Any other link leads to a page of the manual, which its text names.
            Event::Start(Tag::Link { dest_url, .. }) => link = Some(dest_url).filter(|url| url.contains("://")),
            Event::End(TagEnd::Link) if let Some(url) = link.take().filter(|url| !text.ends_with(&**url)) => {
                text.extend([" (", &url, ")"]);
            }
            Event::SoftBreak => text.push(' '),
            Event::HardBreak => text.push('\n'),
            Event::Start(Tag::List(first)) => {
                write_paragraph(page, &mut bullet, &mut text);
                lists.push(first);
            }
            Event::Start(Tag::Item) => {
                let number = lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                bullet = "  ".repeat(lists.len() - 1) + &number.map_or("- ".to_owned(), |number| format!("{number}. "));
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item) => write_paragraph(page, &mut bullet, &mut text),
            Event::End(TagEnd::List(_)) => {
                lists.pop();
                bullet.clear();
            }
            Event::End(TagEnd::Heading(_)) => _ = page.results().line(Role::Heading, std::mem::take(&mut text)),
            Event::End(TagEnd::CodeBlock) => {
                for line in std::mem::take(&mut text).lines() {
                    page.results().spaces(if line.is_empty() { 0 } else { 2 }).line(Role::Code, line);
                }
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) if let Some(row) = rows.last_mut() => row.push(std::mem::take(&mut text)),
            Event::End(TagEnd::Table) => write_table(page, &std::mem::take(&mut rows)),
            _ => {}
        }
    }
}

/// The file that a code block stands for, if it opens like `hcl file=main.tf`.
pub fn file_name(info: &str) -> Option<&str> {
    info.split_whitespace().find_map(|word| word.strip_prefix("file="))
}

fn write_paragraph(page: &mut Page, bullet: &mut String, text: &mut String) {
    if !text.is_empty() {
        page.paragraph(Channel::Results, (Role::Plain, bullet), Role::Plain, &std::mem::take(text));
        *bullet = " ".repeat(bullet.len());
    }
}

/// Writes columns if they fit, and otherwise each row's first cell with the others under it.
fn write_table(page: &mut Page, rows: &[Vec<String>]) {
    let cells = |(at, row): (usize, &Vec<String>)| {
        row.iter().map(|cell| Markup::of(if at == 0 { Role::Heading } else { Role::Plain }, cell)).collect()
    };
    let mut columns = Markup::default();
    table::write(&rows.iter().enumerate().map(cells).collect::<Vec<_>>(), 2, None, &mut columns);
    if columns.as_str().lines().all(|line| line.chars().count() <= page.view.width.unwrap_or(80)) {
        page.results().append(&columns);
        return;
    }
    for row in &rows[1..] {
        page.paragraph(Channel::Results, (Role::Plain, "  "), Role::Code, &row[0]);
        for (title, cell) in rows[0].iter().zip(row).skip(1).filter(|(_, cell)| !cell.is_empty()) {
            let text = if row.len() > 2 { format!("{title}: {cell}") } else { cell.clone() };
            page.paragraph(Channel::Results, (Role::Plain, "      "), Role::Plain, &text);
        }
    }
}
