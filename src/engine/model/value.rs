//! A value that is hidden.

use std::sync::Arc;

use super::Kind;

/// Something to hide, fully decoded.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value {
    pub kind: Kind,
    pub form: Form,
    /// Shared, since a log shows one value many times.
    pub text: Arc<[u8]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// An email address, a domain name or an IP address, whose stand-in keeps its parts.
    Address,
    Word,
    /// A random string, which may be a secret.
    Opaque,
    /// Base64 or a dump that holds more than one value.
    Encoded,
}

impl Value {
    pub fn word(kind: Kind, text: &[u8]) -> Value {
        Value { kind, form: Form::Word, text: text.into() }
    }
}
