//! Runs a command, and redacts what it prints and logs, live and under one dictionary.

mod error;
mod log_file;
mod signals;

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use error::RunCause;
use log_file::LogFile;
use signals::Relay;
use tempfile::SpooledTempFile;

use crate::engine::{Engine, Moment, Redacted, Rewriter};
use crate::shell::config::KEY_VARIABLE;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::spool;
use crate::shell::stream::paced::PacedStream;
use crate::shell::stream::pipe::{Event, Pipes, TICK};
use crate::shell::threads::Threads;

/// How long a pipe may stay open and silent after the command has gone: a daemon has inherited it.
const LINGER: Duration = Duration::from_secs(2);
const LOG: usize = 2;
const STREAM_NAMES: [&str; 3] = ["the command's output", "the command's error output", "the command's log"];

pub struct Outcome<'a> {
    /// It knows all that the command printed and logged.
    pub rewriter: Rewriter<'a>,
    pub status: ExitStatus,
    /// What went wrong with the filter. The command was left to finish.
    pub failure: Option<Error>,
    pub learned_late: bool,
    /// Both streams, raw, if that was asked for.
    pub transcript: SpooledTempFile,
}

#[derive(Default)]
struct Stream {
    live: PacedStream,
    /// The start of a line, which goes into the transcript whole so that the other stream cannot cut it.
    line: Vec<u8>,
    has_ended: bool,
    is_dropped: bool,
}

struct Session<'a, 'r> {
    rewriter: Rewriter<'r>,
    observe: &'a mut dyn FnMut(&Redacted),
    pipes: Pipes,
    streams: Vec<Stream>,
    /// The raw text of the console, if it is to be saved, and of the log.
    transcript: Option<SpooledTempFile>,
    log: SpooledTempFile,
    names_at_first: Option<usize>,
    failure: Option<Error>,
}

pub fn run<'a>(
    engine: &'a Engine,
    threads: Threads,
    words: &[OsString],
    keeps_transcript: bool,
    observe: &mut dyn FnMut(&Redacted),
) -> Result<Outcome<'a>, Error> {
    let (program, arguments) = words.split_first().expect("the command line requires a command");
    let mut command = Command::new(program);
    command.args(arguments).env_remove(KEY_VARIABLE).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut study = engine.study();
    // `-var password=...` may come back with nothing to mark it.
    study.text(format!("{words:?}").as_bytes());
    let mut log_file = LogFile::intercept(&mut command)?;
    let mut relay = Relay::prepare(&mut command).map_err(RunCause::Start).about(program)?;
    let mut child = command.spawn().map_err(RunCause::Start).about(program)?;

    let mut pipes = Pipes::new();
    pipes.add(child.stdout.take().expect("it is piped"));
    pipes.add(child.stderr.take().expect("it is piped"));
    if let Some(reader) = log_file.as_mut().and_then(LogFile::take_reader) {
        pipes.add(reader);
    }
    let streams = (0..2 + usize::from(log_file.is_some())).map(|_| Stream::default()).collect();
    let transcript = keeps_transcript.then(spool);
    let mut session = Session {
        rewriter: study.finish(),
        observe,
        pipes,
        streams,
        transcript,
        log: spool(),
        names_at_first: None,
        failure: None,
    };
    let status =
        session.follow(&mut child, &mut relay, log_file.as_mut()).map_err(RunCause::Start).about(program)?;

    let learned_late = session.names_at_first.is_some_and(|names| names < session.rewriter.names());
    let (rewriter, saved) = match log_file {
        Some(log_file) => log_file.save(session.rewriter, session.log, threads),
        None => (session.rewriter, Ok(())),
    };
    let mut transcript = session.transcript.unwrap_or_else(spool);
    let rewound = transcript.rewind().map_err(|error| Cause::Spool(error).into());
    Ok(Outcome {
        rewriter,
        status,
        failure: session.failure.or(saved.err()).or(rewound.err()),
        learned_late,
        transcript,
    })
}

impl Session<'_, '_> {
    fn follow(
        &mut self,
        child: &mut Child,
        relay: &mut Relay,
        mut log_file: Option<&mut LogFile>,
    ) -> io::Result<ExitStatus> {
        let (mut status, mut last_event) = (None, Instant::now());
        loop {
            let has_ended = self.streams.iter().all(|stream| stream.has_ended);
            if let Some(status) = status.filter(|_| has_ended || last_event.elapsed() > LINGER) {
                (0..self.streams.len()).for_each(|number| self.flush(number, Moment::Ended));
                return Ok(status);
            }
            let is_ending = self.streams[..LOG].iter().all(|stream| stream.has_ended);
            if let Some((number, event)) =
                self.pipes.next(if is_ending && status.is_none() { TICK / 10 } else { TICK })
            {
                self.take(number, event);
                last_event = Instant::now();
            }
            for number in 0..self.streams.len() {
                if let Some(moment) = self.streams[number].live.due() {
                    self.flush(number, moment);
                }
            }
            if status.is_none() {
                relay.pass_on(child);
                status = child.try_wait()?.inspect(|_| last_event = Instant::now());
                if let Some(log_file) = log_file.take_if(|_| status.is_some()) {
                    log_file.command_has_ended();
                }
            }
        }
    }

    fn take(&mut self, number: usize, event: Event) {
        match event {
            Event::Text(_) if self.streams[number].is_dropped => {}
            Event::Text(text) => self.streams[number].live.push(&text),
            Event::End(outcome) => {
                self.streams[number].has_ended = true;
                self.flush(number, Moment::Ended);
                self.failure = self.failure.take().or(outcome.about(STREAM_NAMES[number]).err());
            }
        }
    }

    /// A stream that cannot be filtered is dropped, and the command goes on: stopping Terraform in
    /// mid-apply would do more harm.
    fn flush(&mut self, number: usize, moment: Moment) {
        if self.streams[number].is_dropped {
            return;
        }
        let Err(error) = self.write(number, moment).about(STREAM_NAMES[number]) else { return };
        self.streams[number] =
            Stream { has_ended: self.streams[number].has_ended, is_dropped: true, ..Stream::default() };
        if error.is_closed_pipe() {
            self.pipes.close(number);
        } else {
            self.failure.get_or_insert(error);
        }
    }

    fn write(&mut self, number: usize, moment: Moment) -> Result<(), Error> {
        let stream = &mut self.streams[number];
        let redacted = stream.live.flush(&mut self.rewriter, moment)?;
        if number == LOG {
            return Ok(self.log.write_all(&redacted.raw).map_err(Cause::Spool)?);
        }
        if let Some(transcript) = &mut self.transcript {
            stream.line.extend_from_slice(&redacted.raw);
            let whole = if moment == Moment::Ended {
                stream.line.len()
            } else {
                stream.line.rfind_byte(b'\n').map_or(0, |end| end + 1)
            };
            transcript.write_all(stream.line.drain(..whole).as_slice()).map_err(Cause::Spool)?;
        }
        if !redacted.text.is_empty() {
            self.names_at_first.get_or_insert(self.rewriter.names());
        }
        (self.observe)(&redacted);
        let write = |output: &mut dyn Write| output.write_all(&redacted.text).and_then(|()| output.flush());
        if number == 0 { write(&mut io::stdout()) } else { write(&mut io::stderr()) }.map_err(Error::writing)
    }
}
