//! The [`Engine`], which drives the stages: as a whole in two passes, or live.

mod examples;
mod given;
mod live;
mod passes;
#[cfg(any(test, fuzzing))]
pub mod promises;
#[cfg(test)]
mod properties;
mod reveal;
mod workers;

pub use examples::{RulesTested, test_rules};
pub use live::{LiveStream, Moment};
pub use passes::{Notes, Rewriter, Study};
pub use reveal::{Meanings, Revealed};
pub use workers::{OneThread, Workers};

use crate::engine::decode::Plain;
use crate::engine::find::Finder;
use crate::engine::input::Refusal;
use crate::engine::learn::Dictionary;
use crate::engine::model::Kind;
use crate::engine::pseudonym::Namer;
use crate::engine::rewrite::Replacement;
use crate::engine::rules::settings::Settings;
use crate::engine::rules::{self, Rules};

/// The rules, the key and what the user already knows.
pub struct Engine {
    finder: Finder,
    namer: Namer,
    /// What the user handed over, which every study starts with.
    known: Dictionary,
    /// The names of values that are too short or too common to hide everywhere.
    unsafe_to_hide: Vec<String>,
    warnings: Vec<String>,
}

impl Engine {
    pub fn new(key: &[u8], settings: Settings) -> Result<Engine, Refusal> {
        let plain = |text: &String| match text.trim() {
            "" => Err(Refusal::EmptyText),
            text => Ok(Plain::new(text.as_bytes()).text().to_vec()),
        };
        let hide = settings.hide.iter().map(plain).collect::<Result<Vec<_>, _>>()?;
        let keep = settings
            .keep
            .iter()
            .map(|text| Ok(plain(text)?.to_ascii_lowercase()))
            .collect::<Result<_, Refusal>>()?;
        let specs = settings.rules.into_iter().chain(rules::built_in()).collect();
        let finder = Finder::new(
            Rules::new(specs, &settings.skip, settings.strict, keep).map_err(Refusal::UnknownSkip)?,
        );

        let mut engine = Engine {
            finder,
            namer: Namer::new(key),
            known: Dictionary::default(),
            unsafe_to_hide: Vec::new(),
            warnings: settings.warnings,
        };
        engine.insist("own-key", Kind::Secret, Plain::new(key).text());
        hide.iter().for_each(|text| engine.insist("hide", Kind::Custom, text));
        Ok(engine)
    }

    /// What the user should hear of the set-up. A warning names no value.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.iter().cloned().chain(self.unsafe_to_hide_warning()).collect()
    }

    /// The id of the rule that made this change.
    pub fn rule_id(&self, change: &Replacement) -> &str {
        &self.finder.rules[change.rule].spec.id
    }

    pub(in crate::engine) fn rules(&self) -> &Rules {
        &self.finder.rules
    }
}
