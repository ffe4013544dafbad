//! The net: every word that is not public, and every random string.

use std::hash::BuildHasher;
use std::sync::Arc;

use bstr::ByteSlice;
use foldhash::quality::RandomState;

use super::Brief;
use crate::engine::judge::{Candidate, Judge};
use crate::engine::lexicon::{
    self, Parts, Tier, Usage, is_capitalised, is_in_sentence, is_run_byte, password_in, run_spans, word_spans,
};
use crate::engine::memo::Memo;
use crate::engine::model::{Cover, Kind, RuleId};
use crate::engine::read::{Reading, Role};
use crate::engine::rules::{Method, Rules};
use crate::engine::text::{
    Span, ahead, byte_at, byte_before, grown, is_alphanumeric, is_digit, skip, skip_back,
};
use crate::engine::wide;

const RULES: [&str; 6] =
    ["unknown-word", "random-string", "compound-name", "lone-word", "personal-name", "numbered-name"];
const CLEAN_TOKENS: usize = 1 << 15;
const LONGEST_NAME: usize = 40;

/// Something in a token that the judge must see.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Catch {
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

type Catches = Option<Arc<[(Span, Catch)]>>;

impl Seen {
    fn catches(&mut self, token: &[u8], with_public: bool) -> Catches {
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

pub struct Net {
    /// None for one that is skipped.
    rules: [Option<RuleId>; RULES.len()],
    explanations: Vec<RuleId>,
}

impl Net {
    pub fn new(rules: &Rules) -> Net {
        let explanations = rules.active().filter(|(_, rule)| matches!(rule.method, Method::Explanation(_)));
        Net {
            rules: RULES.map(|id| rules.active_named(id)),
            explanations: explanations.map(|(id, _)| id).collect(),
        }
    }

    pub fn cast(
        &self,
        reading: &Reading,
        brief: &Brief,
        secrets: &Cover,
        seen: &mut Seen,
        judge: &mut Judge,
    ) {
        if self.rules.iter().all(Option::is_none) {
            return;
        }
        let (text, seen_to) =
            (reading.view.text(), Cover::new(secrets.0.iter().cloned().chain(reading.wrapped())));
        let mut seen_to = seen_to.0.iter().peekable();
        let mut random = Vec::new();
        for gap in reading.between_pseudonyms(brief.own.clone()) {
            wide::tokens(&text[gap.clone()], |token| {
                let (start, end) = (gap.start + token.start, gap.start + token.end);
                while seen_to.next_if(|span| span.end < end).is_some() {}
                if seen_to.peek().is_some_and(|span| span.start <= start) {
                    return;
                }
                let Some(catches) = seen.catches(&text[start..end], brief.explains) else { return };
                // What a pseudonym has left of a token is no password.
                let is_whole = || byte_before(text, start) <= b'"' && byte_at(text, end) <= b'"';
                let password = catches.last().filter(|(_, catch)| *catch == Catch::Password && is_whole());
                let is_outside =
                    |span: &Span| password.is_none_or(|(it, _)| span.end <= it.start || span.start >= it.end);
                for (span, catch) in catches.iter().filter(|(span, _)| is_outside(span)) {
                    match (start + span.start..start + span.end, *catch) {
                        (span, Catch::Random) => random.push(padded(text, span)),
                        (span, catch) => self.bring(text, span, catch, judge),
                    }
                }
                random.extend(password.map(|(span, _)| start + span.start..start + span.end));
            });
        }
        if let Some(rule) = self.rule_for(Catch::Random) {
            random.sort_by_key(|span| span.start);
            judge.random_strings(rule, random, &self.explanations);
        }
    }

    fn bring(&self, text: &[u8], span: Span, catch: Catch, judge: &mut Judge) {
        let Some(rule) = self.rule_for(catch) else { return };
        let mut name =
            |span| _ = judge.candidate(Candidate { rule, kind: Kind::Unknown, span, role: Role::Quoted });
        match catch {
            Catch::Random | Catch::Password => {}
            Catch::Rare(usage) if is_in_sentence(text, &span, usage) => {}
            Catch::Compound | Catch::Rare(_) | Catch::Login => name(span),
            Catch::GivenName => full_name(text, span).into_iter().for_each(name),
            Catch::Unknown | Catch::Numbered => judge.unknown_word(rule, span),
            Catch::Public(tier) => judge.public_word(rule, span, tier),
        }
    }

    fn rule_for(&self, catch: Catch) -> Option<RuleId> {
        let [words, random, compounds, lone, people, numbered] = self.rules;
        match catch {
            Catch::Unknown | Catch::Public(_) => words,
            Catch::Random | Catch::Password => random,
            Catch::Compound => compounds,
            Catch::Rare(_) => lone,
            Catch::Numbered => numbered,
            Catch::GivenName | Catch::Login => people,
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
            (0, 6..=8) => matches!(run[..start], [.., letter, b'-'] if letter.is_ascii_alphabetic()),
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

/// The word with its neighbour, if that could be the other half of a person's name.
fn full_name(text: &[u8], word: Span) -> Option<Span> {
    let is_name = |span: &Span| {
        let name = &text[span.clone()];
        word_spans(name).eq(Some(0..name.len())) && is_capitalised(name) && lexicon::could_name_a_person(name)
    };
    let floor = word.start.saturating_sub(LONGEST_NAME);
    let before = (byte_before(text, word.start) == b' ')
        .then(|| floor + skip_back(&text[floor..], word.start - 1 - floor, is_run_byte)..word.start - 1);
    let after = (byte_at(text, word.end) == b' ')
        .then(|| word.end + 1..skip(ahead(text, 0, word.end + LONGEST_NAME), word.end + 1, is_run_byte));
    let (before, after) = (before.filter(is_name), after.filter(is_name));
    let name = before.map_or(word.start, |it| it.start)..after.map_or(word.end, |it| it.end);
    (name != word).then_some(name)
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

/// A random string with the last digits and the padding of base64, if those follow.
fn padded(text: &[u8], span: Span) -> Span {
    let digits_end = skip(ahead(text, 0, span.end + 6), span.end, is_run_byte);
    let end = skip(ahead(text, 0, digits_end + 2), digits_end, |byte| byte == b'=');
    let next = byte_at(text, end);
    let is_value =
        is_alphanumeric(next) || (b"\"'".contains(&next) && is_alphanumeric(byte_at(text, end + 1)));
    span.start..if end > digits_end && !is_value { end } else { span.end }
}
