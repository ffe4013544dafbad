//! Finds a password in a token. Its signs cut it into runs that look like words, or are too short to tell.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use bstr::ByteSlice;

use super::vocabulary::is_plain_word;
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{
    Span, ahead, byte_at, changes_class_often, is_alphanumeric, skip, skip_back, word_bytes, words,
};

const LENGTHS: RangeInclusive<usize> = 8..=200;
/// Code has brackets, so a password with other signs than those above the digits must be this long.
const SHORTEST_WITH_ANY_SIGNS: usize = 12;
const SHORTEST_IN_ONE_CASE: usize = 20;
/// How much of its start shows whether it repeats itself, as a format or a list does.
const SAMPLE: usize = 24;

static SYNTAX: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("password-like-syntax"));
static CHOSEN: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("chosen-password"));

/// What joins the parts of names, paths and pairs is no evidence.
fn is_sign(byte: &u8) -> bool {
    b"!@#$%&*()[]{}<>?^~|".contains(byte)
}

pub fn password_in(token: &[u8]) -> Option<Span> {
    if !LENGTHS.contains(&token.len()) || !token.iter().any(is_sign) || !token.is_ascii() {
        return None;
    }
    generated(token).or_else(|| chosen(token))
}

fn chosen(token: &[u8]) -> Option<Span> {
    if token.find_byteset(b"!@#$*").is_none() || !token.iter().any(u8::is_ascii_uppercase) {
        return None;
    }
    let mut groups = CHOSEN.regex().create_captures();
    CHOSEN.regex().captures(token, &mut groups);
    groups.get_group(1).map(|group| group.range()).filter(|span| !SYNTAX.is_match(&token[span.clone()]))
}

/// All of the token but a key before it, and the quotes and commas around it.
fn generated(token: &[u8]) -> Option<Span> {
    let key_start = skip(token, 0, |byte| !is_alphanumeric(byte));
    let key = key_start..skip(token, key_start, word_bytes!(b"_.-"));
    let has_key = b"=:".contains(&byte_at(token, key.end)) && words(&token[key.clone()]).all(is_plain_word);
    let is_around = |byte: u8| b"'`,.;".contains(&byte);
    let start = skip(token, if has_key { key.end + 1 } else { 0 }, is_around);
    let span = start..skip_back(token, token.len(), is_around).max(start);
    is_scrambled(&token[span.clone()]).then_some(span)
}

fn is_scrambled(text: &[u8]) -> bool {
    let has = |class: fn(&u8) -> bool| text.iter().any(class);
    let is_long_enough = match (has(u8::is_ascii_lowercase), has(u8::is_ascii_uppercase)) {
        (true, true) if text.iter().copied().all(word_bytes!(b"!@#$%^&*")) => LENGTHS.contains(&text.len()),
        (true, true) => text.len() >= SHORTEST_WITH_ANY_SIGNS,
        (true, false) => text.len() >= SHORTEST_IN_ONE_CASE && has(u8::is_ascii_digit),
        (false, _) => false,
    };
    let has_inner_sign = || text.trim_with(|c| !c.is_alphanumeric()).iter().any(is_sign);
    let is_varied = || {
        let sample = ahead(text, 0, SAMPLE);
        let distinct = sample.iter().fold(0u128, |seen, byte| seen | 1 << byte).count_ones();
        3 * distinct as usize >= 2 * sample.len()
    };
    let in_words =
        || words(text).filter(|it| it.len() > 2 && is_plain_word(it)).map(<[u8]>::len).sum::<usize>();
    is_long_enough
        && has_inner_sign()
        && changes_class_often(text)
        && is_varied()
        && 4 * in_words() <= text.len()
        && !SYNTAX.is_match(text)
}
