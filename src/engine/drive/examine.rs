//! The first pass over one text: decode, read, detect; and the same for each text that lies inside it.

use std::cell::Cell;
use std::sync::Arc;

use super::Engine;
use crate::engine::decode::{Blob, Layout, MAX_NESTING, Plain};
use crate::engine::detect::{Brief, Detected};
use crate::engine::learn::Facts;
use crate::engine::model::{Fact, Kind, RuleId, Ruling, Verdict};
use crate::engine::read::{Reading, Rejoined};
use crate::engine::rules::Method;
use crate::engine::text::{Span, byte_before};

/// How many times its own size a blob may decode to, with all that lies inside it.
const MAX_YIELD: usize = 400;
/// A logger's record may hold a console's wrap, which may hold a diagnostic's.
const MOST_REJOININGS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Redact,
    /// Also says from where the text must wait for more.
    Live,
    /// Also gives the reason for all that is kept.
    Explain,
}

/// All that one text shows. Offsets are in its raw bytes.
#[derive(Default)]
pub struct Findings {
    pub rulings: Vec<Ruling>,
    /// Each with its first place.
    facts: Vec<(Fact, usize)>,
    /// Kept even when nothing is found inside, since a value learned later may be.
    pub nested: Vec<(Blob, Findings)>,
    /// Where a chunk may end.
    pub cuts: Vec<u32>,
    /// The records that were read again without their wraps, or would be if they were not in a margin.
    pub wrapped: Vec<Span>,
    /// Where the text starts that a key still to come may mark as a secret.
    pub markable_from: Option<usize>,
    /// Where the value starts that goes on past the end of the text.
    pub unfinished_from: Option<usize>,
}

/// Where a text lies.
#[derive(Clone, Copy)]
struct Setting<'a> {
    purpose: Purpose,
    nesting: usize,
    rejoinings: usize,
    has_words: bool,
    /// Bytes that the outermost blob may still decode to.
    allowance: &'a Cell<usize>,
}

impl Engine {
    /// What lies outside `own` only shows how the lines inside it are laid out.
    pub(super) fn examine(&self, raw: &[u8], own: Span, purpose: Purpose) -> Findings {
        self.examine_in(
            raw,
            own,
            Setting { purpose, nesting: 0, rejoinings: 0, has_words: true, allowance: &Cell::new(0) },
        )
    }

    fn examine_in(&self, raw: &[u8], own: Span, setting: Setting) -> Findings {
        let view = Plain::new(raw);
        let (from, to) = (view.to_plain(own.start), view.to_plain(own.end));
        let mut reading =
            Reading::new(&view, from, setting.has_words && setting.rejoinings < MOST_REJOININGS);
        let brief = Brief {
            own: from..to,
            has_words: setting.has_words,
            explains: setting.purpose == Purpose::Explain,
        };
        let Detected { mut record, blobs, tied } = self.detector.detect(&reading, &brief);
        reading.forbid_cuts(tied);

        let at_raw = |at: usize| if at == 0 { 0 } else { view.to_raw(&(at - 1..at)).end };
        record.rulings.iter_mut().for_each(|ruling| ruling.span = view.to_raw(&ruling.span));
        // An escaped line break may turn out to be the first letter of a name, and patterns read across
        // a carriage return. Live reading cannot wait for a progress bar to end its line.
        let ends: &[u8] = if setting.purpose == Purpose::Live { b"\r\n" } else { b"\n" };
        let cuts = reading
            .cuts()
            .iter()
            .map(|&cut| at_raw(cut))
            .filter(|&cut| ends.contains(&byte_before(raw, cut)));
        let mut findings = Findings {
            rulings: record.rulings,
            facts: record.facts.into_iter().map(|(fact, at)| (fact, at_raw(at))).collect(),
            cuts: cuts.map(|cut| cut as u32).collect(),
            ..Findings::default()
        };
        if setting.purpose == Purpose::Live {
            let record = reading.cuts().last().filter(|_| reading.ends_in_object());
            findings.markable_from =
                record.and_then(|&start| self.detector.first_markable(&reading, start)).map(at_raw);
            findings.unfinished_from = reading.unfinished().map(at_raw);
        }
        for blob in blobs
            .into_iter()
            .map(|blob| blob.in_raw(&view))
            .filter(|blob| own.contains(&blob.start()) && !blob.pieces.is_empty())
        {
            findings.nested.push(self.examine_encoded(blob, setting));
        }
        let mut rejoined = std::mem::take(&mut reading.rejoined);
        rejoined.retain(|it| !it.blob.pieces.is_empty());
        findings.wrapped =
            rejoined.iter().filter(|it| !it.is_of_lines).map(|it| it.blob.start()..it.blob.end()).collect();
        rejoined.retain(|it| own.contains(&it.blob.start()));
        self.leave_words_to(&rejoined, &mut findings);
        for Rejoined { blob, is_of_lines } in rejoined {
            let mut inner = self.examine_in(
                &blob.bytes,
                0..blob.bytes.len(),
                Setting { rejoinings: setting.rejoinings + 1, ..setting },
            );
            if is_of_lines {
                findings.follow_lines(raw, &blob, &inner);
            } else if inner.rulings.iter().any(|it| matches!(it.verdict, Verdict::Hide(_))) {
                // A pseudonym changes the width of its line, and a second run may not join these.
                inner.facts.retain(|(fact, _)| !matches!(fact, Fact::Harmless(_)));
            }
            findings.nested.push((blob, inner));
        }
        findings
    }

