//! `tfredact bug-report`

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::options::Options;
use super::run::{OWN_FAILURE, exit_code, exit_code_of_error, say_waiting, warn_of_gaps};
use crate::engine::counted;
use crate::shell::bug_report::{self, Evidence, Project, destination};
use crate::shell::error::Error;
use crate::shell::run::{self, News, Pace, RunFiles};
use crate::shell::terraform::{Inputs, Invocation};

#[derive(Args)]
pub struct BugReport {
    /// A new folder for the report, or NAME.zip
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// The command and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    pub words: Vec<OsString>,
    #[command(flatten)]
    pub options: Options,
}

pub fn run(arguments: BugReport, console: &Console) -> u8 {
    report(arguments, console).unwrap_or_else(|error| exit_code_of_error(&error, console))
}

fn report(BugReport { output, words, options }: BugReport, console: &Console) -> Result<u8, Error> {
    let (inputs, mut call) = (Inputs::of(&words, !options.no_env), Invocation::of(&words, env::vars_os()));
    call.environment.retain(|(name, _)| inputs.declares(name));
    let mut project = Project::default();
    let redactor = console.redactor_knowing(Options { valid: true, ..options }, |engine, exclusions| {
        inputs.teach(engine);
        project = Project::gather(engine, &call, exclusions)?;
        project.teach(engine);
        Ok(())
    })?;
    inputs.warnings.iter().for_each(|warning| console.warn(warning));
    let plan = run::reading(console.plan(), &words);
    destination::prepare(&output, plan.clone())?;

    let files = RunFiles::for_a_report();
    let outcome = run::run(&redactor.engine, redactor.threads, &words, files, Pace::Fitting, &mut |news| {
        if let News::Waiting { elapsed, lines } = news {
            say_waiting(elapsed, lines, console);
        }
    })?;
    warn_of_gaps(&outcome, console);
    outcome.failures.iter().for_each(|error| console.fail(error));
    let Some(recording) = outcome.recording.filter(|_| outcome.failures.is_empty()) else {
        return Ok(OWN_FAILURE);
    };

    let code = exit_code(outcome.status);
    let evidence = Evidence { words: &words, call: &call, project: &project, recording, code };
    let readme = bug_report::write(redactor, evidence, &output, plan)?;
    console.say(&readme.summary);
    readme.summary.warnings().iter().for_each(|warning| console.warn(warning));
    if !readme.omissions.is_empty() {
        console.say(format_args!(
            "README.md lists {} that the report lacks",
            counted(readme.omissions.len(), "thing")
        ));
    }
    let config = if readme.folder.is_some() { " and all of config/, comments included" } else { "" };
    console.say(format_args!(
        "the report is written. Before you post it, read README.md, console.txt{config}, and search debug.log \
         for your own names; --hide NAME hides what was missed"
    ));
    Ok(code)
}
