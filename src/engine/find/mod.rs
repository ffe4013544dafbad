//! One pass picks the places to look; a regex or a small parser confirms on a window around each.
//! Out come findings: span, kind, rule.

mod checks;
mod generated;
pub mod judge;
mod memo;
mod network;
mod offer;
mod pairs;
mod pem;
mod prefilter;
mod scan;
mod shapes;
mod structure;
mod table;
mod window;

use std::cell::Cell;
use std::sync::Mutex;

use memo::Memos;
use prefilter::Prefilter;
use scan::Scan;

use crate::engine::decode::{Blob, Plain};
use crate::engine::model::{Form, Kind, Value};
use crate::engine::rules::{RuleId, Rules};
use crate::engine::text::Span;

#[derive(Clone)]
pub struct Finding {
    /// In the plain text.
    pub span: Span,
    pub rule: RuleId,
    pub value: Value,
}

/// All that the rules see in one text.
#[derive(Default)]
pub struct Found {
    pub findings: Vec<Finding>,
    /// What is not hidden here but may confirm a name that is seen elsewhere.
    pub hints: Vec<Finding>,
    /// Kept even when nothing is found inside, since a value learned later may be.
    pub nested: Vec<(Blob, Found)>,
    /// Where a secret starts whose end had not come when the text ran out.
    pub unfinished: Option<usize>,
}

impl Found {
    /// Roughly the bytes that this holds.
    pub fn weight(&self) -> usize {
        let findings = self.findings.iter().chain(&self.hints);
        (self.findings.capacity() + self.hints.capacity()) * size_of::<Finding>()
            + self.nested.capacity() * size_of::<(Blob, Found)>()
            + findings.map(|finding| finding.value.text.capacity() + 16).sum::<usize>()
            + self
                .nested
                .iter()
                .map(|(blob, found)| 128 + blob.bytes.capacity() + found.weight())
                .sum::<usize>()
    }
}

pub struct Finder {
    pub rules: Rules,
    prefilter: Prefilter,
    /// Those that no thread is using.
    memos: Mutex<Vec<Memos>>,
}

impl Finder {
    pub fn new(rules: Rules) -> Finder {
        Finder { prefilter: Prefilter::new(&rules), rules, memos: Mutex::default() }
    }

    pub fn find(&self, view: &Plain) -> Found {
        let memos = self.memos.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default();
        let found = Scan::new(self, &memos, view, 0, &Cell::new(0)).run();
        if let Ok(mut idle) = self.memos.lock() {
            idle.push(memos);
        }
        found
    }

    /// Whether some rule would look for a secret under this key.
    pub fn is_secret_key(&self, key: &[u8]) -> bool {
        let mut is_secret = false;
        self.prefilter.anchors(key, 0..key.len(), |_, listeners| {
            let mut rules = listeners.keyed.iter().map(|&id| &self.rules[id]);
            is_secret |=
                rules.any(|rule| rule.spec.kind == Kind::Secret && rule.wants_key(&pairs::normalised(key)));
        });
        is_secret
    }
}
