//! Installs and removes the pre-commit hook. Another hook is set aside, run first, and put back.

use std::path::{Path, PathBuf};
use std::{env, fs};

use bstr::{ByteSlice, ByteVec};

use super::error::GitCause;
use super::git;
use crate::shell::error::{About, Error};
use crate::shell::files::output::OutputFile;

const MARK: &str = "# Made by `tfredact hook install`; `tfredact hook uninstall` removes it.";
const SET_ASIDE: &str = "pre-commit.before-tfredact";
/// Kept in git's configuration and not in the hook, since a folder of hooks may be committed.
const PROGRAM_SETTING: &str = "tfredact.program";

/// Says whether another hook runs before it.
pub fn install(flags: &[&str]) -> Result<bool, Error> {
    let (path, aside) = paths()?;
    let failed = |error| Error::writing(error).written_to(&path);
    fs::create_dir_all(aside.parent().unwrap_or(&aside)).map_err(failed)?;
    if exists(&path) && !is_ours(&path) {
        if exists(&aside) {
            return Err(GitCause::TwoOtherHooks).about(&path);
        }
        fs::rename(&path, &aside).map_err(failed)?;
    }
    let script = script(&aside, flags);
    OutputFile::replacing(&path, Some(0o755))?
        .fill(true, Box::new(|file| file.write_all(script.as_bytes()).map_err(Error::writing)))?;
    if let Ok(program) = env::current_exe() {
        git(&["config".as_ref(), "--local".as_ref(), PROGRAM_SETTING.as_ref(), program.as_os_str()])?;
    }
    Ok(exists(&aside))
}

/// Says whether there was a hook of ours.
pub fn uninstall() -> Result<bool, Error> {
    let (path, aside) = paths()?;
    if !is_ours(&path) {
        return Ok(false);
    }
    let removed = if exists(&aside) { fs::rename(&aside, &path) } else { fs::remove_file(&path) };
    removed.map_err(Error::writing).about(&path)?;
    // It fails if the setting is gone already.
    let _ = git(&["config", "--local", "--unset", PROGRAM_SETTING]);
    Ok(true)
}

fn paths() -> Result<(PathBuf, PathBuf), Error> {
    let folder = git(&["rev-parse", "--git-path", "hooks"])?.into_path_buf_lossy();
    Ok((folder.join("pre-commit"), folder.join(SET_ASIDE)))
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn is_ours(hook: &Path) -> bool {
    fs::read(hook).is_ok_and(|script| script.contains_str(MARK))
}

fn script(aside: &Path, flags: &[&str]) -> String {
    let other = format!("\"$(dirname \"$0\")/{SET_ASIDE}\"");
    // Hook managers tell from `$0` which hook they are, so a shell script keeps its old name there.
    let first_line =
        fs::read(aside).ok().and_then(|script| Some(script.lines().next()?.to_str().ok()?.to_owned()));
    let shell = first_line.as_deref().and_then(|line| line.strip_prefix("#!")).filter(|line| {
        line.split([' ', '/']).any(|word| ["sh", "bash", "dash"].contains(&word))
            && line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" /-_.".contains(&byte))
    });
    let run_other = match shell {
        Some(shell) => format!("{} -c '. {other}' \"$0\"", shell.trim()),
        None => other.clone(),
    };
    let arguments = [&["hook", "run"], flags].concat().join(" ");
    format!(
        r#"#!/bin/sh
{MARK}
if [ -x {other} ]; then
  {run_other} || exit
fi
program=$(command -v tfredact || git config --get {PROGRAM_SETTING})
if [ ! -x "$program" ]; then
  echo "tfredact is missing, so this commit cannot be checked and is blocked." >&2
  echo "Install tfredact and put it on PATH." >&2
  exit 2
fi
exec "$program" {arguments}
"#
    )
}
