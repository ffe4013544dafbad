//! Tells a generated secret from what it starts like by chance: a map, a template, a flag, a port.

use std::sync::LazyLock;

use bstr::ByteSlice;

use crate::engine::lexicon::is_plain_word;
use crate::engine::read::pseudonyms;
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{
    Span, ahead, byte_at, is_alphanumeric, looks_random, skip, skip_back, word_bytes, words,
};

const PASSWORD_TOKENS: std::ops::RangeInclusive<usize> = 12..=200;

/// Letters, digits and the symbols of Terraform's `random_password`, with two that others add.
fn is_password_byte(byte: u8) -> bool {
    word_bytes!(b"!@#$%&*()-_=+[]{}<>:?^~")(byte)
}

fn is_token_byte(byte: u8) -> bool {
    word_bytes!(b"+/=_-.~")(byte)
}

/// Whether the text changes between capitals, small letters, digits and symbols at about every other
/// byte, as code does not.
pub fn is_password(text: &[u8]) -> bool {
    let class = |byte: u8| (is_alphanumeric(byte), byte.is_ascii_uppercase(), byte.is_ascii_lowercase());
    let changes = || text.windows(2).filter(|two| class(two[0]) != class(two[1])).count();
    text.len() >= 12
        && text.iter().all(|&byte| is_password_byte(byte))
        && !text.contains_str("::")
        && 2 * (changes() + 1) >= text.len()
        && is_new_and_in_both_cases(text)
}

/// The generated password that a token is, perhaps after a key. Its signs cut it into runs that are
/// too short to look random.
pub fn password_in(token: &[u8]) -> Option<Span> {
    static SYNTAX: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("password-like-syntax"));
    let is_sign = |byte: &u8| b"!@#$%&*()[]{}<>?^~".contains(byte);
    if !PASSWORD_TOKENS.contains(&token.len()) || !token.iter().any(is_sign) {
        return None;
    }
    let key_start = skip(token, 0, |byte| !is_alphanumeric(byte));
    let key = key_start..skip(token, key_start, word_bytes!(b"_.-"));
    let has_key = b"=:".contains(&byte_at(token, key.end)) && words(&token[key.clone()]).all(is_plain_word);
    let start = skip(token, if has_key { key.end + 1 } else { 0 }, |byte| !is_password_byte(byte));
    let span = start..skip_back(token, token.len(), |byte| !is_password_byte(byte)).max(start);

    let text = &token[span.clone()];
    let has_inner_sign = text.trim_with(|c| !c.is_alphanumeric()).iter().any(is_sign);
    let in_words: usize = words(text).filter(|it| it.len() > 2 && is_plain_word(it)).map(<[u8]>::len).sum();
    // A format or a list repeats its signs.
    let head = ahead(text, 0, 24);
    let distinct = head.iter().fold(0u128, |seen, byte| seen | 1 << (byte & 0x7f)).count_ones() as usize;
    let is_scrambled = 4 * in_words <= text.len() && 3 * distinct >= 2 * head.len();
    (has_inner_sign && is_password(text) && is_scrambled && !SYNTAX.is_match(text)).then_some(span)
}

/// Whether the text is random base64, or the like.
fn is_token(text: &[u8]) -> bool {
    text.len() >= 20
        && text.iter().all(|&byte| is_token_byte(byte))
        && is_new_and_in_both_cases(text)
        && looks_random(text)
}

pub fn is_generated(text: &[u8]) -> bool {
    is_password(text) || is_token(text)
}

pub fn holds_pseudonym(text: &[u8]) -> bool {
    pseudonyms::parts(text).next().is_some()
}

fn is_new_and_in_both_cases(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_uppercase)
        && text.iter().any(u8::is_ascii_lowercase)
        && !holds_pseudonym(text)
}
