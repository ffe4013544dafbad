//! Finds any of a growing set of texts, whatever their case.
//!
//! The set grows between batches in live mode and may reach millions, where an automaton would have
//! to be rebuilt and would fall out of the cache. So this hashes instead:
//!
//! 1. A flag for the four bytes at every few offsets turns away nearly all of the text.
//! 2. Where it does not, the four bytes at each offset give the lengths of the pieces that start so.
//! 3. The text of each such length gives the entry that the piece is from.
//! 4. The match is grown both ways for as long as text and entry agree.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;

use crate::engine::text::{Span, looks_random, rest};
use crate::engine::wide::set_bits;

const HEAD: usize = 4;
const LONGEST_PIECE: usize = 63;
/// This much of a token counts as the token: logs cut and wrap long values.
const FRAGMENT: usize = 16;
const FILTER_BITS: u32 = 18;
const LONGEST_STRIDE: usize = 4;
const GROUP: usize = 16;
/// A longer list of first bytes falls out of the cache, and turns little away.
const MOST_FRAGMENT_HEADS: usize = 1 << 16;

#[derive(Clone)]
pub struct Index {
    /// The entries in lower case, one after another, and where each starts and the last one ends.
    texts: Vec<u8>,
    bounds: Vec<usize>,
    /// Entries that are not a piece of their own.
    by_text: HashMap<u64, u32>,
    filter: Box<[bool; 1 << FILTER_BITS]>,
    /// Every piece has this many windows flagged, so looking at one offset in so many finds it.
    stride: usize,
    /// For a piece's first bytes, a bit for each length.
    lengths: HashMap<u32, u64>,
    /// The lengths that are tried after any first bytes.
    unlisted_lengths: u64,
    pieces: HashMap<u64, Probe>,
    /// Entries shorter than a head, which only the user can ask for.
    short: Vec<u32>,
    hasher: RandomState,
}

#[derive(Clone, Copy)]
struct Probe {
    entry: u32,
    offset: u32,
    is_fragment: bool,
}

/// What a search has just found.
#[derive(Default)]
struct Latest {
    /// A long match and its end. Its other pieces need not find it again.
    entry: Option<(u32, usize)>,
    /// A token is hidden wherever it stands, so nothing that lies inside one is looked for.
    skip_to: usize,
}

impl Default for Index {
    fn default() -> Index {
        Index {
            texts: Vec::new(),
            bounds: vec![0],
            by_text: HashMap::default(),
            filter: vec![false; 1 << FILTER_BITS].try_into().expect("the length is the array's"),
            stride: LONGEST_STRIDE,
            lengths: HashMap::default(),
            unlisted_lengths: 0,
            pieces: HashMap::default(),
            short: Vec::new(),
            hasher: RandomState::default(),
        }
    }
}

impl Index {
    /// The number of the entry for `text`. Entries are numbered in the order of their arrival.
    pub fn insert(&mut self, text: &[u8], with_fragments: bool) -> usize {
        if let Some(known) = self.number_of(text) {
            return known as usize;
        }
        let entry = self.bounds.len() as u32 - 1;
        self.texts.extend(text.iter().map(u8::to_ascii_lowercase));
        self.bounds.push(self.texts.len());
        if !(HEAD..=LONGEST_PIECE).contains(&text.len()) {
            self.by_text.insert(self.hasher.hash_one(self.text(entry)), entry);
        }
        if text.len() < HEAD {
            self.short.push(entry);
        } else {
            // Long entries may share an end; each takes the last piece that no other has.
            let length = text.len().min(LONGEST_PIECE);
            let mut offsets = (0..=text.len() - length).rev();
            let is_free =
                |&offset: &usize| !self.pieces.contains_key(&self.hash(&text[offset..offset + length]));
            let offset = offsets.find(is_free).unwrap_or(0);
            self.add_piece(
                &text[offset..offset + length],
                Probe { entry, offset: offset as u32, is_fragment: false },
            );
        }
        if with_fragments {
            for (number, fragment) in text.chunks_exact(FRAGMENT).enumerate() {
                if looks_random(fragment) && !self.pieces.contains_key(&self.hash(fragment)) {
                    self.add_piece(
                        fragment,
                        Probe { entry, offset: (number * FRAGMENT) as u32, is_fragment: true },
                    );
                }
            }
        }
        entry as usize
    }

    fn text(&self, entry: u32) -> &[u8] {
        &self.texts[self.bounds[entry as usize]..self.bounds[entry as usize + 1]]
    }

    fn number_of(&self, text: &[u8]) -> Option<u32> {
        if !(HEAD..=LONGEST_PIECE).contains(&text.len()) {
            return self.by_text.get(&self.hasher.hash_one(&text.to_ascii_lowercase()[..])).copied();
        }
        let entry = self.pieces.get(&self.hash(text))?.entry;
        (self.text(entry).len() == text.len()).then_some(entry)
    }

