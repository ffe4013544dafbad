//! One pipe, read as a whole or live, with signals that turn the first into the second.

use std::io::{Read, Seek, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tempfile::SpooledTempFile;

use super::paced::PacedStream;
use super::pipe::{Event, Pipes, TICK};
use crate::engine::{Engine, Moment, Redacted, formats};
use crate::shell::error::{Cause, Error};
use crate::shell::files::input;
use crate::shell::threads::Threads;

/// After this long the user may think that nothing works.
const NOTICE_AFTER: Duration = Duration::from_secs(3);

pub struct Piped {
    pipes: Pipes,
    /// What has come and has not been written, as text.
    held: SpooledTempFile,
    pub has_ended: bool,
}

impl Piped {
    pub fn new(pipe: impl Read + Send + 'static) -> Piped {
        let mut pipes = Pipes::new();
        pipes.add(pipe);
        Piped { pipes, held: input::spool(), has_ended: false }
    }

    /// Gathers until the pipe ends or `interrupted` is set. Calls `on_delay` once if that takes long.
    pub fn gather(&mut self, interrupted: &AtomicBool, on_delay: impl FnOnce()) -> Result<(), Error> {
        let (start, mut on_delay, mut is_first) = (Instant::now(), Some(on_delay), true);
        while !self.has_ended && !interrupted.load(Ordering::Relaxed) {
            match self.pipes.next(TICK) {
                Some((_, Event::Text(text))) => {
                    // The whole is checked later; this only makes a refusal quick.
                    formats::check(&text, std::mem::take(&mut is_first))?;
                    self.held.write_all(&text).map_err(Cause::Spool)?;
                }
                Some((_, Event::End(outcome))) => self.has_ended = outcome.map(|()| true)?,
                None => {}
            }
            if let Some(on_delay) = on_delay.take_if(|_| start.elapsed() > NOTICE_AFTER && !self.has_ended) {
                on_delay();
            }
        }
        Ok(self.held.rewind().map_err(Cause::Spool)?)
    }

    pub fn into_held(self) -> SpooledTempFile {
        self.held
    }

    /// Writes what is held, knowing all of it, and goes on live until the pipe ends. Says whether a
    /// name was learned after text had been written.
    pub fn go_live(
        mut self,
        engine: &Engine,
        threads: Threads,
        mut take: impl FnMut(Redacted) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let mut study = engine.study();
        study.read(&mut self.held, &threads)?;
        let mut rewriter = study.finish();
        self.held.rewind().map_err(Cause::Spool)?;
        let (mut stream, mut names_at_first) = (PacedStream::default(), None);
        let mut block = vec![0; 1 << 20];
        loop {
            let event = match self.held.read(&mut block).map_err(Cause::Spool)? {
                0 => self.pipes.next(TICK).map(|(_, event)| event),
                count => Some(Event::Text(block[..count].to_vec())),
            };
            let moment = match event {
                Some(Event::End(outcome)) => outcome.map(|()| Some(Moment::Ended))?,
                Some(Event::Text(text)) => {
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
