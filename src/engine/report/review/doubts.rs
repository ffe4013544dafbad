//! Each distinct word that was left though it could be a name, with its weightiest place.

use foldhash::HashMap;
use serde_json::{Value as Json, json};

use super::excerpt::{Cursor, Excerpt};
use super::grounds::{Ground, Nature, candidates, ground};
use super::withheld::Screen;
use crate::engine::decode::Plain;
use crate::engine::lexicon::run_spans;
use crate::engine::memo::Memo;
use crate::engine::model::{Kind, Value};
use crate::engine::read::pseudonyms::pseudonyms;
use crate::engine::rules::Rules;
use crate::engine::text::{Span, lower};

/// Past it, places are only counted.
const MOST_DOUBTS: usize = 5_000;

struct Doubt {
    text: Vec<u8>,
    ground: Ground,
    places: usize,
    excerpt: Excerpt,
}

#[derive(Default)]
pub struct Doubts {
    /// By their text in lower case.
    found: HashMap<Vec<u8>, Doubt>,
    unlisted: usize,
    candidates: Memo<Vec<(Span, Nature)>>,
}

impl Doubts {
    pub fn add(&mut self, rules: &Rules, redacted: &[u8], mut cursor: Cursor) {
        let view = Plain::new(redacted);
        let (text, mut at) = (view.text(), 0);
        for pseudonym in pseudonyms(text).chain(Some(text.len()..text.len())) {
            let gap = at..pseudonym.start.max(at);
            at = pseudonym.end;
            for run in run_spans(&text[gap.clone()]) {
                let (start, run) = (gap.start + run.start, &text[gap.start..][run]);
                let is_open = |(word, _): &(Span, Nature)| {
                    !rules.keeps.cover(&Value::word(Kind::Custom, &run[word.clone()]))
                };
                for (word, nature) in
                    self.candidates.recall(run, (), || candidates(run).into_iter().filter(is_open).collect())
                {
                    let word = start + word.start..start + word.end;
                    if let Some(ground) = ground(text, &gap, &word, nature) {
                        self.note(&text[word.clone()], ground, || cursor.excerpt(view.to_raw(&word)));
                    }
                }
            }
        }
    }

    fn note(&mut self, word: &[u8], ground: Ground, excerpt: impl FnOnce() -> Excerpt) {
        let (key, has_room) = (lower(word), self.found.len() < MOST_DOUBTS);
        let doubt = |places| Doubt { text: word.to_vec(), ground, places, excerpt: excerpt() };
        match self.found.get_mut(&key) {
            Some(known) if ground < known.ground => *known = doubt(known.places + 1),
            Some(known) => known.places += 1,
            None if has_room => _ = self.found.insert(key, doubt(1)),
            None => self.unlisted += 1,
        }
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    pub fn report(&self, screen: &Screen) -> Json {
        let mut doubts: Vec<_> = self.found.values().collect();
        doubts.sort_by_key(|it| (it.ground, std::cmp::Reverse(it.places), &it.text));
        let report = |doubt: &Doubt| {
            let (text, covered) = screen.cover(&doubt.text);
            let (why, excerpt) = (doubt.ground.text(), doubt.excerpt.report(screen));
            (covered == 0)
                .then(|| json!({ "text": text, "why": why, "places": doubt.places, "excerpt": excerpt }))
        };
        json!({ "entries": doubts.into_iter().filter_map(report).collect::<Vec<_>>(), "unlisted": self.unlisted })
    }
}
