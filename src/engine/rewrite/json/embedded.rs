//! Numbers of JSON that is part of something else: a log line, or a string of other JSON.

use super::Spot;
use crate::engine::text::{Span, byte_at, byte_before, is_digit, skip, skip_back};

/// How far back the start of a list of numbers is looked for.
const REACH: usize = 2 << 10;

/// The JSON number that holds `span`, if one does, with a quote as it is spelled there.
pub fn number_around<'a>(raw: &'a [u8], span: &Span) -> Option<Spot<'a>> {
    let is_number_byte = |byte| is_digit(byte) || b"+-.eE".contains(&byte);
    let value = &raw[span.clone()];
    if !value.iter().all(|&byte| is_number_byte(byte))
        || value.iter().filter(|&&byte| byte == b'.').count() > 1
    {
        return None;
    }
    let floor = span.start.saturating_sub(REACH);
    let near = &raw[floor..raw.len().min(span.end + 64)];
    let number =
        skip_back(near, span.start - floor, is_number_byte)..skip(near, span.end - floor, is_number_byte);
    let next = byte_at(near, skip(near, number.end, |byte| byte == b' '));
    if !b",]}\r\n\\".contains(&next) {
        return None;
    }
    let is_list_byte = |byte: u8| is_number_byte(byte) || byte.is_ascii_whitespace() || b",[".contains(&byte);
    let opening = skip_back(near, number.start, is_list_byte);
    let in_list = near[opening..number.start].contains(&b'[');
    let follows_directly = near[opening..number.start].trim_ascii().is_empty();
    let quote = match near[..opening].trim_ascii_end().strip_suffix(b":").map(<[u8]>::trim_ascii_end) {
        Some(key) if key.ends_with(b"\"") && (in_list || follows_directly) => {
            &key[skip_back(key, key.len() - 1, |byte| byte == b'\\')..]
        }
        // A list that also holds strings.
        _ if near[opening..].starts_with(b",")
            && byte_before(near, opening) == b'"'
            && is_in_strings(near, opening) =>
        {
            &near[skip_back(near, opening - 1, |byte| byte == b'\\')..opening]
        }
        _ => return None,
    };
    Some(Spot { span: floor + number.start..floor + number.end, quote })
}

/// Whether the quote just before `at` closes a string that follows `[` or `,`.
fn is_in_strings(text: &[u8], at: usize) -> bool {
    let open = skip_back(text, at - 1, |byte| byte != b'"').saturating_sub(1);
    matches!(text[..skip_back(text, open, |byte| byte == b'\\')].trim_ascii_end(), [.., b'[' | b','])
}
