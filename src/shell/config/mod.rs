//! `tfredact.toml`: where it is found, and how far it is trusted.

pub mod paths;
pub mod secrets;

use std::env;
use std::path::{Path, PathBuf};

use crate::engine::{Mistake, Settings, printable};
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input;

pub const KEY_VARIABLE: &str = "TFREDACT_KEY";
const FILE_NAME: &str = "tfredact.toml";
const ADVICE: &str =
    "A tfredact.toml holds `hide`, `keep`, `skip`, `strict` and `[[rule]]`; see docs/configuration.md.";

/// The user's own file, the one that they named, and what the current repository's may add.
pub fn discover(named: Option<&Path>) -> Result<Settings, Error> {
    let own = paths::config_folder().map(|folder| folder.join(FILE_NAME)).filter(|path| path.exists());
    let (mut settings, mut seen) = (Settings::default(), Vec::<PathBuf>::new());
    let trusted = own.into_iter().chain(named.map(Path::to_owned)).map(|path| (path, true));
    for (path, is_trusted) in trusted.chain(in_repository().map(|path| (path, false))) {
        if seen.iter().any(|other| same_file::is_same_file(other, &path).unwrap_or(false)) {
            continue;
        }
        let mut layer = read(&path)?;
        // A cloned repository must not be able to switch protection off.
        if !is_trusted && (!layer.keep.is_empty() || !layer.skip.is_empty()) {
            let name = printable(path.as_os_str().as_encoded_bytes());
            let warning =
                format!("`keep` and `skip` in {name} are ignored; to trust that file, name it with --config");
            layer = Settings { keep: Vec::new(), skip: Vec::new(), warnings: vec![warning], ..layer };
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
