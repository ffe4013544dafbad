//! What survived and might still matter. Entropy hides nothing, but it ranks here.

use std::sync::LazyLock;

use bstr::ByteSlice;
use foldhash::HashMap;

use super::excerpt::{Excerpt, Place};
use crate::engine::decode::Plain;
use crate::engine::judge::is_placeholder;
use crate::engine::lexicon::{is_all_common, is_common};
use crate::engine::read::pseudonyms;
use crate::engine::rules::lists::{PUBLIC_OWNERS, SERVICE_LABELS, STANDARD_ACCOUNTS};
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::{Rules, domains};
use crate::engine::text::{
    Span, byte_before, is_alphanumeric, is_digit, line_start_within, looks_random, run_around, skip, words,
};

const SHOWN: usize = 25;
/// Bounds the memory; past it only known suspects are counted.
const MOST_TRACKED: usize = 20_000;
const SHORTEST: usize = 5;
const SHORTEST_RANDOM: usize = 14;
const LONGEST: usize = 400;
const CONTEXT: usize = 60;
/// A key with more random values than this holds ids, whatever it is called.
const MOST_VALUES_OF_A_KEY: usize = 6;

static TELLING_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("telling-key"));
static HARMLESS_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("harmless-key"));
static HARMLESS_VALUE: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("harmless-value"));

/// In order of weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    RandomUnderKey,
    Random,
    BesideHidden,
    UnderKey,
}

pub struct Suspect {
    pub text: String,
    pub count: usize,
    pub excerpt: Excerpt,
    reason: Reason,
    /// The last word before it.
    key: Vec<u8>,
}

impl Suspect {
    pub fn why(&self) -> &'static str {
        match self.reason {
            Reason::RandomUnderKey => "random-looking, under a telling key",
            Reason::Random => "random-looking",
            Reason::BesideHidden => "a rare name beside a hidden one",
            Reason::UnderKey => "an unknown value under a telling key",
        }
    }

    pub fn flag(&self) -> String {
        format!("--hide {}", shlex::try_quote(&self.text).unwrap_or_default())
    }
}

#[derive(Default)]
pub struct Suspects(HashMap<Vec<u8>, Suspect>);

impl Suspects {
    pub fn add(&mut self, rules: &Rules, mut place: Place, redacted: &[u8]) {
        let view = Plain::new(redacted);
        let text = view.text();
        let mut hidden = pseudonyms::pseudonyms(text).peekable();
        let (mut at, mut last_hidden) = (0, None);
        while at < text.len() {
            let start = skip(text, at, |byte| !is_alphanumeric(byte));
            if let Some(pseudonym) = hidden.next_if(|pseudonym| pseudonym.start <= start) {
                (at, last_hidden) = (pseudonym.end.max(start), Some(pseudonym.end));
                continue;
            }
            let next_hidden = hidden.peek().map(|pseudonym| pseudonym.start);
            at = token_end(&text[..next_hidden.unwrap_or(text.len())], start);
            let span = start..start + text[start..at].trim_end_with(|c| !c.is_alphanumeric()).len();
            if !(SHORTEST..LONGEST).contains(&span.len()) {
                continue;
            }
            let joins = |gap: Span| {
                gap.len() <= 40
                    && text[gap].iter().all(|&byte| is_token_byte(byte) || b"/.:@\\".contains(&byte))
            };
            let is_beside = last_hidden.is_some_and(|end| joins(end..span.start))
                || next_hidden.is_some_and(|next| joins(span.end..next));
            let token = &text[span.clone()];
            if let Some(known) = self.0.get_mut(token) {
                known.count += 1;
            } else if let Some(reason) = suspect(text, &span, is_beside).filter(|_| {
                !rules
                    .keeps
                    .cover(&crate::engine::model::Value::word(crate::engine::model::Kind::Custom, token))
            }) && (self.0.len() < MOST_TRACKED
                || (reason == Reason::RandomUnderKey && self.0.len() < 2 * MOST_TRACKED))
            {
                let (shown, excerpt) =
                    (token.to_str_lossy().into_owned(), place.excerpt(redacted, view.to_raw(&span)));
                let key = words(&text[span.start.saturating_sub(CONTEXT)..span.start])
                    .last()
                    .unwrap_or_default()
                    .to_vec();
                self.0.insert(token.to_vec(), Suspect { text: shown, count: 1, excerpt, reason, key });
            }
        }
    }

