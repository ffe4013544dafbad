//! `tfredact hook`

pub mod advice;
pub mod choice;
mod fix;
pub mod inspection;
mod sorts;
mod summary;

use std::io::{self, Write};
use std::path::PathBuf;

use choice::Choice;
use clap::{ArgAction, Args, Subcommand};
use inspection::{Fault, inspect};
use summary::summary;

use super::console::Console;
use super::options::Options;
use super::{FAILED, FOUND};
use crate::shell::error::Error;
use crate::shell::git::outgoing::Outgoing;
use crate::shell::git::{gist, index, scripts};

#[derive(Subcommand)]
pub enum Hook {
    /// Check each commit and each push of this repository; existing hooks still run
    Install(HookFlags),
    /// Remove the hooks, and put back those that were there before
    Uninstall,
    /// Do what the pre-commit hook does, for use from a hook manager
    Run {
        #[command(flatten)]
        flags: HookFlags,
        /// Only these files of the index [default: those that are staged]
        #[arg(value_name = "FILE")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Do what the pre-push hook does: check every commit that the remote does not have
    Push {
        /// Check every file, as in a gist
        #[arg(long)]
        all: bool,
        /// The arguments that git gives the hook, which then reads git's refs from standard input
        /// [default: check the current branch]
        #[arg(num_args = 2, action = ArgAction::Set, value_names = ["REMOTE", "URL"])]
        destination: Vec<String>,
        #[command(flatten)]
        options: Options,
    },
}

#[derive(Args)]
pub struct HookFlags {
    /// Commit a log's redacted content, and leave the working file as it is
    #[arg(long)]
    pub fix: bool,
    /// Check every file, as in a gist, and not only logs, plans, state and variables
    #[arg(long)]
    pub all: bool,
}

pub fn run(command: Hook, console: &Console) -> Result<u8, Error> {
    match command {
        Hook::Install(flags) => install(flags, console),
        Hook::Uninstall => {
            console.say(match scripts::uninstall()? {
                true => "the hooks are removed",
                false => "no hook of tfredact's is installed here",
            });
            Ok(0)
        }
        Hook::Run { flags, paths, options } => guard_commit(flags, &paths, options, console),
        Hook::Push { all, destination, options } => guard_push(all, &destination, options, console),
    }
}

fn install(HookFlags { fix, all }: HookFlags, console: &Console) -> Result<u8, Error> {
    let (fix_flag, all_flag) = (if fix { " --fix" } else { "" }, if all { " --all" } else { "" });
    let runs_others = scripts::install(&format!("{fix_flag}{all_flag}"), all_flag)?;
    let files = if all || gist::is_any_remote() { "every file" } else { "logs, plans, state and variables" };
    let fixes = if fix { ", and commit logs redacted" } else { "" };
    let others = if runs_others { "; the hooks that were there still run" } else { "" };
    console.say(format_args!("the pre-commit and pre-push hooks now check {files}{fixes}{others}"));
    Ok(0)
}

fn guard_commit(
    flags: HookFlags,
    paths: &[PathBuf],
    options: Options,
    console: &Console,
) -> Result<u8, Error> {
    let redactor = console.redactor(options)?;
    let choice = Choice::of_index(paths, flags.all, &redactor.exclusions)?;
    let mut faults = inspect(redactor, &choice, flags.fix)?;
    // If the commit is blocked all the same, git throws a temporary index away.
    let would_last = !index::is_temporary() || faults.iter().all(|fault| fault.is_fixable);
    if flags.fix && would_last {
        let fixable: Vec<_> = faults.extract_if(.., |fault| fault.is_fixable).collect();
        if !fixable.is_empty() {
            console.say(fix::stage(&fixable)?);
        }
    }
    if faults.is_empty() {
        return Ok(0);
    }
    let all = if choice.is_widened { " --all" } else { "" };
    let advice = advice::for_commit(&choice, &faults);
    Ok(block(
        "commit",
        &faults,
        &format!("`tfredact check --staged{all}` lists each place. To fix:\n{advice}"),
    ))
}

fn guard_push(all: bool, destination: &[String], options: Options, console: &Console) -> Result<u8, Error> {
    let outgoing = match destination {
        [remote, address] => Outgoing::announced(remote, address, io::stdin().lock())?,
        _ => Outgoing::assumed()?,
    };
    let redactor = console.redactor(options)?;
    let choice = Choice::of_push(&outgoing, all, &redactor.exclusions)?;
    let faults = inspect(redactor, &choice, false)?;
    Ok(if faults.is_empty() { 0 } else { block("push", &faults, &advice::for_push(&outgoing, &faults)?) })
}

fn block(act: &str, faults: &[Fault], advice: &str) -> u8 {
    // The exit code blocks it, even if nobody can be told why.
    let _ =
        writeln!(io::stdout(), "tfredact: this {act} is not safe to share:\n{}\n{advice}", summary(faults));
    if faults.iter().all(|fault| fault.unread.is_empty()) { FOUND } else { FAILED }
}
