//! Redacts a recording as a whole, and writes it to all that keeps it.

use std::io::{self, Write};

use super::channel::Channel;
use super::files::RunFiles;
use super::recording::Recording;
use crate::engine::{Notes, Redacted, Study};
use crate::shell::error::{About, Error};
use crate::shell::threads::Threads;

pub struct Delivery {
    pub files: RunFiles,
    /// Whether output and errors are owed to this process's own.
    pub is_held: [bool; 2],
    /// Whether both are owed to one file or pipe, and so go there as a transcript.
    pub is_joined: bool,
    pub threads: Threads,
}

impl Delivery {
    /// `None` if nothing is kept.
    pub fn recording(&self) -> Option<Recording> {
        let has_transcript = self.files.copy.is_some() || self.is_joined || self.files.is_for_report;
        let is_needed = has_transcript || self.is_held.contains(&true) || self.files.log.is_some();
        is_needed.then(|| Recording::new(has_transcript))
    }

    /// One failure does not keep the rest from being written. `observe` sees what the command printed:
    /// the copy if there is one, and else what was held.
    pub fn deliver(
        &mut self,
        mut study: Study,
        recording: &mut Recording,
        has_ended: bool,
        observe: &mut dyn FnMut(&Redacted),
    ) -> Vec<Error> {
        let (threads, mut failures) = (self.threads, Vec::new());
        // Each channel is studied by itself as well, where the other does not break into its documents.
        let [output, errors, log] = Channel::ALL.map(|channel| {
            let notes = recording.channels[channel as usize].study(&mut study, threads).about(channel.name());
            notes.map_err(|error| failures.push(error)).ok()
        });
        let is_readable = output.is_some() && errors.is_some();
        let mut study_transcript = |is_wanted: bool| -> Option<Notes> {
            let transcript = recording.transcript.as_mut().filter(|_| is_wanted && is_readable)?;
            transcript.study(&mut study, threads).map_err(|error| failures.push(error)).ok()
        };
        let copy = self.files.copy.as_mut().filter(|copy| has_ended || copy.can_be_rewritten());
        let (for_copy, joined) = (study_transcript(copy.is_some()), study_transcript(self.is_joined));
        let rewriter = study.finish();

        // Files come first, since whoever reads standard output may be slow, or gone.
        let observe: &mut dyn FnMut(&Redacted) = match copy.zip(for_copy).zip(recording.transcript.as_mut()) {
            Some(((copy, notes), transcript)) => {
                let printed = std::mem::take(&mut transcript.written);
                let written =
                    copy.write(Box::new(|file| transcript.write(&rewriter, notes, threads, observe, file)));
                failures.extend(written.err());
                transcript.written = printed;
                &mut |_| {}
            }
            None => observe,
        };
        let [held_output, held_errors, held_log] = &mut recording.channels;
        if let Some((file, notes)) = self.files.log.as_mut().zip(log) {
            held_log.written = if file.take_back() { 0 } else { held_log.written };
            let is_from_start = held_log.written == 0;
            let fill =
                Box::new(|file: &mut dyn Write| held_log.write(&rewriter, notes, threads, &mut |_| {}, file));
            failures.extend(file.append(is_from_start, fill).err());
        }
        let (held_output, output, errors) = match recording.transcript.as_mut().zip(joined) {
            Some((transcript, notes)) => (transcript, Some(notes), None),
            None => (held_output, output, errors),
        };
        if let Some(notes) = output.filter(|_| self.is_held[0]) {
            failures.extend(held_output.write(&rewriter, notes, threads, observe, &mut io::stdout()).err());
        }
        if let Some(notes) = errors.filter(|_| self.is_held[1]) {
            failures.extend(held_errors.write(&rewriter, notes, threads, observe, &mut io::stderr()).err());
        }
        failures
    }
}
