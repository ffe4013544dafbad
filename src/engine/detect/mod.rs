//! Brings candidates before the judge, in three layers: what rules recognise, what stands where a name
//! belongs, and whatever else is not public. Once all is learned, [`copies`] brings those.
//!
//! A name place is a rule of kind `unknown`, so the first two layers share their code.

mod copies;
mod net;
mod rules;

use std::sync::Mutex;

pub use copies::copies;
use net::Net;

use crate::engine::decode::Blob;
use crate::engine::judge::{Judge, Precedents, Record};
use crate::engine::model::{Cover, Kind, RuleId, Value};
use crate::engine::read::Reading;
use crate::engine::rules::{KeyName, Rules};
use crate::engine::text::Span;

/// How to go about one text.
pub struct Brief {
    /// What lies outside it is another chunk's.
    pub own: Span,
    /// Whether it is text, as opposed to binary or a lone value that was decoded.
    pub has_words: bool,
    pub explains: bool,
}

/// Offsets are in the plain text.
pub struct Detected {
    pub record: Record,
    /// Encoded text, to be read in its turn.
    pub blobs: Vec<Blob>,
    /// What a rule reads as one, so that no chunk may end inside it.
    pub tied: Vec<Span>,
}

/// What one thread remembers.
#[derive(Default)]
struct Memory {
    precedents: Precedents,
    rules: rules::Memos,
    net: net::Seen,
}

pub struct Detector {
    pub rules: Rules,
    prefilter: rules::Prefilter,
    net: Net,
    /// The rule in whose name pseudonyms are kept.
    pseudonym: Option<RuleId>,
    /// Those that no thread is using.
    memories: Mutex<Vec<Memory>>,
}

impl Detector {
    pub fn new(rules: Rules) -> Detector {
        Detector {
            prefilter: rules::Prefilter::new(&rules),
            net: Net::new(&rules),
            pseudonym: rules.named("pseudonym"),
            rules,
            memories: Mutex::default(),
        }
    }

    pub fn detect(&self, reading: &Reading, brief: &Brief) -> Detected {
        let mut memory = self.memories.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default();
        let judge = Judge::new(&self.rules, reading, &memory.precedents, brief.own.start, brief.explains);
        let (mut judge, mut blobs, tied) =
            rules::Scan::new(&self.rules, &self.prefilter, &memory.rules, reading, brief.own.clone(), judge)
                .run();
        // Noise teaches nothing, and what is inside a secret is hidden already.
        let secrets = Cover::new(judge.secrets());
        let is_hidden =
            |blob: &Blob| !self.rules.skips(Kind::Secret) && secrets.holds(&(blob.start()..blob.end()));
        blobs.retain(|blob| !(is_hidden(blob) && blob.is_noise()));
        if brief.has_words {
            self.net.cast(reading, brief, &secrets, &mut memory.net, &mut judge);
        }
        for span in reading.unread() {
            let value = || Value::word(Kind::Secret, &reading.view.text()[span.clone()]);
            self.rules
                .active_named("past-a-limit")
                .into_iter()
                .for_each(|rule| judge.hide(rule, span.clone(), value()));
        }
        judge.take_vouches();
        self.pseudonym.into_iter().for_each(|rule| judge.keep_pseudonyms(rule));
        let record = judge.record;
        if let Ok(mut idle) = self.memories.lock() {
            idle.push(memory);
        }
        Detected { record, blobs, tied }
    }

    /// Whether some rule would look for a secret under this key.
    pub fn is_secret_key(&self, key: &[u8]) -> bool {
        let key = KeyName::new(key);
        self.rules.active().any(|(_, rule)| rule.spec.kind == Kind::Secret && rule.wants(&key, &key))
    }

    /// Where the first value starts that a key still to come might mark as a secret.
    pub fn first_markable(&self, reading: &Reading, from: usize) -> Option<usize> {
        rules::first_markable(&self.rules, reading, from)
    }
}
