//! What the lists say about a domain name.

use std::sync::LazyLock;

use bstr::ByteSlice;
use memchr::memchr_iter;

use super::lists::{CUSTOMER_SUFFIXES, INTERNAL_LABELS, PRIVATE_ENDINGS, PUBLIC_HOSTS, SERVICE_LABELS};
use super::pattern::Pattern;
use crate::engine::text::{skip, skip_back};

pub const LONGEST_HOST: usize = 253;

static IN_CLUSTER: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("in-cluster-host"));
static REGION: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("region-label"));

/// The name and each of its parents: `a.b.c`, `b.c`, `c`.
pub fn suffixes(host: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::once(host).chain(memchr_iter(b'.', host).map(|dot| &host[dot + 1..]))
}

pub fn first_label(host: &[u8]) -> &[u8] {
    &host[..skip(host, 0, |byte| byte != b'.')]
}

pub fn last_label(host: &[u8]) -> &[u8] {
    &host[skip_back(host, host.len(), |byte| byte != b'.')..]
}

/// Anywhere under a starred domain, or else [`is_vendors_own`].
pub fn is_public(host: &[u8]) -> bool {
    suffixes(host).any(|suffix| PUBLIC_HOSTS.has_starred(suffix)) || is_vendors_own(host)
}

/// Listed, or in a listed host's domain under labels that only a vendor would choose:
/// `smtp.eu.vendor.org`.
pub fn is_vendors_own(host: &[u8]) -> bool {
    let is_vendors = |domain: &[u8]| {
        let labels = &host[..(host.len() - domain.len()).saturating_sub(1)];
        labels.is_empty() || labels.split_str(".").all(is_service_label)
    };
    // Whoever reaches such a host works there.
    let is_internal = || host.split_str(".").any(|label| INTERNAL_LABELS.has(label));
    let is_listed = |domain| {
        PUBLIC_HOSTS.has(domain)
            || PUBLIC_HOSTS.has_starred(domain)
            || (PUBLIC_HOSTS.has_beneath(domain) && !is_internal())
    };
    suffixes(host).any(|suffix| is_listed(suffix) && is_vendors(suffix))
}

pub fn is_in_cluster(host: &[u8]) -> bool {
    IN_CLUSTER.is_match(host)
}

pub fn has_real_ending(host: &[u8]) -> bool {
    let ending = last_label(host).to_ascii_lowercase();
    // Some countries list only what lies beneath their ending.
    let beneath = [b"co.", &ending[..]].concat();
    PRIVATE_ENDINGS.has(&ending) || psl::suffix(&beneath).is_some_and(|suffix| suffix.is_known())
}

/// The part of a name that its owner registered: `example.co.uk` of `db.example.co.uk`.
pub fn registrable(host: &[u8]) -> &[u8] {
    &host[host.len() - psl::domain(&host.to_ascii_lowercase()).map_or(host.len(), |d| d.as_bytes().len())..]
}

/// For a name under a vendor's suffix, the length of the customer's labels, which may be none.
pub fn customer_labels(host: &[u8]) -> Option<usize> {
    let suffix = suffixes(host).find(|&s| CUSTOMER_SUFFIXES.has(s) || CUSTOMER_SUFFIXES.has_starred(s))?;
    let mut labels = &host[..(host.len() - suffix.len()).saturating_sub(1)];
    // Under a starred suffix the next label is always the vendor's.
    let mut is_vendors = CUSTOMER_SUFFIXES.has_starred(suffix);
    while !labels.is_empty() && (is_vendors || is_service_label(last_label(labels))) {
        labels = &labels[..(labels.len() - last_label(labels).len()).saturating_sub(1)];
        is_vendors = false;
    }
    Some(labels.len())
}

pub fn is_service_label(label: &[u8]) -> bool {
    SERVICE_LABELS.has(label) || is_region(label)
}

pub fn is_region(label: &[u8]) -> bool {
    REGION.is_match(label)
}
