//! `tfredact run`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use clap::Args;

use super::console::Console;
use super::options::Options;
use super::tally::Tally;
use crate::engine::counted;
use crate::shell::error::Error;
use crate::shell::files::tree::{FilePart, Observer};
use crate::shell::run::{self, JobEnd, News, Pace, RunCause, RunFiles};
use crate::shell::terraform::Inputs;

// As `env` and `timeout` have them.
pub const OWN_FAILURE: u8 = 125;
const NOT_RUNNABLE: u8 = 126;
const NOT_FOUND: u8 = 127;
/// What `terraform plan -detailed-exitcode` gives when all went well.
const SUCCESSES: [u8; 2] = [0, 2];

#[derive(Args)]
pub struct Run {
    /// Also save all that it prints, redacted as a whole
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write as the command prints, even into a file or a CI job's log; early lines may show a value
    #[arg(long, conflicts_with = "whole")]
    pub live: bool,
    /// Write when the command has ended, even at a terminal
    #[arg(long)]
    pub whole: bool,
    /// Write a page that shows what was hidden and what to look at
    #[arg(long, value_name = "FILE.html")]
    pub review: Option<PathBuf>,
    /// The command and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    pub words: Vec<OsString>,
    #[command(flatten)]
    pub options: Options,
}

pub fn run(arguments: Run, console: &Console) -> u8 {
    redact_command(arguments, console).unwrap_or_else(|error| exit_code_of_error(&error, console))
}

/// Reports it, too.
pub fn exit_code_of_error(error: &Error, console: &Console) -> u8 {
    console.fail(error);
    match RunCause::of(error) {
        Some(RunCause::NotFound(_)) => NOT_FOUND,
        Some(RunCause::NotRunnable(_)) => NOT_RUNNABLE,
        _ => OWN_FAILURE,
    }
}

/// Ends the process over a mistake in the command line, which under `run` is its own failure too.
pub fn exit_with(error: &clap::Error, words: &[OsString]) -> ! {
    let is_run = words.get(1).is_some_and(|word| word == "run" || word == "bug-report");
    let _ = error.print();
    std::process::exit(if is_run && error.use_stderr() { OWN_FAILURE.into() } else { error.exit_code() })
}

fn redact_command(arguments: Run, console: &Console) -> Result<u8, Error> {
    let Run { output, live, whole, review, words, options } = arguments;
    let pace = if live {
        Pace::Live
    } else if whole {
        Pace::Whole
    } else {
        Pace::Fitting
    };
    let output = output.filter(|path| path != "-");
    let inputs = Inputs::of(&words, !options.no_env);
    let redactor = console.redactor_knowing(options, |engine, _| {
        inputs.teach(engine);
        Ok(())
    });
    // Even if the set-up has failed, so that no earlier copy is left.
    let files = RunFiles::prepare(console.plan(), output.as_deref(), review.as_deref(), &words)?;
    let redactor = redactor?;
    inputs.warnings.iter().for_each(|warning| console.warn(warning));
    let mut tally = Tally::new(redactor, console, review, output.as_slice())?;
    tally.start(b"output");

    let mut outcome =
        run::run(&redactor.engine, redactor.threads, &words, files, pace, &mut |news| match news {
            News::Redacted(redacted) => tally.redacted(FilePart::Content, redacted),
            News::Waiting { elapsed, lines } => say_waiting(elapsed, lines, console),
        })?;
    warn_of_gaps(&outcome, console);
    tally.learned_late = outcome.learned_late;
    if outcome.failures.is_empty() {
        outcome.failures.extend(tally.finish().err());
    }
    outcome.failures.iter().for_each(|error| console.fail(error));
    let code = exit_code(outcome.status);
    Ok(if !outcome.failures.is_empty() && SUCCESSES.contains(&code) { OWN_FAILURE } else { code })
}

pub fn say_waiting(elapsed: Duration, lines: usize, console: &Console) {
    console.say(format_args!(
        "running for {} s; holding {} until the command ends (`run --live` writes at once)",
        elapsed.as_secs(),
        counted(lines, "line")
    ));
}

pub fn warn_of_gaps(outcome: &JobEnd, console: &Console) {
    if outcome.lines_left_out > 0 {
        console.warn(format_args!(
            "left out {} of UTF-16 or binary data",
            counted(outcome.lines_left_out, "line")
        ));
    }
    if outcome.has_left_child {
        console.say("the command has left a process behind; what that prints from now on is not read");
    }
}

/// As a shell reports it: 128 and the number of a fatal signal.
pub fn exit_code(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal as u8;
    }
    status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(u8::MAX)
}
