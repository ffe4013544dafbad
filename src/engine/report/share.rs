//! Notices when the net takes so many of a log's words that the user should hear of it.

use foldhash::HashSet;

use crate::engine::learn::fingerprint;
use crate::engine::lexicon::word_spans;
use crate::engine::model::{Form, Kind};
use crate::engine::rewrite::Redacted;
use crate::engine::text::lower;

/// Fewer words say nothing about a log, and more say nothing new.
const FEWEST_TAKEN: usize = 20;
const MOST_TAKEN: usize = 20_000;
/// Past this many bytes, words are counted only while the count might change the answer.
const ALWAYS_COUNTED: usize = 32 << 10;

/// Fingerprints of distinct words, in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Share {
    taken: HashSet<u64>,
    all: HashSet<u64>,
    counted: usize,
}

impl Share {
    pub fn add(&mut self, redacted: &Redacted) {
        if self.taken.len() >= MOST_TAKEN {
            return;
        }
        let values = redacted.changes.iter().map(|(change, _)| &change.value);
        let words = values.filter(|value| (value.kind, value.form) == (Kind::Unknown, Form::Word));
        self.taken.extend(words.map(|word| fingerprint(&lower(&word.text))));
        let mut seen = HashSet::default();
        for word in word_spans(&redacted.raw) {
            if self.counted + word.start > ALWAYS_COUNTED && !self.is_over_a_tenth() {
                break;
            }
            let word = &redacted.raw[word];
            self.all.extend(seen.insert(word).then(|| fingerprint(&lower(word))));
        }
        self.counted += redacted.raw.len();
    }

    pub fn is_over_a_tenth(&self) -> bool {
        self.taken.len() >= FEWEST_TAKEN && 10 * self.taken.len() > self.all.len()
    }
}
