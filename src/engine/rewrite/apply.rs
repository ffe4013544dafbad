//! Puts the pseudonyms in.

use super::{Replacement, json};
use crate::engine::pseudonym::Namer;
use crate::engine::text::Span;

/// A chunk before and after.
#[derive(Default)]
pub struct Redacted {
    pub raw: Vec<u8>,
    pub text: Vec<u8>,
    /// In order, each with where its stand-in lies in `text`.
    pub changes: Vec<(Replacement, Span)>,
    /// The names of the user's secrets that are too common to hide, and that `text` shows.
    pub left: Vec<String>,
}

/// A text with a plan carried out, and the way between the old offsets and the new.
pub struct Applied {
    pub text: Vec<u8>,
    pub changes: Vec<(Replacement, Span)>,
    /// For each change, the length of the quote on each side of its stand-in.
    quotes: Vec<u8>,
}

pub fn apply(namer: &Namer, raw: &[u8], plan: Vec<Replacement>) -> Applied {
    let (mut text, mut changes, mut quotes) =
        (Vec::with_capacity(raw.len() + raw.len() / 16), Vec::with_capacity(plan.len()), Vec::new());
    let (mut copied, mut guard) = (0, json::Guard::new(raw));
    for replacement in plan {
        for json::Spot { span, quote } in guard.places(replacement.span.clone()) {
            let (span, quote) =
                (span.start.max(copied)..span.end, &quote[quote.len().saturating_sub(u8::MAX.into())..]);
            if span.is_empty() {
                continue;
            }
            text.extend_from_slice(&raw[copied..span.start]);
            text.extend_from_slice(quote);
            let start = text.len();
            namer.write(&replacement.value, &raw[span.end..], &mut text);
            copied = span.end;
            changes.push((Replacement { span, ..replacement.clone() }, start..text.len()));
            quotes.push(quote.len() as u8);
            text.extend_from_slice(quote);
        }
    }
    text.extend_from_slice(&raw[copied..]);
    Applied { text, changes, quotes }
}

impl Applied {
    /// Where the text ends that took the place of a change, before and after.
    fn ends(&self, count: usize) -> (usize, usize) {
        count.checked_sub(1).map_or((0, 0), |last| {
            (self.changes[last].0.span.end, self.changes[last].1.end + usize::from(self.quotes[last]))
        })
    }

    /// Whether one change holds all of an old span.
    pub fn has_replaced(&self, span: &Span) -> bool {
        let next =
            self.changes.get(self.changes.partition_point(|(change, _)| change.span.end <= span.start));
        next.is_some_and(|(change, _)| change.span.start <= span.start && span.end <= change.span.end)
    }

    /// For an old offset that lies in no change.
    pub fn to_new(&self, at: usize) -> usize {
        let (old, new) = self.ends(self.changes.partition_point(|(change, _)| change.span.start < at));
        new + at.saturating_sub(old)
    }

    /// The old text that a new span stands for. It takes in each change that it touches.
    pub fn to_old(&self, span: &Span) -> Span {
        let place = |at: usize| {
            let count = self.changes.partition_point(|(_, stand_in)| stand_in.start <= at);
            let (old, new) = self.ends(count);
            if at < new { self.changes[count - 1].0.span.clone() } else { old + at - new..old + at - new + 1 }
        };
        place(span.start).start..place(span.end - 1).end
    }

    /// The share of one part of the raw text, with offsets counted from its start.
    pub fn part(mut self, mut raw: Vec<u8>, part: Span) -> Redacted {
        let new = self.to_new(part.start)..self.to_new(part.end);
        self.changes.retain(|(change, _)| part.contains(&change.span.start));
        for (change, stand_in) in &mut self.changes {
            change.span = change.span.start - part.start..change.span.end.min(part.end) - part.start;
            *stand_in = stand_in.start - new.start..stand_in.end - new.start;
        }
        for (text, span) in [(&mut raw, part), (&mut self.text, new)] {
            text.truncate(span.end);
            text.drain(..span.start);
        }
        Redacted { raw, text: self.text, changes: self.changes, left: Vec::new() }
    }
}
