//! Recognises pseudonyms. It needs no key, so redacted text is left alone under any.

use memchr::memchr_iter;

use crate::engine::model::label::{DOMAIN_ENDING, LABELS, TAG_DIGITS, is_tag_digit};
use crate::engine::text::{Span, byte_at, rest};

/// Each `LABEL-TAG` in the text.
pub fn parts(text: &[u8]) -> impl Iterator<Item = Span> {
    memchr_iter(b'-', text).filter_map(|dash| {
        let end = dash + 1 + TAG_DIGITS;
        let is_tag = text.get(dash + 1..end)?.iter().all(|&byte| is_tag_digit(byte));
        if !is_tag || is_tag_digit(byte_at(text, end)) {
            return None;
        }
        let label = LABELS.iter().find(|label| text[..dash].ends_with(label.as_bytes()))?;
        Some(dash - label.len()..end)
    })
}

/// Each whole pseudonym in the text: a part, or the parts of one address, such as
/// `user-TAG@domain-TAG.example`.
pub fn pseudonyms(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut parts = parts(text).peekable();
    std::iter::from_fn(move || {
        let mut last = parts.next()?;
        let start = last.start;
        while let Some(next) = parts.next_if(|next| continues(text, &last, next)) {
            last = next;
        }
        let is_domain =
            text[last.clone()].starts_with(b"domain") && rest(text, last.end).starts_with(DOMAIN_ENDING);
        Some(start..last.end + if is_domain { DOMAIN_ENDING.len() } else { 0 })
    })
}

fn continues(text: &[u8], first: &Span, second: &Span) -> bool {
    let joint = (&text[first.start..first.start + 2], text.get(first.end..second.start + 2));
    matches!(joint, (b"us", Some(b"@ho" | b"@do")) | (b"ho", Some(b".do")) | (b"ip", Some(b".ne")))
}
