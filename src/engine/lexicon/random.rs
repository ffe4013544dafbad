//! Finds the random strings in a run of letters, digits and `-_+/`.

use super::split::word_spans;
use super::vocabulary::{is_plain_word, tier};
use crate::engine::text::{
    Span, UUID_LENGTH, byte_at, byte_before, is_alphanumeric, is_digit, looks_random, skip, starts_uuid,
};

const SHORTEST_NUMBER: usize = 9;
const SHORTEST_HEX: usize = 10;
const GROUP_LENGTHS: std::ops::RangeInclusive<usize> = 4..=6;
/// Without the dashes, unless it is all digits.
const SHORTEST_GROUPED: usize = 15;
/// What Kubernetes makes the suffixes of names from.
const SUFFIX_BYTES: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";

/// What the text between two joining signs reads like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// Plain words, with or without numbers.
    Words,
    /// A short number, a letter or two, or a word that is not public.
    Other,
    /// Too short to tell: `x7Qp`, `44fe`.
    Code,
    /// Random, in one case. Only codes next to it belong to it.
    Id,
    /// Random, in both cases, so that a sign next to it may be one of its digits.
    Token,
}

pub struct RandomString {
    pub span: Span,
    /// A code such as `c7gn` is not judged by its letters, and not hidden either.
    pub is_too_short: bool,
}

/// In order.
pub fn random_strings(run: &[u8]) -> Vec<RandomString> {
    // Most runs are one short word, which need not be looked up.
    if run.len() < SHORTEST_HEX && run.iter().all(u8::is_ascii_lowercase) {
        return Vec::new();
    }
    let (mut found, mut segments, mut at) = (Vec::new(), Vec::new(), 0);
    while at < run.len() {
        let start = skip(run, at, |byte| !is_alphanumeric(byte));
        at = skip(run, start, is_alphanumeric);
        if starts_uuid(&run[start..]) && !is_alphanumeric(byte_at(run, start + UUID_LENGTH)) {
            group(run, &std::mem::take(&mut segments), &mut found);
            at = start + UUID_LENGTH;
            found.push(RandomString { span: start..at, is_too_short: false });
        } else if let Some(end) = end_of_groups(run, start..at) {
            segments.push((start..end, Look::Id));
            at = end;
        } else if start < at {
            // Beside a letter of another script, only what is long and random is no part of its word.
            let is_apart = byte_before(run, start).is_ascii() && byte_at(run, at).is_ascii();
            let look = look(&run[start..at], byte_before(run, start));
            let stands = is_apart || matches!(look, Look::Id | Look::Token);
            segments.push((start..at, if stands { look } else { Look::Other }));
        }
    }
    group(run, &segments, &mut found);
    found
}

/// For a key that is written in groups of one length, as a licence, a card and a recovery code are.
fn end_of_groups(run: &[u8], first: Span) -> Option<usize> {
    let next = |group: &Span| {
        let next = group.end + 1..skip(run, group.end + 1, is_alphanumeric);
        (byte_at(run, group.end) == b'-' && next.len() == group.len()).then_some(next)
    };
    let groups =
        std::iter::successors(Some(first.clone()).filter(|it| GROUP_LENGTHS.contains(&it.len())), next);
    let has_word = |group: &[u8]| word_spans(group).any(|word| word.len() > 2 && is_plain_word(&group[word]));
    let (count, last) = groups.take_while(|group| !has_word(&run[group.clone()])).enumerate().last()?;
    let is_number = run[first.start..last.end].iter().all(|&it| it <= b'9');
    let is_long = is_number || (count + 1) * last.len() >= SHORTEST_GROUPED;
    (is_long && count >= 2).then_some(last.end)
}

pub fn is_suffix(text: &[u8]) -> bool {
    text.iter().all(|byte| SUFFIX_BYTES.contains(byte))
}

fn look(text: &[u8], before: u8) -> Look {
    let count = |class: fn(&u8) -> bool| text.iter().filter(|byte| class(byte)).count();
    let (digits, capitals) = (count(u8::is_ascii_digit), count(u8::is_ascii_uppercase));
    let letters = text.len() - digits;
    let is_hex = count(u8::is_ascii_hexdigit) == text.len() && (capitals == 0 || capitals == letters);
    let is_time = || {
        text.split(|&byte| is_digit(byte))
            .all(|unit| matches!(unit, b"" | b"T" | b"Z" | b"d" | b"h" | b"m" | b"s" | b"ms"))
    };
    match text {
        _ if letters == 0 => {
            if digits >= SHORTEST_NUMBER {
                Look::Id
            } else {
                Look::Other
            }
        }
        [b'0', b'x' | b'X', address @ ..] if address.iter().all(u8::is_ascii_hexdigit) => {
            if address.len() > 16 { Look::Id } else { Look::Code }
        }
        _ if is_hex && text.len() >= SHORTEST_HEX => Look::Id,
        _ if is_time() && digits > 0 => Look::Other,
        _ if is_hex && digits > 0 && text.len() >= 4 => Look::Code,
        _ if before == b'-' && text.len() == 5 && is_suffix(text) && tier(text).is_none() => Look::Code,
        _ => look_of_words(text, letters, capitals),
    }
}

