//! The public words of `rules/vocabulary/`, and how public a word must be to stay in each place.

use bstr::ByteSlice;

use super::packing;
use super::standing::{English, Standing, Usage};
use crate::engine::rules::lists::PROSE_WORDS;
use crate::engine::rules::spec::NamePlace;
use crate::engine::text::{Span, words};

/// A shorter word is too likely to mean something else.
pub const SHORTEST_NAME: usize = 4;
const LONGEST_WORD: usize = 48;
/// Each ending, and what it took the place of.
const PLURALS: [(&str, &str); 3] = [("s", ""), ("es", ""), ("ies", "y")];
const VERB_FORMS: [(&str, &str); 4] = [("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")];
const ADVERBS: [(&str, &str); 1] = [("ly", "")];
/// A loader loads, but a badger has no badge.
const DOERS: [(&str, &str); 2] = [("er", ""), ("er", "e")];

static WORDS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/vocabulary.bin"));

/// Why a word is public.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    Descriptive,
    Technical,
    English,
}

fn listed(word: &[u8]) -> Option<Standing> {
    packing::look_up(WORDS, word).map(Standing::unpacked)
}

fn standing(word: &[u8]) -> Standing {
    listed(word).unwrap_or_default()
}

/// The standings of the words that this one may be made from.
fn stems(word: &[u8]) -> impl Iterator<Item = Standing> {
    inflected(word).chain(without(&DOERS, word))
}

fn inflected(word: &[u8]) -> impl Iterator<Item = Standing> {
    without(&PLURALS, word).chain(without(&VERB_FORMS, word))
}

fn without<'a>(endings: &'a [(&str, &str)], word: &'a [u8]) -> impl Iterator<Item = Standing> + 'a {
    endings.iter().filter_map(move |(ending, base)| {
        let (stem, tail) = word.split_at(word.len().checked_sub(ending.len())?);
        let inflects = tail.eq_ignore_ascii_case(ending.as_bytes()) && stem.len() >= SHORTEST_NAME;
        inflects.then(|| listed(&[stem, base.as_bytes()].concat())).flatten()
    })
}

pub fn is_listed(word: &[u8]) -> bool {
    listed(word).is_some()
}

/// None for a word that is not public even in prose.
pub fn tier(word: &[u8]) -> Option<Tier> {
    // Short words spell a name by chance: `Ingrid`.
    let shortest = if matches!(word, [b'A'..=b'Z', b'a'..=b'z', ..]) { 3 } else { 2 };
    let is_built = || {
        stems(word).any(|stem| stem.usage >= Usage::Many && !stem.is_name)
            || glued_parts(word, |part| part.len() >= shortest && is_glue(part)).is_some()
    };
    match listed(word) {
        _ if word.len() <= 4 && word.chars().count() < 2 => Some(Tier::Descriptive),
        Some(standing) if standing.is_descriptive => Some(Tier::Descriptive),
        Some(standing) if standing.usage > Usage::None => Some(Tier::Technical),
        Some(_) => Some(Tier::English),
        None => is_built().then_some(Tier::Technical),
    }
}

fn is_glue(part: &[u8]) -> bool {
    listed(part).is_some_and(|it| {
        if part.len() < 4 {
            it.is_descriptive
        } else {
            it.usage == Usage::Most && (it.is_descriptive || !it.is_name)
        }
    })
}

/// The fewest parts, up to four, that a word is glued from. Only the first or the last may be as
/// short as two letters.
pub fn glued_parts(word: &[u8], is_part: impl Fn(&[u8]) -> bool) -> Option<Vec<Span>> {
    if !(6..LONGEST_WORD).contains(&word.len()) || !word.is_ascii() {
        return None;
    }
    // For each offset, how many parts lead there, and where the last of them starts.
    let mut best = [(u8::MAX, 0); LONGEST_WORD];
    best[0].0 = 0;
    for start in 0..word.len() {
        let Some(count) = best[start].0.checked_add(1).filter(|&count| count <= 4) else { continue };
        for end in (start + 2..=word.len()).filter(|end| end + 1 != word.len()) {
            let is_long_enough = end - start > 2 || start == 0 || end == word.len();
            if is_long_enough && count < best[end].0 && end - start < word.len() && is_part(&word[start..end])
            {
                best[end] = (count, start);
            }
        }
    }
    // Short parts fit together by chance.
    let count = usize::from(best[word.len()].0);
    (count == 2 || word.len() * 2 >= count * 7).then(|| {
        let last = |end: usize| (end > 0).then(|| best[end].1..end);
        let mut parts: Vec<Span> = std::iter::successors(last(word.len()), |part| last(part.start)).collect();
        parts.reverse();
        parts
    })
}

