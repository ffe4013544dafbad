//! `tfredact explain`

use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::options::Options;
use crate::engine::{Explanation, Outcome, printable};
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::folder::Content;
use crate::shell::files::input::source::Source;

const LONGEST_SHOWN: usize = 60;

#[derive(Args)]
pub struct Explain {
    /// The log as it was before redaction; - is standard input
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    /// The line to explain, counted from 1
    #[arg(long, value_name = "N")]
    pub line: NonZero<usize>,
    #[command(flatten)]
    pub options: Options,
}

pub fn run(arguments: Explain, console: &Console) -> Result<u8, Error> {
    let redactor = console.redactor(arguments.options)?;
    let mut source = Source::named(&arguments.path)?;
    if source.is_folder() {
        return Err(Cause::NotOneFile).about(&arguments.path);
    }
    let mut explanations = None;
    source.visit(&mut |member| {
        let Content::File(mut file) = member.content else { return Err(Cause::NotOneFile.into()) };
        let mut study = redactor.engine.study();
        let notes = study.read(&mut file, &redactor.threads)?;
        file.rewind().map_err(Error::reading)?;
        explanations = study.finish().explain(file, notes, arguments.line.get())?;
        Ok(())
    })?;
    let explanations = explanations.ok_or(Cause::NoSuchLine(arguments.line.get())).about(source.path())?;
    let mut output = BufWriter::new(io::stdout().lock());
    explanations
        .iter()
        .try_for_each(|it| writeln!(output, "{}", row(it)))
        .and_then(|()| output.flush())
        .map_err(Error::writing)?;
    if explanations.is_empty() {
        console.say("this line has no word or value to rule on");
    }
    Ok(0)
}

fn row(Explanation { columns: [first, last], rule, outcome }: &Explanation) -> String {
    let columns = format!("{first}-{last}");
    match outcome {
        Outcome::Hidden { kind, is_copy: false } => format!("{columns:9} hide  {kind} ({rule})"),
        Outcome::Hidden { kind, is_copy: true } => {
            format!("{columns:9} hide  {kind} ({rule}), known from elsewhere")
        }
        Outcome::Kept { text, reason } => {
            let shown: String = printable(text).chars().take(LONGEST_SHOWN).collect();
            format!("{columns:9} keep  {shown}: {reason} ({rule})")
        }
    }
}
