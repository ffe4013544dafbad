//! Tells host names from file names and code.

use std::sync::LazyLock;

use crate::engine::detect::rules::Scan;
use crate::engine::lexicon::{is_all_common, is_initials};
use crate::engine::model::{Kind, RuleId};
use crate::engine::rules::domains::{self, LONGEST_HOST, first_label, last_label};
use crate::engine::rules::lists::{AMBIGUOUS_ENDINGS, INTERNAL_LABELS, SURE_ENDINGS};
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{Span, byte_at, byte_before, is_alphanumeric, skip, skip_back, word_bytes};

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
        // A package's file has its version there.
        b'-' | b'_' => {
            !SURE_ENDINGS.has(&text[dot + 1..end]) || (text[end] == b'_' && byte_at(text, end + 2) == b'.')
        }
        byte => byte == b'(',
    };
    if goes_on || end > hit.end {
        return;
    }
    let floor = dot.saturating_sub(LONGEST_HOST);
    let run = floor + skip_back(&text[floor..], dot - floor, is_name_byte);
    let start = || {
        let last_gap = text[run..dot].windows(2).rposition(|two| two == b"..");
        let start = skip(text, run + last_gap.unwrap_or(0), |byte| !is_alphanumeric(byte));
        // A label such as `_acme-challenge` names a service, and no machine.
        let is_service = byte_before(text, run) == b'_' && !is_alphanumeric(byte_before(text, run - 1));
        let after_label = skip(text, start, |byte| byte != b'.') + 1;
        if is_service && after_label < dot { after_label } else { start }
    };
    let is_host = || start() < dot && reads_as_host(text, start()..end);
    if scan.memos.hosts.recall(&text[run..end], byte_before(text, run) == b'_', is_host) {
        scan.offer(id, Kind::Host, start()..end);
    }
}

fn reads_as_host(text: &[u8], span: Span) -> bool {
    let name = &text[span.clone()];
    if domains::is_in_cluster(name) {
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
    // Code has no such words as `ip-10-4` and a company's initials.
    let is_common = || {
        is_all_common(owner)
            && !is_initials(owner)
            && !(owner.contains(&b'-') && owner.iter().filter(|byte| byte.is_ascii_digit()).count() > 2)
    };
    if CODE.is_match(name) || !owner.iter().any(u8::is_ascii_alphabetic) {
        false
    } else if SURE_ENDINGS.has(ending) || domain.len() > owner.len() + 1 + ending.len() {
        // `aws_subnet.net` is a resource's address.
        owner.len() > 1 && (!follows_underscore || !is_all_common(owner))
    } else if follows_underscore || is_common() {
        false
    } else if AMBIGUOUS_ENDINGS.has_starred(ending) {
        has_subdomain && (INTERNAL_LABELS.has(first_label(name)) || name.starts_with(b"www."))
    } else if AMBIGUOUS_ENDINGS.has(ending) {
        has_subdomain && !is_camel_case(name)
    } else {
        !is_camel_case(owner)
    }
}

fn is_camel_case(label: &[u8]) -> bool {
    label.iter().any(u8::is_ascii_uppercase) && label.iter().any(u8::is_ascii_lowercase)
}
