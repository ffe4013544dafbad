//! How a pseudonym is spelled: `LABEL-TAG`.

pub const TAG_DIGITS: usize = 8;
/// Reserved by RFC 2606, so a pseudonym is never a real host.
pub const DOMAIN_ENDING: &[u8] = b".example";

pub fn is_tag_digit(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'a'..=b'f')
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
