//! An Aho-Corasick automaton laid out for speed, and stepped over eight parts of a text at once.
//!
//! Each step waits for the one before it, so a single walk leaves the processor mostly idle.
//! Independent walks overlap their waiting.

use std::collections::VecDeque;
use std::hint::cold_path;

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::nfa::noncontiguous::NFA;

use crate::engine::text::Span;

const LANES: usize = 8;
/// Not a power of two, or all lanes would compete for the same lines of the cache.
const LONG_LANE: usize = 2048 - 64;
/// For a short text, and the end of a long one.
const SHORT_LANE: usize = 128;
/// A column seems to have this many entries, so that no state needs a bounds check.
const COLUMN: usize = 1 << u16::BITS;

type Columns<'a> = [&'a [u16; COLUMN]; 256];
type Walk = fn(&Columns, usize, &[u8], [u16; LANES], &mut [Vec<(usize, usize)>; LANES]);

pub struct Table<Match> {
    /// A column of next states for each distinct byte, one after another.
    next: Vec<u16>,
    column_of: [usize; 256],
    /// States near the start come first, and those with matches last.
    first_match: usize,
    /// For each state from that one on.
    matches: Vec<Vec<Match>>,
    longest_pattern: usize,
}

impl<Match> Table<Match> {
    /// `alphabet` has every byte of the patterns, in lower case. None if there are too many states.
    pub fn new(automaton: &NFA, alphabet: &[u8], matches_at: impl Fn(StateID) -> Vec<Match>) -> Option<Self> {
        let other = (0..=u8::MAX).find(|byte| !alphabet.contains(&byte.to_ascii_lowercase()))?;
        let bytes: Vec<u8> = std::iter::once(other).chain(alphabet.iter().copied()).collect();
        let mut states: Vec<_> =
            rows(automaton, &bytes)?.into_iter().map(|(id, row)| (id, row, matches_at(id))).collect();
        states.sort_by_key(|(.., matches)| !matches.is_empty());
        let mut numbers = vec![0; COLUMN];
        states.iter().zip(0..).for_each(|((id, ..), number)| numbers[id.as_usize()] = number);

        let mut next = vec![0; bytes.len() * states.len() + COLUMN];
        for (number, (_, row, _)) in states.iter().enumerate() {
            for (column, id) in row.iter().enumerate() {
                next[column * states.len() + number] = numbers[id.as_usize()];
            }
        }
        let column = |byte: usize| bytes.iter().position(|&it| it == (byte as u8).to_ascii_lowercase());
        let first_match = states.partition_point(|(.., matches)| matches.is_empty());
        Some(Table {
            next,
            column_of: std::array::from_fn(|byte| column(byte).unwrap_or(0) * states.len()),
            first_match,
            matches: states.drain(first_match..).map(|(.., matches)| matches).collect(),
            longest_pattern: automaton.max_pattern_len(),
        })
    }

    /// Visits each match that ends in `part`, and its end, in order.
    pub fn matches(&self, text: &[u8], part: Span, mut visit: impl FnMut(usize, &Match)) {
        let columns = self.column_of.map(|at| self.next[at..].first_chunk().expect("the table is padded"));
        let step = |state: u16, &byte: &u8| columns[usize::from(byte)][usize::from(state)];
        let state_at = |at: usize| text[at.saturating_sub(self.longest_pattern)..at].iter().fold(0, step);
        let mut report = |end: usize, state: usize| {
            self.matches[state - self.first_match].iter().for_each(|it| visit(end, it))
        };
        let (mut done, mut found) = (part.start, <[Vec<_>; LANES]>::default());
        for (lane, walk) in [(LONG_LANE, walk::<LONG_LANE> as Walk), (SHORT_LANE, walk::<SHORT_LANE>)] {
            while let Some(block) = text[done..part.end].get(..LANES * lane) {
                let states = std::array::from_fn(|number| state_at(done + number * lane));
                walk(&columns, self.first_match, block, states, &mut found);
                found
                    .iter_mut()
                    .flat_map(|found| found.drain(..))
                    .for_each(|(at, state)| report(done + at + 1, state));
                done += block.len();
            }
        }
        let mut state = state_at(done);
        for (byte, end) in text[done..part.end].iter().zip(done + 1..) {
            state = step(state, byte);
            if usize::from(state) >= self.first_match {
                report(end, state.into());
            }
        }
    }
}

