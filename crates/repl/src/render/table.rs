//! Rows of cells in columns.

use unicode_width::UnicodeWidthStr;

use super::{Escaped, Markup};

const GAP: usize = 2;
/// A wider cell does not widen its column.
const WIDEST_COLUMN: usize = 40;

fn measure(cell: &Markup) -> usize {
    Escaped(cell.as_str()).to_string().width()
}

/// The width of each column, with the gap after it.
pub fn columns(rows: &[Vec<Markup>]) -> Vec<usize> {
    let mut columns = vec![GAP; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().map(measure).enumerate()) {
        if cell <= WIDEST_COLUMN {
            columns[column] = columns[column].max(cell + GAP);
        }
    }
    columns
}

/// Lines up the cells. Given a width, a cell that would pass it moves left, or else to a line of its own.
pub fn write(rows: &[Vec<Markup>], indent: usize, width: Option<usize>, out: &mut Markup) {
    let columns = columns(rows);
    for row in rows {
        let (mut used, mut column_start) = (0, indent);
        for (cell, column) in row.iter().zip(&columns) {
            let mut start = if used == 0 { column_start } else { column_start.max(used + GAP) };
            if !cell.is_empty() {
                if used > 0 && width.is_some_and(|width| start + measure(cell) > width) {
                    start = used + GAP;
                }
                if used > 0 && width.is_some_and(|width| start + measure(cell) > width) {
                    out.plain("\n");
                    (used, start) = (0, indent + 4);
                }
                out.spaces(start - used).append(cell);
                used = start + measure(cell);
            }
            column_start += column;
        }
        out.plain("\n");
    }
}