    fn add_piece(&mut self, text: &[u8], piece: Probe) {
        let Some(first) = head(text) else { return };
        self.stride = self.stride.min(text.len() - HEAD + 1);
        for window in text.windows(HEAD).take(LONGEST_STRIDE).filter_map(head) {
            self.filter[filter_slot(window)] = true;
        }
        let is_listed = !piece.is_fragment || self.lengths.len() < MOST_FRAGMENT_HEADS;
        let lengths =
            if is_listed { self.lengths.entry(first).or_default() } else { &mut self.unlisted_lengths };
        *lengths |= 1 << text.len();
        self.pieces.insert(self.hash(text), piece);
    }

    fn hash(&self, piece: &[u8]) -> u64 {
        let mut buffer = [0; LONGEST_PIECE];
        let lower = &mut buffer[..piece.len()];
        lower.copy_from_slice(piece);
        lower.make_ascii_lowercase();
        self.hasher.hash_one(&*lower)
    }

    /// Visits each appearance of an entry, or of a fragment of one.
    pub fn search(&self, text: &[u8], mut visit: impl FnMut(Span, usize)) {
        let mut last = Latest::default();
        for flagged in self.flagged(text) {
            for start in (flagged + 1).saturating_sub(self.stride).max(last.skip_to)..=flagged {
                self.look_up(text, start, &mut last, &mut visit);
            }
        }
        for &entry in &self.short {
            let wanted = self.text(entry);
            let found =
                text.windows(wanted.len()).enumerate().filter(|(_, here)| here.eq_ignore_ascii_case(wanted));
            found.for_each(|(start, _)| visit(start..start + wanted.len(), entry as usize));
        }
    }

    pub fn search_at(&self, text: &[u8], at: usize, mut visit: impl FnMut(Span, usize)) {
        self.look_up(text, at, &mut Latest::default(), &mut visit);
    }

    /// Of one offset in each stride, those whose four bytes are flagged.
    fn flagged(&self, text: &[u8]) -> impl Iterator<Item = usize> {
        let mut at = 0;
        let groups = std::iter::from_fn(move || {
            let (start, bits) = match self.stride {
                1 => self.next_group::<1>(text, at),
                2 => self.next_group::<2>(text, at),
                3 => self.next_group::<3>(text, at),
                _ => self.next_group::<LONGEST_STRIDE>(text, at),
            }?;
            at = start + GROUP * self.stride;
            Some(set_bits(bits).map(move |window| start + window * self.stride))
        });
        groups.flatten()
    }

    /// The next group of windows with flags, and a bit for each. A constant stride lets one branch
    /// test the whole group.
    #[inline(never)]
    fn next_group<const STRIDE: usize>(&self, text: &[u8], mut at: usize) -> Option<(usize, u64)> {
        let is_flagged = |group: &[u8], window: usize| {
            head(rest(group, window * STRIDE)).is_some_and(|head| self.filter[filter_slot(head)])
        };
        let bits =
            |group| (0..GROUP).fold(0, |bits, window| bits | u64::from(is_flagged(group, window)) << window);
        while let Some(group) = text.get(at..at + GROUP * STRIDE + HEAD) {
            if (0..GROUP).fold(false, |any, window| any | is_flagged(group, window)) {
                return Some((at, bits(group)));
            }
            at += GROUP * STRIDE;
        }
        (at < text.len()).then(|| (at, bits(&text[at..])))
    }

    fn look_up(&self, text: &[u8], at: usize, last: &mut Latest, visit: &mut impl FnMut(Span, usize)) {
        let here = rest(text, at);
        let listed = head(here).and_then(|head| self.lengths.get(&head));
        let mut lengths = listed.unwrap_or(&0) | self.unlisted_lengths;
        while let Some(candidate) = here.get(..lengths.trailing_zeros() as usize).filter(|_| lengths != 0) {
            lengths &= lengths - 1;
            let Some(piece) = self.pieces.get(&self.hash(candidate)) else { continue };
            if last.entry.is_some_and(|(entry, end)| entry == piece.entry && at + candidate.len() <= end) {
                continue;
            }
            let entry = self.text(piece.entry);
            let (before, after) = entry.split_at(piece.offset as usize);
            let agree = |(wanted, byte): &(&u8, &u8)| **wanted == byte.to_ascii_lowercase();
            let start = at - before.iter().rev().zip(text[..at].iter().rev()).take_while(agree).count();
            let end = at + after.iter().zip(here).take_while(agree).count();
            let is_found = end - start == entry.len() || (piece.is_fragment && end - at >= FRAGMENT);
            if is_found {
                visit(start..end, piece.entry as usize);
                if piece.is_fragment {
                    last.skip_to = last.skip_to.max(end.saturating_sub(LONGEST_PIECE));
                }
            }
            if is_found || !looks_random(candidate) {
                last.entry = Some((piece.entry, end));
            }
        }
    }
}

/// The first four bytes, with the bit that tells case set in each.
fn head(text: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*text.first_chunk::<HEAD>()?) | 0x2020_2020)
}

fn filter_slot(head: u32) -> usize {
    (head.wrapping_mul(0x9e37_79b1) >> (32 - FILTER_BITS)) as usize
}
