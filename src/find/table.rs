//! An Aho-Corasick automaton laid out for speed, and stepped over eight parts of a text at once.
//!
//! Each step waits for the one before it, so a single walk leaves the processor mostly idle.
//! Independent walks overlap their waiting. They only note each state, since a test for a match at
//! every step costs as much as the step.

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::nfa::noncontiguous::NFA;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use crate::text::{Span, set_bits};

const LANES: usize = 8;
/// Not a power of two, or all lanes would compete for the same lines of the cache.
const LANE: usize = 1024 - 32;
const BLOCK: usize = LANES * LANE;
/// A column seems to have this many entries, so that no state needs a bounds check.
const COLUMN: usize = 1 << u16::BITS;

type Columns<'a> = [&'a [u16; COLUMN]; 256];

pub struct Table {
    /// A column of next states for each distinct byte, one after another.
    next: Vec<u16>,
    column_of: [usize; 256],
    /// The automaton's own id of each state. States near the start come first, and matches last.
    ids: Vec<StateID>,
    first_match: u16,
    longest_pattern: usize,
}

impl Table {
    /// `alphabet` has every byte of the patterns, in lower case. None if there are too many states.
    pub fn new(automaton: &NFA, alphabet: &[u8]) -> Option<Table> {
        let other = (0..=u8::MAX).find(|byte| !alphabet.contains(&byte.to_ascii_lowercase()))?;
        let bytes: Vec<u8> = std::iter::once(other).chain(alphabet.iter().copied()).collect();

        let (mut ids, mut rows) = (vec![automaton.start_state(Anchored::No).ok()?], Vec::new());
        let mut is_known = vec![false; COLUMN];
        is_known[ids[0].as_usize()] = true;
        while let Some(&id) = ids.get(rows.len()) {
            let row: Vec<StateID> =
                bytes.iter().map(|&byte| automaton.next_state(Anchored::No, id, byte)).collect();
            for &next in &row {
                if !std::mem::replace(is_known.get_mut(next.as_usize())?, true) {
                    ids.push(next);
                }
            }
            rows.push((id, row));
        }
        rows.sort_by_key(|(id, _)| automaton.is_match(*id));
        let ids: Vec<StateID> = rows.iter().map(|(id, _)| *id).collect();
        let mut numbers = vec![0; COLUMN];
        ids.iter().zip(0..).for_each(|(id, number)| numbers[id.as_usize()] = number);

        let mut next = vec![0; bytes.len() * ids.len() + COLUMN];
        for (number, (_, row)) in rows.iter().enumerate() {
            for (column, id) in row.iter().enumerate() {
                next[column * ids.len() + number] = numbers[id.as_usize()];
            }
        }
        let column = |byte: usize| bytes.iter().position(|&it| it == (byte as u8).to_ascii_lowercase());
        let column_of = std::array::from_fn(|byte| column(byte).unwrap_or(0) * ids.len());
        let first_match = ids.partition_point(|&id| !automaton.is_match(id)) as u16;
        Some(Table { next, column_of, ids, first_match, longest_pattern: automaton.max_pattern_len() })
    }

    /// The end and the state of each match that ends in `part`, in order.
    pub fn matches(&self, text: &[u8], part: Span) -> Vec<(usize, StateID)> {
        let columns = self.column_of.map(|at| self.next[at..].first_chunk().expect("the table is padded"));
        let step = |state: u16, &byte: &u8| columns[usize::from(byte)][usize::from(state)];
        let state_at = |at: usize| text[at.saturating_sub(self.longest_pattern)..at].iter().fold(0, step);
        let (mut found, mut start, mut trail) = (Vec::new(), part.start, [0; BLOCK]);
        let (blocks, tail) = text[part].as_chunks();
        for block in blocks {
            walk(&columns, block, std::array::from_fn(|lane| state_at(start + lane * LANE)), &mut trail);
            dispatch!(Level::new(), simd => self.pick(simd, &trail, start, &mut found));
            start += BLOCK;
        }
        let mut state = state_at(start);
        for (byte, end) in tail.iter().zip(start + 1..) {
            state = step(state, byte);
            if state >= self.first_match {
                found.push((end, self.ids[usize::from(state)]));
            }
        }
        found
    }

    #[inline(always)]
    fn pick<S: Simd>(&self, simd: S, trail: &[u16; BLOCK], start: usize, found: &mut Vec<(usize, StateID)>) {
        for (states, start) in trail.as_chunks().0.iter().zip((start..).step_by(32)) {
            for place in set_bits(u16x32::load_array_ref(simd, states).simd_ge(self.first_match).to_bitmask())
            {
                found.push((start + place + 1, self.ids[usize::from(states[place])]));
            }
        }
    }
}

/// Notes the state after each byte. A function of its own keeps the lanes' states in registers.
#[inline(never)]
fn walk(columns: &Columns, block: &[u8; BLOCK], states: [u16; LANES], trail: &mut [u16; BLOCK]) {
    let mut states = states.map(usize::from);
    for at in 0..LANE {
        for (lane, state) in states.iter_mut().enumerate() {
            let next = columns[usize::from(block[lane * LANE + at])][*state];
            (trail[lane * LANE + at], *state) = (next, next.into());
        }
    }
}
