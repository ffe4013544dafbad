//! `tfredact hook`

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::console::Console;
use super::options::Options;
use super::staged;
use crate::shell::error::Error;
use crate::shell::git::hook;
use crate::shell::git::staged::is_gist;
use crate::shell::report::formats::Format;

#[derive(Subcommand)]
pub enum Hook {
    /// Check each commit to this repository; an existing hook still runs
    Install(HookFlags),
    /// Remove the hook, and put back the one that was there before
    Uninstall,
    /// Do what the hook does, for use from a hook manager
    Run {
        #[command(flatten)]
        flags: HookFlags,
        /// Only these files of the index [default: those that are staged]
        #[arg(value_name = "FILE")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
}

#[derive(Args)]
pub struct HookFlags {
    /// Commit the redacted content, and leave the working file as it is
    #[arg(long)]
    pub fix: bool,
    /// Check every file, as in a gist, and not only *.log, *.txt, *.out and *.tfstate*
    #[arg(long)]
    pub all: bool,
}

pub fn run(command: Hook, console: &Console) -> Result<u8, Error> {
    match command {
        Hook::Install(HookFlags { fix, all }) => {
            let flags: Vec<_> = [(fix, "--fix"), (all, "--all")]
                .into_iter()
                .filter_map(|(on, flag)| on.then_some(flag))
                .collect();
            let runs_another = hook::install(&flags)?;
            let verb = if fix { "redacts" } else { "checks" };
            let files = if all || is_gist() {
                "every staged file"
            } else {
                "staged *.log, *.txt, *.out and *.tfstate* files"
            };
            let other = if runs_another { "; the hook that was there runs first" } else { "" };
            console.say(format_args!("the pre-commit hook now {verb} {files}{other}"));
            Ok(0)
        }
        Hook::Uninstall => {
            console.say(if hook::uninstall()? {
                "the pre-commit hook is removed"
            } else {
                "no hook of tfredact's is installed here"
            });
            Ok(0)
        }
        Hook::Run { flags, paths, options } => {
            let redactor = console.redactor(options)?;
            let files = staged::selected(&paths, flags.all, console)?;
            if flags.fix {
                staged::fix(redactor, console, &files)
            } else {
                staged::check(redactor, console, &files, Format::Text)
            }
        }
    }
}
