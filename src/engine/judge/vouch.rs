//! Takes a line's word that a provider is public, unless the words that say so are hidden themselves.

use super::Judge;
use crate::engine::lexicon;
use crate::engine::model::{Cover, Fact, Ruling, Verdict};
use crate::engine::text::{Span, lower};

/// How far on either side of a provider's name the words lie that vouch for it.
const REACH: (usize, usize) = (40, 5);

impl Judge<'_> {
    /// Comes after all else.
    pub fn take_vouches(&mut self) {
        let vouches = std::mem::take(&mut self.vouches);
        if vouches.is_empty() {
            return;
        }
        // A word that is not public is no evidence, and is most often that provider's name.
        let may_hide_evidence = |it: &&Ruling| {
            let word = &self.text[it.span.clone()];
            matches!(it.verdict, Verdict::Hide(_))
                && (!word.iter().all(u8::is_ascii_alphabetic) || lexicon::is_listed(word))
        };
        let hidden =
            Cover::new(self.record.rulings.iter().filter(may_hide_evidence).map(|it| it.span.clone()));
        for name in vouches {
            let line = name.start - self.text_before(name.start, REACH.0).len()..name.end + REACH.1;
            let is_outside = |span: Span| {
                span.start < name.start
                    || (span.end > name.end
                        && !self.text[name.end..span.start.max(name.end)].contains(&b'\n'))
            };
            if !hidden.touching(&line).any(is_outside) {
                self.note(name.start, Fact::Provider(lower(&self.text[name])));
            }
        }
    }
}
