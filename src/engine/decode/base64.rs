//! Base64 in both alphabets, wrapped or not, and the gzip inside it.

use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::read::MultiGzDecoder;

use super::{Blob, Layout, Piece};
use crate::engine::text::{
    Span, ahead, byte_at, byte_before, is_alphanumeric, is_blank, is_line_break, line_end, line_start_within,
    run_around, skip, skip_back,
};

/// How many times its own size the gzip inside a blob may expand to, and how far at most.
const MAX_EXPANSION: usize = 200;
const MAX_EXPANDED: usize = 64 << 20;
/// MIME wraps at 76 columns and PEM at 64; a shorter line does not go on.
const WRAP_WIDTHS: std::ops::RangeInclusive<usize> = 60..=128;

const LONGEST_PREFIX: usize = 256;

const LENIENT: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

pub fn is_digit(byte: u8) -> bool {
    is_alphanumeric(byte) || matches!(byte, b'+' | b'/' | b'-' | b'_')
}

/// What a value means if all of it is base64.
pub fn exact(value: &[u8]) -> Option<Vec<u8>> {
    let end = skip(value, 0, is_digit);
    (end % 4 != 1 && value[end..].iter().all(|&byte| byte == b'=')).then(|| decode(&value[..end]))
}

/// The digits that `value` alone decides when `offset` bytes come before it, and how far into
/// them the first group of four starts.
pub fn spelling(value: &[u8], offset: usize) -> (Vec<u8>, usize) {
    let digits = LENIENT.encode([&[0; 2][..offset], value].concat()).into_bytes();
    let (start, end) = ((offset * 4).div_ceil(3), (offset + value.len()) * 4 / 3);
    (digits[start..end].to_vec(), (4 - start) % 4)
}

/// The base64 around `group`, the offset at which a group of four digits is thought to start.
pub fn blob_at(text: &[u8], group: usize) -> (usize, Option<Blob>) {
    let run = run_around(text, group, is_digit);
    let first = aligned_start(text, run.start, group)..run.end;
    let width = first.len();
    let mut lines: Vec<Span> =
        std::iter::successors(Some(first), |line| next_line(text, line, width)).collect();
    let digits: Vec<u8> = lines.iter().flat_map(|line| &text[line.clone()]).copied().collect();
    if let Some(last) = lines.last_mut() {
        last.end = skip(text, last.end, |byte| byte == b'=').min(last.end + (4 - digits.len() % 4) % 4);
    }
    let (bytes, layout) = gunzip(decode(&digits));
    let pieces = lines.into_iter().map(|encoded| Piece { encoded, decoded: 0..bytes.len() }).collect();
    let blob = Blob { bytes, pieces, layout };
    (blob.end(), Some(blob))
}

/// A run that is out of step with `group` began with something else, such as a path.
fn aligned_start(text: &[u8], run_start: usize, group: usize) -> usize {
    let mut in_step = (run_start..=group).skip((group - run_start) % 4).step_by(4);
    let first = in_step.clone().next().unwrap_or(group);
    in_step.find(|&at| at == run_start || !is_alphanumeric(text[at - 1])).unwrap_or(first)
}

fn next_line(text: &[u8], line: &Span, width: usize) -> Option<Span> {
    let line_break = skip(text, line.end, |byte| byte == b'\r');
    if line.len() != width || !WRAP_WIDTHS.contains(&width) || text.get(line_break) != Some(&b'\n') {
        return None;
    }
    // The digits start the next line or, where a logger's prefix does, the same column of it.
    let column = line_start_within(text, line.start, LONGEST_PREFIX).map_or(0, |start| line.start - start);
    let is_prefixed = column > 0
        && line_end(ahead(text, 0, line_break + 1 + column), line_break + 1) == line_break + 1 + column
        && byte_before(text, line_break + 1 + column) == byte_before(text, line.start)
        && !is_digit(byte_before(text, line.start));
    let start = skip(text, line_break + 1 + if is_prefixed { column } else { 0 }, is_blank);
    let end = skip(text, start, is_digit);
    let padded = skip(text, end, |byte| byte == b'=');
    let is_whole = end - start == width || (width + padded - start).is_multiple_of(4);
    let ends_line = is_line_break(byte_at(text, padded)) || byte_at(text, padded) == b'"';
    let is_rule = skip_back(text, end, |byte| byte == b'-') + 2 < end;
    (end > start && end - start <= width && is_whole && ends_line && !is_rule).then_some(start..end)
}

fn decode(digits: &[u8]) -> Vec<u8> {
    let usable = digits.len() - usize::from(digits.len() % 4 == 1);
    let standard = digits[..usable].iter().map(|&digit| match digit {
        b'-' => b'+',
        b'_' => b'/',
        digit => digit,
    });
    LENIENT.decode(standard.collect::<Vec<_>>()).unwrap_or_default()
}

fn gunzip(bytes: Vec<u8>) -> (Vec<u8>, Layout) {
    if !bytes.starts_with(b"\x1f\x8b\x08") {
        return (bytes, Layout::Opaque);
    }
    let limit = (bytes.len() * MAX_EXPANSION).min(MAX_EXPANDED);
    let mut expanded = Vec::new();
    // Logs cut long values short, and what came out before the error is still worth reading.
    let _ = MultiGzDecoder::new(&bytes[..]).take(limit as u64).read_to_end(&mut expanded);
    let layout = if expanded.len() < limit { Layout::Opaque } else { Layout::Unread };
    (expanded, layout)
}
