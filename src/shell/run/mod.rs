//! Runs a command, and redacts what it prints and logs under one dictionary: live for a person, and as
//! a whole for all that is kept.
//!
//! A [`Job`] gives the command's raw text, a [`Recording`] holds it, and a `Delivery` redacts it.

mod channel;
mod delivery;
mod error;
mod files;
#[cfg(unix)]
mod guardian;
pub mod job;
mod log_pipe;
mod process;
pub mod recording;
mod routes;
mod view;
mod wide_lines;

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

pub use channel::Channel;
use delivery::Delivery;
pub use error::RunCause;
pub use files::{RunFiles, reading};
use job::{Job, JobStep};
use recording::Recording;
pub use routes::Pace;
use routes::Routes;
use view::LiveView;

use crate::engine::{Engine, Redacted};
use crate::shell::error::Error;
use crate::shell::threads::Threads;

const LEVEL_VARIABLE: &str = "TF_LOG";
const FIRST_PROGRESS: Duration = Duration::from_secs(3);
const PROGRESS_EVERY: Duration = Duration::from_secs(30);

pub enum News<'a> {
    /// Each part of what the command printed comes once.
    Redacted(&'a Redacted),
    /// Output is held back, so that the job may look hung.
    Waiting { elapsed: Duration, lines: usize },
}

pub struct JobEnd {
    pub status: ExitStatus,
    /// What went wrong with the filter. The command was left to finish: stopping Terraform in mid-apply
    /// would do more harm.
    pub failures: Vec<Error>,
    pub learned_late: bool,
    pub lines_left_out: usize,
    pub has_left_child: bool,
    /// None if nothing was kept, or if it has a gap.
    pub recording: Option<Recording>,
}

pub fn run(
    engine: &Engine,
    threads: Threads,
    words: &[OsString],
    mut files: RunFiles,
    pace: Pace,
    tell: &mut dyn FnMut(News),
) -> Result<JobEnd, Error> {
    let (program, arguments) = words.split_first().expect("the command line requires a command");
    let mut command = Command::new(program);
    command.args(arguments);
    if files.is_for_report && !env::var(LEVEL_VARIABLE).is_ok_and(|level| level.eq_ignore_ascii_case("trace"))
    {
        command.env(LEVEL_VARIABLE, "debug");
    }
    let study = || {
        let mut study = engine.study();
        // `-var password=...` may come back with nothing to mark it.
        study.text(format!("{words:?}").as_bytes());
        study
    };
    let Routes { screens, is_held, is_joined } = Routes::new(pace);
    let is_final_view = is_held.map(|is_held| !is_held && files.copy.is_none());
    let mut progress_due = screens.iter().all(Option::is_none).then_some(FIRST_PROGRESS);
    let takes_log = files.log.as_mut().map(|log| log.open()).transpose()?.is_some() || files.is_for_report;
    let mut delivery = Delivery { files, is_held, is_joined: is_joined && is_held == [true; 2], threads };
    let (mut view, mut recording) = (LiveView::new(study().finish(), screens), delivery.recording());

    let mut job = Job::start(command, takes_log)?;
    let (start, mut lines, mut failures) = (Instant::now(), 0, Vec::new());
    let status = loop {
        let mut status = None;
        match job.step()? {
            JobStep::Text(channel, text) => {
                lines += memchr::memchr_iter(b'\n', &text).count();
                view.push(channel, &text);
                failures.extend(record(&mut recording, |recording| recording.push(channel, &text)));
            }
            // What fails here is tried again at the end.
            JobStep::Overdue => {
                recording.iter_mut().for_each(|it| _ = delivery.deliver(study(), it, false, &mut |_| {}))
            }
            JobStep::Failed(error) => failures.push(error),
            JobStep::Ended(ended) => status = Some(ended),
            JobStep::Idle => {}
        }
        for channel in Channel::ALL {
            match view.show(channel, status.is_some()) {
                Ok(Some(shown)) if is_final_view.get(channel as usize) == Some(&true) => {
                    tell(News::Redacted(&shown))
                }
                // The reader has had enough. This is the graceful form of SIGPIPE.
                Err(error) if error.is_closed_pipe() => job.interrupt(),
                shown => failures.extend(shown.err()),
            }
        }
        if let Some(status) = status {
            break status;
        }
        if progress_due.is_some_and(|due| start.elapsed() >= due) {
            progress_due = Some(start.elapsed() + PROGRESS_EVERY);
            tell(News::Waiting { elapsed: start.elapsed(), lines });
        }
    };
    failures.extend(record(&mut recording, Recording::end));
    if let Some(recording) = &mut recording {
        failures.extend(delivery.deliver(study(), recording, true, &mut |it| tell(News::Redacted(it))));
    }
    failures.retain(|error| !error.is_closed_pipe());
    failures.dedup_by_key(|error| error.to_string());
    Ok(JobEnd {
        status,
        failures,
        learned_late: view.has_learned_late() && is_final_view.contains(&true),
        lines_left_out: job.lines_left_out(),
        has_left_child: job.has_left_child(),
        recording,
    })
}

/// A recording with a gap may lack what marks a secret, so it is given up.
fn record(
    recording: &mut Option<Recording>,
    add: impl FnOnce(&mut Recording) -> Result<(), Error>,
) -> Option<Error> {
    add(recording.as_mut()?).err().inspect(|_| *recording = None)
}
