//! `tfredact completions` and `tfredact man`

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::arguments::{Arguments, EXAMPLES};
use crate::shell::error::Error;

pub fn completions(shell: Shell) -> Result<u8, Error> {
    // Into a buffer, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "tfredact", &mut script);
    io::stdout().write_all(&script).map(|()| 0).map_err(Error::writing)
}

pub fn man() -> Result<u8, Error> {
    write_page(&mut io::stdout().lock()).map(|()| 0).map_err(Error::writing)
}

/// One page for all commands; the generator would refer to a page for each.
fn write_page(output: &mut dyn Write) -> io::Result<()> {
    let mut command = Arguments::command();
    command.build();
    let page = Man::new(command.clone());
    page.render_title(output)?;
    page.render_name_section(output)?;
    page.render_synopsis_section(output)?;
    let mut examples = Roff::new();
    examples.control("SH", ["EXAMPLES"]).control("nf", []);
    EXAMPLES.lines().skip(1).for_each(|line| _ = examples.text([roman(line.trim())]));
    examples.control("fi", []).to_writer(output)?;
    page.render_options_section(output)?;

    let mut commands = Roff::new();
    commands.control("SH", ["COMMANDS"]);
    let shared: Vec<_> =
        command.get_arguments().map(|argument| (argument.get_id(), argument.get_help())).collect();
    for leaf in command
        .get_subcommands()
        .flat_map(|sub| if sub.has_subcommands() { sub.get_subcommands().collect() } else { vec![sub] })
    {
        let usage = leaf.clone().render_usage().to_string().replace("Usage: ", "");
        commands
            .control("TP", [])
            .text([bold(usage)])
            .text([roman(leaf.get_about().unwrap_or_default().to_string())]);
        for argument in leaf
            .get_arguments()
            .filter(|it| !shared.contains(&(it.get_id(), it.get_help())) && it.get_id() != "help")
        {
            let help = argument.get_help().unwrap_or_default();
            commands.control("br", []).text([bold(argument.to_string()), roman(format!("  {help}"))]);
        }
    }
    commands.to_writer(output)?;
    page.render_extra_section(output)
}
