//! The filter on a pipe, which is read whole or live, and outlives a signal.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::tally::Tally;
use crate::engine::Redacted;
use crate::shell::error::Error;
use crate::shell::files::input::{
    self,
    source::{STDIN_NAME, Source, copied, stdin_file},
};
use crate::shell::files::output::write_stream;
use crate::shell::files::tree::{FilePart, Observer};
use crate::shell::library::Redactor;
use crate::shell::stream::held::Held;
use crate::shell::stream::is_watched;
use crate::shell::stream::piped::{Piped, Wait};

/// Redacts sources into the output. After a signal it may be called twice, with more text.
type WriteWhole<'a> = dyn Fn(Vec<Source>, &mut Tally) -> Result<(), Error> + 'a;

pub struct Pipe {
    reader: Box<dyn Read + Send>,
    live: bool,
    whole: bool,
}

impl Pipe {
    /// The one input, if it can be read only once or must be read live.
    pub fn among(paths: &[PathBuf], live: bool, whole: bool) -> Result<Option<Pipe>, Error> {
        let reader: Box<dyn Read + Send> = match paths {
            [path] if path == "-" && (live || stdin_file().is_none()) => Box::new(io::stdin()),
            [path] if path != "-" && !path.is_dir() && (live || !path.is_file()) => {
                Box::new(input::open(path)?)
            }
            _ => return Ok(None),
        };
        Ok(Some(Pipe { reader, live, whole }))
    }

    /// From here on, the signals that cancel a job do not end the process.
    pub fn redact(
        self,
        redactor: &Redactor,
        output: Option<&Path>,
        tally: &mut Tally,
        write_whole: &WriteWhole,
    ) -> Result<(), Error> {
        let piped = Piped::new(self.reader);
        if self.live || (!self.whole && output.is_none() && is_watched(io::stdout())) {
            return write_live(redactor, piped, output, tally);
        }
        let console = tally.console;
        let mut held = piped.gather(|wait| match wait {
            Wait::Long => console
                .say("reading to the end first, so output comes when the pipe closes; --live writes at once"),
            Wait::Signalled => console.say("waiting for the pipe's writer to stop"),
            // The pipe stays open even if this fails.
            Wait::Overdue(held) => match write_early(redactor, held, output, console, write_whole) {
                Ok(()) => console.say("still waiting for the pipe's writer to stop"),
                Err(error) => console.fail(&error),
            },
        })?;
        match held.written {
            0 => write_whole(vec![Source::open(STDIN_NAME, held.into_raw()?)], tally),
            _ => {
                tally.start(STDIN_NAME.as_bytes());
                print_rest(redactor, &mut held, &mut |redacted| tally.redacted(FilePart::Content, redacted))
            }
        }
    }
}

fn write_early(
    redactor: &Redactor,
    held: &mut Held,
    output: Option<&Path>,
    console: &Console,
    write_whole: &WriteWhole,
) -> Result<(), Error> {
    match output {
        None => print_rest(redactor, held, &mut |_| {}),
        Some(path) if is_device(path) => Ok(()),
        Some(_) => {
            let mut uncounted = Tally::new(redactor, console, None, &[])?;
            write_whole(vec![Source::open(STDIN_NAME, copied(held.settled()?)?)], &mut uncounted)
        }
    }
}

/// A device or a pipe, which cannot be written a second time from its start.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

fn print_rest(redactor: &Redactor, held: &mut Held, observe: &mut dyn FnMut(&Redacted)) -> Result<(), Error> {
    let mut study = redactor.engine.study();
    let notes = held.study(&mut study, redactor.threads)?;
    held.write(&study.finish(), notes, redactor.threads, observe, &mut io::stdout().lock())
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
            tally.learned_late = piped.follow(&redactor.engine, |redacted| {
                tally.redacted(FilePart::Content, &redacted);
                output.write_all(&redacted.text).and_then(|()| output.flush()).map_err(Error::writing)
            })?;
            Ok(())
        }),
    )
}
