//! Each distinct pseudonym, with its reason and its first place.

use std::sync::LazyLock;

use bstr::ByteSlice;
use foldhash::HashMap;
use serde_json::{Value as Json, json};

use super::excerpt::{Cursor, Excerpt};
use super::withheld::Screen;
use crate::engine::model::{Form, Kind};
use crate::engine::rewrite::{Redacted, Replacement};
use crate::engine::rules::spec::Spec;
use crate::engine::rules::{Rules, built_in_with_examples};

/// Past these, places are only counted. The words are what a person must judge, so they get more room.
const MOST_WORDS: usize = 20_000;
const MOST_VALUES_OF_A_KIND: usize = 1_000;

#[derive(Default)]
pub struct Hidden<'a> {
    words: Pseudonyms<'a>,
    by_kind: HashMap<Kind, Pseudonyms<'a>>,
}

#[derive(Default)]
struct Pseudonyms<'a> {
    entries: HashMap<Vec<u8>, HiddenEntry<'a>>,
    /// Places whose pseudonym found no room.
    unlisted: usize,
}

struct HiddenEntry<'a> {
    /// What an `anon-` pseudonym stands for.
    word: Option<Vec<u8>>,
    rule: &'a Spec,
    places: usize,
    excerpt: Excerpt,
}

fn is_word(change: &Replacement) -> bool {
    change.value.kind == Kind::Unknown && change.value.form == Form::Word && !change.holds_secret
}

/// The built-in rules run without their descriptions, and a user's rule may have none.
fn about(rule: &Spec) -> &str {
    static DESCRIBED: LazyLock<HashMap<String, String>> =
        LazyLock::new(|| built_in_with_examples().into_iter().map(|it| (it.id, it.about)).collect());
    if rule.about.is_empty() { DESCRIBED.get(&rule.id).unwrap_or(&rule.id) } else { &rule.about }
}

impl<'a> Hidden<'a> {
    pub fn add(&mut self, rules: &'a Rules, redacted: &Redacted, mut cursor: Cursor) {
        for (change, span) in &redacted.changes {
            let (group, room) = match is_word(change) {
                true => (&mut self.words, MOST_WORDS),
                false => (self.by_kind.entry(change.value.kind).or_default(), MOST_VALUES_OF_A_KIND),
            };
            let pseudonym = &redacted.text[span.clone()];
            if let Some(entry) = group.entries.get_mut(pseudonym) {
                entry.places += 1;
            } else if group.entries.len() < room {
                let entry = HiddenEntry {
                    word: is_word(change).then(|| change.value.text.to_vec()),
                    rule: &rules[change.rule].spec,
                    places: 1,
                    excerpt: cursor.excerpt(span.clone()),
                };
                group.entries.insert(pseudonym.to_vec(), entry);
            } else {
                group.unlisted += 1;
            }
        }
    }

    pub fn report(&self, screen: &Screen) -> Json {
        let kinds = Kind::ALL.into_iter().filter_map(|kind| Some((kind, self.by_kind.get(&kind)?)));
        let kinds = kinds.map(|(kind, group)| json!({ "kind": kind, "list": group.report(screen) }));
        json!({ "words": self.words.report(screen), "kinds": kinds.collect::<Vec<_>>() })
    }
}

impl Pseudonyms<'_> {
    /// The commonest first.
    fn report(&self, screen: &Screen) -> Json {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(pseudonym, it)| (std::cmp::Reverse(it.places), &it.word, *pseudonym));
        let report = |(pseudonym, entry): (&Vec<u8>, &HiddenEntry)| {
            let word = entry.word.as_ref().filter(|word| !screen.withholds(word));
            json!({
                "text": pseudonym.to_str_lossy(),
                "word": word.map(|word| word.to_str_lossy()),
                "why": about(entry.rule),
                "places": entry.places,
                "excerpt": entry.excerpt.report(screen),
            })
        };
        json!({ "entries": entries.into_iter().map(report).collect::<Vec<_>>(), "unlisted": self.unlisted })
    }
}
