//! Reads tables: each cell under its heading.

mod aligned;
mod delimited;

use super::frame::Line;
use crate::engine::text::{Span, is_alphanumeric, word_bytes};

/// No line of headings is wider.
const WIDEST: usize = 400;
const LONGEST_HEADING: usize = 32;

pub struct Cell {
    pub heading: Span,
    pub value: Span,
}

pub struct Grid {
    pub span: Span,
    pub cells: Vec<Cell>,
}

pub fn all(text: &[u8], lines: &[Line]) -> Vec<Grid> {
    let lines: Vec<&Line> = lines.iter().filter(|line| line.nesting == 0).collect();
    let pairs = lines.iter().filter_map(|line| {
        Some(Grid { span: line.start..line.end, cells: vec![delimited::pair(text, line)?] })
    });
    let (mut at, mut grids) = (0, Vec::from_iter(pairs));
    while let [first, below @ ..] = &lines[at..] {
        let rows = delimited::rows(text, first, below).or_else(|| aligned::rows(text, first, below));
        let (count, cells) = rows.unwrap_or_default();
        grids.extend((count > 0).then(|| Grid { span: first.start..lines[at + count].end, cells }));
        at += 1 + count;
    }
    grids
}

/// How many lines under a line of headings are its rows, and their cells. None if there are no cells.
type Rows = Option<(usize, Vec<Cell>)>;

/// `values` gives one for each heading, or None for a line that is no row.
fn read_rows(
    text: &[u8],
    headings: &[Span],
    below: &[&Line],
    mut values: impl FnMut(&Line) -> Option<Vec<Span>>,
) -> Rows {
    let rows = below.iter().map_while(|row| if is_rule(text, row) { Some(Vec::new()) } else { values(row) });
    let (mut count, mut cells) = (0, Vec::new());
    for row in rows {
        let filled =
            headings.iter().cloned().zip(row).filter(|(heading, it)| !heading.is_empty() && !it.is_empty());
        cells.extend(filled.map(|(heading, value)| Cell { heading, value }));
        count += 1;
    }
    (!cells.is_empty()).then_some((count, cells))
}

fn is_heading_byte(byte: u8) -> bool {
    word_bytes!(b" _-/()%")(byte)
}

fn is_rule(text: &[u8], line: &Line) -> bool {
    let tail = &text[line.start.midpoint(line.end)..line.end];
    let is_drawn = |byte: &u8| b"-=".contains(byte) || !byte.is_ascii();
    !tail.iter().any(|&byte| is_alphanumeric(byte)) && tail.windows(4).any(|four| four.iter().all(is_drawn))
}
