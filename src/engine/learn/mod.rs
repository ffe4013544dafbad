//! Turns facts into knowledge: a dictionary of what must be hidden everywhere, and what has been shown
//! to be harmless.

mod index;
mod providers;
mod signs;
mod spellings;
mod teach;

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use index::Index;
use providers::Providers;
use signs::Signs;
use teach::Teacher;

use crate::engine::model::{Fact, Form, Kind, RuleId, Value};
use crate::engine::rules::Rules;
use crate::engine::text::Span;

/// What the first pass gathers. Facts merge in any order, and merging twice changes nothing.
pub type Facts = HashSet<Fact>;

#[derive(Clone, Default)]
pub struct Knowledge {
    pub index: Index,
    /// By the index's entry number.
    pub entries: Vec<Entry>,
    signs: Signs,
    providers: Providers,
    harmless: HashSet<u64>,
    /// How many entries are not secrets.
    names: usize,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub kind: Kind,
    pub form: Form,
    pub rule: RuleId,
    pub fit: Fit,
    /// The value, where the entry's text is only another spelling of it.
    pub meaning: Option<Arc<[u8]>>,
}

/// Where an entry's text counts as the value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Anywhere, and no exception of the user's applies.
    Always,
    /// The same, but not inside a longer public word.
    Asked,
    Anywhere,
    /// As a whole word or a part of a compound name.
    Word,
    /// As a part of a compound name or as a whole value, and not in prose.
    InName,
    /// As the end of a host name.
    Domain,
    /// As a whole string in data such as JSON. The entry's text has the quotes.
    Data,
    /// Inside base64, this far before the start of a group of four digits.
    Base64(u8),
}

/// A place where an entry stands as itself.
pub struct Appearance {
    /// In the raw text.
    pub span: Span,
    pub rule: RuleId,
    pub value: Value,
    /// Whether it is hidden even inside text that the user asked to keep.
    pub insists: bool,
}

pub fn fingerprint(text: &[u8]) -> u64 {
    FixedState::default().hash_one(text)
}

impl Knowledge {
    /// The barrier between the passes. Sorting makes the result independent of the order of the input.
    pub fn learn(&mut self, rules: &Rules, facts: impl IntoIterator<Item = Fact>) {
        let mut facts: Vec<Fact> = facts.into_iter().collect();
        facts.sort_unstable();
        for fact in facts {
            match fact {
                Fact::Value { rule, value, was_encoded } => {
                    _ = Teacher::new(self, rules, rule, value.kind).teach(&value, was_encoded)
                }
                Fact::Hint { rule, value } => Teacher::new(self, rules, rule, value.kind).take_hint(&value),
                Fact::Name { rule, text, stands_alone } => {
                    Teacher::new(self, rules, rule, Kind::Unknown).name(&text, stands_alone)
                }
                Fact::Provider(address) => self.providers.add(&address),
                Fact::Harmless(fingerprint) => _ = self.harmless.insert(fingerprint),
            }
        }
    }

    /// Learns a value that the user handed over. False if it is too short or too common for that.
    pub fn learn_given(&mut self, rules: &Rules, rule: RuleId, value: &Value) -> bool {
        let mut teacher = Teacher::new(self, rules, rule, value.kind);
        teacher.teach(value, false) || (value.kind == Kind::Secret && teacher.short_secret(&value.text))
    }

    /// Hides `text` wherever it appears, however short or common it is.
    pub fn insist(&mut self, rule: RuleId, kind: Kind, fit: Fit, text: &[u8]) {
        self.add_spellings(text, Entry { kind, rule, form: Form::Word, fit, meaning: None });
    }

    pub fn is_harmless(&self, random: &[u8]) -> bool {
        self.harmless.contains(&fingerprint(random))
    }

    /// Whether the word at `word` names a public provider there.
    pub fn vouches(&self, text: &[u8], word: &Span) -> bool {
        self.providers.vouch_for(text, word)
    }

    pub fn names(&self) -> usize {
        self.names
    }

    /// Of two claims to one text the stronger wins, in whichever order they come.
    fn add(&mut self, text: &[u8], entry: Entry, with_fragments: bool) {
        let number = self.index.insert(text, with_fragments);
        match self.entries.get_mut(number) {
            Some(known) => {
                let insistence = Some(entry.fit.min(known.fit)).filter(|&fit| fit <= Fit::Asked);
                *known = entry.min(known.clone());
                known.fit = insistence.unwrap_or(known.fit);
            }
            None => {
                self.names += usize::from(entry.kind != Kind::Secret);
                self.entries.push(entry);
            }
        }
    }
}
