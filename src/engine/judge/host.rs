//! Which part of a host name identifies someone.

use std::sync::LazyLock;

use bstr::ByteSlice;

use crate::engine::lexicon::{is_all_common, is_common, is_descriptive};
use crate::engine::model::{Form, Kind, Reason, Value};
use crate::engine::rules::domains::{self, LONGEST_HOST, last_label};
use crate::engine::rules::lists::AMBIGUOUS_ENDINGS;
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{Span, grown, is_digit, word_bytes};

static NUMBERED_PUBLIC: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("numbered-public-host"));

/// For text that is known to be a host: how much of it must be hidden, and as what.
pub fn judge(candidate: &[u8], strict: bool) -> Result<(usize, Value), Reason> {
    let name = without_tail(candidate.trim_end_with(|c| c == '.' || c == '-'));
    let customers = domains::customer_labels(name);
    let (name, form) = match () {
        () if last_label(name).iter().all(|&byte| is_digit(byte)) || name.len() > LONGEST_HOST => {
            return Err(Reason::Unfit);
        }
        () if domains::is_public(name) || is_public(name) => return Err(Reason::Public),
        () if domains::is_in_cluster(name) => {
            (strict.then_some(name).ok_or(Reason::PrivateAddress)?, Form::Word)
        }
        () if let Some(length) = customers => (&name[..length], Form::Word),
        () if !name.contains(&b'.') => (
            Some(name)
                .filter(|name| (name.len() == 3 && !is_descriptive(name)) || !is_common(name))
                .ok_or(Reason::Descriptive)?,
            Form::Word,
        ),
        () if domains::has_real_ending(name) => (name, Form::Address),
        // `service.namespace`, or a private ending that no list has.
        () => {
            (Some(name).filter(|name| strict || !is_all_common(name)).ok_or(Reason::Descriptive)?, Form::Word)
        }
    };
    Ok((name.len(), Value { kind: Kind::Host, form, text: name.into() }))
}

/// Whether no label of a host's name is a customer's.
pub fn is_public(name: &[u8]) -> bool {
    domains::is_vendors_own(name)
        || NUMBERED_PUBLIC.is_match(name)
        || domains::customer_labels(name) == Some(0)
}

/// Whether a word is a part of such a name, or of a vendor's labels behind a customer's.
pub fn is_in_public_name(text: &[u8], word: &Span) -> bool {
    let around = grown(text, word, LONGEST_HOST, word_bytes!(b"-._"));
    let name = text[around.clone()].trim_end_with(|c| c == '.');
    let is_behind =
        || domains::customer_labels(name).is_some_and(|length| around.start + length < word.start);
    name.contains(&b'.') && name.len() <= LONGEST_HOST && (is_behind() || is_public(name))
}

/// Git's settings put a key after a host: `url.https://example.com.insteadof`.
fn without_tail(name: &[u8]) -> &[u8] {
    let parent = &name[..(name.len() - last_label(name).len()).saturating_sub(1)];
    let is_ambiguous = |ending| AMBIGUOUS_ENDINGS.has(ending) || AMBIGUOUS_ENDINGS.has_starred(ending);
    let has_tail = !domains::has_real_ending(name)
        && parent.contains(&b'.')
        && domains::has_real_ending(parent)
        && !is_ambiguous(last_label(parent))
        && !is_common(last_label(name));
    if has_tail { parent } else { name }
}
