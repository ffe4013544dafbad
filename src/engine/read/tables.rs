//! Reads tables, as `kubectl get`, `helm list` and `psql` print them: each cell under its heading.

use bstr::ByteSlice;

use super::frame::Line;
use crate::engine::text::{Span, byte_at, is_alphanumeric, is_blank, skip, skip_back, word_bytes};

const WIDEST: usize = 400;
const LONGEST_HEADING: usize = 24;
const BARS: [&str; 2] = [" | ", " │ "];

pub struct Cell {
    pub heading: Span,
    pub value: Span,
}

pub struct Grid {
    pub span: Span,
    pub cells: Vec<Cell>,
}

pub fn all(text: &[u8], lines: &[Line]) -> Vec<Grid> {
    let lines = lines.iter().filter(|line| line.nesting == 0).map(|line| line.start..line.end);
    let (mut lines, mut grids) = (lines.peekable(), Vec::new());
    while let Some(first) = lines.next() {
        let headings = headings(text, &first);
        if headings.len() < 2 {
            continue;
        }
        let mut grid = Grid { span: first.clone(), cells: Vec::new() };
        let columns: Vec<usize> = headings.iter().map(|heading| heading.start - first.start).collect();
        while let Some(row) =
            lines.next_if(|row| is_rule(&text[row.clone()]) || fits(&text[row.clone()], &columns))
        {
            grid.span.end = row.end;
            for (heading, column) in headings.iter().zip(&columns) {
                let value = cell_at(&text[..row.end], row.start + column);
                grid.cells.extend((!value.is_empty()).then(|| Cell { heading: heading.clone(), value }));
            }
        }
        grids.extend((!grid.cells.is_empty()).then_some(grid));
    }
    grids
}

/// The headings that end the line, in order. Whatever a runner put before them is left out.
fn headings(text: &[u8], line: &Span) -> Vec<Span> {
    let (row, mut headings) = (&text[line.clone()], Vec::new());
    let mut end = skip_back(row, row.len(), is_filler);
    while line.len() <= WIDEST && end > 0 {
        let floor = end.saturating_sub(LONGEST_HEADING);
        let words = floor + skip_back(&row[floor..], end - floor, word_bytes!(b" _-/()%"));
        let gap = row[words..end].windows(2).rposition(|two| two == b"  ");
        let start = skip(row, words + gap.unwrap_or(0), |byte| byte == b' ');
        let has_bar = BARS
            .iter()
            .any(|bar| row[..start].ends_with(bar.as_bytes()) || row[end..].starts_with(bar.as_bytes()));
        let initial = byte_at(&row[..end], start);
        if !(initial.is_ascii_uppercase() || (has_bar && initial.is_ascii_lowercase())) {
            break;
        }
        headings.push(line.start + start..line.start + end);
        end = skip_back(row, start, is_filler);
        if start - end < 2 && byte_at(row, end) != b'\t' {
            break;
        }
    }
    headings.reverse();
    headings
}

/// A blank, or a part of a bar.
fn is_filler(byte: u8) -> bool {
    is_blank(byte) || byte == b'|' || !byte.is_ascii()
}

fn is_rule(row: &[u8]) -> bool {
    let tail = &row[row.len() / 2..];
    !tail.trim_ascii().is_empty() && !tail.iter().any(|&byte| is_alphanumeric(byte))
}

/// Whether a cell starts under most headings.
fn fits(row: &[u8], columns: &[usize]) -> bool {
    let follows_gap = |column: usize| column == 0 || row.get(column - 1).is_none_or(|&byte| is_blank(byte));
    let starts =
        columns.iter().filter(|&&column| follows_gap(column) && !byte_at(row, column).is_ascii_whitespace());
    let starts = starts.count();
    starts >= 2 && 2 * starts > columns.len()
}

/// Up to the next gap or bar.
fn cell_at(text: &[u8], start: usize) -> Span {
    if start >= text.len() || is_blank(text[start]) || (start > 0 && !text[start - 1].is_ascii_whitespace()) {
        return 0..0;
    }
    let near = &text[start..text.len().min(start + WIDEST)];
    let ends = ["  ", "\t", " |", " │"].into_iter().filter_map(|gap| near.find(gap));
    start..start + near[..ends.min().unwrap_or(near.len())].trim_ascii_end().len()
}
