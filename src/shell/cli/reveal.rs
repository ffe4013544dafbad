//! `tfredact reveal`

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::options::Options;
use crate::engine::{Chunks, Meanings, Redacted, Refusal, as_text, counted};
use crate::shell::error::{About, Error};
use crate::shell::files::input;
use crate::shell::files::input::source::{STDIN_NAME, Source};
use crate::shell::files::output::Nowhere;
use crate::shell::files::tree::{FilePart, Observer};

#[derive(Args)]
pub struct Reveal {
    /// The log as it was before redaction, or the configuration of a bug report; repeatable
    #[arg(long, required = true, value_name = "ORIGINAL")]
    pub from: Vec<PathBuf>,
    /// The reply [default: standard input]
    #[arg(value_name = "FILE")]
    pub reply: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

pub fn run(arguments: Reveal, console: &Console) -> Result<u8, Error> {
    let redactor = console.redactor(arguments.options)?;
    let sources = arguments.from.iter().map(|path| Source::named(path)).collect::<Result<_, _>>()?;
    let mut originals = redactor.study(sources)?.all_named_read()?;

    let path = arguments.reply.filter(|path| path != "-");
    let reader: Box<dyn Read> = match &path {
        Some(path) => Box::new(input::open(path)?),
        None => Box::new(io::stdin()),
    };
    let chunks = as_text(reader)
        .map_err(Refusal::reading)
        .and_then(|text| Chunks::new(text).collect::<Result<Vec<_>, _>>());
    let reply = chunks.about(path.as_deref().unwrap_or(Path::new(STDIN_NAME)))?.concat();
    let mut meanings = Meanings::new(&redactor.engine, &reply);
    originals.write_members(&mut meanings, &mut Nowhere, false)?;
    let outcome = meanings.reveal();
    io::stdout().write_all(&outcome.text).and_then(|()| io::stdout().flush()).map_err(Error::writing)?;

    let secrets =
        (outcome.secrets > 0).then(|| format!("; {} left hidden", counted(outcome.secrets, "secret")));
    console.say(format_args!(
        "revealed {}{}",
        counted(outcome.revealed, "pseudonym"),
        secrets.unwrap_or_default()
    ));
    if outcome.unknown > 0 {
        console.warn(format_args!(
            "{} not in the original: it may be another log, or was redacted with another key (--fresh-key, another \
             machine) or with other options (--hide, --strict, --secrets-from)",
            counted(outcome.unknown, "pseudonym"),
        ));
    }
    Ok(0)
}

impl Observer for Meanings<'_> {
    fn start(&mut self, _: &[u8]) {}

    fn redacted(&mut self, _: FilePart, redacted: &Redacted) {
        self.add(redacted);
    }

    fn left_out(&mut self, _: &str, _: bool) {}
}
