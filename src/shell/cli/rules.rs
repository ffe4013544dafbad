//! `tfredact rules`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::FAILED;
use super::console::Console;
use crate::engine::{Spec, built_in_with_examples, counted, printable, test_rules};
use crate::shell::config;
use crate::shell::error::Error;
use crate::shell::library::Key;

#[derive(Args)]
pub struct RulesArguments {
    #[command(subcommand)]
    pub command: RulesCommand,
    /// Add the rules of this tfredact.toml
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum RulesCommand {
    /// Show each rule's id, kind and purpose
    List {
        /// Also show where each format is described
        #[arg(long)]
        sources: bool,
    },
    /// Send every example and near miss through the whole pipeline
    Test,
}

pub fn run(arguments: RulesArguments, console: &Console) -> Result<u8, Error> {
    let own = config::discover(&config::trusted(&arguments.config))?.rules;
    let (lines, code) = match arguments.command {
        RulesCommand::List { sources } => {
            let mut specs: Vec<_> = own.into_iter().chain(built_in_with_examples()).collect();
            specs.sort_by(|a, b| (a.kind, &a.id).cmp(&(b.kind, &b.id)));
            let width = specs.iter().map(|spec| spec.id.len()).max().unwrap_or(0);
            let line = |spec: &Spec| {
                let note = if spec.strict { " (with --strict)" } else { "" };
                let source =
                    spec.source.as_ref().filter(|_| sources).map_or(String::new(), |it| format!(" <{it}>"));
                printable(
                    format!("{:width$}  {:11}  {}{note}{source}", spec.id, spec.kind, spec.about).as_bytes(),
                )
            };
            (specs.iter().map(line).collect(), 0)
        }
        RulesCommand::Test => {
            let own_count = own.len();
            let outcome = test_rules(Key::fresh()?.expose(), own)?;
            let (rules, faults) = (counted(outcome.rules, "rule"), counted(outcome.faults.len(), "fault"));
            console.say(format_args!(
                "{rules} ({own_count} of them yours), {} examples and near misses, {faults}",
                outcome.cases
            ));
            let code = if outcome.faults.is_empty() { 0 } else { FAILED };
            (outcome.faults, code)
        }
    };
    let mut output = BufWriter::new(io::stdout().lock());
    lines
        .iter()
        .try_for_each(|line| writeln!(output, "{}", line.trim_end()))
        .and_then(|()| output.flush())
        .map_err(Error::writing)?;
    Ok(code)
}
