//! Looks at 64 bytes at once, with the widest instructions that the processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::text::rest;

pub const WIDTH: usize = 64;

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

/// The first offset from `from` on that holds one of `wanted`. `memchr` takes three bytes at most.
pub fn find_any<const N: usize>(wanted: [u8; N], text: &[u8], from: usize) -> Option<usize> {
    dispatch!(Level::new(), simd => find_with(simd, wanted, text, from)).filter(|&at| at < text.len())
}

#[inline(always)]
fn find_with<S: Simd, const N: usize>(simd: S, wanted: [u8; N], text: &[u8], from: usize) -> Option<usize> {
    for at in (from..text.len()).step_by(WIDTH) {
        let bytes = load(simd, text, at);
        let mut found = bytes.simd_eq(wanted[0]);
        for &byte in &wanted[1..] {
            found |= bytes.simd_eq(byte);
        }
        if let Some(place) = set_bits(found.to_bitmask()).next() {
            return Some(at + place);
        }
    }
    None
}
