//! Refuses what is not text: a binary format's magic number, and UTF-16 without its mark.

use bstr::ByteSlice;

use super::Refusal;
use crate::engine::text::rest;

pub const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
const TAR_MAGIC_OFFSET: usize = 257;
/// This much of an input's start tells its format.
pub const HEAD: usize = 512;

const MAGIC_NUMBERS: [(&[u8], &str); 22] = [
    (GZIP, "gzip inside gzip"),
    (b"\xfd7zXZ\0", "xz data"),
    (b"\x28\xb5\x2f\xfd", "zstd data"),
    (b"\x04\x22\x4d\x18", "lz4 data"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive"),
    (b"Rar!\x1a\x07", "a rar archive"),
    (b"\x7fELF", "a program"),
    (b"MZ\x90\0", "a program"),
    (b"\xcf\xfa\xed\xfe", "a program"),
    (b"\xca\xfe\xba\xbe", "a program"),
    (b"\0asm", "a program"),
    (b"\x89PNG", "an image"),
    (b"\xff\xd8\xff", "an image"),
    (b"GIF87a", "an image"),
    (b"GIF89a", "an image"),
    (b"%PDF-", "a PDF document"),
    (b"\xd0\xcf\x11\xe0", "an Office document"),
    (b"SQLite format 3\0", "a database"),
    (b"\xd4\xc3\xb2\xa1", "a packet capture"),
    (b"\x0a\x0d\x0d\x0a\x1c\0", "a packet capture"),
    (b"PACK\0\0\0", "a git pack"),
    (b"\0\0\xfe\xff", "UTF-32"),
];

pub fn is_zip(head: &[u8]) -> bool {
    ZIP.iter().any(|magic| head.starts_with(magic))
}

pub fn is_tar(head: &[u8]) -> bool {
    [b"ustar\0", b"ustar "].iter().any(|magic| rest(head, TAR_MAGIC_OFFSET).starts_with(*magic))
        && head[..TAR_MAGIC_OFFSET].contains(&0)
}

pub fn check(chunk: &[u8], is_first: bool) -> Result<(), Refusal> {
    match chunk {
        _ if is_first && is_zip(chunk) && chunk[..chunk.len().min(HEAD)].contains_str("tfplan") => {
            Err(Refusal::SavedPlan)
        }
        _ if is_first && is_zip(chunk) => Err(Refusal::Binary("a zip archive")),
        _ if is_first && is_tar(chunk) => Err(Refusal::Binary("a tar archive")),
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] if is_first => Err(Refusal::Binary("bzip2 data")),
        _ => match MAGIC_NUMBERS.iter().find(|(magic, _)| is_first && chunk.starts_with(magic)) {
            Some((_, format)) => Err(Refusal::Binary(format)),
            None if has_alternating_nuls(chunk) => Err(Refusal::UnmarkedUtf16),
            None => Ok(()),
        },
    }
}

fn has_alternating_nuls(chunk: &[u8]) -> bool {
    const PAIRS: usize = 6;
    let is_pair = |pair: &[u8]| pair[0] == 0 && (pair[1].is_ascii_graphic() || pair[1].is_ascii_whitespace());
    memchr::memchr_iter(0, chunk)
        .any(|nul| chunk.get(nul..nul + 2 * PAIRS).is_some_and(|run| run.chunks(2).all(is_pair)))
}
