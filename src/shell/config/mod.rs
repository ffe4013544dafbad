//! `tfredact.toml`: where it is found, and how far it is trusted.

pub mod lists;
pub mod paths;
pub mod secrets;

use std::env;
use std::mem::take;
use std::path::{Path, PathBuf};

use crate::engine::{Mistake, Settings, printable};
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input;

pub const KEY_VARIABLE: &str = "TFREDACT_KEY";
const FILE_VARIABLE: &str = "TFREDACT_CONFIG";
const FILE_NAME: &str = "tfredact.toml";
const ADVICE: &str = "A tfredact.toml holds `hide`, `hide_secrets`, `keep`, `skip`, `exclude`, `strict`, `valid` and `[[rule]]`; see docs/configuration.md.";

/// The user's own file, their team's, and those that they named.
pub fn trusted(named: &[PathBuf]) -> Vec<PathBuf> {
    let own = paths::config_folder().map(|folder| folder.join(FILE_NAME)).filter(|path| path.exists());
    let teams = env::var_os(FILE_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
    own.into_iter().chain(teams).chain(named.iter().cloned()).collect()
}

/// The trusted files, and what the current repository's may add.
pub fn discover(trusted: &[PathBuf]) -> Result<Settings, Error> {
    let (mut settings, mut seen) = (Settings::default(), Vec::<PathBuf>::new());
    let trusted = trusted.iter().map(|path| (path.clone(), true));
    for (path, is_trusted) in trusted.chain(in_repository().map(|path| (path, false))) {
        if seen.iter().any(|other| same_file::is_same_file(other, &path).unwrap_or(false)) {
            continue;
        }
        let mut layer = read(&path)?;
        // A cloned repository must not be able to switch protection off.
        let lists = [&mut layer.keep, &mut layer.skip, &mut layer.exclude];
        if !is_trusted && (take(&mut layer.valid) | lists.map(take).iter().any(|list| !list.is_empty())) {
            layer.warnings.push(format!(
                "`keep`, `skip`, `exclude` and `valid` in {} are ignored; to trust that file, name it with \
                 --config or {FILE_VARIABLE}",
                printable(path.as_os_str().as_encoded_bytes())
            ));
        }
        settings.merge(layer);
        seen.push(path);
    }
    Ok(settings)
}

/// The nearest file from the current folder up to its repository's root, by a relative path.
fn in_repository() -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let levels = here.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
    (0..=levels).map(|level| Path::new(&"../".repeat(level)).join(FILE_NAME)).find(|path| path.is_file())
}

pub fn read(path: &Path) -> Result<Settings, Error> {
    let mistake = |Mistake { line, cause }| Cause::Mistake { line, cause, advice: ADVICE };
    Settings::parse(&input::read_settings(path)?).map_err(mistake).about(path)
}
