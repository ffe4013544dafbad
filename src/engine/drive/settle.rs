//! Makes twice equal once. A pseudonym may change how its line reads: it can take a quote or a blank
//! away, or make a value fit a rule; and its width changes which of the lines nearby seem wrapped. So
//! each changed record, and each wrapped one near it, is read again, until nothing more is found.

use super::chunk::{Chunk, margin_end, margin_start};
use super::examine::{Findings, Purpose};
use super::rewriter::Rewriter;
use crate::engine::rewrite::{self, Applied, Replacement};
use crate::engine::text::Span;

/// Each round can only hide more. After the last, a record that still changes is hidden whole.
const MOST_ROUNDS: usize = 8;

/// A record of the redacted text with its margins, which start at `start`.
struct Excerpt<'a> {
    start: usize,
    text: &'a [u8],
    own: Span,
    findings: Findings,
}

impl Excerpt<'_> {
    /// In the redacted text: the record as it now ends, with what now seems wrapped beside it.
    fn reach(&self) -> Span {
        let all = self
            .findings
            .wrapped
            .iter()
            .fold(self.own.clone(), |all, it| all.start.min(it.start)..all.end.max(it.end));
        let end = record_around(&all, &self.findings, &(0..self.text.len())).end;
        self.start + all.start..self.start + end
    }
}

impl Rewriter<'_> {
    /// Nothing is open at `fresh`, where the chunk or its first record starts.
    pub(super) fn settled(
        &self,
        chunk: &Chunk,
        findings: &Findings,
        fresh: usize,
        mut plan: Vec<Replacement>,
    ) -> Applied {
        let bounds = fresh..chunk.own.end;
        let records_of =
            |spans: &[Span]| records_of(spans, findings, &chunk.bytes, &bounds, self.engine.margin);
        let is_near_change = |span: &Span| {
            let (raw, lines) = (&chunk.bytes, self.engine.margin);
            let start = margin_start(raw, span.start, lines);
            let next = plan.get(plan.partition_point(|it| it.span.end <= start));
            next.is_some_and(|it| margin_end(raw, span.end, lines).is_none_or(|end| it.span.start < end))
        };
        let wrapped = findings.wrapped.iter().filter(|it| bounds.contains(&it.start) && is_near_change(it));
        let unsure: Vec<Span> = plan.iter().map(|it| &it.span).chain(wrapped).cloned().collect();
        let (mut records, mut round, mut tried) = (records_of(&unsure), 0, Vec::new());
        loop {
            round += 1;
            let applied = rewrite::apply(&self.engine.namer, &chunk.bytes, plan);
            let mut more: Vec<Replacement> =
                records.iter().flat_map(|record| self.found_again(&applied, record, &bounds)).collect();
            more.retain(|new| new.span.start >= chunk.own.start && !applied.has_replaced(&new.span));
            // JSON keeps its brackets, so those may be found again and again.
            let spans: Vec<Span> = more.iter().map(|it| it.span.clone()).collect();
            if more.is_empty() || spans == tried || round > MOST_ROUNDS {
                return applied;
            }
            if round == MOST_ROUNDS {
                more.iter_mut().for_each(|it| it.span = record_around(&it.span, findings, &chunk.own));
            }
            (records, tried) = (records_of(&spans), spans);
            more.extend(applied.changes.into_iter().map(|(change, _)| change));
            plan = rewrite::join(&chunk.bytes, more);
        }
    }

    /// What a second run would replace in a record, placed in the raw text.
    fn found_again(&self, applied: &Applied, record: &Span, bounds: &Span) -> Vec<Replacement> {
        let [record, bounds] = [record, bounds].map(|it| applied.to_new(it.start)..applied.to_new(it.end));
        let mut again = self.read_again(&applied.text, &record);
        let reach = again.reach();
        let reach = reach.start.max(bounds.start)..reach.end.min(bounds.end);
        if reach != record {
            again = self.read_again(&applied.text, &reach);
        }
        let Excerpt { start, text, own, mut findings } = again;
        findings.truncate(own.end);
        // Its copies are gone, and a pseudonym makes no new one.
        let decisions = self.decide_with(text, &mut findings, Vec::new());
        let in_raw = |it: Replacement| Replacement {
            span: applied.to_old(&(start + it.span.start..start + it.span.end)),
            ..it
        };
        rewrite::plan(text, &own, decisions).into_iter().map(in_raw).collect()
    }

    fn read_again<'a>(&self, text: &'a [u8], record: &Span) -> Excerpt<'a> {
        let start = margin_start(text, record.start, self.engine.margin);
        let end = margin_end(text, record.end, self.engine.margin).unwrap_or(text.len());
        let (text, own) = (&text[start..end], record.start - start..record.end - start);
        Excerpt { start, text, findings: self.engine.examine(text, own.clone(), Purpose::Redact), own }
    }
}

fn record_around(span: &Span, findings: &Findings, bounds: &Span) -> Span {
    let next = findings.cuts[findings.cuts.partition_point(|&cut| (cut as usize) < span.end)..].first();
    let start = findings.last_cut_in(bounds.start..span.start).unwrap_or(bounds.start);
    start..next.map_or(bounds.end, |&cut| bounds.end.min(cut as usize))
}

/// The records that hold these spans. Those that lie within a margin of each other are read as one.
fn records_of(spans: &[Span], findings: &Findings, raw: &[u8], bounds: &Span, margin: usize) -> Vec<Span> {
    let mut records: Vec<Span> = spans.iter().map(|span| record_around(span, findings, bounds)).collect();
    records.sort_by_key(|record| record.start);
    records.dedup_by(|later, earlier| {
        let meets = later.start <= earlier.end
            || margin_end(raw, earlier.end, margin).is_none_or(|end| later.start <= end);
        earlier.end = if meets { earlier.end.max(later.end) } else { earlier.end };
        meets
    });
    records
}
