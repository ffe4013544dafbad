//! Where a value without quotes ends, and whether it is a value or prose.

use std::cell::LazyCell;

use bstr::ByteSlice;

use super::key::{Pair, Syntax};
use super::quotes::Enclosure;
use super::value::Manner;
use crate::engine::decode::Plain;
use crate::engine::find::generated;
use crate::engine::rules::layout::Line;
use crate::engine::rules::lists::{PLACEHOLDERS, PROSE_WORDS, is_common, is_listed};
use crate::engine::text::{
    Span, byte_at, byte_before, is_alphanumeric, is_blank, is_line_break, is_quote, looks_random, rest, skip,
    skip_back, word_bytes, words,
};

const LONGEST_PHRASE: usize = 200;
const LONGEST_HEADER: usize = 16 << 10;

/// The value at `start`. With `spaces` it runs on until the line or the next field ends it.
/// Most values end before any quote, and then the `enclosure` is never worked out.
pub fn read(
    view: &Plain,
    pair: &Pair,
    start: usize,
    enclosure: impl FnOnce() -> Enclosure,
    manner: Manner,
) -> Option<Span> {
    let (text, Manner { is_secret, spaces }) = (view.text(), manner);
    let stands_first = LazyCell::new(|| stands_first(text, &pair.field));
    let enclosure = LazyCell::new(enclosure);
    let closes = |at: usize| is_quote(byte_at(text, at)) && enclosure.closes_at(view, at);
    let is_json = is_quote(byte_at(text, pair.field.end)) && pair.syntax == Syntax::Colon;
    if is_json && !is_line_break(byte_at(text, start)) {
        let number = skip(text, start, word_bytes!(b".+-"));
        if b",}]".contains(&byte_at(text, number)) {
            return Some(start..number);
        }
    }
    // A header such as `Cookie` has fields of its own.
    let is_header = spaces && pair.syntax == Syntax::Colon && is_secret;
    if start > pair.value_at && !is_header && is_next_field(text, pair, start) {
        return None;
    }
    if spaces {
        let ends = |at: usize| text[at] == b' ' && precedes_field(text, at);
        let end = end_of_line_or(text, start, |at| closes(at) || ends(at), LONGEST_HEADER);
        return Some(start..trimmed_end(text, start, end));
    }
    let percents = view.depth(pair.value_at - 1).percents;
    let joiner = match byte_before(text, pair.field.start) {
        b'?' => b'&',
        other => other,
    };
    let in_list = b"&;,".contains(&joiner);
    let is_variable = text[pair.field.start].is_ascii_uppercase()
        && !text[pair.field.clone()].iter().take(2).any(u8::is_ascii_lowercase);
    let is_joined = start == pair.value_at && (in_list || !is_variable);
    let ends_word = |at: usize| match text[at] {
        b' ' | b'\t' => view.depth(at).percents <= percents,
        // Only a secret has these in it.
        b'&' | b';' | b',' if !is_secret => true,
        b'&' | b';' | b',' => {
            (is_joined || !*stands_first)
                && view.depth(at).percents <= percents
                && starts_field(text, at, text[at] == joiner)
        }
        b'<' => byte_at(text, at + 1) == b'/',
        _ => false,
    };
    let next_stop = |from: usize| end_of_line_or(text, from, |at| closes(at) || ends_word(at), usize::MAX);
    let mut word_end = next_stop(start);
    // `%1c` in a password was read as a control character. `%0A` is how GitHub Actions ends a line.
    let is_misread = |at: usize| {
        !is_line_break(byte_at(text, at)) && text[at] < b' ' && view.depth(at).percents > percents
    };
    while is_secret && is_misread(word_end) {
        word_end = next_stop(word_end + 1);
    }
    let word = start..trimmed_end(text, start, word_end);
    let letters = &text[start..skip_back(text, word.end, |byte| byte == b'.' || byte == b'!').max(start)];
    if PROSE_WORDS.has(letters) || PLACEHOLDERS.has(letters) {
        return None;
    }
    let next = skip(text, word_end, is_blank);
    let is_alone = is_line_break(byte_at(text, next)) || closes(next);
    if !is_alone && word.end == word_end && *stands_first {
        let phrase = text[start..end_of_line_or(text, start, closes, LONGEST_PHRASE)].trim_ascii_end();
        if is_phrase(phrase, start > pair.value_at) {
            return Some(start..start + phrase.len());
        }
    }
    let is_prose = pair.syntax == Syntax::Colon && start > pair.value_at && is_listed(letters);
    (!is_prose || (is_alone && *stands_first)).then_some(word)
}

