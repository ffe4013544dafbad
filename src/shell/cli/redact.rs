//! `tfredact [PATH]...`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory};

use super::FAILED;
use super::arguments::Arguments;
use super::console::Console;
use super::options::Options;
use super::pipe::Pipe;
use super::tally::Tally;
use crate::engine::counted;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::archive::Format;
use crate::shell::files::input::folder::name_of;
use crate::shell::files::input::source::Source;
use crate::shell::files::named::Files;
use crate::shell::files::output::{self, ArchiveWriter, Folder, OutputFile, write_stream};
use crate::shell::files::plan::Plan;
use crate::shell::library::Redactor;

#[derive(Args)]
pub struct Redact {
    /// Files, folders, or tar or zip archives [default: standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Write here: a file, a folder, or a .gz, .tar, .tar.gz or .zip
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Replace the inputs; refuses *.tf, *.tfvars and *.tfstate*
    #[arg(long, conflicts_with = "output", requires = "paths")]
    pub in_place: bool,
    /// Write as the input comes; a name is hidden only from where it gives itself away
    #[arg(long, conflicts_with_all = ["whole", "in_place"])]
    pub live: bool,
    /// Read to the end first, even from a pipe onto a terminal
    #[arg(long)]
    pub whole: bool,
    /// Write a page that shows what was hidden and what to look at
    #[arg(long, value_name = "FILE.html")]
    pub review: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

pub fn run(arguments: Redact, console: &Console) -> Result<u8, Error> {
    let Redact { mut paths, output, in_place, live, whole, review, options } = arguments;
    if paths.is_empty() && io::stdin().is_terminal() {
        return Arguments::command().print_help().map(|()| FAILED).map_err(Error::writing);
    }
    let output = output.filter(|path| path != "-");
    let redactor = console.redactor(options)?;
    paths.extend(paths.is_empty().then(|| PathBuf::from("-")));
    let mut plan = Plan::default();
    paths.iter().for_each(|path| _ = plan.read(path));
    match &output {
        Some(path) if path.is_dir() => plan.make_folder(path),
        Some(path) => plan.write(path),
        None => plan.append("-".as_ref()),
    }
    .approve()?;
    let taken: Vec<_> = paths.iter().cloned().chain(output.clone()).collect();
    let mut tally = Tally::new(redactor, console, review, &taken)?;

    let write =
        |sources, tally: &mut Tally| write_whole(redactor, sources, output.as_deref(), in_place, tally);
    match Pipe::among(&paths, live, whole)?.filter(|_| !in_place) {
        Some(pipe) => pipe.redact(redactor, output.as_deref(), &mut tally, &write)?,
        None => write(paths.iter().map(|path| Source::named(path)).collect::<Result<_, _>>()?, &mut tally)?,
    }
    let left_over = tally.left_out.take().filter(|_| in_place);
    tally.finish()?;
    left_over.map_or(Ok(0), |count| Err(Cause::LeftOver(counted(count, "file")).into()))
}

fn write_whole(
    redactor: &Redactor,
    mut sources: Vec<Source>,
    path: Option<&Path>,
    in_place: bool,
    tally: &mut Tally,
) -> Result<(), Error> {
    let is_on_screen = path.is_none() && !in_place && io::stdout().is_terminal();
    let progress = (!is_on_screen).then(|| tally.console.progress(&mut sources));
    let mut files = Files::study(&redactor.engine, redactor.threads, sources)?;
    let format = path.and_then(|path| Format::named(&name_of(path)));
    let is_folder = |path: &Path| path.is_dir() || name_of(path).ends_with(b"/");
    match (path, format, files.container()) {
        _ if in_place => files.write_in_place(tally)?,
        (None, _, Some(container)) => return Err(Cause::NeedsOutput).about(container),
        (Some(path), Some(format), _) => {
            let (file, mut archive) = (OutputFile::named(path, None)?, ArchiveWriter::new(format));
            files.write_members(tally, &mut archive, true)?;
            file.fill(false, Box::new(|output| archive.finish(output)))?;
        }
        (Some(path), _, container) if container.is_some() || is_folder(path) => {
            let mut folder = Folder::create(path)?;
            files.write_members(tally, &mut folder, true)?;
            folder.finish()?;
        }
        _ => write_stream(path, Box::new(|output| files.write_stream(tally, output)))?,
    }
    progress.iter().for_each(indicatif::ProgressBar::finish_and_clear);
    Ok(())
}
