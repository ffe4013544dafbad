//! Which quotes are open at a place in a line. A value must end before the string around it does,
//! or the JSON that holds it breaks.

use memchr::{memchr2_iter, memrchr_iter};

use crate::engine::decode::Plain;
use crate::engine::text::{byte_at, byte_before, is_alphanumeric};

const MOST_OPEN: usize = 16;

/// Follows the text forwards, so that a long line is read once however many keys it has.
#[derive(Clone, Default)]
pub struct Quotes {
    at: usize,
    /// Outermost first: the quote and how deeply it is escaped.
    open: Vec<(u8, u8)>,
}

/// The depth of the innermost open quote of each sort.
#[derive(Clone, Copy, Default)]
pub struct Enclosure {
    double: Option<u8>,
    single: Option<u8>,
}

impl Enclosure {
    #[inline]
    pub fn closes_at(&self, view: &Plain, at: usize) -> bool {
        let open = match byte_at(view.text(), at) {
            b'"' => self.double,
            b'\'' if !is_alphanumeric(byte_at(view.text(), at + 1)) => self.single,
            _ => None,
        };
        open.is_some_and(|depth| view.depth(at).total() <= depth)
    }
}

impl Quotes {
    pub fn around(&mut self, view: &Plain, at: usize) -> Enclosure {
        if at > self.at {
            let (text, from) = (view.text(), self.at);
            let mut line_ends = memrchr_iter(b'\n', &text[from..at]).map(|found| from + found);
            let start = line_ends.find(|&end| view.depth(end).total() == 0).inspect(|_| self.open.clear());
            let start = start.unwrap_or(from);
            memchr2_iter(b'"', b'\'', &text[start..at]).for_each(|found| self.pass(view, start + found));
            self.at = at;
        }
        let innermost =
            |sort| self.open.iter().rev().find(|(quote, _)| *quote == sort).map(|(_, depth)| *depth);
        Enclosure { double: innermost(b'"'), single: innermost(b'\'') }
    }

    fn pass(&mut self, view: &Plain, at: usize) {
        let text = view.text();
        let this = (text[at], view.depth(at).total());
        let before = byte_before(text, at);
        let is_bytes_literal = before == b'b' && !is_alphanumeric(byte_before(text, at - 1));
        let follows_word = this.0 == b'\'' && is_alphanumeric(before) && !is_bytes_literal;
        if follows_word && is_alphanumeric(byte_at(text, at + 1)) {
            return;
        }
        match self.open.iter().position(|&open| open == this) {
            // A quote of JSON's own closes its string even inside a stray apostrophe.
            Some(opener) if this.0 == b'"' || !self.open[opener..].iter().any(|open| open.1 > this.1) => {
                self.open.truncate(opener)
            }
            None if !follows_word && self.open.len() < MOST_OPEN => self.open.push(this),
            _ => {}
        }
    }
}
