//! Turns findings into a dictionary, and finds its entries in the rest of the text.

mod index;
mod search;
mod signs;
mod spellings;
mod teach;

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashSet;
use index::Index;
use signs::Signs;

use crate::engine::find::Found;
use crate::engine::model::{Form, Kind, Value};
use crate::engine::rules::{RuleId, Rules};

/// Every value that has given itself away so far.
#[derive(Clone, Default)]
pub struct Dictionary {
    index: Index,
    /// By the index's entry number.
    entries: Vec<Entry>,
    signs: Signs,
    /// Hashes of the findings that have been taught, since most come again and again.
    taught: HashSet<u64>,
    /// How many entries are not secrets.
    names: usize,
}

#[derive(Clone)]
struct Entry {
    kind: Kind,
    rule: RuleId,
    form: Form,
    fit: Fit,
    /// The value, where the entry's text is only another spelling of it.
    meaning: Option<Arc<[u8]>>,
}

/// Where an entry's text counts as the value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// Anywhere, and no exception of the user's applies.
    Always,
    Anywhere,
    /// As a whole word or a part of a compound name.
    Word,
    /// As the end of a host name.
    Domain,
    /// Inside base64, this far before the start of a group of four digits.
    Base64(u8),
}

impl Dictionary {
    pub fn learn(&mut self, rules: &Rules, found: &Found) {
        let hints = found.hints.iter().map(|hint| (hint, true));
        for (finding, is_hint) in found.findings.iter().map(|finding| (finding, false)).chain(hints) {
            let value = &finding.value;
            let identity = self.taught.hasher().hash_one((finding.rule.index(), value.kind, &value.text));
            match self.taught.insert(identity) {
                true if is_hint => self.take_hint(rules, finding.rule, value),
                true => _ = self.teach(rules, finding.rule, value, finding.span.len() > value.text.len()),
                false => {}
            }
        }
        found.nested.iter().for_each(|(_, inner)| self.learn(rules, inner));
    }

    /// Learns a value that the user handed over. False if it is too short or too common for that.
    pub fn learn_given(&mut self, rules: &Rules, rule: RuleId, value: &Value) -> bool {
        self.teach(rules, rule, value, false)
    }

    /// Hides `text` wherever it appears, however short or common it is.
    pub fn insist(&mut self, rule: RuleId, kind: Kind, text: &[u8]) {
        self.add_spellings(text, Entry { kind, rule, form: Form::Word, fit: Fit::Always, meaning: None });
    }

    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    pub fn names(&self) -> usize {
        self.names
    }

    /// Of two claims to one text the stronger wins, in whichever order they come.
    fn add(&mut self, text: &[u8], entry: Entry, with_fragments: bool) {
        let number = self.index.insert(text, with_fragments);
        match self.entries.get_mut(number) {
            Some(known) => {
                let insists = entry.fit == Fit::Always || known.fit == Fit::Always;
                if (entry.kind, entry.form, entry.rule) < (known.kind, known.form, known.rule) {
                    *known = entry;
                }
                if insists {
                    known.fit = Fit::Always;
                }
            }
            None => {
                self.names += usize::from(entry.kind != Kind::Secret);
                self.entries.push(entry);
            }
        }
    }
}
