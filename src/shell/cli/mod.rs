//! The command line: a file for each command.

mod arguments;
mod bug_report;
mod check;
mod console;
mod explain;
mod findings;
mod hook;
mod manual;
mod options;
mod pipe;
mod redact;
mod reveal;
mod rules;
mod run;
mod staged;
mod tally;

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use console::Console;

const FOUND: u8 = 1;
const FAILED: u8 = 2;

/// Runs the `tfredact` command with this process's arguments, and gives its exit code.
pub fn run_command_line() -> ExitCode {
    let words = Arguments::with_command_first(wild::args_os().collect());
    let arguments = Arguments::try_parse_from(&words).unwrap_or_else(|error| run::exit_with(&error, &words));
    // Freeing the compiled rules piece by piece would only lengthen a short run.
    let console = ManuallyDrop::new(Console::default());
    let outcome = match arguments.command {
        None => redact::run(arguments.redact, &console),
        Some(Command::Check(arguments)) => check::run(arguments, &console),
        Some(Command::Run(arguments)) => Ok(run::run(arguments, &console)),
        Some(Command::BugReport(arguments)) => Ok(bug_report::run(arguments, &console)),
        Some(Command::Hook(command)) => hook::run(command, &console),
        Some(Command::Reveal(arguments)) => reveal::run(arguments, &console),
        Some(Command::Explain(arguments)) => explain::run(arguments, &console),
        Some(Command::Rules(arguments)) => rules::run(arguments, &console),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::man(),
    };
    console.finish();
    ExitCode::from(outcome.unwrap_or_else(|error| {
        if error.is_closed_pipe() {
            return 0;
        }
        console.fail(&error);
        FAILED
    }))
}
