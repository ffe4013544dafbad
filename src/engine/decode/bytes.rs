//! Bytes written out as numbers: a run of hex digits, `{0x68, 0x69}` or `[104 105]`.

use super::Blob;
use crate::engine::text::{byte_before, is_alphanumeric, run_around, skip, skip_back};

const SHORTEST_LIST: usize = 5;

/// The run of hex digits around `pair`, the offset at which a byte is thought to start.
pub fn hex_at(text: &[u8], pair: usize) -> (usize, Option<Blob>) {
    let run = run_around(text, pair, |byte| byte.is_ascii_hexdigit());
    let start = run.start + (pair - run.start) % 2;
    let digits = start..run.end - (run.end - start) % 2;
    let bytes = hex::decode(&text[digits.clone()]).ok();
    (run.end, bytes.map(|bytes| Blob::opaque(digits, bytes)))
}

/// The list of bytes around `at`.
pub fn list_at(text: &[u8], at: usize) -> (usize, Option<Blob>) {
    let mut start = skip_back(text, at, is_alphanumeric);
    while let Some(earlier) = number_before(text, start) {
        start = earlier;
    }
    let (end, bytes) = read_list(text, skip(text, start, is_separator));
    let span = skip(text, start, is_separator).min(end)..end;
    (end, (bytes.len() >= SHORTEST_LIST).then(|| Blob::opaque(span, bytes)))
}

/// What a value means if all of it is a list of bytes.
pub fn exact_list(value: &[u8]) -> Option<Vec<u8>> {
    let (end, bytes) = read_list(value, 0);
    (end == value.len() && bytes.len() >= SHORTEST_LIST).then_some(bytes)
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b',')
}

fn number_before(text: &[u8], at: usize) -> Option<usize> {
    let end = skip_back(text, at, is_separator);
    let start = skip_back(text, end, is_alphanumeric);
    let stands_alone = !b".:-/".contains(&byte_before(text, start));
    (at - end <= 2 && stands_alone && byte(&text[start..end]).is_some()).then_some(start)
}

fn read_list(text: &[u8], start: usize) -> (usize, Vec<u8>) {
    let (mut at, mut end, mut bytes) = (start, start, Vec::new());
    loop {
        let number_end = skip(text, at, is_alphanumeric);
        let Some(byte) = byte(&text[at..number_end]).filter(|_| at - end <= 2) else {
            return (end, bytes);
        };
        bytes.push(byte);
        end = number_end;
        at = skip(text, end, is_separator);
    }
}

fn byte(number: &[u8]) -> Option<u8> {
    let number = str::from_utf8(number).ok()?;
    match number.strip_prefix("0x") {
        Some(digits) => u8::from_str_radix(digits, 16).ok(),
        None => number.parse().ok(),
    }
}
