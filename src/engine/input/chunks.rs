//! Cuts a text into chunks of whole records. Where it cuts depends on the text alone, never on how
//! the reads fall.

use std::io::Read;

use super::{Refusal, formats, limits, records};

/// Small enough to stay in the cache, large enough that handing it to a thread costs little.
const SIZE: usize = 256 << 10;
/// Without a sure place to cut in this much text, the least bad one is taken.
const PATIENCE: usize = 8 << 20;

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
        let (mut wanted, mut searched) = (self.size.max(2 * self.pending.len()), 0);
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
            if read < missing {
                self.has_ended = true;
                return Ok(self.pending.len());
            }
            let is_patient = wanted < PATIENCE;
            let least_bad = || if is_patient { None } else { records::least_bad_cut(&self.pending) };
            if let Some(cut) = records::last_sure_cut(&self.pending, searched).or_else(least_bad) {
                return Ok(cut);
            }
            if wanted > limits::RECORD {
                return Err(Refusal::RecordTooLarge);
            }
            (searched, wanted) = (wanted / 2, (wanted * 2).min(limits::RECORD + 1));
        }
    }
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
