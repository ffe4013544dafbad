//! Past one of these, input is refused. `docs/limits.md` lists them for users.

use super::Refusal;

pub const RECORD: usize = 256 << 20;
/// Each bracket, separator and line of a record may take the reader a hundred bytes.
pub const RECORD_SIGNS: usize = 24_000_000;
/// How many times its size a packed file may expand to, once it has given `FREE_EXPANSION` bytes.
pub const EXPANSION: u64 = 250;
pub const FREE_EXPANSION: u64 = 64 << 20;
/// `xz -9` needs a quarter of it.
pub const XZ_MEMORY_KIB: u32 = 260 << 10;
pub const ARCHIVE_BYTES: u64 = 16 << 30;
pub const ARCHIVE_MEMBERS: u64 = 200_000;
pub const ARCHIVE_NESTING: usize = 4;
pub const SETTINGS: u64 = 256 << 20;

/// For text that must be read in one piece.
pub fn check_record(text: &[u8]) -> Result<(), Refusal> {
    let signs = || text.iter().filter(|byte| b"{[(<,:=\n".contains(byte)).count();
    let fits = text.len() <= RECORD_SIGNS || (text.len() <= RECORD && signs() <= RECORD_SIGNS);
    fits.then_some(()).ok_or(Refusal::RecordTooLarge)
}
