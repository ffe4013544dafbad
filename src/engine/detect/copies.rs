//! Finds what has been learned in a text, where it stands as itself and not by chance.

use std::sync::LazyLock;

use bstr::ByteSlice;

use crate::engine::decode::{Plain, base64};
use crate::engine::learn::{Appearance, Entry, Fit, Knowledge};
use crate::engine::lexicon::{self, word_spans};
use crate::engine::model::{Form, Kind, Value};
use crate::engine::rules::domains;
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{
    Span, byte_at, byte_before, grown, is_alphanumeric, is_blank, is_digit, is_quote, skip, skip_back,
};

/// A name this long does not turn up inside another word by chance, unless that word is public.
const SHORTEST_GLUED: usize = 6;
/// In binary, such as a certificate, any byte may stand beside a value this long.
const SHORTEST_IN_BINARY: usize = 8;
/// How far a match grows to take in the word or the host name around it.
const GROWTH: usize = 200;

pub fn copies(knowledge: &Knowledge, view: &Plain, is_binary: bool) -> Vec<Appearance> {
    let (text, raw) = (view.text(), view.raw());
    let (mut found, mut decoded_up_to) = (Vec::new(), 0);
    knowledge.index.search(text, |span, number| {
        let entry = &knowledge.entries[number];
        let fitted = match entry.fit {
            Fit::Base64(to_group) if span.start >= decoded_up_to => {
                in_base64(text, &span, to_group, entry).inspect(|(span, _)| decoded_up_to = span.end)
            }
            Fit::Word | Fit::Domain if is_binary && span.len() >= SHORTEST_IN_BINARY => {
                fit(text, span, &Entry { fit: Fit::Anywhere, ..entry.clone() })
            }
            _ => fit(text, span, entry),
        };
        match fitted {
            // Each made-up word of a name has a pseudonym of its own, so that all spellings agree.
            Some((span, value)) if value.kind == Kind::Unknown && !is_digit(text[span.start]) => {
                for word in
                    word_spans(&text[span.clone()]).map(|word| span.start + word.start..span.start + word.end)
                {
                    let value = Some(&text[word.clone()]).filter(|word| !lexicon::is_descriptive(word));
                    found.extend(value.map(|value| {
                        appearance(view.to_raw(&word), entry, Value::word(Kind::Unknown, value))
                    }));
                }
            }
            fitted => found.extend(fitted.map(|(span, value)| appearance(view.to_raw(&span), entry, value))),
        }
    });
    for letter in view.escaped_letters() {
        knowledge.index.search_at(raw, letter, |span, number| {
            let entry = &knowledge.entries[number];
            let is_plain = span.start == letter
                && raw[span.clone()].find_byteset(b"\\\"").is_none()
                && may_be_literal(raw, letter);
            found.extend(
                fit(raw, span, entry)
                    .filter(|_| is_plain)
                    .map(|(span, value)| appearance(span, entry, value)),
            );
        });
    }
    found
}

fn appearance(span: Span, entry: &Entry, value: Value) -> Appearance {
    Appearance { span, rule: entry.rule, value, insists: entry.fit <= Fit::Asked }
}

/// Inside quotes, a letter after one backslash is an escape for certain.
fn may_be_literal(raw: &[u8], letter: usize) -> bool {
    let backslashes = letter - skip_back(raw, letter, |byte| byte == b'\\');
    let before = raw[letter.saturating_sub(4 << 10)..letter].iter().rev();
    backslashes.is_multiple_of(2)
        || before.copied().find(|byte| b"\"\n".contains(byte)).map_or(letter < 4 << 10, |byte| byte == b'\n')
}

fn fit(text: &[u8], found: Span, entry: &Entry) -> Option<(Span, Value)> {
    let span = match entry.fit {
        Fit::Always | Fit::Anywhere => found.clone(),
        Fit::Asked => Some(found.clone()).filter(|found| !is_inside_public_word(text, found))?,
        Fit::InName => Some(found.clone()).filter(|found| is_in_name(text, found))?,
        Fit::Word => as_word(text, &found, entry.kind)?,
        Fit::Domain => as_host(text, &found)?,
        Fit::Data => is_data(text, &found).then(|| found.start + 1..found.end - 1)?,
        Fit::Base64(_) => return None,
    };
    let meaning = entry.meaning.as_deref().filter(|_| span == found).unwrap_or(&text[span.clone()]);
    Some((span, Value { kind: entry.kind, form: entry.form, text: meaning.into() }))
}

