//! The engine's replacements, in a form that can be cut to fit and put in again.

use std::ops::Range;

use crate::engine::{Kind, Redacted, is_identifier_byte};

#[derive(Clone)]
pub struct Substitution {
    pub span: Range<usize>,
    pub text: Vec<u8>,
    pub kind: Kind,
}

impl Substitution {
    /// Each with the quotes that keep JSON valid, if it has got any.
    pub fn all(redacted: &Redacted) -> Vec<Substitution> {
        let (mut old, mut new) = (0, 0);
        let edits = redacted.changes.iter().map(|(change, stand_in)| {
            let start = new + change.span.start - old;
            (old, new) = (change.span.end, stand_in.end + (stand_in.start - start));
            Substitution {
                span: change.span.clone(),
                text: redacted.text[start..new].to_vec(),
                kind: change.value.kind,
            }
        });
        edits.collect()
    }

    pub fn moved(&self, from: usize, to: usize) -> Substitution {
        Substitution { span: self.span.start - from + to..self.span.end - from + to, ..self.clone() }
    }

    pub fn lies_in(&self, span: &Range<usize>) -> bool {
        span.start <= self.span.start && self.span.end <= span.end
    }

    /// Its share of `leaf`. Of one that reaches beyond, only words count, and not the marks round them.
    pub fn cut_to(&self, leaf: &Range<usize>, raw: &[u8]) -> Option<Substitution> {
        if self.lies_in(leaf) {
            return Some(self.clone());
        }
        let shared = self.span.start.max(leaf.start)..self.span.end.min(leaf.end);
        shared.clone().find(|&at| is_identifier_byte(raw[at]) && raw[at] != b'-')?;
        let start = shared.clone().find(|&at| !raw[at].is_ascii_whitespace())?;
        let last = shared.rev().find(|&at| !raw[at].is_ascii_whitespace())?;
        Some(Substitution { span: start..last + 1, ..self.clone() })
    }
}

/// Those that share a byte with `span`.
pub fn touching<'a>(edits: &'a [Substitution], span: &Range<usize>) -> &'a [Substitution] {
    let first = edits.partition_point(|edit| edit.span.end <= span.start);
    &edits[first..edits.partition_point(|edit| edit.span.start < span.end).max(first)]
}

/// In order. Of two that overlap, the one that starts first stays, and of those the longer.
pub fn united(mut edits: Vec<Substitution>) -> Vec<Substitution> {
    edits.sort_by_key(|edit| (edit.span.start, std::cmp::Reverse(edit.span.end)));
    edits.dedup_by(|later, earlier| {
        let overlaps = later.span.start < earlier.span.end;
        earlier.span.end = if overlaps { earlier.span.end.max(later.span.end) } else { earlier.span.end };
        overlaps
    });
    edits
}

pub fn applied(raw: &[u8], edits: &[Substitution]) -> Vec<u8> {
    let (mut text, mut copied) = (Vec::with_capacity(raw.len()), 0);
    for edit in edits {
        text.extend_from_slice(&raw[copied..edit.span.start]);
        text.extend_from_slice(&edit.text);
        copied = edit.span.end;
    }
    text.extend_from_slice(&raw[copied..]);
    text
}

/// The runs of letters, digits, `_` and `-` in `span`.
pub fn identifiers(raw: &[u8], span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let starts = raw[span.clone()].split(|&byte| !is_identifier_byte(byte)).scan(span.start, |at, run| {
        let start = std::mem::replace(at, *at + run.len() + 1);
        Some(start..start + run.len())
    });
    starts.filter(|run| !run.is_empty())
}
