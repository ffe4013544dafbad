//! Reading live: each batch is treated as a whole, with all that was learned before.

use super::Rewriter;
use crate::engine::decode::Plain;
use crate::engine::input::{Refusal, formats, limits, records};
use crate::engine::rewrite::{self, Redacted};
use crate::engine::text::line_start_within;

/// How much written text stays, so that a value is still known by what came before it.
const CONTEXT: usize = 32 << 10;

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
    /// The context, and then what has not been written.
    buffer: Vec<u8>,
    /// The length of the context.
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
        if self.buffer.len() - self.written > limits::RECORD {
            return Err(Refusal::RecordTooLarge);
        }
        let complete = &self.buffer[..self.complete_up_to(moment)];
        if complete.len() == self.written {
            return Ok(Redacted::default());
        }
        let (finder, view) = (&rewriter.engine.finder, Plain::new(complete));
        let found = finder.find(&view);
        rewriter.dictionary.learn(&finder.rules, &found);
        let plan = rewrite::plan(&finder.rules, &rewriter.dictionary, &view, &found);

        let mut end = complete.len();
        if moment != Moment::Ended {
            let secret = found.unfinished.map(|at| view.to_raw(&(at..at + 1)).start);
            end = secret
                .into_iter()
                .chain(records::open_document(complete, self.written))
                .fold(end, usize::min);
            end = plan
                .iter()
                .find(|it| it.span.contains(&end))
                .map_or(end, |it| it.span.start)
                .max(self.written);
        }
        let (text, changes) = rewrite::apply(&rewriter.engine.namer, complete, self.written..end, plan);
        let redacted = Redacted { raw: complete[self.written..end].to_vec(), text, changes };
        self.keep_context(end);
        Ok(redacted)
    }

    fn complete_up_to(&self, moment: Moment) -> usize {
        let unwritten = &self.buffer[self.written..];
        let line = || unwritten.iter().rposition(|&byte| byte == b'\n');
        let word = || unwritten.iter().rposition(u8::is_ascii_whitespace);
        let last = match moment {
            Moment::Flowing => line().or_else(word),
            Moment::Paused => word(),
            Moment::Ended => return self.buffer.len(),
        };
        self.written + last.map_or(0, |last| last + 1)
    }

    fn keep_context(&mut self, written: usize) {
        let oldest = written.saturating_sub(CONTEXT);
        let oldest = line_start_within(&self.buffer, oldest, CONTEXT).unwrap_or(oldest);
        self.buffer.drain(..oldest);
        self.written = written - oldest;
        self.has_moved_on |= oldest > 0;
    }
}
