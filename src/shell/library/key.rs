//! The key: where it comes from, and how it is stored.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use zeroize::Zeroizing;

use crate::shell::config::{KEY_VARIABLE, paths};
use crate::shell::error::{Cause, Error, SHORTEST_KEY};
use crate::shell::files::access::{OWNER_ONLY, create_new};
use crate::shell::files::input;

/// The secret from which pseudonyms are made. One key and one value always give one pseudonym.
#[derive(Clone)]
pub struct Key {
    bytes: Zeroizing<Vec<u8>>,
}

impl Key {
    /// A key of 32 bytes or more. White space at either end does not count.
    pub fn new(bytes: impl AsRef<[u8]>) -> Result<Key, Error> {
        Key::checked(bytes.as_ref(), "the key")
    }

    /// A random key that is stored nowhere.
    pub fn fresh() -> Result<Key, Error> {
        let mut random = Zeroizing::new([0; 32]);
        getrandom::fill(&mut *random).map_err(Cause::NoRandomness)?;
        Ok(Key { bytes: Zeroizing::new(hex::encode(&random[..]).into_bytes()) })
    }

    /// The key that the command uses: `TFREDACT_KEY`, or else the user's key file, which is made
    /// on first use.
    pub fn of_user() -> Result<Key, Error> {
        if let Some(value) = env::var_os(KEY_VARIABLE) {
            return Key::checked(&Zeroizing::new(value.into_encoded_bytes()), KEY_VARIABLE);
        }
        let folder =
            paths::config_folder().ok_or_else(|| Cause::KeyNotStored(io::ErrorKind::NotFound.into()))?;
        let path = folder.join(paths::KEY_FILE);
        if !path.exists() {
            Key::fresh()?.store(&folder, &path).map_err(Cause::KeyNotStored)?;
        }
        Key::read(path)
    }

    pub(crate) fn expose(&self) -> &[u8] {
        &self.bytes
    }

    fn checked(bytes: &[u8], origin: impl fmt::Display) -> Result<Key, Error> {
        match bytes.trim_ascii() {
            bytes if bytes.len() >= SHORTEST_KEY => Ok(Key { bytes: Zeroizing::new(bytes.to_vec()) }),
            _ => Err(Cause::ShortKey(origin.to_string()).into()),
        }
    }

    fn read(path: PathBuf) -> Result<Key, Error> {
        let text = input::read_key(&path)?;
        Key::checked(text.as_bytes(), format_args!("the key in {}", path.display()))
    }

    /// The file appears whole and owner-only, and never replaces another: of two first runs at
    /// once, both go on with the winner's key.
    fn store(&self, folder: &Path, path: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| create_new(path, Some(OWNER_ONLY)))?;
        file.write_all(&self.bytes)?;
        file.write_all(b"\n")?;
        file.as_file().sync_all()?;
        match file.persist_noclobber(path) {
            Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Key(..)")
    }
}
