//! The choices that a Tab leaves, in columns.

use unicode_width::UnicodeWidthStr;

use super::visible;
use crate::render::{Role, cut};
use crate::terminal::Size;

const MOST_ROWS: usize = 10;
const GAP: usize = 2;

pub struct Menu(pub(super) Vec<String>);

impl Menu {
    /// The rows of one page. The first page follows the last.
    pub fn page(&self, page: usize, room: Size, colour: bool) -> Vec<String> {
        let usable = room.columns.saturating_sub(1 + GAP).max(1);
        let most_rows = room.rows.saturating_sub(1).clamp(1, MOST_ROWS);
        // If all fit, the row that would count them is free too.
        let fits_whole = room.rows > most_rows && fitting(&self.0, usable, most_rows + 1).len() == self.0.len();
        let most_rows = most_rows + usize::from(fits_whole);
        let end = |first: usize| first + fitting(&self.0[first..], usable, most_rows).len();
        let firsts = std::iter::successors(Some(0), |&first| Some(end(first)).filter(|&next| next < self.0.len()));
        let first = firsts.cycle().nth(page).unwrap_or_default();
        let shown = &self.0[first..end(first)];
        let width = widest(shown).min(usable);
        let height = shown.len().div_ceil((usable + GAP) / (width + GAP));
        let row = |row: usize| {
            let cells = shown.iter().skip(row).step_by(height).map(|label| cell(label, width));
            cells.collect::<String>().trim_end().to_owned()
        };
        let mut rows: Vec<String> = (0..height).map(row).collect();
        if shown.len() < self.0.len() {
            let count = format!("{}–{} of {} · Tab shows more", first + 1, first + shown.len(), self.0.len());
            let count = cell(&count, usable).trim_end().to_owned();
            rows.push(if colour { Role::Comment.style().paint(count).to_string() } else { count });
        }
        rows
    }
}

/// The first labels, as many as fit in columns of one width.
fn fitting(labels: &[String], usable: usize, rows: usize) -> &[String] {
    let first = |columns: usize| &labels[..labels.len().min(columns * rows)];
    let fits = |&columns: &usize| columns * (widest(first(columns)) + GAP) <= usable + GAP;
    first((2..).take_while(fits).last().unwrap_or(1))
}

fn widest(labels: &[String]) -> usize {
    labels.iter().map(|label| label.width()).max().unwrap_or_default()
}

/// The label after a gap, cut or padded to this width.
fn cell(label: &str, width: usize) -> String {
    let text = cut(visible(label), width);
    [" ".repeat(GAP), text.clone(), " ".repeat(width.saturating_sub(text.width()))].concat()
}
