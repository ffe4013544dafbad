//! Tells an English word in a sentence from one that is used as a name.

use bstr::ByteSlice;

use super::Usage;
use crate::engine::text::{Span, ahead, byte_at};

const LONGEST_NEIGHBOUR: usize = 40;

/// A word that a few tools use needs a plain word beside it; one that hardly any does, one on each side.
/// A capital after a word in lower case makes it a name.
pub fn is_in_sentence(text: &[u8], word: &Span, usage: Usage) -> bool {
    let before = &text[word.start.saturating_sub(LONGEST_NEIGHBOUR)..word.start];
    let after = ahead(text, word.end, LONGEST_NEIGHBOUR);
    let previous = before.strip_suffix(b" ").and_then(|before| before.rsplit_str(" ").next());
    let previous =
        previous.filter(|token| token.last().is_some_and(u8::is_ascii_alphabetic)).and_then(plain_word);
    let next = after
        .strip_prefix(b" ")
        .and_then(|after| after.split(u8::is_ascii_whitespace).next())
        .and_then(plain_word);
    let is_stop = |mark: u8, gap: u8| b".,:;!?".contains(&mark) && gap.is_ascii_whitespace();
    match (previous, next) {
        // What a mask has left of a longer word.
        _ if before.ends_with(b"**") || after.starts_with(b"**") => true,
        (Some([b'a'..=b'z', ..]), _) if is_capitalised(&text[word.clone()]) => false,
        (Some(b"a" | b"an" | b"the"), _) | (Some(_), Some(_)) => true,
        (None, None) => false,
        _ if usage == Usage::Few => true,
        (Some(_), None) => is_stop(byte_at(after, 0), byte_at(after, 1)),
        (None, Some(_)) => match before {
            [.., mark, gap] => is_stop(*mark, *gap) || *gap == b'\n',
            _ => true,
        },
    }
}

/// The letters of a token that is no flag, path or pair.
fn plain_word(token: &[u8]) -> Option<&[u8]> {
    let letters = token.rsplit_str("\n").next()?.trim_with(|c| "\"'(),.:;!?".contains(c));
    let is_plain = letters.iter().all(|&byte| byte.is_ascii_alphabetic() || b"'-".contains(&byte));
    (is_plain && letters.first()?.is_ascii_alphabetic()).then_some(letters)
}

pub fn is_capitalised(word: &[u8]) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}
