//! The live view of a command: its channels are redacted as they come, under one dictionary.

use std::io::{self, Write};

use super::channel::Channel;
use crate::engine::{Moment, Redacted, Rewriter};
use crate::shell::error::{About, Error};
use crate::shell::stream::paced::PacedStream;

pub struct LiveView<'a> {
    rewriter: Rewriter<'a>,
    /// For each channel that is shown, and has not failed.
    screens: [Option<(PacedStream, Box<dyn Write>)>; 3],
    names_at_first: Option<usize>,
}

impl<'a> LiveView<'a> {
    pub fn new(rewriter: Rewriter<'a>, [output, errors]: [Option<Box<dyn Write>>; 2]) -> LiveView<'a> {
        // Nobody sees the log, but it teaches.
        let log = (output.is_some() || errors.is_some()).then(|| Box::new(io::sink()) as _);
        let screens = [output, errors, log].map(|screen| Some((PacedStream::default(), screen?)));
        LiveView { rewriter, screens, names_at_first: None }
    }

    pub fn push(&mut self, channel: Channel, text: &[u8]) {
        self.screens[channel as usize].iter_mut().for_each(|(stream, _)| stream.push(text));
    }

    /// Shows what is due, and gives it. A channel that fails is shown no more.
    pub fn show(&mut self, channel: Channel, has_ended: bool) -> Result<Option<Redacted>, Error> {
        let shown = self.flush(channel, has_ended).about(channel.name());
        shown.inspect_err(|_| self.screens[channel as usize] = None)
    }

    /// Whether a name was learned after text had been shown.
    pub fn has_learned_late(&self) -> bool {
        self.names_at_first.is_some_and(|names| names < self.rewriter.names())
    }

    fn flush(&mut self, channel: Channel, has_ended: bool) -> Result<Option<Redacted>, Error> {
        let Some((stream, screen)) = &mut self.screens[channel as usize] else { return Ok(None) };
        let Some(moment) = has_ended.then_some(Moment::Ended).or(stream.due()) else { return Ok(None) };
        let redacted = stream.flush(&mut self.rewriter, moment)?;
        if !redacted.text.is_empty() && channel != Channel::Log {
            self.names_at_first.get_or_insert(self.rewriter.names());
        }
        screen.write_all(&redacted.text).and_then(|()| screen.flush()).map_err(Error::writing)?;
        Ok(Some(redacted))
    }
}
