//! Keeps the values of the sure kinds off the page, also where the redacted text has them: a log that is
//! written live shows a value until it is recognised.

use aho_corasick::{AhoCorasick, MatchKind};
use bstr::ByteSlice;
use foldhash::HashSet;

use crate::engine::decode::Plain;
use crate::engine::lexicon::{is_all_common, is_listed, word_spans};
use crate::engine::model::{Form, Kind, Value};
use crate::engine::text::{byte_at, byte_before, lower};

const COVER: &str = "████████";
/// A longer value is a key or a document, which is recognised on sight.
const LONGEST_VALUE: usize = 256;
/// A shorter one turns up by chance.
const SHORTEST_SECRET: usize = 8;

/// All in lower case.
#[derive(Default)]
pub struct Withheld {
    secrets: HashSet<Vec<u8>>,
    /// The other values, and the words of those that are someone's own.
    names: HashSet<Vec<u8>>,
    words_of_secrets: HashSet<Vec<u8>>,
}

impl Withheld {
    pub fn note(&mut self, Value { kind, form, text }: &Value) {
        if *kind == Kind::Unknown || *form == Form::Encoded || text.len() > LONGEST_VALUE {
            return;
        }
        let words = || word_spans(text).map(|word| lower(&text[word]));
        match kind {
            Kind::Secret if self.secrets.insert(lower(text)) => self.words_of_secrets.extend(words()),
            Kind::Secret => {}
            Kind::Email | Kind::User | Kind::Person | Kind::Org | Kind::Custom => {
                self.names.insert(lower(text)).then(|| self.names.extend(words()));
            }
            _ => _ = self.names.insert(lower(text)),
        }
    }

    /// In a log that was read whole, a name that is left is a common word, and stays uncovered.
    pub fn screen(&self, with_names: bool) -> Screen<'_> {
        let is_telling = |secret: &&Vec<u8>| secret.len() >= SHORTEST_SECRET && !is_listed(secret);
        let names = self.names.iter().filter(|_| with_names);
        let values = self.secrets.iter().filter(is_telling).chain(names);
        let is_rare =
            |value: &&Vec<u8>| !is_all_common(value) || value.len() >= SHORTEST_SECRET && has_digit(value);
        let searcher = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .match_kind(MatchKind::LeftmostLongest)
            .build(values.filter(is_rare));
        Screen { withheld: self, searcher: searcher.ok() }
    }
}

fn has_digit(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_digit)
}

pub struct Screen<'a> {
    withheld: &'a Withheld,
    /// With more values than it can take, nothing is shown.
    searcher: Option<AhoCorasick>,
}

impl Screen<'_> {
    /// Whether an `anon-` word would give a sure value away.
    pub fn withholds(&self, word: &[u8]) -> bool {
        let Withheld { secrets, names, words_of_secrets } = self.withheld;
        let word = lower(word);
        [secrets, names, words_of_secrets].iter().any(|values| values.contains(&word))
    }

    /// The text with a bar over each withheld value, and the number of bars.
    pub fn cover(&self, raw: &[u8]) -> (String, usize) {
        let Some(searcher) = &self.searcher else { return (COVER.to_owned(), 1) };
        let (mut text, mut copied, mut count) = (String::new(), 0, 0);
        if searcher.patterns_len() > 0 {
            let view = Plain::new(raw);
            let is_inside_word = |at: usize| {
                byte_before(view.text(), at).is_ascii_lowercase()
                    && byte_at(view.text(), at).is_ascii_lowercase()
            };
            let stands_out = |it: &aho_corasick::Match| {
                it.len() >= SHORTEST_SECRET || !(is_inside_word(it.start()) || is_inside_word(it.end()))
            };
            for found in searcher.find_iter(view.text()).filter(stands_out) {
                let span = view.to_raw(&found.range());
                text.extend([&raw[copied..span.start.max(copied)].to_str_lossy(), COVER]);
                (copied, count) = (span.end.max(copied), count + 1);
            }
        }
        text.push_str(&raw[copied..].to_str_lossy());
        (text, count)
    }
}
