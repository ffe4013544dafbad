//! How a pseudonym is spelled: `LABEL-TAG`.

use crate::engine::text::{byte_at, is_alphanumeric, rest};

pub const TAG_DIGITS: usize = 8;
/// Reserved by RFC 2606, so a pseudonym is never a real host.
pub const DOMAIN_ENDING: &[u8] = b".example";

pub fn is_tag_digit(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'a'..=b'f')
}

/// Whether a tag that ends at `end` runs on into more hex digits, and so is not known for one.
pub fn runs_on(text: &[u8], end: usize) -> bool {
    is_tag_digit(byte_at(text, end)) && !starts_pseudonym(rest(text, end))
}

/// Where a replacement ends that must reach `end`, so that its tag is known for one the next time.
pub fn safe_end(text: &[u8], end: usize) -> usize {
    let stops = |&at: &usize| !is_alphanumeric(text[at]) || starts_pseudonym(&text[at..]);
    if runs_on(text, end) { (end..text.len()).find(stops).unwrap_or(text.len()) } else { end }
}

/// Whether the text starts with `LABEL-TAG`, or with that form under `--valid`.
pub fn starts_pseudonym(text: &[u8]) -> bool {
    let is_tag =
        |rest: &[u8]| rest.get(..TAG_DIGITS).is_some_and(|tag| tag.iter().all(|&byte| is_tag_digit(byte)));
    let mut rests = LABELS.iter().filter_map(|label| text.strip_prefix(label.as_bytes()));
    rests.any(|rest| matches!(rest, [b'-' | VALID_JOINT, tag @ ..] if is_tag(tag)))
}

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
    Anon,
    Opaque,
}

pub const LABELS: [&str; 14] = [
    "secret", "encoded", "user", "person", "org", "host", "domain", "account", "name", "ip", "net", "device",
    "anon", "opaque",
];

impl Label {
    pub fn text(self) -> &'static str {
        LABELS[self as usize]
    }

    pub fn keeps_case(self) -> bool {
        matches!(self, Label::Secret | Label::Name | Label::Encoded | Label::Opaque)
    }
}

/// Under `--valid`, this takes the dash's place in a name, which is then letters and digits alone.
pub const VALID_JOINT: u8 = b'x';
pub const VALID_LABELS: [Label; 2] = [Label::Anon, Label::Opaque];

/// The stand-in of a number starts with exactly these zeros.
pub const NUMBER_START: &[u8] = b"000000";
/// Shorter numbers are too often padded with zeros for a stand-in to be told from one.
pub const NUMBER_LENGTHS: std::ops::RangeInclusive<usize> = 11..=21;

/// The forms that the other stand-ins of `--valid` take. Each `#` is a hex digit of the tag.
pub const UUID: &[u8] = b"00000000-0000-4000-8000-############";
pub const MACS: [&[u8]; 2] = [b"ae:00:00:##:##:##", b"ae-00-00-##-##-##"];
