//! Takes the place of the file in `TF_LOG_PATH`, so that the raw log is never written there.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub const LOG_VARIABLE: &str = "TF_LOG_PATH";

pub struct LogPipe {
    pub path: PathBuf,
    /// The reader comes to its end only once this is dropped.
    hold: Option<Box<dyn Send>>,
    _private_folder: TempDir,
}

type LogReader = Box<dyn Read + Send>;

impl LogPipe {
    pub fn create() -> io::Result<(LogPipe, LogReader)> {
        let folder = tempfile::tempdir()?;
        let path = std::path::absolute(folder.path().join("log"))?;
        let (reader, hold) = make(&path)?;
        Ok((LogPipe { path, hold: Some(hold), _private_folder: folder }, reader))
    }

    pub fn command_has_ended(&mut self) {
        self.hold = None;
    }
}

/// A FIFO, so that the raw log never has a name on the disk. Holding it open for writing keeps it
/// from ending between the Terraform processes of one script.
#[cfg(unix)]
fn make(path: &Path) -> io::Result<(LogReader, Box<dyn Send>)> {
    // The `mkfifo` call has no safe wrapper on macOS, and POSIX requires the program.
    #[cfg(not(target_os = "linux"))]
    std::process::Command::new("mkfifo").args(["-m", "600"]).arg(path).status()?;
    #[cfg(target_os = "linux")]
    rustix::fs::mkfifoat(rustix::fs::CWD, path, rustix::fs::Mode::RUSR | rustix::fs::Mode::WUSR)?;
    let hold = File::options().read(true).write(true).open(path)?;
    Ok((Box::new(File::open(path)?), Box::new(hold)))
}

/// An owner-only file, which is read when the command has ended.
#[cfg(windows)]
fn make(path: &Path) -> io::Result<(LogReader, Box<dyn Send>)> {
    use crate::shell::files::access::{OWNER_ONLY, create_new};

    create_new(path, Some(OWNER_ONLY))?;
    let (gate, hold) = io::pipe()?;
    Ok((Box::new(gate.chain(File::open(path)?)), Box::new(hold)))
}
