//! The [`Engine`], which drives the stages: as a whole in two passes, or live.

mod chunk;
mod examine;
mod examples;
mod explain;
mod given;
mod live;
mod parts;
#[cfg(any(test, fuzzing))]
pub mod promises;
#[cfg(test)]
mod properties;
mod reveal;
mod rewriter;
mod settle;
mod spelling;
mod study;
mod workers;

pub use examples::{RulesTested, test_rules};
pub use explain::{Explanation, Outcome};
pub use live::{LiveStream, Moment};
pub use reveal::{Meanings, Revealed};
pub use rewriter::Rewriter;
pub use spelling::is_identifier_byte;
pub use study::{Notes, Study};
pub use workers::{OneThread, Workers};

use crate::engine::decode::Plain;
use crate::engine::detect::Detector;
use crate::engine::input::Refusal;
use crate::engine::learn::{Fit, Knowledge};
use crate::engine::lexicon::{self, Tier};
use crate::engine::model::{Kind, Value};
use crate::engine::pseudonym::Namer;
use crate::engine::read::{self, pseudonyms};
use crate::engine::rewrite::Replacement;
use crate::engine::rules::settings::Settings;
use crate::engine::rules::{self, Keeps, Rules};

/// The rules, the key and what the user already knows.
pub struct Engine {
    detector: Detector,
    namer: Namer,
    /// What the user handed over, which every study starts with.
    known: Knowledge,
    /// The user's secrets that are too short or too common to hide everywhere, and their names.
    too_common: Vec<(Vec<u8>, String)>,
    /// How many lines on each side of a chunk can change how its own are read.
    margin: usize,
    warnings: Vec<String>,
}

impl Engine {
    pub fn new(key: &[u8], settings: Settings) -> Result<Engine, Refusal> {
        let plain = |texts: &[String]| -> Result<Vec<Vec<u8>>, Refusal> {
            let undone = |text: &String| {
                Some(Plain::new(text.trim().as_bytes()).text().to_vec()).filter(|text| !text.is_empty())
            };
            texts.iter().map(|text| undone(text).ok_or(Refusal::EmptyText)).collect()
        };
        let (hide, keep, mut warnings) = (plain(&settings.hide)?, plain(&settings.keep)?, settings.warnings);
        let specs = settings.rules.into_iter().chain(rules::built_in()).collect();
        let (rules, idle_skips) = Rules::new(specs, &settings.skip, settings.strict, Keeps::new(&keep));
        warnings.extend(idle_skips.iter().map(|position| {
            format!("entry {position} of `skip` is neither a kind nor a rule, so it skips nothing; `tfredact rules list` shows both")
        }));
        warnings.extend((1..).zip(&keep).filter_map(|(position, entry)| {
            Some(format!("entry {position} of `keep` can keep nothing: {}", why_keep_is_idle(entry, &hide)?))
        }));
        let reach =
            rules.active().map(|(_, rule)| usize::from(rule.spec.lines_before.max(rule.spec.lines_after)));
        let margin = reach.fold(read::NEIGHBOURS, usize::max);

        let (detector, namer) = (Detector::new(rules), Namer::new(key, settings.valid));
        let mut engine =
            Engine { detector, namer, known: Knowledge::default(), too_common: Vec::new(), margin, warnings };
        engine.insist("own-key", Kind::Secret, Fit::Always, Plain::new(key).text());
        hide.iter().for_each(|text| engine.insist("hide", Kind::Custom, Fit::Asked, text));
        plain(&settings.hide_secrets)?
            .iter()
            .for_each(|text| engine.insist("hide", Kind::Secret, Fit::Asked, text));
        Ok(engine)
    }

    /// What the user should hear of the set-up. A warning names no value.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// What the user should hear of the stand-ins that have been written.
    pub fn late_warning(&self) -> Option<&'static str> {
        self.namer.networks_collide().then_some(
            "two unrelated networks have stand-ins that overlap; if that matters, redact again with --fresh-key",
        )
    }

    /// Whether a key, such as `db_password`, marks its value as a secret.
    pub fn is_secret_key(&self, key: &str) -> bool {
        self.detector.is_secret_key(key.as_bytes())
    }

    /// Whether this is a term that public tools use, such as `service_account`.
    pub fn is_term(&self, text: &[u8]) -> bool {
        let is_known = |word: &[u8]| matches!(lexicon::tier(word), Some(Tier::Technical | Tier::Descriptive));
        text.split(|&byte| byte == b'_').all(|word| word.iter().all(u8::is_ascii_lowercase) && is_known(word))
    }

    /// For a value that the caller knows to be a secret, however common it is.
    pub fn stand_in_of_secret(&self, secret: &[u8]) -> Vec<u8> {
        let mut text = Vec::new();
        self.namer.write(&Value::word(Kind::Secret, secret), b"", &mut text);
        text
    }

    /// The id of the rule that made this change.
    pub fn rule_id(&self, change: &Replacement) -> &str {
        &self.detector.rules[change.rule].spec.id
    }

    pub(in crate::engine) fn rules(&self) -> &Rules {
        &self.detector.rules
    }
}

fn why_keep_is_idle(entry: &[u8], hide: &[Vec<u8>]) -> Option<&'static str> {
    if pseudonyms::parts(entry).next().is_some() {
        return Some("it holds a pseudonym; name the value that it stands for");
    }
    hide.iter().any(|hidden| hidden.eq_ignore_ascii_case(entry)).then_some("`hide` has it too, and wins")
}
