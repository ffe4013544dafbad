//! Refuses what is not text. Text is told by what it is made of; a format's magic number only adds
//! the cases that pass for text, and gives a name for the message.

use bstr::ByteSlice;
use infer::MatcherType;

use super::{Compression, Refusal};
use crate::engine::text::rest;

const ZIP: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
const TAR_MAGIC_OFFSET: usize = 257;
/// This much of an input's start tells its format.
pub const HEAD: usize = 512;
/// A magic number counts only with a byte that is no text this near, since a log may start with `BM`.
const HEADER: usize = 32;
/// Fewer odd bytes than this are stray, however short the text: at an input's start, and later on.
const STRAY_AT_FIRST: usize = 8;
const STRAY_LATER: usize = 256;

/// Written in printable characters, but with words cut up or escaped.
const DOCUMENTS: [(&[u8], &str); 3] = [(b"{\\rtf", "rtf"), (b"%PDF-", "pdf"), (b"%!PS", "ps")];
/// What `infer` does not know, or not from the first bytes of a pipe, at the offset where it stands.
const OTHER_FORMATS: [(usize, &[u8], &str); 13] = [
    (0, b"\x7fELF", "a program"),
    (0, b"PK\x07\x08", "a part of a split zip archive"),
    (0, b"\xd4\xc3\xb2\xa1", "a packet capture"),
    (0, b"\xa1\xb2\xc3\xd4", "a packet capture"),
    (0, b"\x4d\x3c\xb2\xa1", "a packet capture"),
    (8, b"\x4d\x3c\x2b\x1a", "a packet capture"),
    (8, b"\x1a\x2b\x3c\x4d", "a packet capture"),
    (0, b"\x5d\0\0", "lzma data"),
    (0, b"\x78\x01", "zlib data"),
    (0, b"\x78\x5e", "zlib data"),
    (0, b"\x78\x9c", "zlib data"),
    (0, b"\x78\xda", "zlib data"),
    (0, b"PACK\0\0\0", "a git pack"),
];

pub fn is_zip(head: &[u8]) -> bool {
    ZIP.iter().any(|magic| head.starts_with(magic))
}

pub fn is_tar(head: &[u8]) -> bool {
    [b"ustar\0", b"ustar "].iter().any(|magic| rest(head, TAR_MAGIC_OFFSET).starts_with(*magic))
        && head[..TAR_MAGIC_OFFSET].contains(&0)
}

pub fn check(chunk: &[u8], is_first: bool) -> Result<(), Refusal> {
    if let Some(refusal) = is_first.then(|| by_its_start(chunk)).flatten() {
        return Err(refusal);
    }
    // With no early exit, this runs many bytes at a time.
    if !chunk.iter().fold(false, |seen, &byte| seen | is_control(byte)) {
        return Ok(());
    }
    match () {
        () if has_wide_characters(chunk) => Err(Refusal::WideCharacters),
        () if is_mostly_binary(chunk, is_first) => Err(Refusal::Binary("binary data")),
        () if has_packed_part(chunk) => Err(Refusal::PartlyPacked),
        () => Ok(()),
    }
}

fn by_its_start(chunk: &[u8]) -> Option<Refusal> {
    let start = |length: usize| &chunk[..chunk.len().min(length)];
    if let Some((_, format)) = DOCUMENTS.iter().find(|(magic, _)| chunk.starts_with(magic)) {
        return Some(Refusal::Document(format));
    }
    if is_tar(chunk) {
        return Some(Refusal::Archive("tar"));
    }
    if is_zip(chunk) && start(HEAD).contains_str("tfplan") {
        return Some(Refusal::SavedPlan);
    }
    if !start(HEADER).contains(&0) && odd_bytes(start(HEADER)) == 0 {
        return None;
    }
    if let Some((.., format)) =
        OTHER_FORMATS.iter().find(|(at, magic, _)| rest(chunk, *at).starts_with(magic))
    {
        return Some(Refusal::Binary(format));
    }
    let format = infer::get(chunk)?;
    let known_as = |sort| Some(Refusal::KnownBinary(sort, format.extension()));
    match format.matcher_type() {
        MatcherType::Text => None,
        MatcherType::Doc | MatcherType::Book => Some(Refusal::Document(format.extension())),
        _ if is_zip(chunk) => Some(Refusal::Archive("zip")),
        MatcherType::Image => known_as("an image"),
        MatcherType::Audio | MatcherType::Video => known_as("a recording"),
        _ => known_as("binary data"),
    }
}

/// Not those that terminals print: from the bell to the carriage return, and escape.
fn is_control(byte: u8) -> bool {
    byte.is_ascii_control() & !(0x07..=0x0d).contains(&byte) & (byte != 0x1b)
}

/// NUL is not odd: a log that was cut short under its writer starts with a long run of them.
fn odd_bytes(bytes: &[u8]) -> usize {
    let invalid: usize = <[u8]>::utf8_chunks(bytes).map(|piece| piece.invalid().len()).sum();
    invalid + bytes.iter().filter(|&&byte| byte != 0 && is_control(byte)).count()
}

/// Half the bytes of packed data are odd, and a tenth are controls. Text in an old code page has many
/// of the first and none of the second.
fn is_mostly_binary(chunk: &[u8], is_first: bool) -> bool {
    let count = |is_counted: fn(u8) -> bool| chunk.iter().filter(|&&byte| is_counted(byte)).count();
    let (odd, stray) = (odd_bytes(chunk), if is_first { STRAY_AT_FIRST } else { STRAY_LATER });
    odd >= stray && 4 * odd > count(|byte| byte != 0) && 32 * count(is_control) >= odd
}

/// As `cat app.log*` gives, once older logs have been packed.
fn has_packed_part(chunk: &[u8]) -> bool {
    let is_packed = |line: &[u8]| Compression::of(line).is_some() || is_zip(line);
    chunk.lines().any(is_packed)
}

/// A run of ASCII characters that take two bytes each, or four.
fn has_wide_characters(chunk: &[u8]) -> bool {
    const RUN: usize = 6;
    let is_wide = |unit: &[u8]| {
        (unit[0].is_ascii_graphic() || unit[0].is_ascii_whitespace()) && unit[1..].iter().all(|&it| it == 0)
    };
    let starts_run = |at: usize, width: usize| {
        chunk.get(at..at + width * RUN).is_some_and(|run| run.chunks(width).all(is_wide))
    };
    memchr::memchr_iter(0, chunk).any(|nul| nul > 0 && (starts_run(nul - 1, 2) || starts_run(nul - 1, 4)))
}
