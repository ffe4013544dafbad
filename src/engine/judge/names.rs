//! Finds the made-up words in a name, and rules on the words that the net brings.

use std::borrow::Cow;
use std::sync::Arc;

use bstr::ByteSlice;

use super::{Judge, host, values};
use crate::engine::lexicon::{self, Parts, Tier, is_made_up};
use crate::engine::model::{Fact, Kind, Reason, RuleId, Value};
use crate::engine::read::Role;
use crate::engine::rules::lists::{PUBLIC_OWNERS, STANDARD_ACCOUNTS, is_anyones};
use crate::engine::rules::spec::NamePlace;
use crate::engine::text::{Span, is_digit, lower, skip, word_bytes};

/// More is a sentence or a document, which the net reads.
const LONGEST_NAME: usize = 160;
/// In a name, a number this long is a customer's or an account's, unless it is a date, round, or a count.
const SHORTEST_NUMBER: usize = 6;

/// What must go from a name, in order, and what the name teaches.
pub struct MadeUp {
    words: Vec<(Span, Value)>,
    facts: Vec<Fact>,
}

impl Judge<'_> {
    /// Rules on text that stands where a name belongs.
    pub fn name(&mut self, rule: RuleId, span: Span, role: Role) -> bool {
        let mut name = Cow::from(&self.text[span.clone()]);
        for pseudonym in self.reading.pseudonyms_in(&span) {
            let inside =
                pseudonym.start.max(span.start) - span.start..pseudonym.end.min(span.end) - span.start;
            name.to_mut()[inside].fill(b' ');
        }
        let take_apart = || {
            let words = made_up(&name, self.rules[rule].spec.place.unwrap_or(NamePlace::Name), role)?;
            let with_value = |word: &Span| (word.clone(), Value::word(Kind::Unknown, &name[word.clone()]));
            Ok(Arc::new(MadeUp {
                words: words.iter().map(with_value).collect(),
                facts: facts(rule, &name, &words),
            }))
        };
        let made_up = match self.precedents.names.recall(&name, (rule, role), take_apart) {
            Ok(made_up) => made_up,
            Err(reason) => return self.keep(rule, span, reason),
        };
        for (word, value) in &made_up.words {
            self.hide(rule, span.start + word.start..span.start + word.end, value.clone());
        }
        made_up.facts.iter().for_each(|fact| self.note(span.start, fact.clone()));
        true
    }

    pub fn unknown_word(&mut self, rule: RuleId, span: Span) {
        self.hide(rule, span.clone(), Value::word(Kind::Unknown, &self.text[span]));
    }

    /// It goes whole, unless the rule's conditions show it to be a date or a code.
    pub fn numbered_name(&mut self, rule: RuleId, span: Span) {
        if self.suits(rule, &span) {
            self.unknown_word(rule, span);
        } else {
            self.keep(rule, span, Reason::Unfit);
        }
    }

    /// Gives the reason for a word that the net lets through.
    pub fn public_word(&mut self, rule: RuleId, span: Span, tier: Tier) {
        let reason = match tier {
            Tier::Descriptive => Reason::Descriptive,
            Tier::Technical => Reason::Technical,
            Tier::English => Reason::English,
        };
        self.keep(rule, span, reason);
    }
}

/// What a name teaches that the user handed over.
pub fn facts_of_name(rule: RuleId, name: &[u8]) -> Vec<Fact> {
    made_up(name, NamePlace::Proper, Role::Quoted).map(|words| facts(rule, name, &words)).unwrap_or_default()
}

