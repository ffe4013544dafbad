//! Tables whose cells are padded to start under their headings, as `kubectl get` and `helm list` print them.

use bstr::ByteSlice;

use super::{LONGEST_HEADING, Rows, WIDEST, is_heading_byte, read_rows};
use crate::engine::read::frame::Line;
use crate::engine::text::{Span, ahead, byte_at, byte_before, is_blank, skip, skip_back};

pub fn rows(text: &[u8], first: &Line, below: &[&Line]) -> Rows {
    let headings = Some(headings(text, first)).filter(|headings| headings.len() > 1)?;
    let columns: Vec<usize> = headings.iter().map(|it| text[first.start..it.start].chars().count()).collect();
    read_rows(text, &headings, below, |row| {
        let near = ahead(&text[..row.end], row.start, 2 * WIDEST);
        let starts: Vec<usize> = near.char_indices().map(|(start, ..)| row.start + start).collect();
        let cell =
            |&column: &usize| starts.get(column).map_or(0..0, |&start| cell_at(&text[..row.end], start));
        let values: Vec<Span> = columns.iter().map(cell).collect();
        let filled = values.iter().filter(|value| !value.is_empty()).count();
        (filled > 1 && 2 * filled > values.len()).then_some(values)
    })
}

/// The headings that end the line, in order. Whatever a runner put before them is left out.
fn headings(text: &[u8], line: &Line) -> Vec<Span> {
    let (row, mut headings) = (&text[line.start..line.end], Vec::new());
    let mut end = skip_back(row, row.len(), is_blank);
    while row.len() <= WIDEST && end > 0 {
        let floor = end.saturating_sub(LONGEST_HEADING);
        let words = floor + skip_back(&row[floor..], end - floor, is_heading_byte);
        let gap = row[words..end].windows(2).rposition(|two| two == b"  ");
        let start = skip(row, words + gap.unwrap_or(0), |byte| byte == b' ');
        if !byte_at(&row[..end], start).is_ascii_uppercase() {
            break;
        }
        headings.push(line.start + start..line.start + end);
        end = skip_back(row, start, is_blank);
        if start - end < 2 && byte_at(row, end) != b'\t' {
            break;
        }
    }
    headings.reverse();
    headings
}

/// Up to the next gap. It is empty unless a cell starts there.
fn cell_at(text: &[u8], start: usize) -> Span {
    if is_blank(text[start]) || !byte_before(text, start).is_ascii_whitespace() {
        return 0..0;
    }
    let near = ahead(text, start, WIDEST);
    let end = ["  ", "\t"].into_iter().filter_map(|gap| near.find(gap)).min();
    start..start + near[..end.unwrap_or(near.len())].trim_ascii_end().len()
}
