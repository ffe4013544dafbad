//! Takes a run of letters, digits and `-_+/` apart into random strings, short codes and words.

use super::random::{RandomString, is_suffix, random_strings};
use super::split::word_spans;
use super::vocabulary::SHORTEST_NAME;
use crate::engine::text::Span;

#[derive(Default)]
pub struct Parts {
    pub random: Vec<Span>,
    /// Such as `c7gn` or `x2k4p`, whose letters spell nothing.
    pub codes: Vec<Span>,
    /// In order.
    pub words: Vec<Span>,
}

impl Parts {
    pub fn of(run: &[u8]) -> Parts {
        let (mut parts, mut at) = (Parts::default(), 0);
        let words = |span: Span| {
            word_spans(&run[span.clone()]).map(move |word| span.start + word.start..span.start + word.end)
        };
        for RandomString { span, is_too_short } in random_strings(run) {
            parts.words.extend(words(at..span.start));
            at = span.end;
            if !is_too_short {
                parts.random.push(span);
                continue;
            }
            let is_word = |word: &Span| {
                word.len() >= SHORTEST_NAME
                    && !run[word.clone()].iter().all(|&byte| byte.is_ascii_hexdigit() || byte == b'x')
                    && !is_suffix(&run[word.clone()])
            };
            parts.words.extend(words(span.clone()).filter(is_word));
            parts.codes.push(span);
        }
        parts.words.extend(words(at..run.len()));
        parts
    }
}