fn made_up(name: &[u8], place: NamePlace, role: Role) -> Result<Vec<Span>, Reason> {
    if name.len() > LONGEST_NAME || name.contains(&b'\n') {
        return Err(Reason::Prose);
    }
    let is_sure_code = role != Role::Quoted && values::is_code(name, role);
    if is_sure_code || (values::is_placeholder(name) && !name.contains(&b'/')) {
        return Err(if is_sure_code { Reason::Code } else { Reason::Placeholder });
    }
    let owner = name.split_str("/").next().unwrap_or(name);
    if is_anyones(Kind::Unknown, name)
        || PUBLIC_OWNERS.has(owner)
        || STANDARD_ACCOUNTS.has(name)
        || host::is_public(name)
    {
        return Err(Reason::Public);
    }
    let Parts { words, codes, random } = Parts::of(name);
    // Each of `KV-LT-0482`'s words abbreviates something in public, and together they name a machine.
    let is_code =
        words.len() > 1 && words.iter().all(|word| word.len() <= 2) && name.iter().any(u8::is_ascii_digit);
    if place == NamePlace::Proper && is_code && name.iter().copied().all(word_bytes!(b"-")) {
        return Ok(Vec::from_iter(Some(0..name.len())));
    }
    let is_chosen = |place| move |word: &&Span| is_made_up(&name[(*word).clone()], place);
    let mut found: Vec<Span> = words.iter().filter(is_chosen(place)).cloned().collect();
    // One made-up word shows that its owner chose those beside it too, unless they are a sentence's.
    if !found.is_empty() && place == NamePlace::Name && name.fields().count() <= 3 {
        let is_beside = |word: &&Span| {
            let between = |other: &Span| name.get(word.end.min(other.end)..word.start.max(other.start));
            found.iter().any(|other| between(other).is_none_or(|it| it.find_byteset(b":/=;,").is_none()))
        };
        found = words.iter().filter(is_chosen(NamePlace::Proper)).filter(is_beside).cloned().collect();
    }
    let is_apart = |span: &Span, others: &[Span]| {
        !others.iter().any(|other| other.start < span.end && span.start < other.end)
    };
    if place == NamePlace::Proper {
        found.retain(|word| is_apart(word, &codes));
        found.extend(codes.iter().cloned());
    }
    found.extend(numbers(name).filter(|number| {
        place != NamePlace::Compound && is_apart(number, &random) && is_apart(number, &codes)
    }));
    found.sort_by_key(|span| span.start);
    if found.is_empty() { Err(Reason::Descriptive) } else { Ok(found) }
}

fn numbers(name: &[u8]) -> impl Iterator<Item = Span> {
    let starts = (0..name.len())
        .filter(|&at| is_digit(name[at]) && (at == 0 || !(is_digit(name[at - 1]) || name[at - 1] == b'.')));
    let is_plain = |number: &[u8]| {
        matches!(number, [b'2', b'0'..=b'3', ..]) || number.ends_with(b"000") || number.starts_with(b"00")
    };
    starts
        .map(|start| start..skip(name, start, is_digit))
        .filter(move |span| span.len() >= SHORTEST_NUMBER && !is_plain(&name[span.clone()]))
}

/// What to look for elsewhere, and whether it counts even in prose: the name, its made-up middle, and
/// each of its words that the net would let through.
fn facts(rule: RuleId, name: &[u8], words: &[Span]) -> Vec<Fact> {
    let passes = |word: &&Span| lexicon::tier(&name[(*word).clone()]).is_some() || is_digit(name[word.start]);
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return Vec::new() };
    if !words.iter().any(|word| passes(&word)) || name.contains_str("  ") {
        return Vec::new();
    }
    let (name_itself, middle) = (name.trim_ascii(), &name[first.start..last.end]);
    let is_one_word = name_itself.len() == first.len();
    let mut texts = Vec::new();
    // A copy loses each word that is not descriptive, which would shred a digest.
    texts.extend((!is_one_word && Parts::of(name).random.is_empty()).then_some((name_itself, true)));
    texts.extend((words.len() > 1).then_some((middle, true)));
    for word in words
        .iter()
        .filter(passes)
        .map(|word| &name[word.clone()])
        .filter(|word| word.len() > 2 && !lexicon::is_everyday(word))
    {
        texts.push((
            word,
            (is_one_word && (lexicon::is_abbreviation(word) || !lexicon::is_common(word)))
                || lexicon::is_obscure(word),
        ));
    }
    texts
        .into_iter()
        .map(|(text, stands_alone)| Fact::Name { rule, text: lower(text).into(), stands_alone })
        .collect()
}
