//! Decides, kind by kind, whether a candidate identifies anyone, whichever rule brought it.

use std::sync::LazyLock;

use bstr::ByteSlice;

use super::{Form, Value, generated, network};
use crate::engine::decode;
use crate::engine::model::Kind;
use crate::engine::pseudonym::syntax;
use crate::engine::rules::Rules;
use crate::engine::rules::lists::{PLACEHOLDERS, PROSE_WORDS, PUBLIC_IDS, PUBLIC_OWNERS, STANDARD_ACCOUNTS};
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{is_alphanumeric, is_digit, looks_random, skip};

static MASKED: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("masked"));
static CODE_REFERENCE: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("code-reference"));
static REFERENCE: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("reference"));

/// How much of the candidate's start must be hidden, and what it means.
pub fn judge(rules: &Rules, kind: Kind, candidate: &[u8], is_quoted: bool) -> Option<(usize, Value)> {
    if candidate.is_empty() || rules.skips(kind) || rules.keeps(kind, candidate) {
        return None;
    }
    let word = |text: Vec<u8>| (candidate.len(), Value { kind, form: Form::Word, text });
    let (length, value) = match kind {
        Kind::Ip => network::judge_ip(candidate, rules.strict)?,
        Kind::Email => (candidate.len(), Value { kind, form: Form::Address, text: candidate.to_vec() }),
        _ if is_placeholder(candidate) => return None,
        _ if !is_quoted && CODE_REFERENCE.is_match(candidate) && !generated::is_password(candidate) => {
            return None;
        }
        Kind::Host => network::judge_host(candidate, rules.strict)?,
        Kind::Secret => word(decode::whole_value(candidate).unwrap_or_else(|| candidate.to_vec())),
        Kind::AwsAccount => word(candidate.replace("-", "")),
        _ => word(candidate.to_vec()),
    };
    (!is_public(kind, &value.text)).then_some((length, value))
}

/// Whether the text stands where a value would and is not one: `null`, `***`, `${var.x}`.
pub fn is_placeholder(text: &[u8]) -> bool {
    PLACEHOLDERS.has(text) || MASKED.is_match(text) || (REFERENCE.is_match(text) && !is_generated(text))
}

/// A generated password can start like a variable or a path, or end like a file's name.
fn is_generated(text: &[u8]) -> bool {
    // `$TF_HTTP_PASSWORD` only has many consonants.
    let is_mixed = text.iter().any(|&byte| byte.is_ascii_lowercase() || is_digit(byte));
    let is_random = || {
        looks_random(&text[..skip(text, 0, is_alphanumeric)])
            || (looks_random(text) && text.find_byteset(b"{(<.").is_none())
    };
    generated::is_password(text) || (is_mixed && is_random() && syntax::parts(text).next().is_none())
}

/// Whether the value belongs to a vendor or to everyone.
pub fn is_public(kind: Kind, value: &[u8]) -> bool {
    match kind {
        Kind::User => {
            STANDARD_ACCOUNTS.has(value) || PROSE_WORDS.has(value) || value.iter().all(|&byte| is_digit(byte))
        }
        Kind::Person => STANDARD_ACCOUNTS.has(value),
        Kind::Org => PUBLIC_OWNERS.has(value) || PROSE_WORDS.has(value),
        Kind::CloudId => PUBLIC_IDS.has(value) || PUBLIC_OWNERS.has(value) || PROSE_WORDS.has(value),
        Kind::AwsAccount | Kind::Ip | Kind::Device | Kind::Host => PUBLIC_IDS.has(value),
        Kind::Secret | Kind::Email | Kind::Custom => false,
    }
}
