//! What the net catches in one token, whatever stands around it.

use std::hash::BuildHasher;
use std::sync::Arc;

use bstr::ByteSlice;
use foldhash::quality::RandomState;

use crate::engine::lexicon::{self, Parts, Tier, Usage, is_capitalised, password_in, run_spans};
use crate::engine::memo::Memo;
use crate::engine::model::Cover;
use crate::engine::text::{Span, byte_at, byte_before, grown, is_alphanumeric, is_digit, skip, skip_back};

const CLEAN_TOKENS: usize = 1 << 15;
pub const LONGEST_NAME: usize = 40;

/// Something in a token that the judge must see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Catch {
    Unknown,
    Random,
    /// A random string with signs in it. It comes last, and takes the place of what was caught in it.
    Password,
    /// A name with a word in it that tools do not use, such as `silver-heron-api` or `Heron`.
    Compound,
    /// An English word that so few tools use that it passes only in a sentence.
    Rare(Usage),
    /// A word with a capital that may be half of a person's name.
    GivenName,
    /// Such as `j.brown`, whose words may pass by themselves.
    Login,
    /// Such as `u482913`.
    Numbered,
    Public(Tier),
}

/// Logs repeat themselves, so each distinct token, and each run in one, is taken apart once.
pub struct Seen {
    /// Hashes of tokens with nothing in them.
    clean: Vec<u64>,
    hasher: RandomState,
    tokens: Memo<Catches>,
    runs: Memo<Catches>,
}

pub type Catches = Option<Arc<[(Span, Catch)]>>;

impl Seen {
    pub fn catches(&mut self, token: &[u8], with_public: bool) -> Catches {
        let hash = self.hasher.hash_one(token);
        let slot = &mut self.clean[hash as usize % CLEAN_TOKENS];
        if *slot == hash && !with_public {
            return None;
        }
        let shared = |all: Vec<(Span, Catch)>| (!all.is_empty()).then(|| Arc::from(all));
        let found = self.tokens.recall(token, with_public, || {
            let mut all = Vec::new();
            for Span { start, end } in run_spans(token) {
                let run = &token[start..end];
                if run.len() == token.len() {
                    return shared(catches(run, with_public));
                }
                let found = self.runs.recall(run, with_public, || shared(catches(run, with_public)));
                let found = found.iter().flat_map(|found| found.iter());
                all.extend(found.map(|(span, catch)| (start + span.start..start + span.end, *catch)));
            }
            all.extend(login_in(token).map(|span| (span, Catch::Login)));
            all.extend(password_in(token).map(|span| (span, Catch::Password)));
            shared(all)
        });
        *slot = if found.is_none() { hash } else { *slot };
        found
    }
}

impl Default for Seen {
    fn default() -> Seen {
        Seen {
            clean: vec![0; CLEAN_TOKENS],
            hasher: RandomState::default(),
            tokens: Memo::default(),
            runs: Memo::default(),
        }
    }
}

fn catches(run: &[u8], with_public: bool) -> Vec<(Span, Catch)> {
    let Parts { random, words, .. } = Parts::of(run);
    let random = Cover(random);
    let numbered = numbered_names(run).filter(|span| random.touching(span).next().is_none());
    let mut catches: Vec<_> = numbered.map(|span| (span, Catch::Numbered)).collect();
    catches.extend(random.0.into_iter().map(|span| (span, Catch::Random)));
    let mut compound_end = 0;
    for word in words {
        let letters = &run[word.clone()];
        // A flag's letter, as in `-Dproxy`.
        let is_glued_to_flag =
            word.start == 1 && run[0] == b'-' && letters.len() > 3 && b"DPX".contains(&letters[0]);
        let tier = lexicon::tier(letters)
            .or_else(|| is_glued_to_flag.then(|| lexicon::tier(&letters[1..])).flatten());
        let is_whole = word.len() == run.len();
        if is_whole && is_capitalised(letters) && (tier.is_none() || lexicon::is_only_a_name(letters)) {
            catches.push((word.clone(), Catch::GivenName));
        }
        let english = lexicon::only_english(letters);
        let is_prefix = (word.start == 0 || run[word.start - 1] == b'/')
            && byte_at(run, word.end) == b'-'
            && lexicon::is_initials(letters);
        if word.start >= compound_end && (tier.is_none() || english.is_some() || is_prefix) {
            let is_foreign = english == Some(Usage::None);
            // Underscores and capitals join the words of code, but hardly those that no tool has.
            let is_name =
                is_foreign && (is_capitalised(letters) || !is_whole) && !lexicon::is_verb_form(letters);
            let name = dashed_name(run, &word).or_else(|| is_name.then(|| word.clone()));
            compound_end = name.as_ref().map_or(word.end, |name| name.end);
            let rare = english.filter(|_| is_whole && !lexicon::is_verb_form(letters));
            catches.extend(
                name.map(|name| (name, Catch::Compound))
                    .or(rare.map(|usage| (word.clone(), Catch::Rare(usage)))),
            );
        }
        match tier {
            None => catches.push((word, Catch::Unknown)),
            Some(tier) if with_public && word.len() > 1 => catches.push((word, Catch::Public(tier))),
            Some(_) => {}
        }
    }
    catches
}

/// A few letters with a number, as staff and machines have; or the number at the end of a name.
fn numbered_names(run: &[u8]) -> impl Iterator<Item = Span> {
    let starts =
        (0..run.len()).filter(|&at| is_alphanumeric(run[at]) && !is_alphanumeric(byte_before(run, at)));
    starts.filter_map(|start| {
        let number = skip(run, start, |byte| byte.is_ascii_alphabetic());
        let end = skip(run, number, is_digit);
        let is_name = match (number - start, end - number) {
            (0, 6) => matches!(run[..start], [.., letter, b'-'] if letter.is_ascii_alphabetic()),
            (1..=4, 5..=8) => true,
            _ => false,
        };
        (is_name && !is_alphanumeric(byte_at(run, end))).then_some(start..end)
    })
}

/// The name around a word, if dashes, digits or a path make it one.
fn dashed_name(run: &[u8], word: &Span) -> Option<Span> {
    let name = grown(run, word, LONGEST_NAME, |byte| !b"/+_".contains(&byte));
    let is_folder = name == *word && (byte_before(run, word.start) == b'/' || byte_at(run, word.end) == b'/');
    let is_joined = [byte_before(run, word.start), byte_at(run, word.end)].contains(&b'-')
        || byte_at(run, word.end).is_ascii_digit();
    let is_flag = run[name.start] == b'-' && name.start == 0 && byte_at(run, 1) == b'-';
    ((is_folder || is_joined) && !is_flag).then_some(name)
}

/// The token or its value, if that is an initial or a given name, a dot, and a surname.
fn login_in(token: &[u8]) -> Option<Span> {
    let end = skip_back(token, token.len(), |byte| b"',)]".contains(&byte));
    let start = skip_back(token, end, |byte| byte == b'.' || byte.is_ascii_lowercase());
    let (first, last) = token[start..end].split_once_str(".")?;
    let is_name = |word: &[u8]| lexicon::is_listed(word) && lexicon::could_name_a_person(word);
    let is_login = (start == 0 || b"='([".contains(&token[start - 1]))
        && (first.len() == 1 || is_name(first))
        && is_name(last)
        && !lexicon::is_in_most_tools(last);
    is_login.then_some(start..end)
}
