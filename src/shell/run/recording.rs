//! All that a command has said, raw, to be read as a whole.

use super::channel::Channel;
use crate::engine::limits;
use crate::shell::error::Error;
use crate::shell::stream::held::Held;

#[derive(Default)]
pub struct Recording {
    pub channels: [Held; 3],
    /// Output and errors together, as their lines came.
    pub transcript: Option<Held>,
    /// The start of a line, which goes into the transcript whole so that the other channel cannot cut it.
    unfinished: [Vec<u8>; 2],
}

impl Recording {
    pub fn new(has_transcript: bool) -> Recording {
        Recording { transcript: has_transcript.then(Held::default), ..Recording::default() }
    }

    pub fn push(&mut self, channel: Channel, text: &[u8]) -> Result<(), Error> {
        self.channels[channel as usize].push(text)?;
        let Some((transcript, line)) =
            self.transcript.as_mut().zip(self.unfinished.get_mut(channel as usize))
        else {
            return Ok(());
        };
        // A line past the limit will be refused, and need not wait in memory for that.
        let too_long = (line.len() > limits::RECORD).then_some(text.len());
        let (whole, rest) =
            text.split_at(memchr::memrchr(b'\n', text).map(|end| end + 1).or(too_long).unwrap_or(0));
        if !whole.is_empty() {
            transcript.push(&std::mem::take(line))?;
            transcript.push(whole)?;
        }
        line.extend_from_slice(rest);
        Ok(())
    }

    pub fn end(&mut self) -> Result<(), Error> {
        self.channels.iter_mut().for_each(Held::end);
        let Some(transcript) = &mut self.transcript else { return Ok(()) };
        let lines = std::mem::take(&mut self.unfinished).into_iter().filter(|line| !line.is_empty());
        transcript.push(&bstr::join("\n", lines))?;
        transcript.end();
        Ok(())
    }
}
