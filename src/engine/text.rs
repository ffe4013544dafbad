//! Small questions about bytes that every stage asks.

use std::ops::Range;

use bstr::ByteSlice;

pub type Span = Range<usize>;

/// The byte at `at`, or a line end past the end of the text.
pub fn byte_at(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(b'\n')
}

/// The byte before `at`, or a line end at the start of the text.
pub fn byte_before(text: &[u8], at: usize) -> u8 {
    byte_at(text, at.wrapping_sub(1))
}

/// The text from `at` on, which is empty past the end.
pub fn rest(text: &[u8], at: usize) -> &[u8] {
    text.get(at..).unwrap_or_default()
}

/// No more than `reach` bytes of it.
pub fn ahead(text: &[u8], at: usize, reach: usize) -> &[u8] {
    let rest = rest(text, at);
    &rest[..rest.len().min(reach)]
}

/// The first offset from `at` on whose byte is not `wanted`.
pub fn skip(text: &[u8], at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    at + rest(text, at).iter().take_while(|&&byte| wanted(byte)).count()
}

/// The start of the run of `wanted` bytes that ends at `at`.
pub fn skip_back(text: &[u8], at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    at - text[..at].iter().rev().take_while(|&&byte| wanted(byte)).count()
}

/// The run of `wanted` bytes around `at`.
pub fn run_around(text: &[u8], at: usize, wanted: impl Fn(u8) -> bool) -> Span {
    skip_back(text, at, &wanted)..skip(text, at, &wanted)
}

/// `span` with the `wanted` bytes on either side, up to `reach` of them each way.
pub fn grown(text: &[u8], span: &Span, reach: usize, wanted: impl Fn(u8) -> bool) -> Span {
    let floor = span.start.saturating_sub(reach);
    let near = &text[floor..text.len().min(span.end + reach)];
    floor + skip_back(near, span.start - floor, &wanted)..floor + skip(near, span.end - floor, &wanted)
}

/// The offset of the line feed that ends the line, or the end of the text.
pub fn line_end(text: &[u8], at: usize) -> usize {
    rest(text, at).find_byte(b'\n').map_or(text.len(), |found| at + found)
}

pub fn line_start(text: &[u8], at: usize) -> usize {
    text[..at].rfind_byte(b'\n').map_or(0, |found| found + 1)
}

/// The start of the line, if it is no more than `reach` bytes back.
pub fn line_start_within(text: &[u8], at: usize, reach: usize) -> Option<usize> {
    let floor = at.saturating_sub(reach);
    let found = text[floor..at].rfind_byte(b'\n');
    found.map(|found| floor + found + 1).or((floor == 0).then_some(0))
}

/// Letters, digits and a few bytes more. As a constant it answers with one look-up.
pub struct WordBytes([bool; 256]);

impl WordBytes {
    pub const fn with(mut extra: &[u8]) -> WordBytes {
        let (mut all, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            all[byte as usize] = byte.is_ascii_alphanumeric();
            byte += 1;
        }
        while let [byte, others @ ..] = extra {
            (all[*byte as usize], extra) = (true, others);
        }
        WordBytes(all)
    }

    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

/// The test for a letter, a digit or one of these bytes.
macro_rules! word_bytes {
    ($extra:literal) => {
        |byte: u8| const { &$crate::engine::text::WordBytes::with($extra) }.has(byte)
    };
}
pub(crate) use word_bytes;

/// The number of the line that holds `offset`, from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

pub fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'')
}

pub fn is_alphanumeric(byte: u8) -> bool {
    word_bytes!(b"")(byte)
}

pub fn is_digit(byte: u8) -> bool {
    byte.is_ascii_digit()
}

pub const UUID_LENGTH: usize = 36;

pub fn starts_uuid(text: &[u8]) -> bool {
    let fits = |(at, byte): (usize, &u8)| match at {
        8 | 13 | 18 | 23 => *byte == b'-',
        _ => byte.is_ascii_hexdigit(),
    };
    text.get(..UUID_LENGTH).is_some_and(|uuid| uuid.iter().enumerate().all(fits))
}

/// Lower case in any script; invalid UTF-8 passes through.
pub fn lower(text: &[u8]) -> Vec<u8> {
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.to_lowercase() }
}

/// A name for a line of a terminal or a CI log, where a control character could forge another line.
pub fn printable(name: &[u8]) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    name.chars().map(shown).collect()
}

/// The words of a name in any convention: `dbPassword2`, `DB_PASSWORD` and `DBPassword` are each
/// `db` and `password`. Digits and punctuation only separate.
pub fn words(name: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = skip(name, at, |byte| !is_letter(byte));
        let capitals = skip(name, start, |byte| byte.is_ascii_uppercase());
        at = skip(name, capitals, |byte| is_letter(byte) && !byte.is_ascii_uppercase());
        if capitals - start > 1 && at > capitals {
            at = capitals - 1;
        }
        (at > start).then(|| &name[start..at])
    })
}

/// Whether the text reads like output of a random generator and not like words. It counts what
/// words seldom do: change between letters and digits, change case, and stack consonants.
pub fn looks_random(text: &[u8]) -> bool {
    let is_consonant = |byte: u8| byte.is_ascii_alphabetic() && !b"aeiouy".contains(&(byte | 0x20));
    let is_surprise = |three: &&[u8]| match **three {
        [a, b, c] if is_alphanumeric(b) && is_alphanumeric(c) => {
            is_digit(b) != is_digit(c)
                || (b.is_ascii_lowercase() && c.is_ascii_uppercase())
                || (is_consonant(a) && is_consonant(b) && is_consonant(c))
        }
        _ => false,
    };
    let sample = &text[..text.len().min(256)];
    let length = sample.iter().filter(|&&byte| is_alphanumeric(byte)).count();
    length >= 8 && (sample.windows(3).filter(is_surprise).count() * 4 >= length - 2 || has_long_hex(sample))
}

/// Whether the text changes between capitals, small letters, digits and symbols at about every other
/// byte, as code does not.
pub fn changes_class_often(text: &[u8]) -> bool {
    let class = |byte: u8| (is_alphanumeric(byte), byte.is_ascii_uppercase(), byte.is_ascii_lowercase());
    2 * (text.windows(2).filter(|two| class(two[0]) != class(two[1])).count() + 1) >= text.len()
}

/// Hex is mostly digits, so one UUID in thirty has too few changes to pass for random.
fn has_long_hex(text: &[u8]) -> bool {
    let is_mixed = |run: &[u8]| run.windows(2).any(|two| is_digit(two[0]) && two[1].is_ascii_alphabetic());
    text.split(|&byte| !byte.is_ascii_hexdigit() && byte != b'-').any(|run| run.len() >= 16 && is_mixed(run))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_into_words_in_every_convention() {
        for name in ["dbPassword2", "DB_PASSWORD", "DBPassword", "db.password"] {
            let split: Vec<_> = words(name.as_bytes()).map(lower).collect();
            assert_eq!(split, [&b"db"[..], b"password"], "{name}");
        }
    }

    #[test]
    fn tokens_look_random_and_identifiers_do_not() {
        for token in ["Vb7wq2Lr9Tz4", "9f2c41d07be8a3650c1d", "qzkvhwpxtrmnbd"] {
            assert!(looks_random(token.as_bytes()), "{token}");
        }
        for name in ["NodeAbstractResourceInstance", "terraform-provider-aws", "us-east-1"] {
            assert!(!looks_random(name.as_bytes()), "{name}");
        }
    }
}
