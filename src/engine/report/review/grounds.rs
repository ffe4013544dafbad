//! Why a word that was left could be a name. The engine hides what is not public, so these are public
//! words and short codes, in places where someone may have chosen them.

use std::sync::LazyLock;

use bstr::ByteSlice;

use crate::engine::lexicon::{self, Parts, is_capitalised, is_run_byte};
use crate::engine::rules::domains;
use crate::engine::rules::lists::{PUBLIC_OWNERS, STANDARD_ACCOUNTS};
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::spec::NamePlace;
use crate::engine::text::{Span, byte_at, is_alphanumeric, is_quote, skip, skip_back};

/// How far a key, or the rest of a name, is looked for.
const REACH: usize = 48;
/// A longer word that is glued from public ones is a program's, such as `planresourcechange`.
const LONGEST_GLUED: usize = 10;

static BEFORE_A_NAME: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("before-a-name"));

/// What a word is, wherever it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    NotPublic,
    GivenName,
    /// English that tools do not use, or two of their words that none of them has glued together.
    Uncommon,
    /// A short code, or a word of tools that describes nothing.
    Technical,
}

/// The weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    BesideHidden,
    UnderKey,
    GivenName,
    NotPublic,
    Capital,
    WholeValue,
    InCompound,
}

impl Ground {
    pub fn text(self) -> &'static str {
        match self {
            Ground::BesideHidden => "Part of one name with something hidden",
            Ground::UnderKey => "Stands where a name belongs",
            Ground::GivenName => "Also a given name or a surname",
            Ground::NotPublic => "Not a public word",
            Ground::Capital => "An uncommon word with a capital, inside a sentence",
            Ground::WholeValue => "An uncommon word as a whole value",
            Ground::InCompound => "An uncommon word in a compound name",
        }
    }
}

/// The words of a run that could be a name somewhere, in order.
pub fn candidates(run: &[u8]) -> Vec<(Span, Nature)> {
    let Parts { words, codes, .. } = Parts::of(run);
    let nature = |word: &[u8]| match () {
        () if word.len() < 3 || lexicon::is_everyday(word) => None,
        () if PUBLIC_OWNERS.has(word) || STANDARD_ACCOUNTS.has(word) => None,
        () if lexicon::tier(word).is_none() => Some(Nature::NotPublic),
        () if lexicon::is_only_a_name(word) && (word.len() > 3 || is_capitalised(word)) => {
            Some(Nature::GivenName)
        }
        () if lexicon::only_english(word).is_some() => Some(Nature::Uncommon),
        () if word.len() <= LONGEST_GLUED && !lexicon::is_listed(word) => Some(Nature::Uncommon),
        () => lexicon::is_made_up(word, NamePlace::Proper).then_some(Nature::Technical),
    };
    let words = words.into_iter().filter_map(|word| Some((word.clone(), nature(&run[word])?)));
    let mut found: Vec<_> = words.chain(codes.into_iter().map(|code| (code, Nature::Technical))).collect();
    found.sort_by_key(|(word, _)| word.start);
    found
}

/// `gap` is the text round the word in which there is no pseudonym.
pub fn ground(text: &[u8], gap: &Span, word: &Span, nature: Nature) -> Option<Ground> {
    let floor = gap.start.max(word.start.saturating_sub(REACH));
    let near = &text[..gap.end.min(word.end + REACH)];
    let around = |is_part: fn(u8) -> bool| {
        floor + skip_back(&text[floor..], word.start - floor, is_part)..skip(near, word.end, is_part)
    };
    let name = around(|byte| is_run_byte(byte) && byte != b'/');
    let is_beside =
        (name.start == gap.start && gap.start > 0) || (name.end == gap.end && gap.end < text.len());
    let (before, next) = (&text[name.start.saturating_sub(REACH)..name.start], byte_at(text, name.end));
    let is_value = matches!(before, [.., b'=' | b':' | b'>' | b'"' | b'\''] | [.., b':' | b'=', b' ']);
    let is_quoted_value = is_quote(next)
        && before.strip_suffix(&[next]).is_some_and(|key| matches!(key.trim_ascii_end(), [.., b'=' | b':']));
    let is_in_sentence = matches!(before, [.., b'a'..=b'z', b' ']);
    let ground = match nature {
        _ if is_beside => Ground::BesideHidden,
        _ if is_value && BEFORE_A_NAME.is_match(before) => Ground::UnderKey,
        Nature::GivenName => Ground::GivenName,
        Nature::NotPublic => Ground::NotPublic,
        Nature::Technical => return None,
        _ if name == *word && is_in_sentence && is_capitalised(&text[name.clone()]) => Ground::Capital,
        _ if name == *word && is_quoted_value => Ground::WholeValue,
        _ if text[name].find_byteset("-_0123456789").is_some() => Ground::InCompound,
        _ => return None,
    };
    let host = around(|byte| is_alphanumeric(byte) || b".-".contains(&byte));
    (!domains::is_public(&text[host])).then_some(ground)
}
