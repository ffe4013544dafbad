//! A reader that turns packed files and UTF-16 into the text that they hold.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::marks::peek;
use super::{Refusal, decompressed};

const LITTLE_ENDIAN: &[u8] = b"\xff\xfe";
const BIG_ENDIAN: &[u8] = b"\xfe\xff";

/// So many code units in a row that each read as two ASCII bytes are 8-bit text. At the end of a line or
/// of the input, fewer are. About one Chinese character in four reads so by chance.
const NARROW_RUN: usize = 12;
const NARROW_RUN_AT_END: usize = 4;
/// The high byte of kana, most of which read so.
const KANA: u8 = 0x30;
/// The one common character that holds the byte of a line's end.
const ABOVE: u16 = '上' as u16;

pub fn as_text<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (head, input) = peek(decompressed(input)?, &[LITTLE_ENDIAN, BIG_ENDIAN])?;
    let unit_of = match head.get(..2).unwrap_or_default() {
        LITTLE_ENDIAN => u16::from_le_bytes,
        BIG_ENDIAN => u16::from_be_bytes,
        _ => return Ok(Box::new(input)),
    };
    Ok(Box::new(DecodeReaderBytes::new(OnlyUtf16 { input, unit_of, half: None, narrow_run: 0 })))
}

/// Refuses 8-bit text inside UTF-16. It would be decoded as Chinese, match no rule, and be easy to
/// turn back.
struct OnlyUtf16<R> {
    input: R,
    unit_of: fn([u8; 2]) -> u16,
    /// The first byte of a code unit whose second has yet to come.
    half: Option<u8>,
    narrow_run: usize,
}

impl<R> OnlyUtf16<R> {
    fn shows_narrow_text(&mut self, byte: u8) -> bool {
        let Some(first) = self.half.take() else {
            self.half = Some(byte);
            return false;
        };
        let (pair, unit) = ([first, byte], (self.unit_of)([first, byte]));
        if !pair.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t' | b'\n' | b'\r' | 0x1b)) {
            self.narrow_run = 0;
        } else if unit.to_be_bytes()[0] != KANA {
            self.narrow_run += 1;
        }
        let ends_line = pair.contains(&b'\n') && unit != ABOVE && unit.to_be_bytes()[0] != KANA;
        self.narrow_run >= if ends_line { NARROW_RUN_AT_END } else { NARROW_RUN }
    }
}

impl<R: Read> Read for OnlyUtf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        let ends_narrow = count == 0 && !buffer.is_empty() && self.narrow_run >= NARROW_RUN_AT_END;
        if ends_narrow || buffer[..count].iter().any(|&byte| self.shows_narrow_text(byte)) {
            return Err(io::Error::other(Refusal::MixedWidths));
        }
        Ok(count)
    }
}
