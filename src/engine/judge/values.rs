//! Decides, kind by kind, whether a value identifies anyone, whichever rule brought it.

use std::sync::LazyLock;

use bstr::ByteSlice;

use super::{generated, host, ip};
use crate::engine::decode;
use crate::engine::lexicon::{is_everyday, is_listed, is_verb_form, only_english};
use crate::engine::model::label::TAG_DIGITS;
use crate::engine::model::{Form, Kind, Reason, Value};
use crate::engine::read::{Reading, Role, pseudonyms};
use crate::engine::rules::lists::{PLACEHOLDERS, is_anyones};
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{Span, is_alphanumeric, is_digit, looks_random, skip, words};

static MASKED: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("masked"));
static CODE_REFERENCE: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("code-reference"));
static MEASURE: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("measure"));
static REFERENCE: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("reference"));

/// A value that must be hidden.
#[derive(Clone)]
pub struct Sure {
    /// How much of the candidate's start it is.
    pub length: usize,
    pub value: Value,
    pub was_encoded: bool,
}

pub fn of_kind(strict: bool, kind: Kind, candidate: &[u8], role: Role) -> Result<Sure, Reason> {
    // In `admin:…` it is the password, which `reveal` must not give back.
    let kind = if kind == Kind::User && generated::is_password(candidate) { Kind::Secret } else { kind };
    let whole = |form, text: Vec<u8>| (candidate.len(), Value { kind, form, text: text.into() });
    let decoded = (kind == Kind::Secret).then(|| decode::whole_value(candidate)).flatten();
    let was_encoded = decoded.is_some();
    let (length, value) = match kind {
        Kind::Ip => ip::judge(candidate, strict)?,
        Kind::Email => whole(Form::Address, candidate.to_vec()),
        _ if is_placeholder(candidate) => return Err(Reason::Placeholder),
        _ if is_code(candidate, role) => return Err(Reason::Code),
        Kind::Host => host::judge(candidate, strict)?,
        Kind::AwsAccount => whole(Form::Word, candidate.replace("-", "")),
        _ => whole(Form::Word, decoded.unwrap_or_else(|| candidate.to_vec())),
    };
    if is_anyones(kind, &value.text) { Err(Reason::Public) } else { Ok(Sure { length, value, was_encoded }) }
}

/// Whether the text stands where a value would and is not one: `null`, `***`, `${var.x}`.
pub fn is_placeholder(text: &[u8]) -> bool {
    PLACEHOLDERS.has(text)
        || MASKED.is_match(text)
        || (REFERENCE.is_match(text) && !only_starts_like_one(text))
}

/// Where a name belongs, an everyday word may be one, so only a verb that tools print is a state.
pub fn is_state_or_measure(cell: &[u8], kind: Kind) -> bool {
    let is_state = match kind {
        Kind::Unknown => is_verb_form(cell) && only_english(cell).is_none() && is_listed(cell),
        _ => is_everyday(cell) || (is_listed(cell) && is_verb_form(cell)),
    };
    is_state || MEASURE.is_match(cell)
}

/// A generated password can start like a variable or a path, or end like a file's name.
fn only_starts_like_one(text: &[u8]) -> bool {
    // `$TF_HTTP_PASSWORD` only has many consonants.
    let is_mixed = text.iter().any(|&byte| byte.is_ascii_lowercase() || is_digit(byte));
    let body = text.trim_start_with(|c| "./~".contains(c));
    let is_random = || {
        looks_random(&body[..skip(body, 0, is_alphanumeric)])
            || (looks_random(text) && text.find_byteset(b"{(<.").is_none())
    };
    generated::is_password(body) || (is_mixed && is_random() && !generated::holds_pseudonym(text))
}

pub fn is_code(text: &[u8], role: Role) -> bool {
    let names_things =
        || text.contains(&b'_') || text.contains(&b'(') || words(text).take(2).all(is_everyday);
    match role {
        Role::Quoted => false,
        Role::Syntax => {
            !generated::is_generated(text)
                || words(text).filter(|word| word.len() > 3 && is_everyday(word)).nth(1).is_some()
        }
        Role::Expression if names_things() => !generated::is_password(text),
        _ => CODE_REFERENCE.is_match(text) && !generated::is_password(text),
    }
}

/// Whether the text was redacted already. A secret is left alone only if it is nothing but pseudonyms,
/// or a part of one. Another value is left to the places and the net if it holds one.
///
/// The exception is a decimal number in the middle of a name, as in `db-do-user-20417733-0`: real
/// names are made so, and a name that a rule finds is replaced whole, so no tag ends up there.
pub fn is_redacted(reading: &Reading, span: &Span, kind: Kind) -> bool {
    let (text, pseudonyms) = (reading.view.text(), reading.pseudonyms_in(span));
    if kind != Kind::Ip
        && pseudonyms::address(text, span.start).is_some_and(|(stand_in, _)| stand_in == *span)
    {
        return true;
    }
    if kind != Kind::Secret {
        let is_chance = |it: &Span| {
            let is_number = text[it.end - TAG_DIGITS..it.end].iter().all(u8::is_ascii_digit);
            is_number
                && it.start > span.start
                && text[it.start - 1..].starts_with(b"-user-")
                && it.end < span.end
        };
        return !pseudonyms.iter().all(is_chance);
    }
    let is_syntax = |gap: &[u8]| gap.iter().all(|byte| b"\":,[]{} \t".contains(byte));
    let is_interpolation =
        |gap: &[u8]| gap.starts_with(b"${") && gap.find_byteset(b"}\"") == Some(gap.len() - 1);
    let is_filler = |gap: Span| text.get(gap).is_none_or(|gap| is_syntax(gap) || is_interpolation(gap));
    let last_end = pseudonyms.iter().try_fold(span.start, |at, it| is_filler(at..it.start).then_some(it.end));
    !pseudonyms.is_empty() && last_end.is_some_and(|end| is_filler(end..span.end))
}
