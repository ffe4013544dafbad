//! Tables whose cells a sign parts: CSV, TSV, and the bars of `psql`, `openstack` and `aws`.

use bstr::ByteSlice;

use super::{Cell, LONGEST_HEADING, Rows, WIDEST, is_heading_byte, is_rule, read_rows};
use crate::engine::read::frame::Line;
use crate::engine::read::tokens::{BORDER, key_ending_at};
use crate::engine::text::{Span, byte_at, is_blank, line_end, skip, skip_back};

const SIGNS: [&str; 5] = [",", ";", "\t", "|", BORDER];
/// No more than a chunk sees of the next.
const MOST_LINES_IN_ROW: usize = 4;

pub fn rows(text: &[u8], first: &Line, below: &[&Line]) -> Rows {
    let row = Some(&text[first.start..first.end]).filter(|row| row.len() <= WIDEST)?;
    let is_in_heading = |byte: u8| is_heading_byte(byte) || !byte.is_ascii();
    let last_start = skip_back(row, row.len(), |byte| is_in_heading(byte) || byte == b'"');
    let border = Some(&row[last_start..]).filter(|last| !last.is_ascii()).and_then(|last| last.rfind(BORDER));
    let last_start = last_start + border.map_or(0, |at| at + BORDER.len());
    let sign = SIGNS.into_iter().find(|sign| row[..last_start].ends_with_str(sign))?;
    if last_start == row.len() && !row[..last_start - sign.len()].contains_str(sign) {
        return None;
    }
    let is_heading = |cell: &Span| {
        cell.len() <= LONGEST_HEADING
            && matches!(byte_at(text, cell.start), b'A'..=b'Z' | b'a'..=b'z' | 0x80..)
            && text[cell.clone()].iter().all(|&byte| is_in_heading(byte))
    };
    let mut headings = cells(text, first, sign);
    // What a runner put before them.
    headings.iter_mut().take(1).filter(|cell| !is_heading(cell)).for_each(|cell| *cell = 0..0);
    let filled: Vec<&[u8]> =
        headings.iter().map(|cell| &text[cell.clone()]).filter(|it| !it.is_empty()).collect();
    if filled.len() < 2 || !headings.iter().all(|cell| cell.is_empty() || is_heading(cell)) {
        return None;
    }
    let is_spaced = |line: &Line| {
        let row = &text[line.text.min(line.end)..line.end];
        ",;".contains(sign) && !row.contains(&b'"') && row.contains_str([sign, " "].concat())
    };
    let are_headings_spaced = is_spaced(first);
    let is_sentence = are_headings_spaced && (filled.len() < 3 || filled.iter().any(|it| it.contains(&b' ')));
    // Otherwise they may be a key and its value, as in `TAGS Name web`.
    let capitals = filled.iter().filter(|it| !it.iter().any(u8::is_ascii_lowercase)).count();
    let are_alike = capitals > 1 || (capitals == 0 && filled.len() > 2);
    let is_sure = ",;".contains(sign) || below.first().is_some_and(|line| is_rule(text, line));
    if is_sentence || !(is_sure || are_alike) {
        return None;
    }
    let follows_gap = |row: &Line| {
        let end = skip_back(text, row.start, |byte| byte.is_ascii_whitespace());
        text[end..row.start].find_iter("\n").nth(1).is_some()
    };
    let is_word = |cell: &Span| is_heading(cell) && !text[cell.clone()].iter().any(u8::is_ascii_digit);
    let mut read_up_to = 0;
    read_rows(text, &headings, below, |row| {
        if row.start < read_up_to || text[row.start..row.end].trim_ascii().is_empty() {
            return Some(Vec::new());
        }
        read_up_to = row_end(text, row);
        let row = &Line { end: read_up_to, ..*row };
        let cells = cells(text, row, sign);
        let starts_another = follows_gap(row) && cells.iter().all(is_word);
        let fits = cells.len() == headings.len() && (are_headings_spaced || !is_spaced(row));
        (fits && !starts_another).then_some(cells)
    })
}

/// A quoted cell may hold line breaks.
fn row_end(text: &[u8], first: &Line) -> usize {
    let next = |&end: &usize| (end + 2 < text.len()).then(|| line_end(text, end + 2));
    let mut ends = std::iter::successors(Some(first.end), next).take(MOST_LINES_IN_ROW);
    let closes = |&end: &usize| memchr::memchr_iter(b'"', &text[first.start..end]).count().is_multiple_of(2);
    ends.find(closes).map_or(first.end, |end| end - usize::from(end > first.end && text[end - 1] == b'\r'))
}

/// Without their blanks and quotes, and without the line's frame. Of too many, more than there are headings.
fn cells(text: &[u8], line: &Line, sign: &str) -> Vec<Span> {
    let (mut cells, mut at, mut quotes) = (Vec::new(), line.start, 0);
    let mut start = at;
    for piece in text[line.start..line.end].split_str(sign).take(WIDEST + 2) {
        let end = at + piece.len();
        (at, quotes) = (end + sign.len(), quotes + piece.iter().filter(|&&byte| byte == b'"').count());
        if quotes % 2 == 0 {
            let is_padding = |byte| byte == b' ' || byte == b'"';
            let from = skip(
                &text[..end],
                if line.content < end { start.max(line.content) } else { start },
                is_padding,
            );
            cells.push(from..from + skip_back(&text[from..end], end - from, is_padding));
            start = at;
        }
    }
    cells
}

/// `key<tab>word` or `| key | word |`, perhaps after a word in capitals that says what the line is.
pub fn pair(text: &[u8], line: &Line) -> Option<Cell> {
    let back = |end: usize, wanted: fn(u8) -> bool| {
        line.start + skip_back(&text[line.start..], end - line.start, wanted)
    };
    let is_gap = |byte: u8| is_blank(byte) || byte == b'|';
    let end = back(line.end, is_gap);
    let value = back(end, |byte| !is_blank(byte))..end;
    let key_end = back(value.start, is_gap);
    text[key_end..value.start].find_byteset(b"\t|")?;
    let heading = key_ending_at(text, line.start, key_end);
    let before = back(back(heading.start, is_gap), |byte| byte.is_ascii_uppercase());
    let is_key = !heading.is_empty() && !text[heading.clone()].contains(&b'/');
    (is_key && heading.start >= line.content && before <= line.text).then_some(Cell { heading, value })
}
