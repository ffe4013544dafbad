//! Readers that turn gzip and UTF-16 into the text that they hold.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;
use flate2::read::MultiGzDecoder;

use super::formats::GZIP;
use super::{Refusal, limits};

const UTF16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

pub fn as_text<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (is_utf16, input) = starts_with(gunzipped(input)?, &UTF16_MARKS)?;
    Ok(if is_utf16 { Box::new(DecodeReaderBytes::new(input)) } else { Box::new(input) })
}

pub fn gunzipped<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match starts_with(input, &[GZIP])? {
        (true, input) => Box::new(Gunzip { decoder: MultiGzDecoder::new(input.take(u64::MAX)), given: 0 }),
        (false, input) => Box::new(input),
    })
}

/// Reads no more than it must, so that a short prompt on a pipe does not wait for more.
fn starts_with<R: Read>(mut input: R, marks: &[&[u8]]) -> io::Result<(bool, impl Read + use<R>)> {
    let mut head = Vec::new();
    let could_be_mark =
        |head: &[u8]| marks.iter().any(|mark| mark.len() > head.len() && mark.starts_with(head));
    while could_be_mark(&head) && input.by_ref().take(1).read_to_end(&mut head)? == 1 {}
    Ok((marks.contains(&&head[..]), Cursor::new(head).chain(input)))
}

struct Gunzip<R> {
    /// `Take` counts the compressed bytes.
    decoder: MultiGzDecoder<io::Take<R>>,
    given: u64,
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| match error.raw_os_error() {
            None if error.kind() != io::ErrorKind::Other => {
                io::Error::other(Refusal::Broken("gzip file", error))
            }
            _ => error,
        })?;
        self.given += count as u64;
        let taken = u64::MAX - self.decoder.get_ref().limit();
        if self.given > limits::FREE_EXPANSION.max(taken * limits::EXPANSION) {
            return Err(io::Error::other(Refusal::ExpandsTooFar));
        }
        Ok(count)
    }
}
