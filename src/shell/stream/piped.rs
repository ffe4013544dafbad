//! One pipe, read to its end whatever signal comes: as a whole, or live.

use std::io::Read;
use std::time::{Duration, Instant};

use super::cancellation::{CANCELLING, Cancellation};
use super::held::Held;
use super::paced::PacedStream;
use super::pipe::{Event, Pipes, TICK};
use crate::engine::{Engine, Moment, Redacted, formats};
use crate::shell::error::Error;

/// After this long the user may think that nothing works.
const NOTICE_AFTER: Duration = Duration::from_secs(3);

/// What may happen while a pipe is held back.
pub enum Wait<'a> {
    Long,
    Signalled,
    /// The writer has outlived a signal, and a kill may follow.
    Overdue(&'a mut Held),
}

pub struct Piped {
    pipes: Pipes,
    cancellation: Cancellation,
}

impl Piped {
    pub fn new(pipe: impl Read + Send + 'static) -> Piped {
        let (mut pipes, cancellation) = (Pipes::new(), Cancellation::watch(CANCELLING));
        pipes.add(pipe);
        Piped { pipes, cancellation }
    }

    pub fn gather(mut self, mut on_wait: impl FnMut(Wait)) -> Result<Held, Error> {
        let (mut held, mut start, mut is_first) = (Held::default(), Some(Instant::now()), true);
        loop {
            match self.pipes.next(TICK) {
                Some((_, Event::Text(text))) => {
                    // The whole is checked later; this only makes a refusal quick.
                    formats::check(&text, std::mem::take(&mut is_first))?;
                    held.push(&text)?;
                }
                Some((_, Event::End(outcome))) => {
                    held.end();
                    return outcome.map(|()| held);
                }
                None => {}
            }
            if start.take_if(|start| start.elapsed() > NOTICE_AFTER).is_some() {
                on_wait(Wait::Long);
            }
            if self.cancellation.take_signal().is_some() {
                on_wait(Wait::Signalled);
            }
            if self.cancellation.take_overdue() {
                on_wait(Wait::Overdue(&mut held));
            }
        }
    }

    /// Says whether a name was learned after text had been written.
    pub fn follow(
        self,
        engine: &Engine,
        mut take: impl FnMut(Redacted) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let (mut rewriter, mut stream, mut names_at_first) =
            (engine.study().finish(), PacedStream::default(), None);
        loop {
            let moment = match self.pipes.next(TICK) {
                Some((_, Event::End(outcome))) => outcome.map(|()| Some(Moment::Ended))?,
                Some((_, Event::Text(text))) => {
                    stream.push(&text);
                    stream.due()
                }
                None => stream.due(),
            };
            let Some(moment) = moment else { continue };
            let redacted = stream.flush(&mut rewriter, moment)?;
            if !redacted.text.is_empty() {
                names_at_first.get_or_insert(rewriter.names());
            }
            take(redacted)?;
            if moment == Moment::Ended {
                return Ok(names_at_first.is_some_and(|names| names < rewriter.names()));
            }
        }
    }
}
