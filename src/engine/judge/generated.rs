//! Tells a generated secret from what it starts like by chance: a map, a template, a flag, a port.

use bstr::ByteSlice;

use crate::engine::read::pseudonyms;
use crate::engine::text::{changes_class_often, looks_random, word_bytes};

/// Letters, digits and the symbols of Terraform's `random_password`, with two that others add.
fn is_password_byte(byte: u8) -> bool {
    word_bytes!(b"!@#$%&*()-_=+[]{}<>:?^~")(byte)
}

fn is_token_byte(byte: u8) -> bool {
    word_bytes!(b"+/=_-.~")(byte)
}

pub fn is_password(text: &[u8]) -> bool {
    text.len() >= 12
        && text.iter().all(|&byte| is_password_byte(byte))
        && !text.contains_str("::")
        && changes_class_often(text)
        && is_new_and_in_both_cases(text)
}

/// Whether the text is random base64, or the like.
fn is_token(text: &[u8]) -> bool {
    text.len() >= 20
        && text.iter().all(|&byte| is_token_byte(byte))
        && is_new_and_in_both_cases(text)
        && looks_random(text)
}

pub fn is_generated(text: &[u8]) -> bool {
    is_password(text) || is_token(text)
}

pub fn holds_pseudonym(text: &[u8]) -> bool {
    pseudonyms::parts(text).next().is_some()
}

fn is_new_and_in_both_cases(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_uppercase)
        && text.iter().any(u8::is_ascii_lowercase)
        && !holds_pseudonym(text)
}
