//! Providers that a log shows on a public registry. Their names stay where they name the provider.

use bstr::ByteSlice;
use foldhash::HashMap;

use crate::engine::rules::lists::PROVIDER_SPELLINGS;
use crate::engine::text::{Span, byte_before, grown, is_alphanumeric, lower, words};

const LONGEST_WORD: usize = 64;

#[derive(Clone, Default)]
pub struct Providers {
    /// For each word of an address, the texts in which it names the provider.
    spellings: HashMap<Vec<u8>, Vec<Vec<u8>>>,
}

impl Providers {
    pub fn add(&mut self, address: &[u8]) {
        let Some((namespace, name)) = address.split_once_str("/") else { return };
        let lines = PROVIDER_SPELLINGS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let all: Vec<_> =
            lines.map(|line| line.as_bytes().replace("NAMESPACE", namespace).replace("NAME", name)).collect();
        for word in words(address) {
            let known = self.spellings.entry(word.to_vec()).or_default();
            let new: Vec<_> = all.iter().filter(|spelling| !known.contains(spelling)).cloned().collect();
            known.extend(new.into_iter().take(256usize.saturating_sub(known.len())));
        }
    }

    pub fn vouch_for(&self, text: &[u8], word: &Span) -> bool {
        if self.spellings.is_empty() {
            return false;
        }
        // Addresses are in lower case, where `CiscoDevNet` is one word.
        let whole = grown(text, word, LONGEST_WORD, |byte| byte.is_ascii_alphabetic());
        let stands_around = |spelling: &Vec<u8>| {
            // A namespace keeps its capitals in some places; `NAME_URL` is no resource type.
            let is_same = |here: &[u8]| {
                here == spelling || (spelling.contains(&b'/') && here.eq_ignore_ascii_case(spelling))
            };
            let starts_name = |start: usize| {
                !is_alphanumeric(byte_before(text, start)) && !b"-_".contains(&byte_before(text, start))
            };
            let mut starts = word.end.saturating_sub(spelling.len())..=word.start;
            starts.any(|start| {
                text.get(start..start + spelling.len()).is_some_and(is_same)
                    && (starts_name(start)
                        || text[..start].ends_with(b"m")
                        || text[..start].ends_with(b"\\n"))
            })
        };
        let spellings = [word.clone(), whole].map(|word| self.spellings.get(&lower(&text[word])));
        spellings.into_iter().flatten().flatten().any(stands_around)
    }
}
