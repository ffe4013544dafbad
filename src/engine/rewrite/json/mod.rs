//! Keeps JSON valid. A stand-in takes the place of text inside a string, or of whole numbers, which
//! become a string; quotes, brackets and colons stay.

mod embedded;
mod line;

use std::iter::Peekable;

use bstr::ByteSlice;
use line::{Scalar, Scalars};

use crate::engine::text::{Span, line_end, line_start};

/// Where a stand-in goes, and the quote, if any, to put on each side of it.
pub struct Spot<'a> {
    pub span: Span,
    pub quote: &'a [u8],
}

/// Moves forward through a text, and reads each line that it is asked about once.
pub struct Guard<'a> {
    raw: &'a [u8],
    next_line: usize,
    /// What is left of the current line, if that is JSON.
    scalars: Option<Peekable<Scalars<'a>>>,
}

impl<'a> Guard<'a> {
    pub fn new(raw: &'a [u8]) -> Self {
        Guard { raw, next_line: 0, scalars: None }
    }

    /// The places that together hide `span`. Spans must come in order.
    pub fn places(&mut self, span: Span) -> Vec<Spot<'a>> {
        self.within_scalars(&span).unwrap_or_else(|| {
            vec![embedded::number_around(self.raw, &span).unwrap_or(Spot { span, quote: b"" })]
        })
    }

    /// None if `span` touches a line that is not JSON.
    fn within_scalars(&mut self, span: &Span) -> Option<Vec<Spot<'a>>> {
        let (raw, mut places, mut at) = (self.raw, Vec::new(), span.start);
        while at < span.end {
            if at >= self.next_line {
                let line = line_start(raw, at)..line_end(raw, at);
                self.next_line = line.end + 1;
                self.scalars = Scalars::of_line(raw, line).map(Iterator::peekable);
            }
            let scalars = self.scalars.as_mut()?;
            while let Some(scalar) = scalars.peek_mut().filter(|scalar| scalar.span.start < span.end) {
                if scalar.span.end > span.start && !scalar.span.is_empty() {
                    add(raw, &mut places, take_place(raw, scalar, span));
                }
                if scalars.next_if(|scalar| scalar.span.end <= span.end || scalar.span.is_empty()).is_none() {
                    break;
                }
            }
            at = self.next_line;
        }
        Some(places)
    }
}

/// The part of `scalar` that hides its share of `span`. `scalar` keeps what comes after that.
fn take_place<'a>(raw: &'a [u8], scalar: &mut Scalar, span: &Span) -> Spot<'a> {
    let place = if scalar.is_string {
        let start = escape_around(raw, scalar.span.start, span.start.max(scalar.span.start)).start;
        let inside = start..escape_around(raw, start, span.end.min(scalar.span.end)).end;
        // Only an escaped quote may stand inside a string.
        let number = embedded::number_around(raw, &inside).filter(|number| number.quote.len() % 2 == 0);
        number.unwrap_or(Spot { span: inside, quote: b"" })
    } else {
        Spot { span: scalar.span.clone(), quote: b"\"" }
    };
    scalar.span.start = place.span.end;
    place
}

/// Numbers in a row, such as a list of bytes, become one string.
fn add<'a>(raw: &[u8], places: &mut Vec<Spot<'a>>, place: Spot<'a>) {
    let only_a_comma = |from: usize| matches!(&raw[from..place.span.start], b"," | b", ");
    match places.last_mut() {
        Some(last) if last.quote == b"\"" && only_a_comma(last.span.end) => last.span.end = place.span.end,
        _ => places.push(place),
    }
}

/// The escape that `at` would cut in two, or else an empty span there. `from` cuts none.
fn escape_around(raw: &[u8], mut from: usize, at: usize) -> Span {
    while let Some(found) = raw[from..at].find_byte(b'\\') {
        let start = from + found;
        from = start + if raw[start + 1] == b'u' { r"\u0000".len() } else { r"\n".len() };
        if from > at {
            return start..from;
        }
    }
    at..at
}
