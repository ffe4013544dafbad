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
use crate::shell::files::input::archive::ArchiveFormat;
use crate::shell::files::input::folder::name_of;
use crate::shell::files::input::source::Source;
use crate::shell::files::output::{ArchiveWriter, Folder, OutputFile, write_stream};
use crate::shell::files::plan::Plan;
use crate::shell::files::temporary;
use crate::shell::library::Redactor;

#[derive(Args)]
pub struct Redact {
    /// Files, folders, or tar or zip archives [default: standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Write here: a file, a folder, or a .zip or .tar; .gz, .xz or .zst packs it
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Replace the inputs; only for files named like logs, and no archives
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
    let mut plan = console.plan();
    paths.iter().for_each(|path| _ = plan.read(path));
    review.iter().for_each(|page| _ = plan.write_private(page));
    let destination = match output.as_deref() {
        _ if in_place => Destination::InPlace,
        None => Destination::Stdout,
        Some(path) => Destination::Path(path),
    };
    destination.approve(&paths, plan.clone())?;
    let mut tally = Tally::new(redactor, console, review, &[])?;

    let write = |sources, tally: &mut Tally| write_whole(redactor, sources, destination, plan.clone(), tally);
    match Pipe::among(&paths, live, whole)? {
        Some(pipe) => pipe.redact(redactor, output.as_deref(), &mut tally, &write)?,
        None => {
            temporary::remove_on_signal();
            write(paths.iter().map(|path| Source::named(path)).collect::<Result<_, _>>()?, &mut tally)?;
        }
    }
    let left_over = tally.left_out.take().filter(|_| in_place);
    tally.finish()?;
    left_over.map_or(Ok(0), |count| Err(Cause::LeftOver(counted(count, "file")).into()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Destination<'a> {
    Stdout,
    Path(&'a Path),
    InPlace,
}

impl Destination<'_> {
    /// What can be told before any input is read. The members of a folder join the plan afterwards.
    fn approve(self, inputs: &[PathBuf], mut plan: Plan) -> Result<(), Error> {
        let is_stream =
            |path: &&PathBuf| *path == "-" || (path.exists() && !path.is_file() && !path.is_dir());
        match (self, inputs.iter().find(is_stream)) {
            (Destination::InPlace, Some(stream)) => return Err(Cause::NotAFile).about(stream),
            (Destination::InPlace, None) => &mut plan,
            (Destination::Stdout, _) => plan.append("-".as_ref()),
            (Destination::Path(path), _) if path.is_file() => plan.write(path),
            (Destination::Path(path), _) => plan.make_folder(path),
        }
        .approve()
    }
}

fn write_whole(
    redactor: &Redactor,
    mut sources: Vec<Source>,
    destination: Destination,
    plan: Plan,
    tally: &mut Tally,
) -> Result<(), Error> {
    let is_on_screen = destination == Destination::Stdout && io::stdout().is_terminal();
    let progress = (!is_on_screen).then(|| tally.console.progress(&mut sources));
    let mut files = redactor.study(sources)?.all_named_read()?;
    let is_folder = |path: &Path| path.is_dir() || name_of(path).ends_with(b"/");
    match (destination, files.container()) {
        (Destination::InPlace, _) => files.write_in_place(tally, plan)?,
        (Destination::Stdout, Some(container)) => return Err(Cause::NeedsOutput).about(container),
        (Destination::Stdout, None) => {
            write_stream(None, Box::new(|output| files.write_stream(tally, output)))?
        }
        (Destination::Path(path), _) if let Some(format) = ArchiveFormat::named(&name_of(path)) => {
            let (file, mut archive) = (OutputFile::named(path, None)?, ArchiveWriter::new(format));
            files.write_members(tally, &mut archive, true)?;
            file.fill(false, Box::new(|output| archive.finish(output)))?;
        }
        (Destination::Path(path), container) if container.is_some() || is_folder(path) => {
            files.approve_archives()?;
            let mut folder = Folder::create(path, &files.member_names(), plan)?;
            files.write_members(tally, &mut folder, true)?;
            folder.finish()?;
        }
        (Destination::Path(path), _) => {
            write_stream(Some(path), Box::new(|output| files.write_stream(tally, output)))?
        }
    }
    progress.iter().for_each(indicatif::ProgressBar::finish_and_clear);
    Ok(())
}
