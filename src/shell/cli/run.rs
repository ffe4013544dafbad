//! `tfredact run`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitStatus;

use clap::Args;

use super::console::Console;
use super::options::Options;
use super::tally::Tally;
use crate::shell::error::Error;
use crate::shell::files::input::folder::name_of;
use crate::shell::files::output::{self, OutputFile};
use crate::shell::files::tree::{Observer, Part, Writer, study_file};
use crate::shell::run;

#[derive(Args)]
pub struct Run {
    /// Also save all that it prints, redacted as a whole
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write a page that shows what was hidden and what to look at
    #[arg(long, value_name = "FILE.html")]
    pub review: Option<PathBuf>,
    /// The command and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    pub words: Vec<OsString>,
    #[command(flatten)]
    pub options: Options,
}

/// As `env` and `timeout` have it. Terraform's own 2 means that there are changes.
const OWN_FAILURE: u8 = 125;

pub fn run(arguments: Run, console: &Console) -> u8 {
    redact_command(arguments, console).unwrap_or_else(|error| {
        console.fail(&error);
        OWN_FAILURE
    })
}

/// Ends the process over a mistake in the command line, which under `run` is its own failure too.
pub fn exit_with(error: &clap::Error) -> ! {
    let is_run = std::env::args_os().nth(1).is_some_and(|word| word == "run");
    let _ = error.print();
    std::process::exit(if is_run && error.use_stderr() { OWN_FAILURE.into() } else { error.exit_code() })
}

fn redact_command(arguments: Run, console: &Console) -> Result<u8, Error> {
    let Run { output, review, words, options } = arguments;
    let redactor = console.redactor(options)?;
    let mut tally = Tally::new(redactor, console, review, output.as_slice())?;
    // Found out now, and not after an hour's apply.
    output.as_deref().map(OutputFile::probe).transpose()?;
    tally.start(b"output");

    let (engine, threads) = (&redactor.engine, redactor.threads);
    let mut outcome = run::run(engine, threads, &words, output.is_some(), &mut |redacted| {
        // With -o, the saved copy is the one that is counted.
        if output.is_none() {
            tally.redacted(Part::Content, redacted);
        }
    })?;
    tally.learned_late = outcome.learned_late && output.is_none();
    let saved = outcome.failure.map_or(Ok(()), Err).and_then(|()| {
        if let Some(path) = &output {
            let mut study = outcome.rewriter.resume();
            let notes = study_file(&mut study, &mut outcome.transcript, threads)?;
            let mut writer = Writer { rewriter: &study.finish(), threads, observer: &mut tally };
            let text = Box::new(|output: &mut dyn std::io::Write| {
                writer.write_text(&mut outcome.transcript, notes, output)
            });
            OutputFile::named(path, None)?.fill(false, output::compressed_if_named(&name_of(path), text))?;
        }
        tally.finish()
    });
    let code = exit_code(outcome.status);
    Ok(saved.map_or_else(
        |error| {
            console.fail(&error);
            if code == 0 { OWN_FAILURE } else { code }
        },
        |()| code,
    ))
}

/// As a shell reports it: 128 and the number of a fatal signal.
fn exit_code(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal as u8;
    }
    status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(u8::MAX)
}
