//! The filter on a pipe, which is read whole or live, and outlives a signal.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};

use super::tally::Tally;
use crate::shell::error::Error;
use crate::shell::files::input::{
    self,
    source::{STDIN_NAME, Source, stdin_file},
};
use crate::shell::files::output::write_stream;
use crate::shell::files::tree::{Observer, Part};
use crate::shell::library::Redactor;
use crate::shell::stream::piped::Piped;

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

    /// From here on, no signal that can be caught ends the process.
    pub fn redact(
        self,
        redactor: &Redactor,
        output: Option<&Path>,
        tally: &mut Tally,
        write_whole: &WriteWhole,
    ) -> Result<(), Error> {
        let (mut piped, interrupted) = (Piped::new(self.reader), outlive_first_signal());
        if !(self.live || (!self.whole && output.is_none() && io::stdout().is_terminal())) {
            let notice = || {
                tally.console.say(
                    "reading to the end first, so output comes when the pipe closes; --live writes at once",
                )
            };
            piped.gather(&interrupted, notice)?;
        }
        match piped.has_ended {
            true => write_whole(vec![Source::open(STDIN_NAME, piped.into_held())], tally),
            false => write_live(redactor, piped, output, tally),
        }
    }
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
