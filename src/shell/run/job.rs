//! A running command, as the steps of what it says and does.

use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::channel::Channel;
use super::error::RunCause;
use super::log_pipe::{LOG_VARIABLE, LogPipe};
use super::process::{Process, RELAYED};
use super::wide_lines::WideLines;
use crate::shell::config::KEY_VARIABLE;
use crate::shell::error::{About, Cause, Error};
use crate::shell::stream::cancellation::Cancellation;
use crate::shell::stream::pipe::{Event, Pipes, QUEUED, TICK};

/// A child that the command has left behind is heard until it is silent for this long, or at most for
/// that long.
const SILENCE: Duration = Duration::from_secs(2);
const LONGEST_LINGER: Duration = Duration::from_secs(10);
/// What is on its way by then is still taken: a full queue and full pipes, with this much waiting.
const LAST_EVENTS: usize = 2 * QUEUED;
const LAST_WAIT: Duration = Duration::from_millis(250);

pub enum JobStep {
    /// Raw text.
    Text(Channel, Vec<u8>),
    /// A channel cannot be read any further.
    Failed(Error),
    Idle,
    /// The command has outlived a signal, and a kill may follow.
    Overdue,
    Ended(ExitStatus),
}

pub struct Job {
    process: Process,
    cancellation: Cancellation,
    log: Option<LogPipe>,
    pipes: Pipes,
    /// For each channel that is read.
    is_open: Vec<bool>,
    wide_lines: [WideLines; 3],
    exit: Option<(ExitStatus, Instant)>,
    /// Time spent waiting since the last event. What the caller spends on writing does not count.
    silence: Duration,
    /// Once the children's time is up: how many more events to take, and how long to wait for them.
    allowance: Option<(usize, Duration)>,
    is_interrupted: bool,
}

impl Job {
    /// From now on, signals go to the command and do not end this process.
    pub fn start(mut command: Command, takes_log: bool) -> Result<Job, Error> {
        let (log, log_reader) = takes_log.then(LogPipe::create).transpose().map_err(Cause::Spool)?.unzip();
        let log_path = log.as_ref().map(|log| log.path.as_path());
        command.env_remove(KEY_VARIABLE).envs(log_path.map(|path| (LOG_VARIABLE, path)));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let cancellation = Cancellation::watch(RELAYED);
        let mut process = Process::spawn(&mut command, log_path)
            .map_err(RunCause::starting)
            .about(command.get_program())?;
        let mut pipes = Pipes::new();
        pipes.add(process.child.stdout.take().expect("it is piped"));
        pipes.add(process.child.stderr.take().expect("it is piped"));
        log_reader.into_iter().for_each(|reader| pipes.add(reader));
        Ok(Job {
            process,
            cancellation,
            is_open: vec![true; 2 + usize::from(log.is_some())],
            log,
            pipes,
            wide_lines: Default::default(),
            exit: None,
            silence: Duration::ZERO,
            allowance: None,
            is_interrupted: false,
        })
    }

    /// Waits for no more than a moment. The last step is `Ended`.
    pub fn step(&mut self) -> Result<JobStep, Error> {
        self.watch_process()?;
        match self.exit {
            None if self.cancellation.take_overdue() => Ok(JobStep::Overdue),
            Some((status, _)) if self.has_said_all() => {
                let mut lines = Channel::ALL
                    .into_iter()
                    .zip(&mut self.wide_lines)
                    .map(|(channel, lines)| (channel, lines.take_line()));
                let unfinished = lines.find(|(_, line)| !line.is_empty());
                Ok(unfinished.map_or(JobStep::Ended(status), |(channel, line)| JobStep::Text(channel, line)))
            }
            _ => Ok(self.listen()),
        }
    }

    /// Asks the command to stop, unless something has done so already.
    pub fn interrupt(&mut self) {
        if !std::mem::replace(&mut self.is_interrupted, true) && !self.cancellation.has_begun() {
            self.process.interrupt();
        }
    }

    /// How many lines were replaced because they are not 8-bit text.
    pub fn lines_left_out(&self) -> usize {
        self.wide_lines.iter().map(|lines| lines.replaced).sum()
    }

    /// Whether something that the command started was still able to write when the job ended.
    pub fn has_left_child(&self) -> bool {
        self.is_open.contains(&true)
    }

    fn watch_process(&mut self) -> Result<(), Error> {
        if let Some(signal) = self.cancellation.take_signal() {
            self.process.pass_on(signal);
        }
        if let Some((_, ended)) = self.exit {
            if self.silence > SILENCE || ended.elapsed() > LONGEST_LINGER || self.cancellation.has_begun() {
                self.allowance.get_or_insert((LAST_EVENTS, LAST_WAIT));
            }
        } else if let Some(status) = self.process.try_wait().map_err(RunCause::Lost)? {
            (self.exit, self.silence) = (Some((status, Instant::now())), Duration::ZERO);
            self.log.iter_mut().for_each(LogPipe::command_has_ended);
        }
        Ok(())
    }

    fn has_said_all(&self) -> bool {
        !self.is_open.contains(&true) || matches!(self.allowance, Some((0, _) | (_, Duration::ZERO)))
    }

    fn listen(&mut self) -> JobStep {
        let (start, is_exiting) = (Instant::now(), !self.is_open[..2].contains(&true));
        let event = self.pipes.next(if is_exiting { TICK / 10 } else { TICK });
        self.silence = if event.is_some() { Duration::ZERO } else { self.silence + start.elapsed() };
        if let Some((events, wait)) = &mut self.allowance {
            (*events, *wait) = (*events - usize::from(event.is_some()), wait.saturating_sub(start.elapsed()));
        }
        let Some((number, event)) = event else { return JobStep::Idle };
        let channel = Channel::ALL[number];
        match event {
            Event::Text(text) => JobStep::Text(channel, self.wide_lines[number].pass(text)),
            Event::End(outcome) => {
                self.is_open[number] = false;
                outcome.about(channel.name()).err().map_or(JobStep::Idle, JobStep::Failed)
            }
        }
    }
}
