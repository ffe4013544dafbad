//! The files that a run writes: the copy of `-o`, and the log of `TF_LOG_PATH`.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::error::RunCause;
use super::log_pipe::LOG_VARIABLE;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::folder::{Details, name_of};
use crate::shell::files::originals::is_known_original;
use crate::shell::files::output::{Fill, OutputFile, compressed_if_named};
use crate::shell::files::plan::Plan;

pub struct RunFiles {
    pub copy: Option<SavedCopy>,
    pub log: Option<LogFile>,
    /// Whether the caller gets the recording, with a debug log in it.
    pub is_for_report: bool,
}

pub struct SavedCopy {
    path: PathBuf,
    /// That of the earlier run's copy.
    mode: Option<u32>,
    /// Until the first write: the command's words, which may name a file that it makes.
    words: Vec<OsString>,
}

pub struct LogFile {
    path: PathBuf,
    file: Option<File>,
    /// Where this run's part starts and ends, once it has been written.
    part: Option<(u64, u64)>,
}

impl RunFiles {
    pub fn for_a_report() -> RunFiles {
        RunFiles { copy: None, log: None, is_for_report: true }
    }

    /// Finds out now, and not after an hour's apply, what would harm a file or cannot be written. An
    /// earlier copy is removed, so that it cannot be taken for this run's.
    pub fn prepare(
        plan: Plan,
        copy: Option<&Path>,
        page: Option<&Path>,
        words: &[OsString],
    ) -> Result<RunFiles, Error> {
        let log = env::var_os(LOG_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
        // The command may be about to make its state.
        if let Some(path) = copy.into_iter().chain(page).find(|path| is_known_original(&name_of(path))) {
            return Err(RunCause::NamedLikeOriginal).about(path);
        }
        for path in copy.into_iter().chain(page) {
            reading(Plan::default(), &inner_words(words)).write(path).approve()?;
        }
        let mut plan = reading(plan, words);
        copy.into_iter().fold(&mut plan, Plan::write);
        page.into_iter().fold(&mut plan, Plan::write_private);
        if let Some(log) = &log {
            plan.approve()?;
            plan.clone().append(log).approve().or_else(|error| match error.cause() {
                Cause::NameTaken => Err(RunCause::LogIsOutput).about(log),
                _ => Err(error),
            })?;
        }
        if copy.or(page).is_some() {
            plan.append("-".as_ref()).approve()?;
        }
        let copy = copy.map(|path| SavedCopy::clear(path, words)).transpose()?;
        Ok(RunFiles {
            copy,
            log: log.map(|path| LogFile { path, file: None, part: None }),
            is_for_report: false,
        })
    }
}

/// Adds standard input, and each file that the command names, as `FILE` or `-flag=FILE`.
pub fn reading(mut plan: Plan, words: &[OsString]) -> Plan {
    let value = |word: &OsString| Some(PathBuf::from(word.to_str()?.split_once('=')?.1));
    let named = words.iter().map(PathBuf::from).chain(words.iter().filter_map(value));
    named.filter(|path| path.is_file()).for_each(|path| _ = plan.read(&path));
    plan.read("-".as_ref());
    plan
}

/// The words of a script such as that of `sh -c`. A file that it names may be added to, but not removed.
fn inner_words(words: &[OsString]) -> Vec<OsString> {
    let is_break = |it: char| it.is_whitespace() || "\"'<>|;&".contains(it);
    words
        .iter()
        .filter_map(|word| word.to_str())
        .flat_map(|word| word.split(is_break))
        .map(OsString::from)
        .collect()
}

impl SavedCopy {
    fn clear(path: &Path, words: &[OsString]) -> Result<SavedCopy, Error> {
        OutputFile::probe(path)?;
        let earlier = path.symlink_metadata().ok().filter(|earlier| earlier.is_file());
        if earlier.is_some() {
            fs::remove_file(path).map_err(Error::writing).about(path)?;
        }
        let mode = earlier.and_then(|earlier| Details::of(&earlier).mode);
        Ok(SavedCopy { path: path.to_owned(), mode, words: words.to_vec() })
    }

    /// A device or a pipe cannot be written a second time from its start.
    pub fn can_be_rewritten(&self) -> bool {
        self.path.is_file() || !self.path.exists()
    }

    pub fn write(&mut self, fill: Fill) -> Result<(), Error> {
        reading(Plan::default(), &self.words).write(&self.path).approve()?;
        self.words.clear();
        OutputFile::named(&self.path, self.mode)?.fill(false, compressed_if_named(&name_of(&self.path), fill))
    }
}

impl LogFile {
    /// Terraform appends, too.
    pub fn open(&mut self) -> Result<&mut File, Error> {
        let open = || File::options().append(true).create(true).open(&self.path);
        let file = self.file.take().map_or_else(open, Ok).map_err(Error::writing).about(&self.path)?;
        Ok(self.file.insert(file))
    }

    /// Takes back an early write, if that is still the end of the file. Says whether it did.
    pub fn take_back(&mut self) -> bool {
        let Some(((start, end), file)) = self.part.take().zip(self.file.as_ref()) else { return false };
        self.length() == Some(end) && file.set_len(start).is_ok()
    }

    /// `is_from_start` says that this is all of the log so far.
    pub fn append(&mut self, is_from_start: bool, fill: Fill) -> Result<(), Error> {
        let start = self.length().filter(|_| is_from_start);
        fill(self.open()?).map_err(|error| error.written_to(&self.path))?;
        self.part = start.zip(self.length());
        Ok(())
    }

    fn length(&self) -> Option<u64> {
        self.file.as_ref()?.metadata().ok().filter(|it| it.is_file()).map(|it| it.len())
    }
}
