//! Dumps in rows that start with an offset: `hexdump -C`, `xxd`, Go's `hex.Dump`, curl's `--trace`
//! and `--trace-ascii`. A value runs across rows, so the rows are joined before they are read.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::{Blob, Layout, Piece};
use crate::engine::text::{byte_at, byte_before, is_alphanumeric, is_blank, line_end, rest, skip, skip_back};

const ROW_BYTES: usize = 16;
const WRAPPED_WIDTH: usize = 64;
const LONGEST_ROW: usize = 400;

/// An offset and what separates it from its row.
static OFFSET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\b(?:(?:0x)?([0-9a-f]{4,8}): |([0-9a-f]{7,8}) )").expect("a valid pattern")
});

/// The dump that starts with the row whose offset lies at `at`.
pub fn dump_at(text: &[u8], at: usize) -> (usize, Option<Blob>) {
    let blob = read_rows(text, at);
    let end = blob.as_ref().map_or(at, Blob::end);
    let was_wrapped = |blob: &Blob| blob.pieces.iter().any(|piece| piece.encoded.len() == WRAPPED_WIDTH);
    (end, blob.filter(|blob| blob.layout == Layout::Rows || was_wrapped(blob)))
}

fn read_rows(text: &[u8], at: usize) -> Option<Blob> {
    let mut from = skip_back(text, at, |byte| byte == b'0' || byte == b'x');
    if is_alphanumeric(byte_before(text, from)) {
        return None;
    }
    let (first, row) = row_from(text, from)?;
    let layout = if hex_row(&text[row.clone()]).len() >= 4 { Layout::Rows } else { Layout::Wrapped };
    let mut blob = Blob { bytes: Vec::new(), pieces: Vec::new(), layout };
    let mut previous = None;
    while let Some((offset, row)) = row_from(text, from) {
        let continues = match layout {
            Layout::Rows => offset == first + blob.bytes.len(),
            _ => previous.is_none_or(|previous| offset > previous),
        };
        let bytes = match layout {
            Layout::Rows => hex_row(&text[row.clone()]),
            _ => text[row.clone()].to_vec(),
        };
        if !continues || (layout == Layout::Rows && bytes.is_empty()) {
            break;
        }
        let start = blob.bytes.len();
        blob.bytes.extend(bytes);
        blob.pieces.push(Piece { encoded: row.clone(), decoded: start..blob.bytes.len() });
        if layout == Layout::Wrapped && row.len() != WRAPPED_WIDTH {
            blob.bytes.push(b'\n');
        }
        (previous, from) = (Some(offset), line_end(text, row.end) + 1);
    }
    Some(blob)
}

/// The offset of the row on the line at `from`, and where the rest of the row lies.
fn row_from(text: &[u8], from: usize) -> Option<(usize, std::ops::Range<usize>)> {
    let ahead = rest(text, from);
    let line =
        ahead[..ahead.len().min(LONGEST_ROW)].lines().next().filter(|line| line.len() < LONGEST_ROW)?;
    let found = OFFSET.captures(line)?;
    let digits = found.get(1).or(found.get(2))?.as_bytes().to_str().ok()?;
    let start = found.get(0)?.end()
        + usize::from(found.get(2).is_some() && byte_at(line, found.get(0)?.end()) == b' ');
    Some((usize::from_str_radix(digits, 16).ok()?, from + start..from + line.len()))
}

/// The bytes of a row, up to the gap before its column of text.
fn hex_row(row: &[u8]) -> Vec<u8> {
    let (mut at, mut bytes) = (skip(row, 0, is_blank), Vec::new());
    while bytes.len() < ROW_BYTES {
        let end = skip(row, at, |byte| !is_blank(byte));
        match hex::decode(&row[at..end]) {
            Ok(group) if matches!(group.len(), 1 | 2) => bytes.extend(group),
            _ => break,
        }
        at = skip(row, end, is_blank);
        if at - end > 2 {
            break;
        }
    }
    bytes
}
