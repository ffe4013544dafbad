//! The verdicts on one line, with their reasons.

use std::io::Read;

use bstr::ByteSlice;

use super::examine::Purpose;
use super::rewriter::{self, Rewriter};
use super::study::Notes;
use crate::engine::input::Refusal;
use crate::engine::model::{Kind, Reason, Ruling, Verdict};
use crate::engine::rewrite::{self, Replacement};
use crate::engine::text::{Span, line_end};

/// One verdict. It holds no hidden value.
pub struct Explanation {
    /// Characters of the line, from 1, the last one included.
    pub columns: [usize; 2],
    pub rule: String,
    pub outcome: Outcome,
}

pub enum Outcome {
    Hidden { kind: Kind, is_copy: bool },
    Kept { text: Vec<u8>, reason: &'static str },
}

impl Rewriter<'_> {
    /// None if the input has no line of this number, counted from 1.
    pub fn explain(
        &self,
        input: impl Read,
        notes: Notes,
        mut number: usize,
    ) -> Result<Option<Vec<Explanation>>, Refusal> {
        let (mut found, mut column) = (None::<Vec<Explanation>>, 1);
        for chunk in rewriter::chunks(input, notes)? {
            let (chunk, _) = chunk?;
            let (raw, own) = (&chunk.bytes, chunk.own.clone());
            let breaks = || memchr::memchr_iter(b'\n', &raw[own.clone()]).map(|end| own.start + end + 1);
            let Some(start) = std::iter::once(own.start)
                .chain(breaks())
                .filter(|&start| start < own.end)
                .nth(number.wrapping_sub(1))
            else {
                number = number.saturating_sub(breaks().count());
                continue;
            };
            let mut findings = self.engine.examine(raw, own.clone(), Purpose::Explain);
            let decisions = self.decide(raw, &mut findings, false);
            let keeps = decisions
                .iter()
                .map(|it| it.ruling.clone())
                .filter(|it| matches!(it.verdict, Verdict::Keep(_)))
                .collect();
            let hidden =
                self.settled(&chunk, &findings, own.start, rewrite::plan(raw, &own, decisions)).changes;
            let hidden = hidden.into_iter().map(|(it, _)| it).collect();
            let line = start..line_end(&raw[..own.end], start);
            found.get_or_insert_default().extend(self.on_line(raw, line.clone(), column, hidden, keeps));
            if line.end < own.end {
                break;
            }
            // The line goes on in the next chunk.
            (number, column) = (1, column + raw[line].chars().count());
        }
        Ok(found)
    }

    fn on_line(
        &self,
        raw: &[u8],
        line: Span,
        mut column: usize,
        mut hidden: Vec<Replacement>,
        mut keeps: Vec<Ruling>,
    ) -> Vec<Explanation> {
        let overlap = |a: &Span, b: &Span| a.start < b.end && b.start < a.end;
        hidden.retain(|it| overlap(&it.span, &line));
        keeps.retain(|keep| {
            overlap(&keep.span, &line) && !hidden.iter().any(|it| overlap(&it.span, &keep.span))
        });
        // A word inside a longer value that is kept has that value's reason.
        let is_word = |keep: &Ruling| {
            matches!(keep.verdict, Verdict::Keep(Reason::Descriptive | Reason::Technical | Reason::English))
        };
        let wholes: Vec<Span> = keeps
            .iter()
            .filter(|keep| {
                matches!(keep.verdict, Verdict::Keep(Reason::Public | Reason::Asked | Reason::SkippedKind))
            })
            .map(|keep| keep.span.clone())
            .collect();
        keeps.retain(|keep| !is_word(keep) || !wholes.iter().any(|whole| overlap(whole, &keep.span)));

        let clip = |span: &Span| span.start.max(line.start)..span.end.min(line.end);
        let kept = keeps.iter().filter_map(|Ruling { span, rule, verdict }| match verdict {
            Verdict::Keep(reason) => Some((
                clip(span),
                *rule,
                Outcome::Kept { text: raw[clip(span)].to_vec(), reason: reason.text() },
            )),
            Verdict::Hide(_) => None,
        });
        let gone = hidden.iter().map(|it| {
            (clip(&it.span), it.rule, Outcome::Hidden { kind: it.value.kind, is_copy: it.is_copy })
        });
        let mut all: Vec<_> = gone.chain(kept).collect();
        all.sort_by_key(|(span, rule, _)| (span.start, span.end, *rule));
        all.dedup_by(|later, earlier| later.0 == earlier.0);
        let mut at = line.start;
        let explanation = |(span, rule, outcome): (Span, _, _)| {
            column += raw[std::mem::replace(&mut at, span.start)..span.start].chars().count();
            Explanation {
                columns: [column, column + raw[span].chars().count().max(1) - 1],
                rule: self.engine.rules()[rule].spec.id.clone(),
                outcome,
            }
        };
        all.into_iter().map(explanation).collect()
    }
}
