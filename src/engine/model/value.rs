//! A value that is hidden.

use super::Kind;

/// Something to hide, fully decoded.
#[derive(Clone, PartialEq, Eq)]
pub struct Value {
    pub kind: Kind,
    pub form: Form,
    pub text: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// An email address, a domain name or an IP address, whose stand-in keeps its parts.
    Address,
    Word,
    /// Base64 or a dump that holds more than one value.
    Encoded,
}
