//! Counts by kind.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::share::Share;
use crate::engine::model::Kind;
use crate::engine::rewrite::Redacted;

/// How many replacements were made. It prints as `hid 3 values: 2 secret, 1 user; and 4 unknown, to be safe`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    counts: BTreeMap<Kind, usize>,
    too_common: BTreeSet<String>,
    share: Share,
}

impl Summary {
    /// The number of replacements of this kind.
    pub fn count(&self, kind: Kind) -> usize {
        self.counts.get(&kind).copied().unwrap_or(0)
    }

    /// What the user should hear of the result. A warning names no value.
    pub fn warnings(&self) -> Vec<String> {
        let names: Vec<&str> = self.too_common.iter().map(String::as_str).collect();
        let left = format!(
            "still in the log, since too short or too common to hide everywhere: the value of {}",
            names.join(", ")
        );
        (!names.is_empty()).then_some(left).into_iter().collect()
    }

    /// The number of replacements of all kinds.
    pub fn total(&self) -> usize {
        self.counts.values().sum()
    }

    #[doc(hidden)]
    pub fn add(&mut self, redacted: &Redacted) {
        self.share.add(redacted);
        self.too_common.extend(redacted.left.iter().cloned());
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
        let (unsure, sure) =
            (self.count(Kind::Unknown), self.counts.iter().filter(|(kind, _)| **kind != Kind::Unknown));
        let counts: Vec<_> = sure.map(|(kind, count)| format!("{count} {kind}")).collect();
        let known = format!("{}: {}", counted(self.total() - unsure, "value"), counts.join(", "));
        match (counts.len(), unsure) {
            (_, 0) => write!(formatter, "hid {known}"),
            (0, _) => write!(formatter, "hid {}, to be safe", counted(unsure, "unknown value")),
            _ => write!(formatter, "hid {known}; and {unsure} unknown, to be safe"),
        }?;
        if self.share.is_over_a_tenth() {
            formatter.write_str(". That is over a tenth of the log's words; if they are only in another language, --skip unknown keeps them")?;
        }
        Ok(())
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
