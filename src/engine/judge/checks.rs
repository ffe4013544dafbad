//! The named tests that a rule can ask of a value.

use bstr::ByteSlice;

use super::generated::{self, holds_pseudonym};
use crate::engine::lexicon::is_everyday;
use crate::engine::rules::spec::ValueTest;
use crate::engine::text::{looks_random, words};

const BASE62: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE36: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";

pub fn passes(check: ValueTest, value: &[u8]) -> bool {
    // A tag is random and uncommon, and must not make what surrounds it seem so the second time.
    let has_pseudonym = || holds_pseudonym(value);
    match check {
        ValueTest::Random => looks_random(value) && !has_pseudonym(),
        ValueTest::Uncommon => {
            let is_made_of_words = || {
                !value.iter().any(u8::is_ascii_digit)
                    && words(value).all(|word| word.len() > 2 && is_everyday(word))
            };
            ((looks_random(value) && !is_made_of_words())
                || has_unlisted_word(value)
                || generated::is_password(value))
                && !has_pseudonym()
        }
        ValueTest::AllUncommon => !words(value).any(is_everyday),
        ValueTest::Crc32Base62 => {
            value.split_once_str("_").is_some_and(|(_, body)| ends_in_crc(body, BASE62, 6))
        }
        ValueTest::Crc32Base36 => ends_in_crc(value, BASE36, 7),
        ValueTest::Crc32Hex => value
            .rsplit_once_str("_")
            .is_some_and(|(body, sum)| hex::encode(crc32fast::hash(body).to_le_bytes()).as_bytes() == sum),
    }
}

/// The value is marked already, so a short word such as `max` counts too, and so does a
/// staff number such as `mv20481`, or a password such as `Hello@123`.
fn has_unlisted_word(value: &[u8]) -> bool {
    let is_numbered = value
        .windows(5)
        .any(|five| five[0].is_ascii_alphabetic() && five[1..].iter().all(u8::is_ascii_digit));
    let is_signed = value
        .windows(4)
        .any(|four| matches!(four, [b'a'..=b'z', b'@' | b'#' | b'!', b'0'..=b'9', b'0'..=b'9']));
    let is_long_number = value.len() >= 8 && value.iter().all(u8::is_ascii_digit);
    !is_everyday(value)
        && (is_numbered
            || is_signed
            || is_long_number
            || words(value).any(|word| word.len() > 2 && !is_everyday(word)))
}

fn ends_in_crc(token: &[u8], alphabet: &[u8], digits: usize) -> bool {
    let (body, sum) = token.split_at(token.len().saturating_sub(digits));
    let add_digit =
        |number: u64, &digit| Some(number * alphabet.len() as u64 + alphabet.find_byte(digit)? as u64);
    sum.iter().try_fold(0, add_digit) == Some(crc32fast::hash(body).into())
}
