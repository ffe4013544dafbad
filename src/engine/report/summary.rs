//! Counts by kind.

use std::collections::BTreeMap;
use std::fmt;

use crate::engine::model::Kind;
use crate::engine::rewrite::Redacted;

/// How many replacements were made. It prints as `hid 3 values: 2 secret, 1 user`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    counts: BTreeMap<Kind, usize>,
}

impl Summary {
    /// The number of replacements of this kind.
    pub fn count(&self, kind: Kind) -> usize {
        self.counts.get(&kind).copied().unwrap_or(0)
    }

    /// The number of replacements of all kinds.
    pub fn total(&self) -> usize {
        self.counts.values().sum()
    }

    #[doc(hidden)]
    pub fn add(&mut self, redacted: &Redacted) {
        for (change, _) in &redacted.changes {
            *self.counts.entry(change.value.kind).or_default() += 1;
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.counts.is_empty() {
            return formatter.write_str("found nothing to hide");
        }
        let counts: Vec<_> = self.counts.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        write!(formatter, "hid {}: {}", counted(self.total(), "value"), counts.join(", "))
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