/// The first offset from `start` on at which the line, the enclosing string or `ends` stops a value.
pub fn end_of_bare(
    view: &Plain,
    start: usize,
    enclosure: Enclosure,
    ends: impl Fn(usize) -> bool,
    reach: usize,
) -> usize {
    end_of_line_or(view.text(), start, |at| enclosure.closes_at(view, at) || ends(at), reach)
}

/// `ends` is not asked about the bytes of a name or a path.
fn end_of_line_or(text: &[u8], start: usize, ends: impl Fn(usize) -> bool, reach: usize) -> usize {
    let limit = text.len().min(start.saturating_add(reach));
    let stops = |&at: &usize| {
        !word_bytes!(b"._-/*")(text[at]) && ((text[at] < b' ' && text[at] != b'\t') || ends(at))
    };
    (start..limit).find(stops).unwrap_or(limit)
}

/// Whether the key is the first thing on its line or in its string, as in a file of settings.
fn stands_first(text: &[u8], key: &Span) -> bool {
    let start = key.start - if text[..key.start].ends_with(b"export ") { "export ".len() } else { 0 };
    let opens_string = is_quote(byte_before(text, start)) && !is_quote(byte_at(text, key.end));
    let is_added = matches!(text[..start], [.., b'\n', b'+']);
    // A quick answer for the fields of a structured line: no prefix ends in a word or a string.
    let follows_field = matches!(text[..start], [.., b'a'..=b'z' | b'"', b' ']);
    opens_string || is_added || (!follows_field && Line::starting_with(&text[..key.end], start).is_some())
}

/// In `Token: Timeout:10`, `token= retries=3` and `credentials: request_id=7` the value is empty.
fn is_next_field(text: &[u8], pair: &Pair, start: usize) -> bool {
    let name = &text[start..skip(text, start, word_bytes!(b"_.@"))];
    match (pair.syntax, rest(text, start + name.len())) {
        (Syntax::Equals, _) => pair.field.end + 1 == pair.value_at && !stands_first(text, &pair.field),
        (Syntax::Colon, [b':', ..]) => {
            name.iter().all(u8::is_ascii_alphabetic) && !stands_first(text, &pair.field)
        }
        (Syntax::Colon, [b'=', next, ..]) => {
            *next != b'='
                && !next.is_ascii_whitespace()
                && words(name).all(is_common)
                && words(name).any(is_listed)
                && !generated::starts_at(text, start)
        }
        _ => false,
    }
}

/// Whether another field's name follows the `&`, `;` or `,` at `at`.
fn starts_field(text: &[u8], at: usize, in_list: bool) -> bool {
    let near = &text[..text.len().min(at + 80)];
    let is_name_byte = |byte| word_bytes!(b"_.-[]")(byte) || (byte == b' ' && text[at] == b';');
    let end = skip(near, at + 1, is_name_byte);
    let is_named = match byte_at(near, end) {
        b'=' => true,
        b':' => text[at] == b',',
        _ => false,
    };
    is_named
        && (in_list || words(&near[at + 1..end]).next().is_some_and(|word| word.len() > 1 && is_listed(word)))
}

/// Whether the space at `at` comes before another field of a dump, and not inside a list of cookies
/// or after the name of a scheme.
fn precedes_field(text: &[u8], at: usize) -> bool {
    let name = &text[at + 1..skip(text, at + 1, word_bytes!(b"_.@-"))];
    let is_named = !name.is_empty() && b":=".contains(&byte_at(text, at + 1 + name.len()));
    is_named && !b";,".contains(&text[at - 1]) && !looks_random(name) && !name.eq_ignore_ascii_case(b"token")
}

/// Drops the punctuation and the closing brackets that belong to the text around a value.
fn trimmed_end(text: &[u8], start: usize, end: usize) -> usize {
    let value = &text[start..end];
    let tail = skip_back(value, value.len(), |byte| b")]},;:` ".contains(&byte));
    if tail == value.len() {
        return end;
    }
    let count = |brackets: &[u8]| value[..tail].iter().filter(|byte| brackets.contains(byte)).count();
    let unclosed = count(b"([{").saturating_sub(count(b")]}"));
    start + tail + rest(value, tail).iter().take(unclosed).take_while(|byte| b")]}".contains(byte)).count()
}

/// Whether several words are a pass phrase, and not a sentence or a command after a variable.
fn is_phrase(phrase: &[u8], is_spaced: bool) -> bool {
    let is_plain = |word: &[u8]| {
        is_alphanumeric(word[0]) && word.find_byteset(b"=([/:,\"").is_none() && !PROSE_WORDS.has(word)
    };
    let starts_with_word =
        phrase.fields().next().is_some_and(|first| first.iter().all(u8::is_ascii_alphabetic));
    (is_spaced || starts_with_word) && phrase.fields().skip(1).all(is_plain)
}
