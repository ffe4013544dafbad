//! `tfredact [PATH]...`

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::{Args, CommandFactory};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::FAILED;
use super::arguments::Arguments;
use super::console::Console;
use super::options::Options;
use super::tally::Tally;
use crate::engine::counted;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::archive::Format;
use crate::shell::files::input::source::{STDIN_NAME, Source, stdin_file};
use crate::shell::files::input::{self, folder::name_of};
use crate::shell::files::named::Files;
use crate::shell::files::output::{self, ArchiveWriter, Fill, Folder, OutputFile};
use crate::shell::files::tree::{Observer, Part};
use crate::shell::library::Redactor;
use crate::shell::stream::piped::Piped;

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
    output::refuse_input(output.as_deref(), &paths)?;
    let taken: Vec<_> = paths.iter().cloned().chain(output.clone()).collect();
    let mut tally = Tally::new(redactor, console, review, &taken)?;

    let sources = match pipe(&paths, live)?.filter(|_| !in_place) {
        None => paths.iter().map(|path| Source::named(path)).collect::<Result<_, _>>()?,
        Some(mut piped) => {
            let interrupted = outlive_first_signal();
            let is_live = live || (!whole && output.is_none() && io::stdout().is_terminal());
            if !is_live {
                let notice = || {
                    console.say("reading to the end first, so output comes when the pipe closes; --live writes at once")
                };
                piped.gather(&interrupted, notice)?;
            }
            if !piped.has_ended {
                write_live(redactor, piped, output.as_deref(), &mut tally)?;
                return tally.finish().map(|()| 0);
            }
            vec![Source::open(STDIN_NAME, piped.into_held())]
        }
    };
    write_whole(redactor, sources, output.as_deref(), in_place, &mut tally)?;
    let left_over = tally.left_out.take().filter(|_| in_place);
    tally.finish()?;
    left_over.map_or(Ok(0), |count| Err(Cause::LeftOver(counted(count, "file")).into()))
}

/// The one input, if it can be read only once or must be read live.
fn pipe(paths: &[PathBuf], is_live: bool) -> Result<Option<Piped>, Error> {
    let reader: Box<dyn Read + Send> = match paths {
        [path] if path == "-" && (is_live || stdin_file().is_none()) => Box::new(io::stdin()),
        [path] if path != "-" && !path.is_dir() && (is_live || !path.is_file()) => {
            Box::new(input::open(path)?)
        }
        _ => return Ok(None),
    };
    Ok(Some(Piped::new(reader)))
}

/// The writer of the pipe is shutting down too, and its last lines matter. A second signal ends it.
fn outlive_first_signal() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // These fail only for a signal that cannot be caught.
        let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&interrupted));
        let _ = signal_hook::flag::register(signal, Arc::clone(&interrupted));
    }
    interrupted
}

fn write_live(
    redactor: &Redactor,
    piped: Piped,
    path: Option<&Path>,
    tally: &mut Tally,
) -> Result<(), Error> {
    tally.start(STDIN_NAME.as_bytes());
    write_stream(
        path,
        Box::new(|output| {
            tally.learned_late = piped.go_live(&redactor.engine, redactor.threads, |redacted| {
                tally.redacted(Part::Content, &redacted);
                output.write_all(&redacted.text).and_then(|()| output.flush()).map_err(Error::writing)
            })?;
            Ok(())
        }),
    )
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

fn write_stream(path: Option<&Path>, fill: Fill) -> Result<(), Error> {
    match path {
        Some(path) => {
            OutputFile::named(path, None)?.fill(false, output::compressed_if_named(&name_of(path), fill))
        }
        None => fill(&mut io::stdout().lock()).and_then(|()| io::stdout().flush().map_err(Error::writing)),
    }
}