pub fn is_descriptive(word: &[u8]) -> bool {
    let is_plural =
        || matches!(word, [stem @ .., b's' | b'S'] if stem.len() > 2 && standing(stem).is_descriptive);
    word.len() < 2 || standing(word).is_descriptive || is_plural()
}

/// Whether a word, where a name belongs, is one that its owner chose.
pub fn is_made_up(word: &[u8], place: NamePlace) -> bool {
    let is_technical = |it: Standing| match (it.english, word.len()) {
        (English::No, _) if place == NamePlace::Compound => !is_initials(word),
        (English::No, ..3) => true,
        (English::No, 3) => it.usage >= Usage::Many,
        (English::No, _) => it.usage >= Usage::Several,
        _ => it.usage == Usage::Most && !it.is_name,
    };
    let is_inflected = || stems(word).any(|stem| stem.is_descriptive) && listed(word).is_some();
    let is_allowed = || place != NamePlace::Proper && (is_technical(standing(word)) || is_inflected());
    !is_descriptive(word) && word.chars().count() > 1 && !is_allowed()
}

/// For a word of the dictionary that public tools hardly ever use, how much they use any form of it.
pub fn only_english(word: &[u8]) -> Option<Usage> {
    let own = listed(word).filter(|it| it.english != English::No && word.len() >= SHORTEST_NAME)?;
    let usage = inflected(word).fold(own.usage, |usage, stem| usage.max(stem.usage));
    (usage < Usage::Several).then_some(usage)
}

pub fn is_abbreviation(word: &[u8]) -> bool {
    word.len() == 3 && listed(word).is_some_and(|it| it.english == English::No)
}

/// Whether three letters are likelier a company's initials than the term of the few tools that have them.
pub fn is_initials(word: &[u8]) -> bool {
    is_abbreviation(word) && standing(word).usage < Usage::Several
}

/// Whether a word is a form of a verb or an adverb, which people do not take for a name.
pub fn is_verb_form(word: &[u8]) -> bool {
    let is_english = |stem: Standing| stem.english != English::No || stem.is_descriptive;
    without(&VERB_FORMS, word).chain(without(&ADVERBS, word)).any(is_english)
}

/// Whether a word is no English, and hardly any tool has it.
pub fn is_obscure(word: &[u8]) -> bool {
    listed(word).is_none_or(|it| it.english == English::No && it.usage <= Usage::One)
}

pub fn could_name_a_person(word: &[u8]) -> bool {
    word.len() > 2 && listed(word).is_none_or(|it| it.is_name)
}

/// Whether a word is someone's name far more often than a tool's term.
pub fn is_only_a_name(word: &[u8]) -> bool {
    word.len() > 2 && listed(word).is_some_and(|it| it.is_name && it.usage < Usage::Many)
}

pub fn is_in_most_tools(word: &[u8]) -> bool {
    standing(word).usage == Usage::Most
}

/// Whether a word is long or widely used enough not to turn up in a random string by chance.
pub fn is_plain_word(word: &[u8]) -> bool {
    match word.len() {
        ..2 => false,
        2 => standing(word).is_descriptive,
        3 => standing(word).usage == Usage::Most,
        4 => listed(word).is_some_and(|it| it.usage >= Usage::Few || it.english != English::No),
        _ => tier(word).is_some(),
    }
}

/// Whether logs are full of a word: it is descriptive, carries a sentence, or nearly every tool has it.
pub fn is_everyday(word: &[u8]) -> bool {
    let is_wide =
        |it: Standing| it.is_descriptive || (it.usage == Usage::Most && !it.is_name && word.len() > 3);
    is_wide(standing(word)) || PROSE_WORDS.has(word) || stems(word).any(|stem| stem.is_descriptive)
}

/// Whether a word is too short or too common to hide all over a log, so that it is hidden only where it is marked.
pub fn is_common(word: &[u8]) -> bool {
    let is_usual = |it: Standing| it.english == English::Common && it.usage >= Usage::Many;
    word.len() < SHORTEST_NAME || is_everyday(word) || is_usual(standing(word))
}

/// Whether a name, such as `prod-db-password`, is made of common words alone.
pub fn is_all_common(name: &[u8]) -> bool {
    words(name).all(is_common)
}