    /// Each reason gets a share of the list before any gets more, so that ids of one sort
    /// do not drown the rest.
    pub fn ranked(&self) -> Vec<&Suspect> {
        let mut values_of_key = HashMap::<&[u8], usize>::default();
        for random in self.0.values().filter(|it| it.reason == Reason::Random) {
            *values_of_key.entry(&random.key).or_default() += 1;
        }
        let is_id =
            |it: &Suspect| it.reason == Reason::Random && values_of_key[&it.key[..]] > MOST_VALUES_OF_A_KEY;
        let mut all: Vec<_> = self.0.values().filter(|it| !is_id(it)).collect();
        all.sort_by_key(|it| (it.reason, std::cmp::Reverse(it.count), &it.text));
        let groups = all.chunk_by(|a, b| a.reason == b.reason);
        let mut ranked: Vec<_> = groups.flat_map(|group| group.iter().enumerate()).collect();
        ranked.sort_by_key(|(position, it)| (position / (SHOWN / 3), it.reason));
        ranked.truncate(SHOWN);
        ranked.sort_by_key(|(position, it)| (it.reason, *position));
        ranked.into_iter().map(|(_, it)| *it).collect()
    }
}

/// A `/` parts a path, but not base64.
fn token_end(text: &[u8], start: usize) -> usize {
    let end = skip(text, start, is_token_byte);
    let is_mixed =
        |piece: &[u8]| piece.iter().any(u8::is_ascii_uppercase) && piece.iter().any(u8::is_ascii_lowercase);
    if text.get(end) != Some(&b'/')
        || text[start..end].iter().all(|&byte| byte.is_ascii_lowercase()) && end - start > 2
    {
        return end;
    }
    let run = &text[start..skip(&text[..text.len().min(start + LONGEST)], start, |byte| {
        is_token_byte(byte) || byte == b'/'
    })];
    let is_base64 = is_mixed(run)
        && looks_random(run)
        && run.split_str("/").all(|piece| piece.len() < SHORTEST || is_mixed(piece));
    end.max(if is_base64 { start + run.len() } else { end })
}

fn is_token_byte(byte: u8) -> bool {
    is_alphanumeric(byte) || b"_-+~".contains(&byte)
}

fn suspect(text: &[u8], span: &Span, is_beside: bool) -> Option<Reason> {
    let token = &text[span.clone()];
    let is_mixed = token.iter().any(|&byte| is_digit(byte)) || words(token).count() * 3 > token.len();
    let is_random = token.len() >= SHORTEST_RANDOM && is_mixed && looks_random(token);
    let is_value =
        matches!(text[..span.start], [.., b'=' | b':' | b'>' | b'"' | b'\''] | [.., b':' | b'=', b' ']);
    let is_rare = || {
        !is_all_common(token)
            && words(token).any(|word| !is_common(word) && !is_known(word))
            && !is_known(token)
    };
    if !(is_random || ((is_beside || is_value) && is_rare())) || is_placeholder(token) {
        return None;
    }
    let before = &text[line_start_within(text, span.start, CONTEXT)
        .unwrap_or(span.start.saturating_sub(CONTEXT))..span.start];
    let is_telling = is_value && TELLING_KEY.is_match(before);
    if !(is_random || is_beside || is_telling)
        || HARMLESS_KEY.is_match(before)
        || (!is_telling && HARMLESS_VALUE.is_match(token))
    {
        return None;
    }
    let near = &text[..text.len().min(span.end + CONTEXT)];
    let host = &near[run_around(near, span.start, |byte| is_alphanumeric(byte) || b".-".contains(&byte))];
    (!domains::is_public(host)).then_some(match (is_random, is_telling) {
        (true, true) => Reason::RandomUnderKey,
        (true, false) => Reason::Random,
        _ if is_beside && byte_before(text, span.start) != b'.' => Reason::BesideHidden,
        (_, true) => Reason::UnderKey,
        _ => return None,
    })
}

fn is_known(word: &[u8]) -> bool {
    [&PUBLIC_OWNERS, &SERVICE_LABELS, &STANDARD_ACCOUNTS].iter().any(|list| list.has(word))
}