/// Random text falls into many short pieces, few of which are words.
fn look_of_words(text: &[u8], letters: usize, capitals: usize) -> Look {
    let numbers = text.split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty()).count();
    let (mut pieces, mut in_words, mut in_long_words) = (numbers, 0, 0);
    for word in word_spans(text) {
        let length = if is_plain_word(&text[word.clone()]) { word.len() } else { 0 };
        (pieces, in_words, in_long_words) =
            (pieces + 1, in_words + length, in_long_words + if length > 2 { length } else { 0 });
    }
    let random = if capitals > 0 && capitals < letters { Look::Token } else { Look::Id };
    let is_choppy = 7 * pieces >= 2 * text.len();
    match text.len() {
        _ if 2 * in_long_words > letters
            || (in_words == letters && pieces <= 4 && (letters > 2 || numbers == 0)) =>
        {
            Look::Words
        }
        14.. if pieces <= 2 && numbers == 0 && looks_random(text) => random,
        12.. if capitals == letters && numbers > 0 && in_words == 0 => random,
        12.. if pieces >= 3 && (numbers > 1 || is_choppy || (numbers == 1 && looks_random(text))) => random,
        8.. if pieces >= 4 && is_choppy => random,
        6.. if pieces >= 5 || (pieces == 4 && numbers > 0 && text.len() > 6) => random,
        4..8 if pieces >= 3 || (numbers > 0 && letters <= 2) => Look::Code,
        _ => Look::Other,
    }
}

/// Joins the segments that are parts of one random string.
fn group(run: &[u8], segments: &[(Span, Look)], found: &mut Vec<RandomString>) {
    let sign_before = |number: usize| run[segments[number].0.start - 1];
    let is_random = |number: usize| matches!(segments[number].1, Look::Code | Look::Id | Look::Token);
    let is_number =
        |span: &Span| span.len() >= SHORTEST_NUMBER && run[span.clone()].iter().all(u8::is_ascii_digit);
    let mut next = 0;
    while let Some(seed) = (next..segments.len()).find(|&number| is_random(number)) {
        let is_token = |range: Span| segments[range].iter().any(|(_, look)| *look == Look::Token);
        let is_near_token =
            |number: usize| is_token(number.saturating_sub(2).max(next)..segments.len().min(number + 3));
        let is_between_tokens = |number: usize| {
            is_token(number.saturating_sub(2)..number) && is_token(number..segments.len().min(number + 3))
        };
        let belongs = |number: usize, sign: u8| match &segments[number] {
            _ if !sign.is_ascii() => false,
            (span, Look::Words) => span.len() <= 4 && is_between_tokens(number),
            (span, Look::Other) => {
                is_near_token(number)
                    && (sign == b'+'
                        || span.len() <= 4
                        || run[span.clone()].iter().any(u8::is_ascii_uppercase))
            }
            // A date and a commit, as in a Go module's version, are two things.
            (span, _) if is_number(span) || is_number(&segments[seed].0) => is_near_token(number),
            _ => sign != b'/' || is_near_token(number),
        };
        let first = (next..seed)
            .rev()
            .take_while(|&number| belongs(number, sign_before(number + 1)))
            .last()
            .unwrap_or(seed);
        let last = (seed + 1..segments.len())
            .take_while(|&number| belongs(number, sign_before(number)))
            .last()
            .unwrap_or(seed);
        let (parts, span) = (&segments[first..=last], segments[first].0.start..segments[last].0.end);
        let is_too_short =
            parts.iter().all(|(_, look)| *look == Look::Code) && (parts.len() < 2 || span.len() < 14);
        found.extend(segments[next..first].iter().flat_map(|(span, _)| long_numbers(run, span)));
        found.push(RandomString { span, is_too_short });
        next = last + 1;
    }
    found.extend(segments[next..].iter().flat_map(|(span, _)| long_numbers(run, span)));
}

/// The numbers that are glued to a word, as in `order731905284617`.
fn long_numbers(run: &[u8], segment: &Span) -> impl Iterator<Item = RandomString> {
    let (run, mut at) = (&run[..segment.end], segment.start);
    let numbers = std::iter::from_fn(move || {
        let start = skip(run, at, |byte| !is_digit(byte));
        at = skip(run, start, is_digit);
        (at > start).then_some(start..at)
    });
    numbers
        .filter(|span| span.len() >= SHORTEST_NUMBER)
        .map(|span| RandomString { span, is_too_short: false })
}
