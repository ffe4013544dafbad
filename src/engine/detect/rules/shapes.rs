//! Finds what has no fixed text to anchor on, by runs of character classes.
//!
//! A processor can look up 64 bytes at once, but only in a table of 16 entries. So each byte first
//! becomes a code for the classes that it is in. Then a table for each position of a run turns the
//! code into the runs that allow it there, a bit for each, and a run is found where its bit survives.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use crate::engine::decode::Encoding;
use crate::engine::rules::spec::Shape;
use crate::engine::text::{Span, is_alphanumeric, is_digit};
use crate::engine::wide::{self, WIDTH, set_bits};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Sighting {
    Rule(Shape),
    /// Starts at a group of digits.
    Encoded(Encoding),
}

/// One letter for each position; [`is_in_class`] says what it stands for.
type Run = (Sighting, &'static str);

/// A group has 8 runs at most, which tell no more than 16 sorts of byte apart.
const RUNS: [&[Run]; 2] = [
    &[
        (Sighting::Rule(Shape::Ipv4), "d.dnnnn"),
        (Sighting::Rule(Shape::Ipv6), "6hhh:c"),
        (Sighting::Rule(Shape::Mac), "-hh-hh-h"),
        // In two parts, to pass over Go's `module@v1.2.3` and `file.go:12`. `.io` has an anchor.
        (Sighting::Rule(Shape::AtSign), "w@V"),
        (Sighting::Rule(Shape::AtSign), "w@va"),
        (Sighting::Rule(Shape::CountryDomain), "w.Ga$"),
        (Sighting::Rule(Shape::CountryDomain), "w.gO$"),
        // Hex and base64 of printable text use only some digits at each position.
        (Sighting::Encoded(Encoding::Hex), "thththththth"),
    ],
    &[(Sighting::Encoded(Encoding::Base64), "12341234123"), (Sighting::Encoded(Encoding::List), "d,lddlll")],
];

fn is_in_class(class: u8, byte: u8) -> bool {
    let is_text_nibble = |nibble: u8| matches!(nibble, 0 | 2..=7);
    match (class, base64_value(byte)) {
        (b'd', _) => is_digit(byte),
        (b'n', _) => is_digit(byte) || byte == b'.',
        (b'h', _) => byte.is_ascii_hexdigit(),
        (b'c', _) => byte.is_ascii_hexdigit() || byte == b':',
        (b'6', _) => b"23fF".contains(&byte),
        (b't', _) => matches!(byte, b'2'..=b'7'),
        (b'-', _) => matches!(byte, b':' | b'-'),
        (b',', _) => matches!(byte, b',' | b' '),
        (b'l', _) => is_digit(byte) || matches!(byte, b',' | b' '),
        (b'a', _) => byte.is_ascii_alphabetic(),
        (b'w', _) => is_alphanumeric(byte) || byte >= LAST_BYTE || byte == b']',
        (b'V', _) => is_alphanumeric(byte) && byte != b'v',
        (b'G', _) => byte.is_ascii_alphabetic() && !b"gi".contains(&byte),
        (b'g', _) => b"gi".contains(&byte),
        (b'O', _) => byte.is_ascii_alphabetic() && byte != b'o',
        (b'$', _) => !is_alphanumeric(byte),
        (b'1', Some(value)) => matches!(value, 2 | 8..32),
        (b'2', Some(value)) => is_text_nibble(value & 0xf),
        (b'3', Some(value)) => value & 3 < 2,
        (b'4', Some(_)) => true,
        (b'1'..=b'4', None) => false,
        _ => byte == class,
    }
}

fn base64_value(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' | b'-' => Some(62),
        b'/' | b'_' => Some(63),
        _ => None,
    }
}

const LONGEST_RUN: usize = 12;
/// Stands for every byte above ASCII too.
const LAST_BYTE: u8 = 127;

struct Group {
    runs: &'static [Run],
    /// By byte.
    codes: [u8; LAST_BYTE as usize + 1],
    /// By position and code, a bit for each run that allows it.
    allowed: [[u8; 16]; LONGEST_RUN],
}