/// Each state, breadth first, with the state that each of `bytes` leads to.
///
/// Where no pattern goes on, a state leads where its longest suffix does, whose row is known by then.
/// That is far quicker than to have the automaton follow its own links.
fn rows(automaton: &NFA, bytes: &[u8]) -> Option<Vec<(StateID, Vec<StateID>)>> {
    let start = automaton.start_state(Anchored::No).ok()?;
    let first: Vec<StateID> =
        bytes.iter().map(|&byte| automaton.next_state(Anchored::No, start, byte)).collect();
    let mut pending: VecDeque<_> = first.iter().filter(|&&id| id != start).map(|&id| (id, start)).collect();
    let (mut rows, mut row_of) = (vec![(start, first)], vec![0; COLUMN]);
    while let Some((id, suffix)) = pending.pop_front() {
        *row_of.get_mut(id.as_usize())? = rows.len();
        let mut row = rows[row_of[suffix.as_usize()]].1.clone();
        for (next, &byte) in row.iter_mut().zip(bytes) {
            let child = automaton.next_state(Anchored::Yes, id, byte);
            if !automaton.is_dead(child) {
                pending.push_back((child, std::mem::replace(next, child)));
            }
        }
        rows.push((id, row));
    }
    Some(rows)
}

/// Notes the last byte and the state of each match. A function of its own keeps the states in registers.
#[inline(never)]
fn walk<const LANE: usize>(
    columns: &Columns,
    first_match: usize,
    block: &[u8],
    states: [u16; LANES],
    found: &mut [Vec<(usize, usize)>; LANES],
) {
    let (mut states, block) = (states.map(usize::from), &block[..LANES * LANE]);
    for at in 0..LANE {
        for lane in 0..LANES {
            states[lane] = columns[usize::from(block[lane * LANE + at])][states[lane]].into();
            if states[lane] >= first_match {
                cold_path();
                found[lane].push((lane * LANE + at, states[lane]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use aho_corasick::AhoCorasick;

    use super::*;

    const BLOCK: usize = LANES * LONG_LANE;
    const PATTERNS: [&str; 4] = ["key", "api_key", "ey", "yyy"];

    #[test]
    fn finds_what_the_library_finds_across_lanes_blocks_and_parts() {
        let automaton = NFA::new(PATTERNS).unwrap();
        let lengths_at = |state| {
            let patterns = (0..automaton.match_len(state)).map(|index| automaton.match_pattern(state, index));
            patterns.map(|pattern| automaton.pattern_len(pattern)).collect()
        };
        let table = Table::new(&automaton, b"_aeikpy", lengths_at).unwrap();
        // Of a length that puts each of its bytes on some lane's edge.
        let text = b"API_Keyyyy ke".repeat(BLOCK / 4);
        let library = AhoCorasick::builder().ascii_case_insensitive(true).build(PATTERNS).unwrap();
        for part in [0..text.len(), 0..BLOCK - 1, 0..BLOCK, 5..BLOCK + 6, 2 * BLOCK..2 * BLOCK + 20, 9..9] {
            let mut expected: Vec<_> =
                library.find_overlapping_iter(&text).map(|it| (it.end(), it.len())).collect();
            expected.retain(|&(end, _)| part.contains(&(end - 1)));
            expected.sort_unstable();
            let mut found = Vec::new();
            table.matches(&text, part.clone(), |end, &length| found.push((end, length)));
            assert!(found.is_sorted_by_key(|&(end, _)| end));
            found.sort_unstable();
            assert!(found == expected, "in {part:?}");
        }
    }
}
