//! How a pseudonym is spelled, and how one is recognised in text. It needs no key, so the stages
//! that must leave pseudonyms alone can ask.

use memchr::memchr_iter;

use crate::engine::text::{Span, ahead, byte_at, rest};

pub const TAG_DIGITS: usize = 8;
/// Reserved by RFC 2606, so a pseudonym is never a real host.
pub const DOMAIN_ENDING: &[u8] = b".example";

/// The first half of a pseudonym. It is hashed with the value, so these names can never change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Secret,
    Encoded,
    User,
    Person,
    Org,
    Host,
    Domain,
    Account,
    Name,
    Ip,
    Net,
    Device,
}

const LABELS: [&str; 12] = [
    "secret", "encoded", "user", "person", "org", "host", "domain", "account", "name", "ip", "net", "device",
];

impl Label {
    pub fn text(self) -> &'static str {
        LABELS[self as usize]
    }

    pub fn keeps_case(self) -> bool {
        matches!(self, Label::Secret | Label::Name | Label::Encoded)
    }
}

pub fn is_tag_digit(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'a'..=b'f')
}

/// Each `LABEL-TAG` in the text.
pub fn parts(text: &[u8]) -> impl Iterator<Item = Span> {
    memchr_iter(b'-', text).filter_map(|dash| {
        let end = dash + 1 + TAG_DIGITS;
        let is_tag = text.get(dash + 1..end)?.iter().all(|&byte| is_tag_digit(byte));
        if !is_tag || is_tag_digit(byte_at(text, end)) {
            return None;
        }
        let label = LABELS.iter().find(|label| text[..dash].ends_with(label.as_bytes()))?;
        Some(dash - label.len()..end)
    })
}

pub fn ends_in_part(text: &[u8]) -> bool {
    let has_dash = text.len() > TAG_DIGITS && text[text.len() - TAG_DIGITS - 1] == b'-';
    has_dash && parts(text).any(|part| part.end == text.len())
}

/// Each whole pseudonym in the text: a part, or the parts of one address, such as
/// `user-TAG@domain-TAG.example`.
pub fn pseudonyms(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut parts = parts(text).peekable();
    std::iter::from_fn(move || {
        let mut last = parts.next()?;
        let start = last.start;
        while let Some(next) = parts.next_if(|next| continues(text, &last, next)) {
            last = next;
        }
        let is_domain =
            text[last.clone()].starts_with(b"domain") && rest(text, last.end).starts_with(DOMAIN_ENDING);
        Some(start..last.end + if is_domain { DOMAIN_ENDING.len() } else { 0 })
    })
}

fn continues(text: &[u8], first: &Span, second: &Span) -> bool {
    let joint = (&text[first.start..first.start + 2], text.get(first.end..second.start + 2));
    matches!(joint, (b"us", Some(b"@ho" | b"@do")) | (b"ho", Some(b".do")) | (b"ip", Some(b".ne")))
}

/// Each pseudonym that shares a byte with `span`.
fn touching(text: &[u8], span: &Span) -> impl Iterator<Item = Span> {
    const LONGEST: usize = 56;
    let start = span.start.saturating_sub(LONGEST);
    let near = &text[start..text.len().min(span.end + LONGEST)];
    let placed = pseudonyms(near).map(move |found| start + found.start..start + found.end);
    placed.filter(|found| found.start < span.end && span.start < found.end)
}

/// Whether the text at `span` was redacted already. A secret is left alone only if it is one
/// pseudonym, a part of one, or JSON of nothing else; a value of another kind, if it holds one.
///
/// The exception is a decimal number in the middle of a name, as in `db-do-user-20417733-0`: real
/// names are made so, and a name that a rule finds is replaced whole, so no tag ends up there.
pub fn is_redacted(text: &[u8], span: &Span, is_secret: bool) -> bool {
    touching(text, span).any(|it| {
        let is_number = text[it.end - TAG_DIGITS..it.end].iter().all(u8::is_ascii_digit)
            && it.len() <= "account-".len() + TAG_DIGITS;
        let is_chance = is_number && it.start > span.start && text[it.start - 1] == b'-';
        (it.start <= span.start && span.end <= it.end) || !(is_secret || is_chance)
    }) || is_json_of_pseudonyms(&text[span.clone()])
}

/// What is left of a line of JSON that was one secret: `"secret-TAG": ["secret-TAG"],`.
fn is_json_of_pseudonyms(text: &[u8]) -> bool {
    let is_punctuation = |bytes: &[u8]| bytes.iter().all(|byte| b"\":,[]{} \t".contains(byte));
    // Spares nearly every value the search for pseudonyms.
    if !is_punctuation(ahead(text, 0, 1)) {
        return false;
    }
    let last_end =
        pseudonyms(text).try_fold(0, |at, it| is_punctuation(&text[at..it.start]).then_some(it.end));
    last_end.is_some_and(|end| end > 0 && is_punctuation(&text[end..]))
}
