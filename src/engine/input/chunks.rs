//! Cuts a text into pieces of whole lines, where a record most likely starts. A wrong guess only costs
//! time, since the reading of each piece says whether its end was settled.

use std::io::Read;

use super::{Refusal, formats, limits};
use crate::engine::read;

/// Small enough to stay in the cache, large enough that handing it to a thread costs little.
const SIZE: usize = 256 << 10;
/// Without a likely place to cut in this much text, any is taken.
const PATIENCE: usize = 1 << 20;
/// How much of a piece's end is read to find such a place: a little and, failing that, more.
const TAILS: [usize; 2] = [2 << 10, 32 << 10];

pub struct Chunks<R> {
    text: R,
    /// Read, and not yet handed out. It starts at a record.
    pending: Vec<u8>,
    size: usize,
    is_first: bool,
    has_ended: bool,
}

impl<R: Read> Chunks<R> {
    pub fn new(text: R) -> Self {
        Chunks::of_size(text, SIZE)
    }

    pub fn of_size(text: R, size: usize) -> Self {
        Chunks { text, pending: Vec::new(), size, is_first: true, has_ended: false }
    }

    fn cut(&mut self) -> Result<usize, Refusal> {
        let mut wanted = self.size.max(2 * self.pending.len());
        loop {
            let missing = wanted - self.pending.len();
            self.pending.reserve_exact(missing);
            let read = self
                .text
                .by_ref()
                .take(missing as u64)
                .read_to_end(&mut self.pending)
                .map_err(Refusal::reading)?;
            formats::check(&self.pending, self.is_first)?;
            limits::check_record(&self.pending[..self.pending.len().min(limits::RECORD)])?;
            if read < missing {
                self.has_ended = true;
                return Ok(self.pending.len());
            }
            let lines = memchr::memrchr(b'\n', &self.pending).map(|end| &self.pending[..=end]);
            let likely = lines.and_then(|lines| TAILS.into_iter().find_map(|tail| likely_cut(lines, tail)));
            if let Some(cut) = likely.or(lines.map(<[u8]>::len).filter(|_| wanted >= PATIENCE)) {
                return Ok(cut);
            }
            if wanted > limits::RECORD {
                return Err(Refusal::RecordTooLarge);
            }
            wanted = (wanted * 2).min(limits::RECORD + 1);
        }
    }
}

fn likely_cut(lines: &[u8], tail: usize) -> Option<usize> {
    let floor = lines.len().saturating_sub(tail);
    let start = floor + memchr::memchr(b'\n', &lines[floor..])? + 1;
    // After one long line, a new record starts more often than not.
    if start == lines.len() && tail == TAILS[1] {
        return Some(start);
    }
    read::likely_cut(&lines[start..]).map(|cut| start + cut)
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = Result<Vec<u8>, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let chunk = self.cut().inspect_err(|_| self.has_ended = true).map(|cut| {
            let tail = self.pending.split_off(cut);
            std::mem::replace(&mut self.pending, tail)
        });
        self.is_first = false;
        Some(chunk)
    }
}
