//! Finds the dictionary's entries in a text, where they stand as themselves and not by chance.

use bstr::ByteSlice;

use super::{Dictionary, Entry, Fit};
use crate::engine::decode::{Plain, base64};
use crate::engine::model::{Form, Kind, Value};
use crate::engine::pseudonym::syntax;
use crate::engine::rules::lists::is_listed;
use crate::engine::rules::{RuleId, domains};
use crate::engine::text::{Span, byte_at, byte_before, is_alphanumeric, is_digit, skip, skip_back};

/// A name this long does not turn up inside another word by chance, unless that word is common.
const SHORTEST_GLUED: usize = 6;
/// How far a match grows to take in the word or the host name around it.
const GROWTH: usize = 200;

pub struct Appearance {
    /// In the raw text.
    pub span: Span,
    pub rule: RuleId,
    pub value: Value,
    /// Whether it is hidden even inside text that the user asked to keep.
    pub insists: bool,
}

impl Dictionary {
    pub fn appearances(&self, view: &Plain) -> Vec<Appearance> {
        let (text, raw) = (view.text(), view.raw());
        let (mut found, mut decoded_up_to) = (Vec::new(), 0);
        self.index.search(text, |span, number| {
            let entry = &self.entries[number];
            let fitted = match entry.fit {
                Fit::Base64(to_group) if span.start >= decoded_up_to => {
                    in_base64(text, &span, to_group, entry).inspect(|(span, _)| decoded_up_to = span.end)
                }
                _ => fit(text, span, entry),
            };
            found.extend(fitted.map(|(span, value)| appearance(view.to_raw(&span), entry, value)));
        });
        for letter in view.escaped_letters() {
            self.index.search_at(raw, letter, |span, number| {
                let entry = &self.entries[number];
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
}

fn appearance(span: Span, entry: &Entry, value: Value) -> Appearance {
    Appearance { span, rule: entry.rule, value, insists: entry.fit == Fit::Always }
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
        Fit::Word => as_word(text, &found, entry.kind)?,
        Fit::Domain => as_host(text, &found)?,
        Fit::Base64(_) => return None,
    };
    if syntax::is_redacted(text, &span, entry.kind == Kind::Secret) {
        return None;
    }
    let meaning = entry.meaning.as_deref().filter(|_| span == found).unwrap_or(&text[span.clone()]);
    Some((span, Value { kind: entry.kind, form: entry.form, text: meaning.to_vec() }))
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

/// A name glued into a longer word takes all of that word with it, or the rest would spell it out.
fn as_word(text: &[u8], found: &Span, kind: Kind) -> Option<Span> {
    if !runs_on(text, found.start) && !runs_on(text, found.end) {
        return Some(found.clone());
    }
    let name = &text[found.clone()];
    let glues =
        matches!(kind, Kind::User | Kind::Org | Kind::Person) && !name.iter().any(|&byte| is_digit(byte));
    let word = grown(text, found, |byte| byte.is_ascii_alphabetic());
    (glues && name.len() >= SHORTEST_GLUED && !is_listed(&text[word.clone()])).then_some(word)
}

fn as_host(text: &[u8], found: &Span) -> Option<Span> {
    if is_alphanumeric(byte_before(text, found.start)) || is_alphanumeric(byte_at(text, found.end)) {
        return None;
    }
    let labels = match byte_before(text, found.start) {
        b'.' => grown(text, found, |byte| is_alphanumeric(byte) || b".-".contains(&byte)).start,
        _ => found.start,
    };
    let host = skip(text, labels, |byte| b".-".contains(&byte))..found.end;
    (!domains::is_public(&text[host.clone()])).then_some(host)
}

fn grown(text: &[u8], span: &Span, wanted: impl Fn(u8) -> bool) -> Span {
    let floor = span.start.saturating_sub(GROWTH);
    let near = &text[floor..text.len().min(span.end + GROWTH)];
    floor + skip_back(near, span.start - floor, &wanted)..floor + skip(near, span.end - floor, &wanted)
}

fn in_base64(text: &[u8], found: &Span, to_group: u8, entry: &Entry) -> Option<(Span, Value)> {
    let meaning = entry.meaning.as_deref()?;
    // The index ignores case, and base64 does not.
    let digits = text[found.clone()].replace("-", "+").replace("_", "/");
    (0..3).find(|&offset| base64::spelling(meaning, offset).0 == digits)?;
    let blob = base64::blob_at(text, found.start + usize::from(to_group)).1?;
    let span = blob.pieces.first()?.encoded.start.min(found.start)..blob.end();
    let is_all = blob.bytes.trim_ascii() == meaning;
    let (form, text) = if is_all { (entry.form, meaning.to_vec()) } else { (Form::Encoded, blob.bytes) };
    Some((span, Value { kind: entry.kind, form, text }))
}
