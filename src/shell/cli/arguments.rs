//! The commands, and their help. Each command's flags are in its own file.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use super::bug_report::BugReport;
use super::check::Check;
use super::explain::Explain;
use super::hook::Hook;
use super::redact::Redact;
use super::reveal::Reveal;
use super::rules::RulesArguments;
use super::run::Run;

pub const EXAMPLES: &str = "\
Examples:
  tfredact debug.log -o safe.log                     redact a file
  TF_LOG=debug terraform plan 2>&1 | tfredact > safe.log
  tfredact debug.log -o safe.log --review review.html  then see what was done
  tfredact run -o safe.log -- terraform apply        redact a command as it runs
  tfredact bug-report -o report -- terraform plan    output, log and configuration, for an issue
  tfredact logs/ -o safe/                            a folder, tar or zip
  tfredact check safe.log                            exit 1 if it finds something to hide
  tfredact reveal --from debug.log reply.txt         put your names back into a reply";

pub const NOTES: &str = "\
Exit status: 0 done, or nothing found; 1 check found something; 2 error. run and bug-report exit as their
command did.

Pseudonyms come from the key in TFREDACT_KEY, or else in tfredact/key in your configuration folder,
which is made on first use. No filter finds everything: read the result before you share it.";

/// Makes a Terraform, OpenTofu, Helm or CI log safe to share
#[derive(Parser)]
#[command(name = "tfredact", version, before_help = EXAMPLES, after_help = NOTES, max_term_width = 110)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(help_template = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub redact: Redact,
}

impl Arguments {
    /// Options that stand before a command are moved behind it, as in `tfredact -q check a.log`.
    pub fn with_command_first(mut words: Vec<OsString>) -> Vec<OsString> {
        let definition = Arguments::command();
        let are_options = |before: &[OsString]| {
            let parsed = Arguments::try_parse_from(before);
            parsed.is_ok_and(|it| it.command.is_none() && it.redact.paths.is_empty())
                && !before.ends_with(&["--".into()])
        };
        let is_command =
            |&at: &usize| definition.find_subcommand(&words[at]).is_some() && are_options(&words[..at]);
        if let Some(start) = (1..words.len()).find(is_command) {
            let names = words[start..]
                .iter()
                .scan(&definition, |outer, word| outer.find_subcommand(word).map(|inner| *outer = inner));
            let count = names.count();
            words[1..start + count].rotate_right(count);
        }
        words
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Report what redaction would hide, and exit 1 if it finds any; it can miss things
    Check(Check),
    /// Run a command and redact what it prints
    Run(Run),
    /// Run a command, and write its output, log and configuration as a report that is safe to post
    BugReport(BugReport),
    /// Guard git commits
    #[command(subcommand)]
    Hook(Hook),
    /// Turn the pseudonyms in a reply back into values; secrets stay hidden
    Reveal(Reveal),
    /// Show why each part of one line is hidden or kept
    Explain(Explain),
    /// List or test the rules, your own included
    Rules(RulesArguments),
    /// Print completions for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}
