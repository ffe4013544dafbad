//! Past one of these, input is refused. `docs/limits.md` lists them for users.

pub const RECORD: usize = 256 << 20;
/// How many times its size a packed file may expand to, once it has given `FREE_EXPANSION` bytes.
pub const EXPANSION: u64 = 250;
pub const FREE_EXPANSION: u64 = 64 << 20;
/// `xz -9` needs a quarter of it.
pub const XZ_MEMORY_KIB: u32 = 260 << 10;
pub const ARCHIVE_BYTES: u64 = 16 << 30;
pub const ARCHIVE_MEMBERS: u64 = 200_000;
pub const ARCHIVE_NESTING: usize = 4;
pub const SETTINGS: u64 = 256 << 20;
