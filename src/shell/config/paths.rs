//! Where the user's own files are.

use std::path::PathBuf;

use etcetera::BaseStrategy;

pub const KEY_FILE: &str = "key";

/// `~/.config/tfredact` on Linux and macOS, unless `XDG_CONFIG_HOME` says otherwise, and
/// `%APPDATA%\tfredact` on Windows.
pub fn config_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("tfredact"))
}
