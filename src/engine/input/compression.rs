//! A reader that unpacks gzip, xz and zstd, within the limits.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Read, Take};

use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::marks::peek;
use super::{Refusal, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Xz,
    Zstd,
}

const MAGIC_NUMBERS: [(&[u8], Compression); 4] = [
    (b"\x1f\x8b\x08", Compression::Gzip),
    (b"\xfd7zXZ\0", Compression::Xz),
    (b"\x28\xb5\x2f\xfd", Compression::Zstd),
    // A skippable frame, with which `pzstd` starts.
    (b"\x50\x2a\x4d\x18", Compression::Zstd),
];

impl Compression {
    pub fn of(head: &[u8]) -> Option<Compression> {
        MAGIC_NUMBERS.iter().find(|(magic, _)| head.starts_with(magic)).map(|(_, it)| *it)
    }

    /// By the ending of a file's name.
    pub fn named(name: &[u8]) -> Option<Compression> {
        match &name.rsplit(|&byte| byte == b'.').next().filter(|it| *it != name)?.to_ascii_lowercase()[..] {
            b"gz" | b"tgz" => Some(Compression::Gzip),
            b"xz" | b"txz" => Some(Compression::Xz),
            b"zst" | b"tzst" => Some(Compression::Zstd),
            _ => None,
        }
    }

    fn broken(self, error: io::Error) -> io::Error {
        let name = match self {
            Compression::Gzip => "gzip file",
            Compression::Xz => "xz file",
            Compression::Zstd => "zstd file",
        };
        let is_the_readers = error.raw_os_error().is_some() || error.kind() == io::ErrorKind::Other;
        if is_the_readers { error } else { io::Error::other(Refusal::Broken(name, error)) }
    }
}

/// What is not packed passes as it is.
pub fn decompressed<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (head, input) = peek(input, &MAGIC_NUMBERS.map(|(magic, _)| magic))?;
    let Some(compression) = Compression::of(&head) else { return Ok(Box::new(input)) };
    let frame = Frame::next(compression, BufReader::new(input).take(u64::MAX));
    let frame = frame.map_err(|error| compression.broken(error))?;
    Ok(Box::new(Unpacked { compression, frame, given: 0 }))
}

struct Unpacked<R: BufRead> {
    compression: Compression,
    /// `Take` counts the packed bytes. `None` at the end.
    frame: Option<Frame<Take<R>>>,
    given: u64,
}

impl<R: BufRead> Unpacked<R> {
    fn read_frames(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(frame) = self.frame.as_mut().filter(|_| !buffer.is_empty()) {
            let (count, taken) =
                frame.read(buffer).map(|(count, input)| (count, u64::MAX - input.limit()))?;
            self.given += count as u64;
            if self.given > limits::FREE_EXPANSION.max(taken * limits::EXPANSION) {
                return Err(io::Error::other(Refusal::ExpandsTooFar));
            }
            match self.frame.take_if(|_| count == 0) {
                Some(ended) => self.frame = Frame::next(self.compression, ended.finish()?)?,
                None => return Ok(count),
            }
        }
        Ok(0)
    }
}

impl<R: BufRead> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_frames(buffer).map_err(|error| self.compression.broken(error))
    }
}

/// A packed file is one or more of these.
enum Frame<R: BufRead> {
    Gzip(Box<GzDecoder<R>>),
    Xz(Box<XzReader<R>>),
    Zstd(Box<(FrameDecoder, R)>),
}

impl<R: BufRead> Frame<R> {
    fn next(compression: Compression, mut input: R) -> io::Result<Option<Frame<R>>> {
        while skip_padding(&mut input)? {
            let mut zstd = match compression {
                Compression::Gzip => return Ok(Some(Frame::Gzip(GzDecoder::new(input).into()))),
                Compression::Xz => {
                    let reader = XzReader::new_mem_limit(input, false, limits::XZ_MEMORY_KIB);
                    return Ok(Some(Frame::Xz(reader.into())));
                }
                Compression::Zstd => FrameDecoder::new(),
            };
            match zstd.init(&mut input) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => _ = io::copy(&mut input.by_ref().take(length.into()), &mut io::sink())?,
                outcome => return outcome.map_err(invalid).map(|()| Some(Frame::Zstd((zstd, input).into()))),
            }
        }
        Ok(None)
    }

    /// Also gives the input, to be counted.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<(usize, &R)> {
        Ok(match self {
            Frame::Gzip(decoder) => (decoder.read(buffer)?, decoder.get_ref()),
            Frame::Xz(decoder) => (decoder.read(buffer).map_err(invalid)?, decoder.inner()),
            Frame::Zstd(frame) => {
                let (decoder, input) = &mut **frame;
                while decoder.can_collect() == 0 && !decoder.is_finished() {
                    decoder
                        .decode_blocks(&mut *input, BlockDecodingStrategy::UptoBlocks(1))
                        .map_err(invalid)?;
                }
                (decoder.read(buffer)?, input)
            }
        })
    }

    fn finish(self) -> io::Result<R> {
        match self {
            Frame::Gzip(decoder) => Ok(decoder.into_inner()),
            Frame::Xz(decoder) => Ok(decoder.into_inner()),
            Frame::Zstd(frame) => match frame.0.get_checksum_from_data() {
                Some(sum) if Some(sum) != frame.0.get_calculated_checksum() => Err(invalid("wrong checksum")),
                _ => Ok(frame.1),
            },
        }
    }
}

/// Skips the zeros with which `tar` fills its last block, and says whether anything follows.
fn skip_padding(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let block = input.fill_buf()?;
        match block.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!block.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}

fn invalid(cause: impl Into<Box<dyn Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
