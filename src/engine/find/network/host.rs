//! Tells host names from file names and code, and private hosts from public ones.

use std::sync::LazyLock;

use bstr::ByteSlice;

use crate::engine::find::scan::Scan;
use crate::engine::model::{Form, Kind, Value};
use crate::engine::rules::RuleId;
use crate::engine::rules::domains::{self, first_label, last_label};
use crate::engine::rules::lists::{
    AMBIGUOUS_ENDINGS, INTERNAL_LABELS, SURE_ENDINGS, is_all_common, is_common,
};
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{
    Span, byte_at, byte_before, is_alphanumeric, is_digit, skip, skip_back, word_bytes,
};

const LONGEST_NAME: usize = 253;

static IN_CLUSTER: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("in-cluster-host"));
static NUMBERED_PUBLIC: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("numbered-public-host"));
static CODE: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("dotted-code"));

pub fn is_name_byte(byte: u8) -> bool {
    word_bytes!(b"-.")(byte)
}

/// Looks at a dotted name that nothing marks as a host, so its ending must speak for it.
pub fn find(scan: &mut Scan, id: RuleId, hit: &Span) {
    let text = scan.text;
    let dot = hit.start + usize::from(text[hit.start] != b'.');
    let end = skip(text, dot + 1, is_alphanumeric);
    let goes_on = match byte_at(text, end) {
        b'.' => is_alphanumeric(byte_at(text, end + 1)),
        b'-' | b'_' => !SURE_ENDINGS.has(&text[dot + 1..end]),
        byte => byte == b'(',
    };
    if goes_on || end > hit.end {
        return;
    }
    let floor = dot.saturating_sub(LONGEST_NAME);
    let run = floor + skip_back(&text[floor..], dot - floor, is_name_byte);
    let start = || {
        let last_gap = text[run..dot].windows(2).rposition(|two| two == b"..");
        skip(text, run + last_gap.unwrap_or(0), |byte| !is_alphanumeric(byte))
    };
    let is_host =
        || start() < dot && !domains::is_public(&text[start()..end]) && reads_as_host(text, start()..end);
    if scan.memos.hosts.recall(&text[run..end], byte_before(text, run) == b'_', is_host) {
        scan.offer(id, Kind::Host, start()..end);
    }
}

fn reads_as_host(text: &[u8], span: Span) -> bool {
    let name = &text[span.clone()];
    if IN_CLUSTER.is_match(name) {
        return true;
    }
    let ending = last_label(name);
    let is_one_case = !ending.iter().any(u8::is_ascii_uppercase) || !name.iter().any(u8::is_ascii_lowercase);
    if !is_one_case || !domains::has_real_ending(name) {
        return false;
    }
    if domains::customer_labels(name).is_some() {
        return true;
    }
    let domain = domains::registrable(name);
    let owner = first_label(domain);
    let follows_underscore = byte_before(text, span.start) == b'_';
    let has_subdomain = domain.len() < name.len();
    if CODE.is_match(name) || !owner.iter().any(u8::is_ascii_alphabetic) {
        false
    } else if SURE_ENDINGS.has(ending) || domain.len() > owner.len() + 1 + ending.len() {
        // `aws_subnet.net` is a resource's address.
        owner.len() > 1 && (!follows_underscore || !is_all_common(owner))
    } else if follows_underscore || is_all_common(owner) {
        false
    } else if AMBIGUOUS_ENDINGS.has_starred(ending) {
        has_subdomain && (INTERNAL_LABELS.has(first_label(name)) || name.starts_with(b"www."))
    } else if AMBIGUOUS_ENDINGS.has(ending) {
        has_subdomain && !is_camel_case(name)
    } else {
        !is_camel_case(owner)
    }
}

fn is_ambiguous(ending: &[u8]) -> bool {
    AMBIGUOUS_ENDINGS.has(ending) || AMBIGUOUS_ENDINGS.has_starred(ending)
}

fn is_camel_case(label: &[u8]) -> bool {
    label.iter().any(u8::is_ascii_uppercase) && label.iter().any(u8::is_ascii_lowercase)
}

/// For text that is known to be a host: how much of it must be hidden, and as what.
pub fn judge(candidate: &[u8], strict: bool) -> Option<(usize, Value)> {
    let name = candidate.trim_end_with(|c| c == '.' || c == '-');
    // Git's settings put a key after a host: `url.https://example.com.insteadof`.
    let parent = &name[..(name.len() - last_label(name).len()).saturating_sub(1)];
    let has_tail = !domains::has_real_ending(name)
        && parent.contains(&b'.')
        && domains::has_real_ending(parent)
        && !is_ambiguous(last_label(parent))
        && !is_common(last_label(name));
    let name = if has_tail { parent } else { name };
    let is_number = last_label(name).iter().all(|&byte| is_digit(byte));
    if is_number || name.len() > LONGEST_NAME || domains::is_public(name) || NUMBERED_PUBLIC.is_match(name) {
        return None;
    }
    let (name, form) = if IN_CLUSTER.is_match(name) {
        (strict.then_some(name)?, Form::Word)
    } else if let Some(length) = domains::customer_labels(name) {
        (&name[..length], Form::Word)
    } else if !name.contains(&b'.') {
        ((name.len() > 2 && (name.len() == 3 || !is_common(name))).then_some(name)?, Form::Word)
    } else if domains::has_real_ending(name) {
        (name, Form::Address)
    } else {
        // `service.namespace`, or a private ending that no list has.
        ((strict || !is_all_common(name)).then_some(name)?, Form::Word)
    };
    (!name.is_empty()).then(|| (name.len(), Value { kind: Kind::Host, form, text: name.to_vec() }))
}
