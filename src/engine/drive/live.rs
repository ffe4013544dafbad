//! Reading live: each batch is treated as a whole, with all that was learned before.

use super::chunk::{Chunk, margin_start};
use super::examine::{Findings, Purpose};
use super::{Engine, Rewriter};
use crate::engine::input::{Refusal, formats, limits};
use crate::engine::learn::Facts;
use crate::engine::rewrite::{self, Redacted, Replacement};
use crate::engine::text::line_start;

/// Why a batch ends, which decides how much of it is held back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// More is coming: hold the unfinished line.
    Flowing,
    /// The writer may be waiting at a prompt: hold the unfinished word.
    Paused,
    Ended,
}

#[derive(Default)]
pub struct LiveStream {
    /// A margin; the record that is being written, which is read again with each batch so that a value
    /// is still known by what came before it; and what has not been written.
    buffer: Vec<u8>,
    record: usize,
    written: usize,
    /// Whether `buffer` has lost the start of the stream.
    has_moved_on: bool,
}

impl LiveStream {
    pub fn push(&mut self, text: &[u8]) {
        self.buffer.extend_from_slice(text);
    }

    /// How many bytes the next flush reads.
    pub fn held(&self) -> usize {
        self.buffer.len()
    }

    pub fn flush(&mut self, rewriter: &mut Rewriter, moment: Moment) -> Result<Redacted, Refusal> {
        formats::check(&self.buffer, !self.has_moved_on)?;
        limits::check_record(&self.buffer[self.record..])?;
        let complete = &self.buffer[..self.complete_up_to(rewriter.engine, moment)];
        if complete.len() == self.written {
            return Ok(Redacted::default());
        }
        let (engine, mut facts) = (rewriter.engine, Facts::default());
        let mut findings = engine.examine(complete, self.record..complete.len(), Purpose::Live);
        findings.take_facts(&mut facts);
        rewriter.knowledge.learn(engine.rules(), facts);

        let mut plan = rewrite::plan(
            complete,
            &(self.written..complete.len()),
            rewriter.decide(complete, &mut findings, false),
        );
        let end = if moment == Moment::Ended {
            complete.len()
        } else {
            settled_up_to(complete, &findings, &plan).max(self.written)
        };
        plan.retain(|it| it.span.start < end);
        let chunk = Chunk::new(complete.to_vec(), self.written..end);
        let mut redacted =
            rewriter.settled(&chunk, &findings, self.record, plan).part(chunk.bytes, chunk.own);
        redacted.left = engine.too_common_in(&redacted.text);
        self.move_on(end, &findings, engine.margin);
        Ok(redacted)
    }

    fn complete_up_to(&self, engine: &Engine, moment: Moment) -> usize {
        let unwritten = &self.buffer[self.written..];
        let line = || unwritten.iter().rposition(|&byte| byte == b'\n');
        let word = || unwritten.iter().rposition(u8::is_ascii_whitespace);
        let last = match moment {
            Moment::Flowing => line().or_else(word),
            Moment::Paused => word(),
            Moment::Ended => return self.buffer.len(),
        };
        let end = self.written + last.map_or(0, |last| last + 1);
        let start = line_start(&self.buffer, end);
        if start >= self.written && start < end && self.must_be_whole(engine, start) { start } else { end }
    }

    /// Half of a logger's record cannot be read, and half of a frame would seem to end the block above.
    fn must_be_whole(&self, engine: &Engine, line: usize) -> bool {
        let (first, above) =
            (self.buffer[line], self.buffer[line_start(&self.buffer, line.saturating_sub(1))]);
        let is_open = || {
            let findings = engine.examine(&self.buffer[..line], self.record..line, Purpose::Live);
            findings.markable_from.or(findings.unfinished_from).is_some()
        };
        let starts_alike = first == above || (first.is_ascii_digit() && above.is_ascii_digit());
        self.buffer[line..].starts_with(b"{\"") || (starts_alike && is_open())
    }

    fn move_on(&mut self, written: usize, findings: &Findings, margin: usize) {
        // What the last lines belong to is not sure until more have come.
        let sure = margin_start(&self.buffer, written, margin).max(self.record);
        let record = findings.last_cut_in(self.record..sure).unwrap_or(self.record);
        let oldest = margin_start(&self.buffer, record, margin);
        self.buffer.drain(..oldest);
        (self.record, self.written) = (record - oldest, written - oldest);
        self.has_moved_on |= oldest > 0;
    }
}

/// Holds back what may yet be marked as a secret, and a secret whose end has not come.
fn settled_up_to(text: &[u8], findings: &Findings, plan: &[Replacement]) -> usize {
    let open = findings.unfinished_from.unwrap_or(text.len());
    let is_cut_off = |it: &&Replacement| text[it.span.end..].iter().all(|&byte| byte == b' ');
    let secret = plan.iter().filter(|it| it.holds_secret).find(|it| it.span.end > open || is_cut_off(it));
    let markable = findings.markable_from.map(|at| line_start(text, at));
    let end = secret.map(|it| it.span.start).into_iter().chain(markable).fold(text.len(), usize::min);
    plan.iter().find(|it| it.span.contains(&end)).map_or(end, |it| it.span.start)
}
