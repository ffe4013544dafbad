//! Splits text into words: runs of letters in any script, parted at digits, punctuation and changes of case.

use bstr::ByteSlice;

use crate::engine::text::{Span, byte_at, byte_before, skip, word_bytes};

/// The bytes of a word, a compound name or a random string.
pub fn is_run_byte(byte: u8) -> bool {
    word_bytes!(b"-_+/")(byte) || !byte.is_ascii()
}

/// Each run of two or more such bytes.
pub fn run_spans(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut at = 0;
    let runs = std::iter::from_fn(move || {
        let start = skip(text, at, |byte| !is_run_byte(byte));
        at = skip(text, start, is_run_byte);
        (at > start).then_some(start..at)
    });
    runs.filter(|run| run.len() > 1)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Upper,
    /// Also for scripts that have no case.
    Lower,
    NoLetter,
}

/// The case and the length of the character at `at`.
#[inline(always)]
fn letter_at(text: &[u8], at: usize) -> (Case, usize) {
    match byte_at(text, at) {
        b'a'..=b'z' => (Case::Lower, 1),
        b'A'..=b'Z' => (Case::Upper, 1),
        0..0x80 => (Case::NoLetter, 1),
        _ => wide_letter_at(text, at),
    }
}

fn wide_letter_at(text: &[u8], at: usize) -> (Case, usize) {
    match bstr::decode_utf8(&text[at..]) {
        // The prefix of a unit, as in `12µs`.
        (Some('µ' | 'μ'), length)
            if byte_at(text, at + length).is_ascii() && byte_before(text, at).is_ascii() =>
        {
            (Case::NoLetter, length)
        }
        (Some(letter), length) if letter.is_uppercase() => (Case::Upper, length),
        // An accent may be a character of its own.
        (Some(letter), length) if letter.is_alphabetic() || ('\u{300}'..'\u{370}').contains(&letter) => {
            (Case::Lower, length)
        }
        (Some(_), length) => (Case::NoLetter, length),
        (None, _) => (if is_eight_bit_letter(text, at) { Case::Lower } else { Case::NoLetter }, 1),
    }
}

/// Tells a letter of Latin-1 or the like from a stray byte, by its neighbours.
fn is_eight_bit_letter(text: &[u8], at: usize) -> bool {
    let is_high = |byte: u8| (0xc0..0xfe).contains(&byte);
    let near = &text[at.saturating_sub(3)..text.len().min(at + 4)];
    let is_in_word =
        near.windows(4).any(|four| four.iter().all(|&byte| is_high(byte) || byte.is_ascii_alphabetic()));
    let has_neighbour =
        byte_before(text, at).is_ascii_alphabetic() || byte_at(text, at + 1).is_ascii_alphabetic();
    is_high(text[at]) && is_in_word && (has_neighbour || near.to_str().is_err())
}

/// `dbPassword2`, `DB_PASSWORD` and `DBPassword` each have two words.
pub fn word_spans(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            at = skip(text, at, |byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
            match letter_at(text, at) {
                _ if at >= text.len() => return None,
                (Case::NoLetter, length) => at += length,
                _ => break,
            }
        }
        let (start, mut last_capital) = (at, at);
        while let (Case::Upper, length) = letter_at(text, at) {
            (last_capital, at) = (at, at + length);
        }
        let capitals_end = at;
        while let (Case::Lower, length) = letter_at(text, at) {
            at += length;
        }
        // The `s` of `CIDRs` and the `v` of `IPv6` start no word.
        let is_ending = at == capitals_end + 1 && b"sv".contains(&text[capitals_end]);
        if last_capital > start && at > capitals_end {
            at = if is_ending { capitals_end } else { last_capital };
        }
        Some(start..at)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &[u8]) -> Vec<String> {
        word_spans(text).map(|word| text[word].to_str_lossy().into_owned()).collect()
    }

    #[test]
    fn words_part_at_digits_punctuation_and_changes_of_case_in_any_script() {
        assert_eq!(split(b"DBPassword2go CIDRs"), ["DB", "Password", "go", "CIDR", "s"]);
        assert_eq!(split("│ ЗимнийСад→Ørsted".as_bytes()), ["Зимний", "Сад", "Ørsted"]);
        assert_eq!(word_spans(b"j\xf6rg a\xff\xfe").collect::<Vec<_>>(), [0..4, 5..6]);
    }
}
