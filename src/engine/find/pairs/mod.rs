//! The one reader for keys and values, whatever the syntax.
//!
//! From a word in a key: find the key's ends and its separator ([`key`]), ask the rules whether the
//! key is telling, then read what follows ([`value`]).

mod bare;
mod below;
mod key;
mod quoted;
mod quotes;
mod value;

pub use bare::end_of_bare;
pub use below::lines_below;
pub use key::{Pair, normalised};
pub use quoted::{closing_quote, is_closed};
pub use quotes::{Enclosure, Quotes};
pub use value::skip_type;

use super::scan::Scan;
use super::window;
use crate::engine::model::Kind;
use crate::engine::rules::{Method, RuleId};
use crate::engine::text::Span;
use crate::engine::wide::set_bits;
use value::Manner;

pub const MOST_LISTENERS: usize = u64::BITS as usize;
/// A value of more bytes, or of more lines, is not searched again for each key inside it.
const LONG_VALUE: usize = 1024;
const LONG_BLOCK: usize = 64;
/// Inside a longer secret, which is hidden whole, no key is read at all.
const HUGE_SECRET: usize = 1 << 20;

/// For no more rules than [`MOST_LISTENERS`].
pub fn find(scan: &mut Scan, hit: &Span, listeners: &[RuleId]) {
    let (rules, text) = (scan.rules, scan.text);
    if hit.end <= scan.huge_secret_end {
        return;
    }
    let Some(pair) = Pair::around(text, hit).filter(|pair| !scan.is_in_url_password(pair.field.end)) else {
        return;
    };
    let key = &text[pair.key.clone()];
    let wanting = scan.memos.keys.recall(key, listeners, || {
        let key = normalised(key);
        listeners.iter().rev().fold(0, |bits, &id| bits << 1 | u64::from(rules[id].wants_key(&key)))
    });
    let mut latest: Option<(Manner, Vec<Span>)> = None;
    for id in set_bits(wanting).map(|place| listeners[place]) {
        if pair.key.end <= *scan.read_up_to(id) {
            continue;
        }
        *scan.read_up_to(id) = pair.key.end;
        let manner = Manner::of(&rules[id].spec);
        latest.take_if(|(earlier, _)| *earlier != manner);
        let (_, values) = latest.get_or_insert_with(|| (manner, value::read(scan, &pair, manner)));
        for span in values.iter() {
            offer(scan, id, span);
            if pair.is_direct() && (span.len() > LONG_VALUE || values.len() > LONG_BLOCK) {
                *scan.read_up_to(id) = span.end;
            }
        }
    }
}

fn offer(scan: &mut Scan, id: RuleId, value: &Span) {
    let rule = &scan.rules[id];
    if let Method::Pair { value: Some(pattern), .. } = &rule.method {
        return window::offer_matches(scan, id, pattern, value);
    }
    let is_huge =
        value.len() > HUGE_SECRET && rule.spec.kind == Kind::Secret && scan.text[value.start] != b'{';
    if scan.offer(id, rule.spec.kind, value.clone()) && is_huge {
        scan.huge_secret_end = value.end;
    }
}
