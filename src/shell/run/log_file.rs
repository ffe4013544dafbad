//! Takes the place of the file in `TF_LOG_PATH`, so that it is written once, redacted.

use std::env;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::{SpooledTempFile, TempDir};

use crate::engine::Rewriter;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::study_file;
use crate::shell::threads::Threads;

const VARIABLE: &str = "TF_LOG_PATH";

pub struct LogFile {
    path: PathBuf,
    file: File,
    reader: Option<Box<dyn Read + Send>>,
    /// The reader comes to its end only once this is dropped.
    hold: Option<Box<dyn Send>>,
    _private_folder: TempDir,
}

impl LogFile {
    pub fn intercept(command: &mut Command) -> Result<Option<LogFile>, Error> {
        let Some(path) = env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from) else {
            return Ok(None);
        };
        // Terraform appends, too.
        let file =
            File::options().append(true).create(true).open(&path).map_err(Error::writing).about(&path)?;
        let folder = tempfile::tempdir().map_err(Cause::Spool)?;
        let stand_in = folder.path().join("log");
        let (reader, hold) = make_stand_in(&stand_in).map_err(Cause::Spool)?;
        command.env(VARIABLE, stand_in);
        Ok(Some(LogFile { path, file, reader: Some(reader), hold: Some(hold), _private_folder: folder }))
    }

    pub fn take_reader(&mut self) -> Option<Box<dyn Read + Send>> {
        self.reader.take()
    }

    pub fn command_has_ended(&mut self) {
        self.hold = None;
    }

    /// Gives the rewriter back, with what the log has taught it.
    pub fn save<'a>(
        mut self,
        rewriter: Rewriter<'a>,
        mut raw: SpooledTempFile,
        threads: Threads,
    ) -> (Rewriter<'a>, Result<(), Error>) {
        let mut study = rewriter.resume();
        let rewound = raw.rewind().map_err(|error| Cause::Spool(error).into());
        let notes = rewound.and_then(|()| study_file(&mut study, &mut raw, threads));
        let rewriter = study.finish();
        let saved = notes.and_then(|notes| {
            rewriter
                .rewrite(raw, notes, &threads, |redacted| {
                    self.file.write_all(&redacted.text).map_err(Error::writing)
                })
                .about(&self.path)
        });
        (rewriter, saved)
    }
}

type StandIn = (Box<dyn Read + Send>, Box<dyn Send>);

/// A FIFO, so that the raw log never has a name on the disk. Holding it open for writing keeps it
/// from ending between the Terraform processes of one script.
#[cfg(unix)]
fn make_stand_in(path: &Path) -> io::Result<StandIn> {
    // The `mkfifo` call has no safe wrapper on macOS, and POSIX requires the program.
    #[cfg(not(target_os = "linux"))]
    Command::new("mkfifo").args(["-m", "600"]).arg(path).status()?;
    #[cfg(target_os = "linux")]
    rustix::fs::mkfifoat(rustix::fs::CWD, path, rustix::fs::Mode::RUSR | rustix::fs::Mode::WUSR)?;
    let hold = File::options().read(true).write(true).open(path)?;
    Ok((Box::new(File::open(path)?), Box::new(hold)))
}

/// A file in a private folder, which is read when the command has ended.
#[cfg(windows)]
fn make_stand_in(path: &Path) -> io::Result<StandIn> {
    File::create(path)?;
    let (gate, hold) = io::pipe()?;
    Ok((Box::new(gate.chain(File::open(path)?)), Box::new(hold)))
}