static GROUPS: LazyLock<[Group; 2]> = LazyLock::new(|| RUNS.map(Group::new));

impl Group {
    fn new(runs: &'static [Run]) -> Group {
        let allowing = |byte: u8, position: usize| {
            let allows =
                |run: &str| run.as_bytes().get(position).is_none_or(|&class| is_in_class(class, byte));
            runs.iter().rev().fold(0, |bits, (_, run)| bits << 1 | u8::from(allows(run)))
        };
        let mut sorts: Vec<[u8; LONGEST_RUN]> = Vec::new();
        let codes = std::array::from_fn(|byte| {
            let sort = std::array::from_fn(|position| allowing(byte as u8, position));
            sorts.iter().position(|known| *known == sort).unwrap_or_else(|| {
                sorts.push(sort);
                sorts.len() - 1
            }) as u8
        });
        let mut allowed = [[0; 16]; LONGEST_RUN];
        for (code, sort) in sorts.iter().enumerate() {
            allowed.iter_mut().zip(sort).for_each(|(table, &bits)| table[code] = bits);
        }
        Group { runs, codes, allowed }
    }

    /// Adds each offset in `part` at which runs start, with their bits.
    #[inline(always)]
    fn mark<S: Simd>(&self, simd: S, text: &[u8], part: Span, marks: &mut Vec<(usize, u8)>) {
        let (low, high) =
            (u8x64::from_slice(simd, &self.codes[..WIDTH]), u8x64::from_slice(simd, &self.codes[WIDTH..]));
        let mut allowed = [low; LONGEST_RUN];
        for (wide, table) in allowed.iter_mut().zip(self.allowed) {
            *wide = u8x64::block_splat(u8x16::load_array(simd, table));
        }
        // The end of the text ends a word, as a line end does.
        let mut here = low.concat_swizzle_dyn(high, wide::load(simd, text, part.start).min(LAST_BYTE));
        for start in part.clone().step_by(WIDTH) {
            let next = low.concat_swizzle_dyn(high, wide::load(simd, text, start + WIDTH).min(LAST_BYTE));
            let (further, mut bits) = (here.slide::<16>(next), u8x64::splat(simd, u8::MAX));
            // The distance of a slide must be a constant.
            macro_rules! sift {
                ($($position:literal)*) => {$(
                    bits &= allowed[$position].swizzle_dyn_within_blocks(here.slide_within_blocks::<$position>(further));
                )*};
            }
            sift!(0 1 2 3 4 5 6 7 8 9 10 11);
            for place in set_bits(!bits.simd_eq(0).to_bitmask()).filter(|place| start + place < part.end) {
                marks.push((start + place, bits[place]));
            }
            here = next;
        }
    }
}

/// Visits each run that starts in `part`; those of one shape come in order.
pub fn sightings(text: &[u8], part: Span, mut visit: impl FnMut(Span, Sighting)) {
    let mut marks = Vec::new();
    for group in &*GROUPS {
        dispatch!(Level::new(), simd => group.mark(simd, text, part.clone(), &mut marks));
        for (start, bits) in marks.drain(..) {
            for (sighting, run) in set_bits(bits.into()).map(|number| group.runs[number]) {
                visit(start..text.len().min(start + run.len()), sighting);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::text::byte_at;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_run_is_found_where_a_plain_search_finds_it(text in "[0-9a-gov.:@, é-]{0,300}", cut in 0..300usize) {
            let (text, mut found) = (text.as_bytes(), Vec::new());
            for part in [0..cut.min(text.len()), cut.min(text.len())..text.len()] {
                sightings(text, part, |run, sighting| found.push((run.start, format!("{sighting:?}"))));
            }
            let mut expected = Vec::new();
            for (sighting, run) in RUNS.concat() {
                let fits = |start: &usize| run.bytes().zip(*start..).all(|(class, at)| is_in_class(class, byte_at(text, at)));
                expected.extend((0..text.len()).filter(fits).map(|start| (start, format!("{sighting:?}"))));
            }
            found.sort();
            expected.sort();
            prop_assert_eq!(found, expected);
        }
    }
}