/// Whether a word runs on across `at`. A change of case, or between letters and digits, parts it.
fn runs_on(text: &[u8], at: usize) -> bool {
    let (before, after) = (text[..at].chars().next_back(), text[at..].chars().next());
    let (Some(before), Some(after)) = (before, after) else { return false };
    let starts_word =
        after.is_uppercase() && (before.is_lowercase() || byte_at(text, at + 1).is_ascii_lowercase());
    (before.is_ascii_digit() && after.is_ascii_digit())
        || (before.is_alphabetic() && after.is_alphabetic() && !starts_word)
}

/// To replace `ING` in `Creating` would shred the log, and give the name away.
fn is_inside_public_word(text: &[u8], found: &Span) -> bool {
    let around = grown(text, found, GROWTH, |byte| byte.is_ascii_alphabetic());
    let mut words =
        word_spans(&text[around.clone()]).map(|word| around.start + word.start..around.start + word.end);
    words.any(|word| {
        let is_cut = |at: usize| word.start < at && at < word.end;
        (is_cut(found.start) || is_cut(found.end)) && lexicon::is_listed(&text[word.clone()])
    })
}

/// Whether a word is joined to others, or is all of a value.
fn is_in_name(text: &[u8], found: &Span) -> bool {
    let (before, after) = (byte_before(text, found.start), byte_at(text, found.end));
    let is_joined = b"-_/=@".contains(&before)
        || b"-_/@".contains(&after)
        || is_digit(after)
        || before == b'.'
        || (after == b'.' && is_alphanumeric(byte_at(text, found.end + 1)));
    let is_enclosed =
        (is_quote(before) || b"[(".contains(&before)) && (is_quote(after) || b"])".contains(&after));
    !runs_on(text, found.start) && !runs_on(text, found.end) && (is_joined || is_enclosed)
}

/// Whether a string, with its quotes, is a value in data, and does not say what its object is.
fn is_data(text: &[u8], string: &Span) -> bool {
    static BEFORE_DATA: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("before-data"));
    static OWN_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("terraform-own-key"));
    let before = &text[string.start.saturating_sub(GROWTH)..string.start];
    let is_key = b":=".contains(&byte_at(text, skip(text, string.end, is_blank)));
    !is_key && BEFORE_DATA.is_match(before) && !OWN_KEY.is_match(before)
}

/// A name glued into a longer word takes all of that word with it, or the rest would spell it out.
fn as_word(text: &[u8], found: &Span, kind: Kind) -> Option<Span> {
    if !runs_on(text, found.start) && !runs_on(text, found.end) {
        return Some(found.clone());
    }
    let name = &text[found.clone()];
    let glues =
        matches!(kind, Kind::User | Kind::Org | Kind::Person) && !name.iter().any(|&byte| is_digit(byte));
    let word = grown(text, found, GROWTH, |byte| byte.is_ascii_alphabetic());
    (glues && name.len() >= SHORTEST_GLUED && !lexicon::is_everyday(&text[word.clone()])).then_some(word)
}

fn as_host(text: &[u8], found: &Span) -> Option<Span> {
    if is_alphanumeric(byte_before(text, found.start)) || is_alphanumeric(byte_at(text, found.end)) {
        return None;
    }
    let labels = match byte_before(text, found.start) {
        b'.' => grown(text, found, GROWTH, |byte| is_alphanumeric(byte) || b".-".contains(&byte)).start,
        _ => found.start,
    };
    // A label such as `_acme-challenge` names a service, and no machine.
    let is_service = byte_before(text, labels) == b'_'
        && labels < found.start
        && !is_alphanumeric(byte_before(text, labels - 1));
    let labels = if is_service { skip(text, labels, |byte| byte != b'.') } else { labels };
    let host = skip(text, labels, |byte| b".-".contains(&byte))..found.end;
    (!domains::is_public(&text[host.clone()])).then_some(host)
}

fn in_base64(text: &[u8], found: &Span, to_group: u8, entry: &Entry) -> Option<(Span, Value)> {
    let meaning = entry.meaning.as_deref()?;
    // The index ignores case, and base64 does not.
    let digits = text[found.clone()].replace("-", "+").replace("_", "/");
    (0..3).find(|&offset| base64::spelling(meaning, offset).0 == digits)?;
    let blob = base64::blob_at(text, found.start + usize::from(to_group)).1?;
    let span = blob.pieces.first()?.encoded.start.min(found.start)..blob.end();
    let is_all = blob.bytes.trim_ascii() == meaning;
    let (form, text) = if is_all { (entry.form, meaning.into()) } else { (Form::Encoded, blob.bytes) };
    Some((span, Value { kind: entry.kind, form, text: text.into() }))
}
