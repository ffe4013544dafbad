//! What the user asked to keep: texts, domains and networks.

use std::net::IpAddr;

use aho_corasick::AhoCorasick;
use bstr::ByteSlice;
use foldhash::HashSet;
use ipnet::IpNet;

use super::domains;
use crate::engine::decode::Plain;
use crate::engine::model::{Kind, Value};
use crate::engine::text::{Span, lower};

#[derive(Default)]
pub struct Keeps {
    /// In lower case.
    texts: HashSet<Vec<u8>>,
    searcher: Option<AhoCorasick>,
    networks: Vec<IpNet>,
}

impl Keeps {
    pub fn new(entries: &[Vec<u8>]) -> Keeps {
        let searcher = || AhoCorasick::builder().ascii_case_insensitive(true).build(entries).ok();
        Keeps {
            texts: entries.iter().map(|entry| lower(entry)).collect(),
            searcher: if entries.is_empty() { None } else { searcher() },
            networks: entries.iter().filter_map(|entry| entry.to_str().ok()?.parse().ok()).collect(),
        }
    }

    /// Whether the value is an entry, a host under a kept domain, or an address in a kept network.
    pub fn cover(&self, value: &Value) -> bool {
        if self.texts.is_empty() {
            return false;
        }
        let text = lower(&value.text);
        let address = || text.to_str().ok()?.parse::<IpAddr>().ok();
        match value.kind {
            Kind::Host => domains::suffixes(&text).any(|name| self.texts.contains(name)),
            Kind::Ip
                if address().is_some_and(|it| self.networks.iter().any(|network| network.contains(&it))) =>
            {
                true
            }
            _ => self.texts.contains(&text),
        }
    }

    /// Each appearance of an entry, however it is escaped.
    pub fn appearances(&self, raw: &[u8]) -> Vec<Span> {
        let Some(searcher) = &self.searcher else { return Vec::new() };
        let view = Plain::new(raw);
        searcher.find_overlapping_iter(view.text()).map(|found| view.to_raw(&found.range())).collect()
    }
}