    fn examine_encoded(&self, mut blob: Blob, outer: Setting) -> (Blob, Findings) {
        if outer.nesting == 0 {
            outer.allowance.set(blob.encoded_size().saturating_mul(MAX_YIELD));
        }
        let left = outer.allowance.get().checked_sub(blob.bytes.len());
        outer.allowance.set(left.unwrap_or(0));
        if left.is_none() || outer.nesting == MAX_NESTING || blob.layout == Layout::Unread {
            blob.layout = Layout::Unread;
            return (blob, Findings::default());
        }
        let inner = Setting { nesting: outer.nesting + 1, has_words: blob.is_document(), ..outer };
        let findings = self.examine_in(&blob.bytes, 0..blob.bytes.len(), inner);
        (blob, Findings { cuts: Vec::new(), ..findings })
    }

    /// A wrap cuts words in two, so only the reading without it may call one unknown, harmless or public.
    fn leave_words_to(&self, rejoined: &[Rejoined], findings: &mut Findings) {
        let wrapped = rejoined.iter().filter(|it| !it.is_of_lines);
        let pieces: Vec<&Span> = wrapped.flat_map(|it| &it.blob.pieces).map(|piece| &piece.encoded).collect();
        let piece_at = |at: usize| {
            pieces.get(pieces.partition_point(|piece| piece.end <= at)).filter(|piece| piece.start <= at)
        };
        let is_nets = |rule: RuleId| matches!(self.rules()[rule].method, Method::Given);
        findings.facts.retain(|(fact, at)| match fact {
            Fact::Harmless(_) | Fact::Provider(_) => piece_at(*at).is_none(),
            Fact::Name { rule, .. } if is_nets(*rule) => piece_at(*at).is_none(),
            _ => true,
        });
        findings.rulings.retain(|Ruling { span, rule, verdict }| {
            let is_unsure = matches!(verdict, Verdict::Hide(value) if value.kind == Kind::Unknown);
            !piece_at(span.start).is_some_and(|piece| {
                is_unsure && (is_nets(*rule) || piece.start == span.start || piece.end == span.end)
            })
        });
    }
}

impl Findings {
    /// The last place in `span`, its end included, at which a chunk may end.
    pub fn last_cut_in(&self, span: Span) -> Option<usize> {
        let before = &self.cuts[..self.cuts.partition_point(|&cut| cut as usize <= span.end)];
        before.last().map(|&cut| cut as usize).filter(|&cut| cut >= span.start)
    }

    /// Forgets what lies from `end` on, which is another chunk's.
    pub fn truncate(&mut self, end: usize) {
        self.rulings.retain(|ruling| ruling.span.start < end);
        self.facts.retain(|&(_, at)| at < end);
        self.nested.retain(|(blob, _)| blob.start() < end);
        for (blob, inner) in self.nested.iter_mut().filter(|(blob, _)| blob.layout == Layout::Wrapped) {
            let kept = blob.pieces.partition_point(|piece| piece.encoded.start < end);
            if let Some(beyond) = blob.pieces.drain(kept..).next() {
                inner.truncate(beyond.decoded.start);
            }
        }
    }

    pub fn take_facts(&mut self, facts: &mut Facts) {
        facts.extend(std::mem::take(&mut self.facts).into_iter().map(|(fact, _)| fact));
        self.nested.iter_mut().for_each(|(_, inner)| inner.take_facts(facts));
    }

    /// Where a logger's records hold the lines of a document, that document says what is settled.
    fn follow_lines(&mut self, raw: &[u8], blob: &Blob, inner: &Findings) {
        let is_inside = |cut: usize| {
            let next = blob.pieces.partition_point(|piece| piece.encoded.start < cut);
            next > 0
                && blob
                    .pieces
                    .get(next)
                    .is_some_and(|piece| inner.cuts.binary_search(&(piece.decoded.start as u32)).is_err())
        };
        let range = self.cuts.partition_point(|&cut| (cut as usize) < blob.start())
            ..self.cuts.partition_point(|&cut| (cut as usize) < blob.end());
        let kept: Vec<u32> =
            self.cuts[range.clone()].iter().copied().filter(|&cut| !is_inside(cut as usize)).collect();
        self.cuts.splice(range, kept);

        let is_last = memchr::memchr_iter(b'\n', &raw[blob.end()..]).nth(1).is_none();
        let outward = |at: usize| {
            blob.pieces.iter().find(|piece| piece.decoded.end > at).map(|piece| piece.encoded.start)
        };
        for (own, inner) in [
            (&mut self.markable_from, inner.markable_from),
            (&mut self.unfinished_from, inner.unfinished_from),
        ] {
            *own = own.iter().copied().chain(inner.filter(|_| is_last).and_then(outward)).min();
        }
    }

    /// Roughly the bytes that this holds.
    pub fn weight(&self) -> usize {
        let text = |ruling: &Ruling| {
            if let Verdict::Hide(value) = &ruling.verdict {
                value.text.len() / Arc::strong_count(&value.text) + 16
            } else {
                0
            }
        };
        let nested = |(blob, inner): &(Blob, Findings)| {
            128 + blob.bytes.capacity() + size_of_val(&blob.pieces[..]) + inner.weight()
        };
        self.rulings.capacity() * size_of::<Ruling>()
            + self.cuts.capacity() * size_of::<u32>()
            + self.wrapped.capacity() * size_of::<Span>()
            + self.nested.capacity() * size_of::<(Blob, Findings)>()
            + self.rulings.iter().map(text).sum::<usize>()
            + self.nested.iter().map(nested).sum::<usize>()
    }
}
