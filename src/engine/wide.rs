//! Looks at 64 bytes at once, with the widest instructions that the processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::engine::text::{Span, rest};

pub const WIDTH: usize = 64;
/// Offsets are gathered for this much text at a time, so a huge record needs no huge list.
const TILE: usize = 16 << 10;

/// The bytes from `at` on, and line ends past the end of the text.
#[inline(always)]
pub fn load<S: Simd>(simd: S, text: &[u8], at: usize) -> u8x64<S> {
    match rest(text, at).first_chunk() {
        Some(bytes) => u8x64::load_array_ref(simd, bytes),
        None => u8x64::load_array(simd, padded(rest(text, at))),
    }
}

#[cold]
fn padded(tail: &[u8]) -> [u8; WIDTH] {
    let mut bytes = [b'\n'; WIDTH];
    bytes[..tail.len()].copy_from_slice(tail);
    bytes
}

/// The places of the bits that are set, lowest first: the bytes that a comparison picked.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// Each offset that holds one of `wanted`. `memchr` takes three bytes at most.
pub fn find_all<const N: usize>(wanted: [u8; N], text: &[u8]) -> impl Iterator<Item = usize> {
    text.chunks(TILE).zip((0..).step_by(TILE)).flat_map(move |(tile, start)| {
        dispatch!(Level::new(), simd => offsets(simd, wanted, tile)).into_iter().map(move |at| start + at)
    })
}

#[inline(always)]
fn offsets<S: Simd, const N: usize>(simd: S, wanted: [u8; N], text: &[u8]) -> Vec<usize> {
    let ((whole, tail), mut offsets) = (text.as_chunks(), Vec::new());
    for (number, bytes) in whole.iter().enumerate() {
        let bytes = u8x64::load_array_ref(simd, bytes);
        let mut found = bytes.simd_eq(wanted[0]);
        for &byte in &wanted[1..] {
            found |= bytes.simd_eq(byte);
        }
        set_bits(found.to_bitmask()).for_each(|place| offsets.push(number * WIDTH + place));
    }
    offsets.extend((text.len() - tail.len()..text.len()).filter(|&at| wanted.contains(&text[at])));
    offsets
}

/// One bit for each byte of a text.
pub struct Picked(Vec<u64>);

impl Picked {
    /// The bytes that are `wanted`, and each `leading` one that follows no letter or digit.
    pub fn new<const N: usize>(wanted: [u8; N], leading: u8, text: &[u8]) -> Picked {
        Picked(dispatch!(Level::new(), simd => picked(simd, wanted, leading, text)))
    }

    /// The first such byte in `span`, or else its end.
    pub fn first_in(&self, span: Span) -> usize {
        let mut at = span.start;
        while at < span.end {
            match self.0[at / WIDTH] >> (at % WIDTH) {
                0 => at = (at / WIDTH + 1) * WIDTH,
                bits => return span.end.min(at + bits.trailing_zeros() as usize),
            }
        }
        span.end.max(span.start)
    }
}

#[inline(always)]
fn picked<S: Simd, const N: usize>(simd: S, wanted: [u8; N], leading: u8, text: &[u8]) -> Vec<u64> {
    let (mut masks, mut carry) = (Vec::with_capacity(text.len().div_ceil(WIDTH)), 0);
    for at in (0..text.len()).step_by(WIDTH) {
        let bytes = load(simd, text, at);
        let mut found = bytes.simd_eq(wanted[0]);
        for &byte in &wanted[1..] {
            found |= bytes.simd_eq(byte);
        }
        let words = (((bytes | 0x20) - b'a').simd_le(b'z' - b'a') | (bytes - b'0').simd_le(9)).to_bitmask();
        masks.push(found.to_bitmask() | bytes.simd_eq(leading).to_bitmask() & !(words << 1 | carry));
        carry = words >> (WIDTH - 1);
    }
    masks
}

/// Visits each stretch of two or more bytes between white space, control characters and `"`.
pub fn tokens(text: &[u8], mut visit: impl FnMut(Span)) {
    let (mut start, mut is_in_token) = (0, false);
    for (tile, tile_start) in text.chunks(TILE).zip((0..).step_by(TILE)) {
        let masks = dispatch!(Level::new(), simd => token_masks(simd, tile));
        for (mask, at) in masks.into_iter().zip((tile_start..).step_by(WIDTH)) {
            for edge in set_bits(mask ^ (mask << 1 | u64::from(is_in_token))).map(|place| at + place) {
                if is_in_token && edge > start + 1 {
                    visit(start..edge);
                }
                (start, is_in_token) = (edge, !is_in_token);
            }
        }
    }
    if is_in_token {
        visit(start..text.len());
    }
}

#[inline(always)]
fn token_masks<S: Simd>(simd: S, text: &[u8]) -> Vec<u64> {
    let mut masks = Vec::with_capacity(text.len().div_ceil(WIDTH));
    for at in (0..text.len()).step_by(WIDTH) {
        let bytes = load(simd, text, at);
        masks.push(bytes.simd_gt(b' ').to_bitmask() & !bytes.simd_eq(b'"').to_bitmask());
    }
    masks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_same_bytes_as_a_plain_search_across_every_edge() {
        for length in [0, 1, WIDTH - 1, WIDTH, WIDTH + 1, TILE, 2 * TILE + WIDTH + 3] {
            let text: Vec<u8> = b"a%b\\&\xff%".iter().copied().cycle().take(length).collect();
            let wanted = *b"%\\&\xff";
            let expected = (0..length).filter(|&at| wanted.contains(&text[at]));
            assert!(find_all(wanted, &text).eq(expected), "{length} bytes");
        }
    }
}
